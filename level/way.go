package level

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// InMoversWay reports whether a box in the world reaches into a place where a mover may ever
// be, so that nothing should be built there. It errs toward true for one that turns or curves.
func (l *Level) InMoversWay(box Box) bool {
	for i := range l.movers {
		if m := &l.movers[i]; m.way.Overlaps(box) && m.sweeps(box) {
			return true
		}
	}
	return false
}

func (m *Mover) sweeps(box Box) bool {
	if len(m.shape.hulls) == 0 {
		return false
	}
	around, turns := m.turningBounds()
	at := box.Center()
	body := box.Translate(at.Mul(-1))
	for i, from := range m.Route {
		to := m.next(i)
		if turns || m.Spline {
			if m.legBounds(around, from, to).Overlaps(box) {
				return true
			}
		} else if m.Trace(from.Pose(), body, at, at.Add(from.Position.Sub(to.Position)), BlocksBodies).Blocked {
			return true
		}
	}
	return false
}

// next returns the waypoint after one, or the same at the end of a route that is no loop.
func (m *Mover) next(i int) Waypoint {
	if i+1 == len(m.Route) && m.Kind == Train && m.Ending == Loop {
		return m.Route[0]
	}
	return m.Route[min(i+1, len(m.Route)-1)]
}

// wayBounds returns a box around all the places of a mover.
func (m *Mover) wayBounds() Box {
	around, _ := m.turningBounds()
	way := around.Translate(m.Route[0].Position)
	for i, from := range m.Route {
		way = way.Union(m.legBounds(around, from, m.next(i)))
	}
	return way
}

func (m *Mover) legBounds(around Box, from, to Waypoint) Box {
	leg := around.Translate(from.Position).Union(around.Translate(to.Position))
	if m.Spline {
		return leg.Grow(detmath.Distance(to.Position, from.Position) / 4) // as far as an evenly paced curve strays
	}
	return leg
}

// turningBounds returns a box, from the mover's position, that holds it at each of its angles, and whether it has any.
func (m *Mover) turningBounds() (around Box, turns bool) {
	var about []int // the axes that it turns about
	for angle, axis := range [...]int{2, 1, 0} {
		used := m.Spin[angle] != 0
		for _, point := range m.Route {
			used = used || point.Angles[angle] != 0
		}
		if used {
			about = append(about, axis)
		}
	}
	if len(about) == 0 {
		return m.Bounds, false
	}
	var farthest mgl32.Vec3
	for axis := range farthest {
		farthest[axis] = max(abs(m.Bounds.Min[axis]), abs(m.Bounds.Max[axis]))
	}
	if len(about) > 1 {
		return Box{}.Grow(detmath.Len(farthest)), true
	}
	axis := about[0]
	farthest[axis] = 0
	around = Box{}.Grow(detmath.Len(farthest))
	around.Min[axis] = m.Bounds.Min[axis]
	around.Max[axis] = m.Bounds.Max[axis]
	return around, true
}
