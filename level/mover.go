package level

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// MoverKind says how a mover behaves.
type MoverKind int

// The kinds of mover. The first three rest at the start of their route, go to its end when they are activated, and return.
const (
	Door MoverKind = iota
	Button
	Lift
	Train // follows its route, as do things that only bob, swing or spin. It first waits for whatever Activates it
)

// Activation is what starts a door, button or lift, beside a trigger or another mover.
type Activation uint8

// The activations, which combine with |.
const (
	ByApproach Activation = 1 << iota // a player comes within Reach
	ByTouch                           // one runs into it
	ByStanding                        // one stands on it
	ByDamage
)

// Blocking says what a mover does about a body that it cannot push away. That takes its Damage in each case.
type Blocking int

// The answers to being blocked.
const (
	TurnBack Blocking = iota // a train waits
	Wait
	Crush // it waits, and kills what can die
)

// Ending says how a train goes on from its last waypoint.
type Ending int

// The endings.
const (
	Loop         Ending = iota // on to the first
	BackAndForth               // back the way that it came
	Stop
)

// Waypoint is a place on a mover's route.
type Waypoint struct {
	Position mgl32.Vec3
	Angles   mgl32.Vec3    // as for [Rotation]
	Wait     time.Duration // for which it stays here
	Travel   time.Duration // to the next
}

// Mover is a part of a map that moves. The level holds its shape and its route, and its own traces
// and surfaces leave it out. The world keeps where it is: see package systems.
type Mover struct {
	Kind MoverKind
	// Its shape is relative to its position, and turns about that.
	Brushes  []Brush
	Surfaces []Surface // drawn as well as the brushes that are not Hidden. New adds theirs
	Bounds   Box       // set by New

	Route  []Waypoint // at least one, and at most MaxWaypoints
	Spline bool       // it curves through the waypoints
	Ease   bool       // it starts and stops gently at each, as a pendulum does
	Ending Ending
	Spin   mgl32.Vec3    // added to its angles, in degrees a second
	Phase  time.Duration // how far along a train starts

	Activation Activation
	Reach      float32
	// Stay is how long a door, button or lift stays at the end of its route. If it is negative, it never returns.
	Stay time.Duration
	// Activates lists, by index, the movers that it starts when it reaches that end.
	Activates []int
	// Movers of one Group, other than 0, start and turn back together.
	Group int

	Blocking Blocking
	Damage   float32 // per second

	Entity Entity // the name and properties that the map gives it

	shape tree
	way   Box // around all its places
	level *Level
}

// Movers returns the map's movers, in its order.
func (l *Level) Movers() []Mover { return l.movers }

func (l *Level) buildMovers() error {
	for i := range l.movers {
		if err := l.buildMover(&l.movers[i]); err != nil {
			return fmt.Errorf("mover %d: %w", i, err)
		}
	}
	for i := range l.triggers {
		if err := l.checkActivated(l.triggers[i].Activates); err != nil {
			return fmt.Errorf("trigger %d: %w", i, err)
		}
	}
	return nil
}

func (l *Level) buildMover(m *Mover) error {
	if err := m.checkRoute(); err != nil {
		return err
	}
	m.Surfaces = slices.Clone(m.Surfaces)
	hulls, err := l.hulls(m.Brushes, func(b Brush, h *hull, edges []edge) {
		if !b.Hidden {
			m.Surfaces = appendSurfaces(m.Surfaces, b, edges, 2*h.bounds.magnitude()*skinShare, l.materials)
		}
	})
	if err != nil {
		return err
	}
	if err := l.boundSurfaces(m.Surfaces); err != nil {
		return err
	}
	m.Bounds = boundsOf(hulls)
	if len(hulls) == 0 && len(m.Surfaces) > 0 {
		m.Bounds = m.Surfaces[0].Bounds
	}
	for _, s := range m.Surfaces {
		m.Bounds = m.Bounds.Union(s.Bounds)
	}
	m.shape = newTree(slices.DeleteFunc(hulls, func(h hull) bool { return h.contents == 0 }))
	m.level = l
	m.way = m.wayBounds()
	for _, point := range m.Route {
		l.skin = max(l.skin, m.Bounds.Translate(point.Position).magnitude()*skinShare)
	}
	return l.checkActivated(m.Activates)
}

func (m *Mover) checkRoute() error {
	if len(m.Route) == 0 || len(m.Route) > MaxWaypoints {
		return fmt.Errorf("its route has %d waypoints, and needs from 1 to %d", len(m.Route), MaxWaypoints)
	}
	for i, point := range m.Route {
		if !inRange(point.Position[:]...) || !inRange(point.Angles[:]...) || point.Wait < 0 || point.Travel < 0 {
			return fmt.Errorf("waypoint %d is out of range", i)
		}
	}
	if !inRange(m.Spin[:]...) || !inRange(m.Reach, m.Damage) || m.Reach < 0 || m.Damage < 0 {
		return fmt.Errorf("its spin %v, reach %v or damage %v is out of range", m.Spin, m.Reach, m.Damage)
	}
	return nil
}

func (l *Level) checkActivated(movers []int) error {
	for _, i := range movers {
		if i < 0 || i >= len(l.movers) {
			return fmt.Errorf("there is no mover %d to activate", i)
		}
	}
	return nil
}
