package nav

import "github.com/go-gl/mathgl/mgl32"

// escapeRadius is the columns around a point in which a body in a mover's way looks for a place out of it.
const escapeRadius = 4 * searchRadius

// findStart returns the place at which a path from a point begins, or none, and the move to it.
func (g *Graph) findStart(here *space, from mgl32.Vec3) (int32, link) {
	if g.machinery != nil && here.now == nil {
		if start := g.standingAway(from); start != none {
			return start, link{}
		}
	}
	from = here.settle(from)
	if g.machinery != nil && here.now != nil {
		if start, stop := g.endOfRide(here, from); start != none {
			return start, link{move: Ride, stop: stop}
		}
	}
	start := g.nearest(from, 2, func(i int32) bool {
		return here.isReady(&g.places[i]) && here.canWalk(from, g.places[i].position)
	})
	inSight := func(i int32) bool { return here.isReady(&g.places[i]) && here.inSight(from, g.places[i].position) }
	if start == none {
		start = g.nearest(from, searchRadius, inSight)
	}
	if start == none && g.machinery != nil && here.now != nil {
		for range g.grid.near(g.body.Box.Translate(from)) {
			return g.nearest(from, escapeRadius, inSight), link{}
		}
	}
	return start, link{}
}

// isReady reports whether the body can make straight for a place.
func (s *space) isReady(p *place) bool {
	if p.mechanism == 0 || s.now == nil {
		return !p.away
	}
	m := s.mechanism(p.mechanism)
	switch {
	case p.stop == absent:
		return true
	case p.on, m.isDangerous() && !p.away:
		return s.isAt(p.berth)
	}
	return !p.away || !m.lifts && !s.isIdle(m.members[0])
}

// standingAway guesses, with no knowledge of movers, whether the body is at a
// place that one has brought it to or opened for it. It returns that, or none.
func (g *Graph) standingAway(at mgl32.Vec3) int32 {
	start := g.nearest(at, 1, func(i int32) bool { return g.body.sameFloor(at, g.places[i].position) })
	if start == none || !g.places[start].away || g.stands(at) {
		return none
	}
	return start
}

// endOfRide returns, for a body on a mover that is between stops, the place and
// the stop that it can expect to be carried to, or none.
func (g *Graph) endOfRide(here *space, at mgl32.Vec3) (int32, uint8) {
	i := here.carrier(at)
	if i == none || g.movers[i].mechanism == 0 {
		return none, 0
	}
	m := &g.movers[i]
	whole, pose := g.mechanism(m.mechanism), here.now.MoverPose(i)
	if len(whole.others) == 0 || whole.usual != absent && here.isAt(berth{m.mechanism, whole.usual}) {
		return none, 0
	}
	stop := whole.others[0]
	for _, other := range whole.others {
		if m.shift(pose, m.poseAt(other)) < m.shift(pose, m.poseAt(stop)) {
			stop = other
		}
	}
	there := berth{m.mechanism, stop}
	if here.isAt(there) {
		return none, 0
	}
	arrival := m.poseAt(stop).ToWorld(pose.ToLocal(at))
	return g.nearest(arrival, searchRadius, func(k int32) bool { return g.places[k].berth == there && g.places[k].on }), stop
}
