package lens

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// View is the world as the server has it, or as one client is sent it.
type View struct {
	*Lens
	peer *netsync.Peer
}

// As returns a client's view, or with nil the server's.
func (l *Lens) As(peer *netsync.Peer) View { return View{l, peer} }

// subject is an entity that is in a view.
type subject struct {
	*shape
	entity ecs.Entity
	known  ecs.Audience // by the client
}

func (v View) subject(e ecs.Entity) (subject, bool) {
	s := subject{entity: e}
	if v.peer != nil {
		if s.known = v.peer.Knows(e); s.known == ecs.Nobody {
			return s, false
		}
	}
	s.shape = v.shapeOf(e)
	return s, s.shape != nil
}

// words returns nil if the view has no such field. They last until the next call.
func (v View) words(s subject, f *field) []uint64 {
	if f == nil || v.peer != nil && (f.audience == ecs.Nobody || f.audience > s.known) {
		return nil
	}
	packed := v.scratch[:v.components[f.component].Words]
	if !v.raw.Pack(s.entity, f.component, packed) {
		return nil
	}
	words := packed[f.start:][:f.typ.Words()]
	if v.peer != nil {
		v.asSent(f.typ, words)
	}
	return words
}

// asSent rounds numbers to their steps, and clears references to what the client does not see.
func (v View) asSent(t *ecs.Type, words []uint64) {
	switch {
	case t.Base == ecs.TypeEntity && !v.peer.Sees(ecs.Entity(words[0])):
		words[0] = uint64(ecs.None)
	case t.Step != 0 && (isFloat(t) || isVector(t)):
		for i, word := range words {
			words[i] = wire.FromFloat(float32(math.RoundToEven(float64(wire.Float(word))/t.Step) * t.Step))
		}
	case t.Step != 0 && isNumber(t):
		words[0] = uint64(int64(math.RoundToEven(numberOf(t, words[0])/t.Step)) * int64(t.Step))
	case t.Base >= ecs.TypeList:
		for _, p := range partsOf(t, words) {
			v.asSent(p.typ, p.of(words))
		}
	}
}

func (v View) label(s subject) string {
	if words := v.words(s, s.label); words != nil {
		return wire.Text(words)
	}
	return ""
}

// Place is where something is on the map, with north up.
type Place [2]float32

// Flatten returns where a vec2 or vec3 is on the map, or false if that is nowhere.
func (l *Lens) Flatten(axes []float32) (Place, bool) {
	at := Place{axes[0], axes[1]}
	if l.north == 2 && len(axes) == 3 {
		at[1] = -axes[2] // as seen from above, with right-handed axes
	}
	return at, isFinite(at[0]) && isFinite(at[1])
}

func isFinite(x float32) bool { return x-x == 0 }

func (v View) place(s subject) (Place, bool) {
	words := v.words(s, s.position)
	if words == nil {
		return Place{}, false
	}
	var axes [3]float32
	for i, word := range words {
		axes[i] = wire.Float(word)
	}
	return v.Flatten(axes[:len(words)])
}

// Name is what an entity is called in a list or a link.
type Name struct {
	ID    string `json:"id"`
	Kind  string `json:"kind"`
	Label string `json:"label,omitempty"`
}

func (v View) name(s subject) Name { return Name{s.entity.String(), s.kindName, v.label(s)} }

// NameOf returns nil for an entity that is not in the view.
func (v View) NameOf(e ecs.Entity) *Name {
	if s, ok := v.subject(e); ok {
		return new(v.name(s))
	}
	return nil
}
