package nav

import (
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
)

const (
	pressCost = 8 // in spacings walked

	// A walk from a switch is no use if it takes longer than the mover stays. Its
	// cost, which weights raise, bounds the search for it.
	errandPace    = 0.7 // of the body's speed
	errandWeights = 6
)

// errand is the start of a link that begins at an activator.
type errand struct {
	press
	doorstep int32 // the place that the body then hurries to, from which the link's own move is made
}

func (b *builder) addErrand(e errand) int32 {
	b.errands = append(b.errands, e)
	return int32(len(b.errands))
}

// findErrands returns links from each activator into the places that it opens the way to.
func (b *builder) findErrands() (links []link) {
	s := &search{visits: make([]visit, len(b.places))}
	for i := range b.mechanisms {
		number := uint16(i + 1)
		if len(b.entrances[number]) == 0 {
			continue
		}
		m := b.mechanism(number)
		activators := slices.Clone(m.activators)
		for _, member := range m.members {
			if b.movers[member].Activation&byBodies != 0 {
				activators = append(activators, activator{mover: member})
			}
		}
		for _, a := range activators {
			links = b.appendErrands(links, s, number, a)
		}
	}
	return links
}

func (b *builder) appendErrands(links []link, s *search, number uint16, a activator) []link {
	m, entrances := b.mechanism(number), b.entrances[number]
	presses := slices.DeleteFunc(slices.Clone(b.pressesOf(a)), func(p press) bool {
		from := &b.places[p.place]
		return from.mechanism == number && (from.on || m.lifts) // it would carry the body off
	})
	reach := float32(unreachable)
	if m.returns() {
		reach = (m.travel + m.stay) * errandPace * b.body.Speed
	}
	b.flood(s, presses, entrances, min(unreachable, errandWeights*(reach/b.body.Spacing+edgeWeight)))
	for _, l := range entrances {
		at := l.from
		if s.visits[at].round != s.round || !s.visits[at].done {
			continue
		}
		var walked float32
		for ; s.visits[at].before != none && b.spend(1); at = s.visits[at].before {
			if before := &b.places[s.visits[at].before]; before.trigger == nil {
				walked += detmath.Distance(b.places[at].position, before.position)
			}
		}
		used := slices.IndexFunc(presses, func(p press) bool { return p.place == at })
		if !b.spend(len(presses)) || walked > reach {
			continue
		}
		l.errand = b.addErrand(errand{presses[used], l.from})
		l.cost += s.visits[l.from].cost + pressCost + b.costOf(m.delay+float32(m.travel/2))
		l.from = at
		links = append(links, l)
	}
	return links
}

// costOf returns the spacings that the body could walk in a time.
func (b *builder) costOf(seconds float32) float32 { return seconds * b.body.Speed / b.body.Spacing }

// flood runs Dijkstra's algorithm from all presses at once, up to a cost or until it has reached all entrances.
func (b *builder) flood(s *search, presses []press, entrances []link, limit float32) {
	s.begin(b.Graph)
	s.open = s.open[:0]
	for _, p := range presses {
		cost := apart(b.places[p.place].position, p.point) / b.body.Spacing
		s.visits[p.place] = visit{round: s.round, before: none, cost: cost}
		s.open.push(entry{cost, p.place})
	}
	wanted := map[int32]bool{}
	for _, l := range entrances {
		wanted[l.from] = true
	}
	b.spend(len(entrances))
	for len(s.open) > 0 && len(wanted) > 0 && b.spend(1) {
		current := s.open.pop().place
		here := &s.visits[current]
		if here.done {
			continue
		}
		here.done = true
		delete(wanted, current)
		b.directMovesFrom(current, func(next int32, cost float32) {
			cost += here.cost
			if v := &s.visits[next]; cost <= limit && (v.round != s.round || !v.done && cost < v.cost) {
				*v = visit{round: s.round, before: current, cost: cost}
				s.open.push(entry{cost, next})
			}
		})
	}
}

// appendErrandRoute is appendRoute for a route that may hold errands. It
// searches again for the walk of each, and reports false if one has none.
func (g *Graph) appendErrandRoute(path []Waypoint, s *search) ([]Waypoint, bool) {
	route := slices.Clone(s.route)
	first := 0
	for at := 0; at+1 < len(route); at++ {
		l, ok := g.linkBetween(&g.errandLinks, route[at], route[at+1])
		if !ok {
			continue
		}
		e := &g.errands[l.errand-1]
		if !g.isOpen(s, &l) || !s.rerun(g, route[first], e.doorstep) {
			s.route = append(s.route[:0], route[first:at+1]...)
			path = g.appendPress(g.appendRoute(path, s), e.press)
			if !s.rerun(g, e.place, e.doorstep) {
				return nil, false
			}
			if e.point != g.places[e.place].position {
				path = append(path, g.waypointAt(e.place, &link{}))
			}
		}
		path = g.appendLink(g.appendRoute(path, s), &l)
		first = at + 1
	}
	s.route = append(s.route[:0], route[first:]...)
	return g.appendRoute(path, s), true
}

// isOpen reports whether an errand's mechanism is known to have been started.
func (g *Graph) isOpen(s *search, l *link) bool {
	return s.here.now != nil && !s.here.isIdle(g.mechanism(g.places[l.to].mechanism).members[0])
}

func (g *Graph) appendPress(path []Waypoint, p press) []Waypoint {
	if p.trigger != nil {
		return append(path, Waypoint{Position: p.point, Trigger: p.trigger})
	}
	return append(path, Waypoint{Position: p.point, guard: pressing, mover: uint16(p.mover)})
}
