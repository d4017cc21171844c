package predict

import (
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// overlay shows ahead the predicted fields of one component that commands have edited, on an entity that steps do not
// change. The replica goes on with the rest of that entity. Its words are the component's, and are replaced, never changed.
type overlay struct {
	entity    *replica.Entity
	component int
	// base is the server's state, and words what the pending commands make of that.
	base, words []uint64
	judged      bool  // base is what a command was predicted to leave, until it is compared
	last        int64 // the number of the last command that edited it
	frame       int64 // of base. With no command pending, it ends once the replica shows that
}

func (p *Predictor) overlayOf(e *replica.Entity, component int) *overlay {
	for _, o := range p.overlays {
		if o.entity == e && o.component == component {
			return o
		}
	}
	return nil
}

// overlayFor returns one that lasts until a command is settled. A new one starts from the words given.
func (p *Predictor) overlayFor(e *replica.Entity, component int, shown []uint64, command int64) *overlay {
	o := p.overlayOf(e, component)
	if o == nil {
		o = &overlay{entity: e, component: component, base: shown, words: shown}
		p.overlays = append(p.overlays, o)
	}
	o.last = max(o.last, command)
	return o
}

// overlayNamed covers the components that commands of a type edit, on each entity that one names. If the server
// edits those though the client did not, they then show that together with the rest, and no item is seen twice.
func (p *Predictor) overlayNamed(c *command) {
	edited := &p.edited[c.record.ID]
	for _, edit := range c.edits {
		if !slices.Contains(*edited, edit.component) {
			*edited = append(*edited, edit.component)
		}
	}
	for _, lane := range c.record.Refs {
		e := p.replica.Entity(p.replica.Resolve(c.values[lane]))
		if e == nil || e.Shape == nil || p.stepped(e) != nil {
			continue
		}
		for _, component := range *edited {
			words := p.replica.Protocol.Words(component)
			if isDiscrete(e.Shape, component) && p.replica.Protocol.Pack(e.Handle, component, words) {
				p.overlayFor(e, component, slices.Clone(words), c.number)
			}
		}
	}
}

// isDiscrete reports whether a shape has a component, and blends none of its predicted lanes.
func isDiscrete(shape *layout.Shape, component int) bool {
	part := shape.Part(component)
	return part != nil && !slices.ContainsFunc(part.Lanes, func(i int) bool { return shape.Lanes[i].Predicted && shape.Lanes[i].Blend != layout.Hold })
}

// stepped returns the predicted entity for one of the server's, if steps change it.
func (p *Predictor) stepped(confirmed *replica.Entity) *predictedEntity {
	for _, e := range p.entities {
		if e.confirmed == confirmed && e.stepped {
			return e
		}
	}
	return nil
}

// rebaseOverlays gives the server's settled state to those that the commands from a number on have edited.
// It reports whether one is not what a command was predicted to leave.
func (p *Predictor) rebaseOverlays(pendingFrom int64) (wrong bool) {
	settled, _ := p.replica.Settled()
	p.overlays = slices.DeleteFunc(p.overlays, func(o *overlay) bool { return p.stepped(o.entity) != nil })
	for _, o := range p.overlays {
		if o.last < pendingFrom {
			continue
		}
		o.frame = settled.Frame
		server := p.replica.SettledWords(o.entity, o.component)
		if base := slices.Clone(o.base); server != nil && copyPredicted(base, server, o.entity.Shape, o.component) {
			o.base = base
			wrong = wrong || o.judged
			p.rebased = true
		}
		o.judged = false
	}
	return wrong
}

// showOverlays puts them in the world.
func (p *Predictor) showOverlays() {
	protocol := p.replica.Protocol
	for _, o := range p.overlays {
		words := protocol.Words(o.component)
		if e := o.entity; protocol.Pack(e.Handle, o.component, words) && copyPredicted(words, o.words, e.Shape, o.component) {
			protocol.Unpack(e.Handle, o.component, words)
		}
	}
}

// endOverlays ends those that the replica has caught up with, or whose entities it no longer shows.
func (p *Predictor) endOverlays() {
	p.overlays = slices.DeleteFunc(p.overlays, func(o *overlay) bool {
		if p.replica.Entity(o.entity.Handle) != o.entity {
			return true
		}
		ended := o.last < p.commandsRun && p.replica.HasDrawn(o.entity, o.frame)
		if ended {
			p.replica.Rewrite(o.entity)
		}
		return ended
	})
}
