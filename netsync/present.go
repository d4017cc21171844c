package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// present makes the world show the versions that the display clock has reached.
func (c *Client) present() {
	c.world.Raw().SetClock(max(int64(c.clock.frame)-c.timeline.offset, 0), c.timeline.rate)
	c.applyTunings(func(t tuning) bool { return float64(t.frame) <= c.clock.frame })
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
	if i := r.history.Find(c.inbox.settled); i >= 0 && len(c.config.Steps) > 0 {
		v := r.history.At(i)
		role, key := c.roleOf(v)
		if ahead = role|key != 0; ahead || r.forecast != nil {
			r.index, r.pinned = i, v.Frame()
		}
	}
	if !ahead {
		c.predictor.drop(r)
		frame := max(int64(c.clock.frame), r.pinned)
		if frame < r.first {
			r.index = -1
			return
		}
		r.index = max(r.history.Find(frame), 0)
	}
	r.gone = r.removed != 0 && (ahead || float64(r.removed) <= c.clock.frame)

	v := r.history.At(r.index)
	if ahead {
		_, key := c.roleOf(v)
		c.predictor.take(c.world, r, key)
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
	r.placed, c.mirror.byEntity[r.entity] = shape, r
}

func (c *Client) roleOf(v history.Version) (role, key int64) {
	shape := c.protocol.Shape(v.Shape())
	return v.Values()[shape.RoleLane], v.Values()[shape.KeyLane]
}

// fill gives an entity its values, and reports whether they may yet change with no news.
func (c *Client) fill(r *remote) bool {
	v := r.history.At(r.index)
	changed := c.show(r, v)
	if r.forecast != nil {
		c.predictor.stale, r.blended = c.predictor.stale || changed, true
		return true
	}

	toward, part, moving := c.motion(r, v)
	switch {
	case part != 0:
		c.words = append(c.words[:0], r.words...)
		c.protocol.MixVersions(c.words, v, toward, part)
		c.protocol.Scatter(r.shape, r.entity, c.words)
	case changed || r.blended:
		c.protocol.Scatter(r.shape, r.entity, r.words)
	}
	r.blended = part != 0
	return moving || r.removed != 0
}

// show makes a version the remote's words, and reports whether that changed them.
func (c *Client) show(r *remote, v history.Version) bool {
	m, shape := &c.mirror, r.placed
	if v.Frame() == r.shown && !r.referrer {
		return false
	}
	c.words = c.protocol.RestoreAll(c.words, shape, v.Values())
	for _, lane := range shape.Refs {
		ref := v.Values()[lane]
		if c.words[lane] = uint64(m.resolve(ref)); ref != 0 && !r.referrer {
			r.referrer, m.referrers = true, append(m.referrers, r)
		}
	}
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

// motion returns how far to draw a version toward another, and whether more is to come.
func (c *Client) motion(r *remote, v history.Version) (toward history.Version, part float32, moving bool) {
	now, frame := c.clock.frame, float64(v.Frame())
	if r.index+1 < r.history.Len() {
		toward = r.history.At(r.index + 1)
		if from := approachFrom(toward); r.shape.Blends && now > from {
			part = float32((now - from) / (float64(toward.Frame()) - from))
		}
		return toward, part, true
	}
	if !r.shape.Blends || r.index == 0 || v.Frame() != c.inbox.newest.frame || c.config.Immediate || now >= frame+2*extrapolation {
		return nil, 0, false
	}
	beyond := max(min(now-frame, frame+2*extrapolation-now), 0)
	return r.history.At(r.index - 1), float32(-beyond / (frame - approachFrom(v))), true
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
	c.clock.frame = maxFrame
	for _, s := range c.mirror.slots {
		for r := s.holder; r != nil; r = r.earlier {
			c.depart(r)
		}
	}
	c.dropGuesses(func(*forecast) bool { return true })
	c.finishUpdate()
	c.clock.frame, c.mirror, c.predictor = 0, mirror{}, predictor{}
}

// finishUpdate runs the hooks, and then despawns what left.
func (c *Client) finishUpdate() {
	c.showEvents()
	left := c.hooks.run(c.world)
	if len(left) == 0 {
		return
	}
	c.world.Batch(func() {
		for _, d := range left {
			if c.world.Despawn(d.entity); d.remote != nil {
				c.mirror.forget(d.remote)
				c.listeners.noteForgotten(d.remote)
			}
		}
	})
}
