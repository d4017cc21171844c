package interest

import (
	"cmp"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
)

// Delivery is an event that one client gets.
type Delivery struct {
	Event int32 // its index in the store
	// IfInView says that it does only if the subject stays in its view, or dies there.
	IfInView bool
	Own      bool // it is an effect of the client's own step
}

// pendingEvent is one whose subject is yet to be created, and so may yet be given an owner, a rule, a parent or subscribers.
type pendingEvent struct {
	event   int
	about   facts
	parents []parent
	author  *Viewer
	viewers []pastViewer
}

// pastViewer is a viewer as it was when an event was emitted.
type pastViewer struct {
	viewer    *Viewer
	viewpoint Viewpoint
}

// Address settles which viewers get one of the store's events, as it is emitted, so that
// nothing later in the tick changes that. author is the viewer whose step emits it, or nil.
func (x *Index) Address(event int, viewers []*Viewer, author *Viewer) {
	e := &x.store.Events[event]
	to := e.Record.To
	x.ancestors = x.ancestors[:0]
	if to == model.Everyone || to == model.Viewers && e.Subject == ecs.None {
		for _, v := range viewers {
			x.deliver(v, event, &facts{}, model.Everyone, author)
		}
		return
	}
	parents := x.parentsNow(e.Subject)
	about, known := x.factsNow(e.Subject, len(parents) > 0)
	_, created := x.world.Raw().Shape(e.Subject)
	switch {
	case e.Subject == ecs.None || e.Subject == x.world.Resources() && to != model.Viewers && about.Owner == nil && about.Subscribers == nil:
		x.config.Warn("an event for a team, an owner or subscribers has no subject that has them, so it reaches nobody", e.Record.Name)
	case !known:
		x.config.Warn("an event is about an entity that died before this tick, so it reaches nobody", e.Record.Name)
	case !created && x.world.Alive(e.Subject):
		first := len(x.pastViewers)
		for _, v := range viewers {
			x.Aim(v)
			x.pastViewers = append(x.pastViewers, pastViewer{v, v.Viewpoint})
		}
		x.pending = append(x.pending, pendingEvent{event, about, parents, author, x.pastViewers[first:]})
	case to != model.Viewers || x.traceAncestors(parents):
		x.subjectClusters = x.subjectClusters[:0]
		for _, v := range viewers {
			if x.mayHear(v, &about.subject, to) {
				x.deliver(v, event, &about, to, author)
			}
		}
	}
}

// mayHear aims a viewer if need be, and quickly rules out most that hears would. It runs for each client on each event,
// since game code may have moved any of them since the last.
func (x *Index) mayHear(v *Viewer, s *subject, to model.Audience) bool {
	related := s.Owner == v || s.Team == v.Team && s.Team != 0 || s.Subscribers != nil
	if to != model.Viewers {
		return related
	}
	x.Aim(v)
	if related || !v.Ranged || !s.Placed || s.Scope&Always != 0 {
		return true
	}
	dx, dy, dz := s.Position[0]-v.Position[0], s.Position[1]-v.Position[1], s.Position[2]-v.Position[2]
	reach := v.Radius * marginFactor * (1 + rounding)
	return float32(dx*dx)+float32(dy*dy)+float32(dz*dz) <= reach*reach
}

// AddressPending settles the rest, once the system that spawned their subjects has ended.
func (x *Index) AddressPending() {
	for len(x.pending) > 0 {
		last := len(x.pending) - 1
		pending := x.pending[last]
		x.pending = x.pending[:last]

		about := &pending.about
		now := x.policyOf(pending.about.entity)
		about.Owner = cmp.Or(about.Owner, now.owner)
		about.rule = cmp.Or(now.rule, about.rule)
		about.Subscribers = x.subscribers[about.entity]
		if x.world.Alive(about.entity) {
			pending.parents = append(pending.parents, x.parentsNow(about.entity)...)
		}
		about.Scope = x.scopeOf(about.rule, about.kind, len(pending.parents) > 0)
		x.subjectClusters = x.subjectClusters[:0]
		x.ancestors = x.ancestors[:0]
		if x.store.Events[pending.event].Record.To == model.Viewers && !x.traceAncestors(pending.parents) {
			continue
		}
		for _, past := range pending.viewers {
			x.deliverAsOf(past, &pending)
		}
	}
	clear(x.pastViewers)
	x.pastViewers = x.pastViewers[:0]
}

func (x *Index) deliverAsOf(past pastViewer, pending *pendingEvent) {
	v := past.viewer
	defer func(present Viewpoint) { v.Viewpoint = present }(v.Viewpoint)
	v.Viewpoint = past.viewpoint
	x.deliver(v, pending.event, &pending.about, x.store.Events[pending.event].Record.To, pending.author)
}

// factsNow returns what decides who sees an entity at this moment, or did when it died.
func (x *Index) factsNow(e ecs.Entity, isChild bool) (about facts, known bool) {
	state := x.store.Departed(e)
	if i, tracked := x.store.Find(e); tracked {
		state = x.store.States[i]
	}
	p := x.policyOf(e)
	if _, hasRow := x.world.Raw().LatestKind(e); !hasRow {
		return x.factsOf(&state, &p, isChild), state.Located
	}
	state.Entity = e
	x.store.Place(&state)
	state.Kind = x.latestKind(e)
	if p.rule == nil {
		p.rule = x.ownRule(e)
	}
	return x.factsOf(&state, &p, isChild), true
}

func (x *Index) policyOf(e ecs.Entity) policy {
	if i, tracked := x.store.Find(e); tracked {
		return x.policies.at(i)
	}
	return x.departed[e]
}

// deliver gives a viewer an event if it is in its audience.
func (x *Index) deliver(v *Viewer, event int, about *facts, to model.Audience, author *Viewer) {
	e := &x.store.Events[event]
	access := hears(v, &about.subject, to)
	if access == denied || e.Kept == nil && (e.Record.Reliable || !v.Client.Connected()) {
		return
	}
	seen, unobstructed := x.seesNow(v, about, access, &x.subjectClusters)
	if seen && len(x.ancestors) > 0 {
		var inSight bool
		seen, inSight = x.seesAncestors(v)
		unobstructed = unobstructed && inSight
	}
	if seen {
		v.Events = append(v.Events, Delivery{Event: int32(event), IfInView: !unobstructed, Own: v == author})
	}
}

// seesNow applies an access's conditions between frames. Unless the entity is unobstructed, it is seen only for
// being in view, since the game's test of sight may know a moving body only as of the end of a tick.
func (x *Index) seesNow(v *Viewer, about *facts, access visibility, clusters *[]int32) (seen, unobstructed bool) {
	if !about.passesFilter(v, access) {
		return false, false
	}
	if access&ifInView == 0 && x.inSightNow(v, about, access, clusters) {
		return true, true
	}
	_, seen = v.View.Level(about.entity)
	return seen, false
}
