package lens

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// View is the world as the server has it, or as one client is sent it.
type View struct {
	// Pages has the first item to list of each array that is open, by its path.
	Pages map[string]int

	*Lens
	peer netsync.PeerView
}

// As returns a client's view, or with nil the server's.
// It is good until the world next changes.
func (l *Lens) As(peer netsync.PeerView) View {
	clear(l.shapes) // the world may have been tuned, or have given their numbers to others
	return View{Lens: l, peer: peer}
}

// subject is an entity that is in a view.
type subject struct {
	*shape
	entity ecs.Entity
}

func (v View) subject(e ecs.Entity) (subject, bool) {
	s := subject{entity: e}
	if v.peer != nil && !v.peer.Sees(e) {
		return s, false
	}
	s.shape = v.shapeOf(e)
	return s, s.shape != nil
}

// knowsOf reports whether the view has one of an entity's components: its kind's, or one that the client is told was added.
func (v View) knowsOf(s subject, id int) bool {
	if kind := v.schema.Kind(uint32(s.kind)); v.peer == nil || v.schema.Components[id].Resource || kind != nil && slices.Contains(kind.Components, id) {
		return true
	}
	return slices.ContainsFunc(s.components, func(other int) bool {
		c := &v.schema.Components[other]
		gets := func(f model.Field) bool { return v.peer.Gets(s.entity, f.Replicate) }
		told := v.peer.Gets(s.entity, c.Replicate.Or(model.Nobody)) || slices.ContainsFunc(c.Fields, gets)
		return told && (other == id || slices.Contains(c.Requires, id))
	})
}

// words returns nil if the view has no such field. They last until the next call.
func (v View) words(s subject, f *field) []uint64 {
	if f == nil || v.peer != nil && !v.peer.Gets(s.entity, f.declared.Replicate) {
		return nil
	}
	packed := v.scratch[:v.schema.Components[f.component].Words]
	if !v.raw.Pack(s.entity, f.component, packed) {
		return nil
	}
	words := packed[f.start:][:f.words]
	if v.peer != nil {
		v.asSent(f.typ, words)
	}
	return words
}

// asSent rounds numbers to their steps, and clears references to what the client does not see.
func (v View) asSent(t *model.Type, words []uint64) {
	switch {
	case t.Base == model.TypeEntity && !v.peer.Sees(ecs.Entity(words[0])):
		words[0] = uint64(ecs.None)
	case t.Step != 0 && (isFloat(t) || isVector(t)):
		for i, word := range words {
			words[i] = wire.FromFloat(float32(math.RoundToEven(float64(wire.Float(word))/t.Step) * t.Step))
		}
	case t.Step != 0 && isNumber(t):
		words[0] = uint64(int64(math.RoundToEven(numberOf(t, words[0])/t.Step)) * int64(t.Step))
	case t.Base == model.TypeArray:
		items := t.Items()
		for i, item := range items.All(words) {
			v.asSent(&items.Type, item)
			items.Set(words, i, item)
		}
	case hasParts(t):
		for _, p := range partsOf(t, words) {
			v.asSent(p.typ, p.of(words))
		}
	}
}

// label is the entity's own name, or else that of a partner: one with no place
// that it refers to and that refers to it, as a player's record and body do.
func (v View) label(s subject) string {
	if own := v.ownLabel(s); own != "" || s.position == nil {
		return own
	}
	for _, f := range s.references {
		partner, ok := v.subject(v.reference(s, f))
		if ok && partner.label != nil && partner.position == nil &&
			slices.ContainsFunc(partner.references, func(back *field) bool { return v.reference(partner, back) == s.entity }) {
			return v.ownLabel(partner)
		}
	}
	return ""
}

func (v View) reference(s subject, f *field) ecs.Entity {
	if words := v.words(s, f); words != nil {
		return ecs.Entity(words[0])
	}
	return ecs.None
}

// ownLabel leaves out a name that the whole kind has.
func (v View) ownLabel(s subject) string {
	words := v.words(s, s.label)
	if words == nil || words[0] == 0 {
		return ""
	}
	if s.label.declared.Parameter {
		if s.kindLabel == nil {
			s.kindLabel = v.raw.Template(s.kind, s.label.component)[s.label.start:][:s.label.words]
		}
		if slices.Equal(words, s.kindLabel) {
			return ""
		}
	}
	return wire.Text(words)
}

// Place is where something is on the map, with north up.
type Place [2]float32

// Project returns where a vec2 or vec3 is on the map, or false if that is nowhere.
func (l *Lens) Project(axes []float32) (Place, bool) {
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
	return v.Project(axes[:len(words)])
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
