package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// stepChange is one of the server's entities that a step despawned, or gave another kind or other components.
type stepChange struct {
	remote *remote
	step   int64
	// judged is the first frame after the server ran that step, or 0 until then.
	judged int64
}

// noteStepChange hears of each entity in the mirror that is created, reshaped or removed.
func (c *Client) noteStepChange(e ecs.Entity) {
	p := &c.predictor
	if !p.stepping {
		return
	}
	r := c.mirror.byEntity[e]
	if r != nil && !slices.ContainsFunc(p.changed, func(other stepChange) bool { return other.remote == r && other.step == p.step.Number }) {
		p.changed = append(p.changed, stepChange{remote: r, step: p.step.Number})
	}
}

// undoStepChanges has such entities shown as the server has them, once the
// client shows the frame that would have told of the same change.
func (c *Client) undoStepChanges() {
	p, in := &c.predictor, &c.inbox
	for i := range p.changed {
		if change := &p.changed[i]; change.judged == 0 && change.step <= in.step {
			change.judged = in.settled.frame
		}
	}
	p.changed = slices.DeleteFunc(p.changed, func(change stepChange) bool {
		r := change.remote
		if r.removed != 0 {
			return true
		}
		// The budget may hold the news back, but not for a second.
		informed := in.whole >= change.judged || float64(in.newest.frame-change.judged) > c.frameRate()
		if change.judged == 0 || !informed || c.clock.frame < float64(change.judged) {
			return false
		}
		c.reinstate(r)
		return true
	})
}

// reinstate has a remote placed again. One that was despawned enters with a new handle.
func (c *Client) reinstate(r *remote) {
	r.placed = nil
	r.shown = 0
	c.mirror.activate(r)
	if r.entity == ecs.None || c.world.Alive(r.entity) {
		return
	}
	c.predictor.drop(r)
	c.hooks.noteChanges(c.protocol, r.entity, r.shape, r.words, nil, nil)
	delete(c.mirror.byEntity, r.entity)
	r.entity = ecs.None
	r.shape = nil
	r.handover = nil
}
