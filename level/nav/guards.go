package nav

import "slices"

// guard is what a leg of a path has to do with a mover.
type guard uint8

const (
	unguarded guard = iota
	leaving         // it is in the mover's way, and needs nothing of it
	passing         // it waits while a mover blocks it
	docked          // it waits until the mechanism is at a stop
	pressing        // it ends when the mover starts
	guards
)

// waypointAt returns the waypoint for a place. Of those that a mechanism only
// comes near, guardLegs settles the guards.
func (g *Graph) waypointAt(i int32, by *link) Waypoint {
	p := &g.places[i]
	w := Waypoint{Position: p.position, Move: by.move, Trigger: p.trigger, heading: by.heading, atEdge: p.weight >= edgeWeight}
	if p.mechanism == 0 {
		return w
	}
	m := g.mechanism(p.mechanism)
	w.mover, w.stop = uint16(m.members[0]), p.stop
	switch {
	case by.move == Ride:
		w.guard, w.stop = docked, by.stop
	case p.on, p.away && m.isDangerous():
		w.guard = docked
	case p.away:
		w.guard = passing
	default:
		w.guard = leaving
	}
	return w
}

// isDangerous reports whether a body should keep out of its way until it has stopped.
func (m *mechanism) isDangerous() bool {
	return !m.automatic && (m.lifts || m.crushes || m.turns || m.train)
}

// mechanismOf returns the number of the mechanism that a leg passes or waits for, or 0.
func (g *Graph) mechanismOf(w *Waypoint) uint16 {
	if w.guard == unguarded || w.guard == pressing {
		return 0
	}
	return g.movers[w.mover].mechanism
}

// guardLegs makes the body wait before it comes into a mechanism's way, and not once it is there.
func (g *Graph) guardLegs(path []Waypoint) []Waypoint {
	for first := 0; first < len(path); {
		number, end := g.mechanismOf(&path[first]), first+1
		for end < len(path) && g.mechanismOf(&path[end]) == number {
			end++
		}
		if number != 0 {
			// A path that starts there, or has just pressed something there, is past waiting.
			inside := first == 0 || path[first-1].guard == pressing || path[first-1].Trigger != nil
			g.guardRun(path[first:end], g.mechanism(number), inside)
		}
		first = end
	}
	// Only a walk or a ride can wait, so the wait for any other move comes before it.
	for i := 0; i < len(path); i++ {
		w := path[i]
		if w.guard == unguarded || w.Trigger == nil && (w.Move == Walk || w.Move == Ride) {
			continue
		}
		path[i].guard, path[i].mover, path[i].stop = unguarded, 0, 0
		at := i
		if w.Move == Jump && i > 1 && path[i-1].runUp {
			at--
		}
		if w.guard == docked && at > 0 && path[at-1].Trigger == nil {
			path = slices.Insert(path, at, Waypoint{Position: path[at-1].Position, guard: docked, mover: w.mover, stop: w.stop})
			i++
		}
	}
	return path
}

// guardRun settles the guards of consecutive legs in the way of one mechanism.
func (g *Graph) guardRun(run []Waypoint, m *mechanism, inside bool) {
	next := none // the first leg from here on that needs something of it
	for i := len(run) - 1; i >= 0; i-- {
		switch w := &run[i]; {
		case w.guard != leaving:
			next = i
		case next != none && run[next].Move != Ride:
			w.guard, w.stop = run[next].guard, run[next].stop
		}
	}
	if next != none {
		return
	}
	for i := range run {
		if !m.isDangerous() {
			run[i].guard = passing
		} else if !inside && m.usual != absent {
			run[i].guard = docked
		}
	}
}
