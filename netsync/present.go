package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// present makes the world show the versions that the display clock has reached.
// With last, no more is coming, so every event that waits is due.
func (c *Client) present(last bool) {
	tick := c.shownTick()
	c.world.Raw().SetClock(int64(tick), c.timeline.Rate)
	c.applyTunings(func(t tuning) bool { return float64(t.tick) <= tick })
	c.undoStepChanges()
	c.chooseEvents(last)
	c.world.Raw().Populate(c.populate)
}

func (c *Client) populate() {
	m, entered := &c.mirror, false
	c.world.Batch(func() {
		for _, r := range m.active {
			was := r.entity
			c.place(r)
			entered = entered || r.entity != was || r.gone
		}
	})
	if entered {
		m.referrers = slices.DeleteFunc(m.referrers, func(r *remote) bool {
			if r.referrer && !r.gone && !r.active {
				m.activate(r)
				c.place(r)
			}
			return r.gone
		})
	}
	m.active = slices.DeleteFunc(m.active, func(r *remote) bool {
		r.active = r.index < 0 || c.fill(r)
		if r.gone {
			c.depart(r)
		}
		return !r.active || r.gone
	})
}

// place chooses the version to show, and gives the entity its shape.
func (c *Client) place(r *remote) {
	ahead := false
	if i := r.history.Find(c.inbox.settled.frame); i >= 0 && len(c.config.Steps) > 0 {
		v := r.history.At(i)
		role, key := c.roleOf(v)
		ahead = role|key != 0
		if ahead || r.forecast != nil {
			r.index = i
			r.pinned = v.Frame()
		}
	}
	if !ahead {
		c.handOver(r)
		frame := max(int64(c.clock.frame), r.pinned)
		if frame < r.first {
			r.index = -1
			return
		}
		r.index = max(r.history.Find(frame), 0)
	}
	r.gone = r.removed != 0 && (ahead || float64(r.removed) <= c.clock.frame) && r.awaits <= c.reliableShown()

	v := r.history.At(r.index)
	if ahead {
		_, key := c.roleOf(v)
		c.takeOver(r, key)
	}
	shape := c.protocol.Shape(v.Shape())
	switch {
	case shape == r.placed:
		return
	case shape.KindIndex == layout.Resources:
		r.entity = c.world.Resources()
	default:
		e, err := c.world.Raw().Place(r.entity, shape.Kind, shape.Components)
		if err != nil {
			break // the game despawned it
		}
		if r.entity == ecs.None {
			c.hooks.entered = append(c.hooks.entered, e)
		}
		r.entity = e
	}
	if c.mirror.byEntity == nil {
		c.mirror.byEntity = map[ecs.Entity]*remote{}
	}
	r.outdated = r.shape != nil || shape.KindIndex == layout.Resources
	r.placed = shape
	c.mirror.byEntity[r.entity] = r
}

func (c *Client) roleOf(v history.Version) (role, key int64) {
	shape := c.protocol.Shape(v.Shape())
	return v.Values()[shape.RoleLane], v.Values()[shape.KeyLane]
}

// fill gives an entity its values, and reports whether they may yet change with no news.
func (c *Client) fill(r *remote) bool {
	v := r.history.At(r.index)
	entering := r.shape == nil
	if r.outdated {
		c.protocol.Reset(r.placed, r.entity)
	}
	changed := c.show(r, v)
	rewrite := r.outdated || entering
	r.outdated = false
	if r.forecast != nil {
		if rewrite { // prediction has yet to put its own values there
			c.protocol.Scatter(r.shape, r.entity, r.words)
		}
		c.predictor.stale = c.predictor.stale || changed
		r.blended = true
		return true
	}

	blended, moving := c.blend(r, v)
	if r.handover != nil {
		blended, moving = c.smoothHandover(r, blended), true
	}
	switch {
	case blended:
		c.protocol.Scatter(r.shape, r.entity, c.words)
	case changed || rewrite || r.blended:
		c.protocol.Scatter(r.shape, r.entity, r.words)
	}
	r.blended = blended
	return moving || r.removed != 0
}

// show makes a version the remote's words, and reports whether that changed them.
func (c *Client) show(r *remote, v history.Version) bool {
	m, shape := &c.mirror, r.placed
	if v.Frame() == r.shown && !r.referrer && !r.outdated {
		return false
	}
	c.words = c.protocol.RestoreAll(c.words, shape, v.Values())
	for _, lane := range shape.Refs {
		ref := v.Values()[lane]
		c.words[lane] = uint64(m.resolve(ref))
		if ref != 0 && !r.referrer {
			r.referrer = true
			m.referrers = append(m.referrers, r)
		}
	}
	c.protocol.FillUnsent(shape, levelOf(v), c.words)
	r.shown = v.Frame()
	if shape == r.shape && slices.Equal(c.words, r.words) {
		return false
	}

	c.hooks.noteChanges(c.protocol, r.entity, r.shape, r.words, shape, c.words)
	r.shape, r.words = shape, append(r.words[:0], c.words...)
	if r.words[shape.RoleLane] == avatarRole {
		m.avatar = r
	} else if m.avatar == r {
		m.avatar = nil
	}
	return true
}

// depart has an entity leave at the end of this Update.
func (c *Client) depart(r *remote) {
	r.gone = true
	c.predictor.drop(r)
	if r.shape != nil && r.shape.KindIndex != layout.Resources {
		c.hooks.noteChanges(c.protocol, r.entity, r.shape, r.words, nil, nil)
	}
	c.hooks.left = append(c.hooks.left, departure{r.entity, r.died, r})
}

// leaveWorld empties the mirror, after showing the events that were still waiting.
func (c *Client) leaveWorld() {
	if c.events.waiting() > 0 {
		c.clock.frame = max(c.clock.frame, float64(c.inbox.newest.frame))
		c.present(true)
		c.finishUpdate()
	}
	for _, s := range c.mirror.slots {
		for r := s.holder; r != nil; r = r.earlier {
			c.depart(r)
		}
	}
	c.mirror.active, c.mirror.referrers = nil, nil
	c.dropGuesses(func(*forecast) bool { return true })
	c.runHooks()
	c.mirror = mirror{}
	c.predictor = predictor{}
}

func (c *Client) finishUpdate() {
	c.showEvents()
	c.runHooks()
}
