package predict

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/replica"
)

// stepChange is one of the server's entities that a step or a command despawned, or gave another kind or other components.
type stepChange struct {
	entity  *replica.Entity
	step    int64
	command *command // in place of the step
	// judged is the first frame after the server ran that, or 0 until then.
	judged int64
}

// NoteChange hears of each entity in the mirror that is created, reshaped or removed.
func (p *Predictor) NoteChange(handle ecs.Entity) {
	if !p.stepping && p.running == nil {
		return
	}
	change := stepChange{entity: p.replica.Entity(handle), command: p.running}
	if change.entity == nil {
		return
	}
	if p.running != nil {
		p.running.reshapes = true
	} else {
		change.step = p.stepNumber
	}
	noted := slices.ContainsFunc(p.changes, func(other stepChange) bool {
		return other.entity == change.entity && other.step == change.step && other.command == change.command
	})
	if !noted {
		p.changes = append(p.changes, change)
	}
}

// Undo has such entities shown as the server has them, once the replica shows the frame that would have told of the same change.
func (p *Predictor) Undo() {
	settled, step := p.replica.Settled()
	for i := range p.changes {
		change := &p.changes[i]
		if change.judged == 0 && change.step <= step && (change.command == nil || change.command.number < p.replica.SettledCommands()) {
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
	p.endOverlays()
}
