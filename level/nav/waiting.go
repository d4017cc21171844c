package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const waitingSpeed = 0.1 // of the body's, with which it comes to where it waits

// AtMover reports whether the body is waiting for a mover, riding one or in the
// way of one. That is no place to stop, or to leave the path.
func (f *Follower) AtMover() bool { return f.next < len(f.path) && f.path[f.next].guard != unguarded }

// isAboard reports whether the body stands on a leg's mechanism, and on which of its movers.
func (f *Follower) isAboard(m Motion, to *Waypoint) (int, bool) {
	now := f.graph.among(m.Movers)
	i := now.carrier(m.Position)
	return i, i != none && now.movers[i].mechanism == f.graph.mechanismOf(to)
}

func (f *Follower) isDocked(m Motion, to *Waypoint) bool {
	now := f.graph.among(m.Movers)
	return now.isAt(berth{f.graph.mechanismOf(to), to.stop})
}

// carried returns the motion as it would be if a mover that the body stands on were at the leg's stop.
func (f *Follower) carried(m Motion) Motion {
	to := &f.path[f.next]
	if to.guard != docked {
		return m
	}
	if m.Movers == nil {
		if to.Move == Walk && m.Grounded {
			m.Position[2] = to.Position.Z() // it may be on its way up already
		}
	} else if i, ok := f.isAboard(m, to); ok {
		m.Position = f.graph.movers[i].poseAt(to.stop).ToWorld(m.Movers.MoverPose(i).ToLocal(m.Position))
	}
	return m
}

// skipToRide passes over the rest of boarding once the mover has set off with the body.
func (f *Follower) skipToRide(m Motion) {
	to := &f.path[f.next]
	if m.Movers == nil || to.guard != docked || to.Move != Walk || f.isDocked(m, to) {
		return
	}
	if _, ok := f.isAboard(m, to); !ok {
		return
	}
	number := f.graph.mechanismOf(to)
	for i := f.next; i < len(f.path); i++ {
		w := &f.path[i]
		same := f.graph.mechanismOf(w) == number
		if same && w.Move == Ride {
			f.next = i - 1
			f.advance()
		}
		if w.Move != Walk || !same && w.guard != pressing && w.Trigger == nil {
			return
		}
	}
}

// guardedLegIsDone settles the legs that end by what a mover does. It reports false for known if the body's position decides.
func (f *Follower) guardedLegIsDone(m Motion) (done, known bool) {
	body, to := &f.graph.body, &f.path[f.next]
	switch {
	case to.guard == pressing && m.Movers == nil:
		return f.waited > patience/4, true
	case to.guard == pressing:
		now := f.graph.among(m.Movers)
		return !now.isIdle(int(to.mover)), true
	case to.Move == Ride && m.Movers == nil:
		return m.Grounded && detmath.Distance(m.Position, to.Position) <= float32(body.Spacing/2)+f.graph.tolerance(), true
	case to.Move == Ride:
		_, aboard := f.isAboard(m, to)
		return m.Grounded && aboard && f.isDocked(m, to), true
	}
	return false, f.mustWait(m, to)
}

// mustWait reports whether a mover keeps the body from a leg.
func (f *Follower) mustWait(m Motion, to *Waypoint) bool {
	switch {
	case to.Move == Ride:
		return true
	case m.Movers == nil:
		return false
	case to.guard == passing:
		return f.isShut(m, to)
	case to.guard != docked:
		return false
	}
	if _, aboard := f.isAboard(m, to); aboard {
		return false
	}
	// There is no telling how soon a train will leave, unless the body has seen it come.
	unsure := f.graph.mechanism(f.graph.mechanismOf(to)).usual == absent && !f.inside && !f.missed
	return unsure || !f.isDocked(m, to)
}

// mayWait reports whether the body should be ready to stop before a later leg.
func (f *Follower) mayWait(m Motion, leg int) bool {
	to := &f.path[leg]
	number := f.graph.mechanismOf(to)
	if number == 0 || to.Move != Walk || m.Movers == nil || f.graph.mechanismOf(&f.path[leg-1]) == number {
		return false
	}
	whole := f.graph.mechanism(number)
	return to.guard == docked && whole.train || (to.guard == docked || to.guard == passing && whole.turns) && !f.isDocked(m, to)
}

// isShut reports whether a door is in the way, and will get out of it.
func (f *Follower) isShut(m Motion, to *Waypoint) bool {
	now := f.graph.among(m.Movers)
	number := f.graph.mechanismOf(to)
	if own := now.mechanism(number); own.turns && !now.isIdle(own.members[0]) && !f.inside {
		return !f.isDocked(m, to)
	}
	_, i := now.traceMovers(now.aboveSteps(), m.Position, to.Position)
	if i == none || now.movers[i].mechanism == 0 {
		return false
	}
	door := now.mechanism(now.movers[i].mechanism)
	stop := door.usual
	if now.movers[i].mechanism == number {
		stop = to.stop
	}
	needsTouch := door.automatic && now.isIdle(i)
	return !needsTouch && stop != absent && !now.moverIsAt(i, stop, now.tolerance())
}

// wait steers a body that a mover keeps waiting or carries.
func (f *Follower) wait(m Motion, seconds float32) Steering {
	to := &f.path[f.next]
	whole := f.graph.mechanism(f.graph.mechanismOf(to))
	if !f.waiting {
		f.waiting = true
		f.waited = 0
	}
	f.waited += seconds
	if f.waited > patience+f.longestWait(m, to, whole) {
		return Steering{Status: Lost}
	}
	if to.Move == Ride {
		return f.ride(m, to)
	}
	if to.guard == passing && f.inside {
		return Steering{Waiting: true}
	}
	if f.inside && !whole.train {
		return Steering{Status: Lost} // it has gone without the body, which a new path takes out of its way
	}
	f.missed = f.missed || !f.isDocked(m, to)
	return f.standAt(m, f.from)
}

// longestWait returns the seconds within which a mechanism should get to a leg's stop.
func (f *Follower) longestWait(m Motion, to *Waypoint, whole *mechanism) float32 {
	if m.Movers == nil || whole.train {
		return whole.cycle()
	}
	now := f.graph.among(m.Movers)
	idle := now.isIdle(whole.members[0])
	if to.stop != atRest && idle || to.stop == atRest && !idle && !whole.returns() {
		return whole.delay // nothing has started it, or it has gone for good
	}
	return whole.cycle()
}

// ride keeps the body at its place on the mover.
func (f *Follower) ride(m Motion, to *Waypoint) Steering {
	if m.Movers == nil {
		if apart(f.from, to.Position) > searchRadius*f.graph.body.Spacing {
			return Steering{Waiting: true} // there is no telling where that place is now
		}
		return f.standAt(m, to.Position)
	}
	i, aboard := f.isAboard(m, to)
	if !aboard && m.Grounded {
		return Steering{Status: Lost}
	} else if !aboard {
		return Steering{Waiting: true}
	}
	spot := m.Movers.MoverPose(i).ToWorld(f.graph.movers[i].poseAt(to.stop).ToLocal(to.Position))
	if f.waited > patience/2 && f.jams(m, to, spot) {
		return Steering{Direction: direction(m.Position.Sub(spot).Vec2()), Waiting: true}
	}
	return f.standAt(m, spot)
}

// jams reports whether the body should get off a lift again: others keep it from
// its place, it would hit something on the way, and it has not far to fall.
func (f *Follower) jams(m Motion, to *Waypoint, spot mgl32.Vec3) bool {
	g := f.graph
	height := g.body.Box.Size().Z()
	if g.mechanism(g.mechanismOf(to)).train || apart(m.Position, spot) <= g.body.Spacing || m.Position.Sub(f.from).Z() > 2*height {
		return false
	}
	return g.level.Trace(g.aboveSteps(), m.Position, m.Position.Add(to.Position.Sub(spot)), level.BlocksBodies).Blocked
}

func (f *Follower) standAt(m Motion, spot mgl32.Vec3) Steering {
	body := &f.graph.body
	gap := apart(m.Position, spot)
	if gap <= body.Spacing/3 {
		return Steering{Waiting: true}
	}
	return Steering{Direction: f.run(m, spot, float32(waitingSpeed*body.Speed)+float32(gap*braking)), Waiting: true}
}

// stopWaiting gives a body its full patience for the leg that it may now walk.
func (f *Follower) stopWaiting() {
	if f.waiting {
		f.waiting = false
		f.waited = 0
		f.closest = math.MaxFloat32
	}
}
