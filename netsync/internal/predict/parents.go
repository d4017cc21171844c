package predict

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// mendParents keeps the mirror free of orphans and cycles. What is shown ahead and what is not are of different
// times, so a predicted parent may have left, or be inside its child. The parent that the replica shows then stands in.
func (p *Predictor) mendParents() {
	for again := p.replica.Protocol.HasParents; again; { // one that goes back may close another's cycle
		again = false
		for _, o := range p.overlays {
			again = p.mendParentsOf(o.entity) || again
		}
		for _, e := range p.entities {
			again = e.confirmed != nil && p.mendParentsOf(e.confirmed) || again
		}
	}
}

// mendParentsOf reports whether it changed one.
func (p *Predictor) mendParentsOf(e *replica.Entity) (changed bool) {
	if e.Shape == nil {
		return false
	}
	protocol := p.replica.Protocol
	for _, lane := range e.Shape.Parents {
		l := &e.Shape.Lanes[lane]
		words := protocol.Words(l.Component)
		if !l.Predicted || !protocol.Pack(e.Handle, l.Component, words) {
			continue
		}
		if words[l.Word] != e.Words[lane] && !p.mayHold(ecs.Entity(words[l.Word]), e.Handle) {
			words[l.Word] = e.Words[lane]
			protocol.Unpack(e.Handle, l.Component, words)
			changed = true
		}
	}
	return changed
}

// mayHold reports whether a parent is none, or else outlasts this update and is not inside its child.
func (p *Predictor) mayHold(parent, child ecs.Entity) bool {
	if parent == ecs.None {
		return true
	}
	world := p.replica.World
	stays := p.replica.Keeps(parent) || slices.ContainsFunc(p.entities, func(e *predictedEntity) bool { return e.handle == parent })
	return stays && world.Alive(parent) && !world.DescendsFrom(parent, child)
}
