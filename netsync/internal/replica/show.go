package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Show makes the world show the versions that the display clock has reached. With last, no more
// is coming, so it shows the newest, and every event that waits. [Replica.Derive] and [Replica.RunHooks] must follow.
func (r *Replica) Show(last bool) {
	if last {
		r.clock.frame = max(r.clock.frame, float64(r.inbox.newest.Frame))
	}
	r.underive()
	tick := r.ShownTick()
	r.World.Raw().SetClock(int64(tick), r.Timeline.Rate)
	r.ApplyTunings(func(t packet.Tuning) bool { return float64(t.Tick) <= tick })
	r.predictor.Undo()
	r.entities.updates++
	r.chooseEvents(last)
	r.World.Raw().Populate(r.populate)
	r.advanceCoverage()
}

// ApplyTunings switches to the values of each waiting tuning, in order, while one is due.
func (r *Replica) ApplyTunings(due func(packet.Tuning) bool) {
	for len(r.tunings) > 0 && due(r.tunings[0]) {
		t := r.tunings[0]
		r.tunings = r.tunings[1:]
		r.predictor.Tune(t.Tick, func() { r.Protocol.Tune(t.Values) })
		for e := range r.entities.each {
			if e.Handle != ecs.None {
				e.outdated = true
				r.entities.activate(e)
			}
		}
	}
}

func (r *Replica) populate() {
	all := &r.entities
	all.handlesChanged = false
	r.World.Batch(func() {
		for _, e := range all.active {
			r.placeActive(e)
		}
	})
	if all.handlesChanged && r.Protocol.HasParents {
		keepParents(all.active)
	}
	left := len(r.Hooks.left)
	if all.handlesChanged {
		all.referrers = slices.DeleteFunc(all.referrers, func(e *Entity) bool {
			if e.referrer && !e.gone && !e.active {
				all.activate(e)
				r.place(e)
			}
			return e.gone
		})
	}
	all.active = slices.DeleteFunc(all.active, func(e *Entity) bool {
		e.active = e.index < 0 || r.fill(e)
		if e.gone {
			r.depart(e)
		}
		return !e.active || e.gone
	})
	sortChildrenFirst(r.Hooks.left[left:])
}

func (r *Replica) placeActive(e *Entity) {
	was := e.Handle
	r.place(e)
	if e.Handle != was || e.gone {
		r.entities.handlesChanged = true
	}
}

// place chooses the version to show, and gives the entity its shape.
func (r *Replica) place(e *Entity) {
	ahead := r.chooseAhead(e)
	parentEnded := e.parentEnded()
	if !ahead {
		r.handOver(e)
		e.pinned = max(e.pinned, parentEnded)
		frame := max(int64(r.clock.frame), e.pinned)
		if frame < e.first {
			e.index = -1
			return
		}
		e.index = max(e.history.Find(frame), 0)
	}
	e.gone = e.removed != 0 && (ahead || parentEnded != 0 || float64(e.removed) <= r.clock.frame) && e.awaits <= r.reliableShown()
	if r.Protocol.HasParents {
		r.followParents(e, ahead)
	}
	if e.index < 0 {
		return
	}

	v := e.history.At(e.index)
	if ahead && !e.predicted {
		_, key := r.roleOf(v)
		r.predictor.TakeOver(e, key)
		e.predicted = true
		e.handover = nil
	}
	if shape := r.Protocol.Shape(v.Shape()); shape != e.placed {
		r.reshape(e, shape)
	}
}

// chooseAhead reports whether an entity is to be predicted. If it is, or was, it chooses the settled version.
func (r *Replica) chooseAhead(e *Entity) bool {
	if !r.config.Predicts {
		return false
	}
	i := e.history.Find(r.inbox.settled.Frame)
	if i < 0 {
		return false
	}
	v := e.history.At(i)
	ahead := r.isAhead(e, v)
	if ahead || e.predicted {
		e.index = i
		e.pinned = v.Frame()
	}
	return ahead
}

// isAhead reports whether a version is to be predicted. What a command spawned is only until the display clock reaches it.
func (r *Replica) isAhead(e *Entity, v history.Version) bool {
	role, key := r.roleOf(v)
	if key < 0 && (e.Handle == ecs.None || r.clock.frame < float64(e.first)) {
		return true
	}
	return !r.config.NoSteps && (role != 0 || key > 0)
}

func (r *Replica) reshape(e *Entity, shape *layout.Shape) {
	kind, components := r.Protocol.InWorld(shape)
	if shape.KindIndex == layout.Resources {
		e.Handle = r.World.Resources()
	} else if handle, err := r.World.Raw().Place(e.Handle, kind, components); err == nil { // or the game despawned it
		if e.Handle == ecs.None {
			r.Hooks.QueueEnter(handle)
		}
		e.Handle = handle
	}
	if r.entities.byHandle == nil {
		r.entities.byHandle = map[ecs.Entity]*Entity{}
	}
	e.outdated = e.Shape != nil || shape.KindIndex == layout.Resources
	e.placed = shape
	r.entities.byHandle[e.Handle] = e
}

func (r *Replica) roleOf(v history.Version) (role, key int64) {
	shape := r.Protocol.Shape(v.Shape())
	return v.Values()[shape.RoleLane], v.Values()[shape.KeyLane]
}

// fill gives an entity its values, and reports whether they may yet change with nothing more from the server.
func (r *Replica) fill(e *Entity) bool {
	v := e.history.At(e.index)
	rewrite := e.outdated || e.Shape == nil
	if e.outdated {
		r.Protocol.Reset(e.placed, e.Handle)
	}
	changed := r.restore(e, v)
	e.outdated = false
	if e.predicted {
		if rewrite { // prediction has yet to put its own values there
			r.Protocol.Scatter(e.Shape, e.Handle, e.Words)
		}
		if changed {
			r.predictor.MarkStale()
		}
		e.blended = true
		return true
	}

	blended, moving := r.blend(e, v)
	if e.handover != nil {
		blended = r.smoothHandover(e, blended)
		moving = true
	}
	switch {
	case blended:
		r.Protocol.Scatter(e.Shape, e.Handle, r.words)
	case changed || rewrite || e.blended:
		r.Protocol.Scatter(e.Shape, e.Handle, e.Words)
	}
	e.blended = blended
	return moving || e.removed != 0
}

// restore makes a version the entity's words, and reports whether that changed them.
func (r *Replica) restore(e *Entity, v history.Version) bool {
	all := &r.entities
	shape := e.placed
	if v.Frame() == e.shown && !e.referrer && !e.outdated {
		return false
	}
	r.words = e.arrays.Append(r.Protocol.RestoreAll(r.words, shape, v.Values()), v.Frame())
	for _, lane := range shape.Refs {
		ref := v.Values()[lane]
		r.words[lane] = uint64(r.resolveLane(&shape.Lanes[lane], ref))
		if ref != 0 && !e.referrer {
			e.referrer = true
			all.referrers = append(all.referrers, e)
		}
	}
	r.Protocol.FillUnsent(shape, levelOf(v), r.words)
	e.shown = v.Frame()
	if shape == e.Shape && slices.Equal(r.words, e.Words) {
		return false
	}

	r.Hooks.queueChanges(r.Protocol, e, shape, r.words)
	e.Shape = shape
	e.Words = append(e.Words[:0], r.words...)
	switch isAvatar := e.Words[shape.RoleLane] == packet.AvatarRole; {
	case isAvatar && (e.removed == 0 || all.avatar == nil || all.avatar.first < e.first): // one that lingers may have a successor
		all.avatar = e
	case !isAvatar && all.avatar == e:
		all.avatar = nil
	}
	return true
}

// depart has an entity leave at the end of this update.
func (r *Replica) depart(e *Entity) {
	e.gone = true
	r.release(e)
	if e.Shape != nil && e.Shape.KindIndex != layout.Resources {
		r.Hooks.queueChanges(r.Protocol, e, nil, nil)
	}
	r.Hooks.left = append(r.Hooks.left, departure{e.Handle, e.died, e})
}

// Reinstate has an entity placed again as the server has it. One that was despawned enters with a new handle.
func (r *Replica) Reinstate(e *Entity) {
	e.placed = nil
	e.shown = 0
	r.entities.activate(e)
	if e.Handle == ecs.None || r.World.Alive(e.Handle) {
		return
	}
	r.release(e)
	r.Hooks.queueChanges(r.Protocol, e, nil, nil)
	delete(r.entities.byHandle, e.Handle)
	e.Handle = ecs.None
	e.Shape = nil
	e.handover = nil
}
