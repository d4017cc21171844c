package predict

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// stepChange is one of the server's entities that a step despawned, or gave another kind or other components.
type stepChange struct {
	entity *replica.Entity
	step   int64
	// judged is the first frame after the server ran that step, or 0 until then.
	judged int64
}

// NoteChange hears of each entity in the mirror that is created, reshaped or removed.
func (p *Predictor) NoteChange(handle ecs.Entity) {
	if !p.stepping {
		return
	}
	e := p.replica.Entity(handle)
	noted := slices.ContainsFunc(p.changes, func(other stepChange) bool { return other.entity == e && other.step == p.stepNumber })
	if e != nil && !noted {
		p.changes = append(p.changes, stepChange{entity: e, step: p.stepNumber})
	}
}

// Undo has such entities shown as the server has them, once the replica shows the frame that would have told of the same change.
func (p *Predictor) Undo() {
	settled, step := p.replica.Settled()
	for i := range p.changes {
		if change := &p.changes[i]; change.judged == 0 && change.step <= step {
			change.judged = settled.Frame
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(change stepChange) bool {
		if change.entity.Removed() {
			return true
		}
		if change.judged == 0 || !p.replica.Shows(change.judged) {
			return false
		}
		p.replica.Reinstate(change.entity)
		return true
	})
}
