package nav

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Movers tells where a level's movers are now. A components.Space does.
type Movers interface {
	// MoverPose returns the pose of the mover at an index of [level.Level.Movers].
	MoverPose(index int) level.Pose
}

// A stop is the index of a waypoint of a mover's route.
const (
	atRest = 0
	atEnd  = level.MaxWaypoints - 1 // the last, however many there are
	absent = level.MaxWaypoints     // none: the mover is left out
)

const (
	curveSamples = 8  // poses on each leg of a route that curves or turns
	spinSamples  = 24 // poses in a whole turn
)

// mover is a level's mover as one body meets it.
type mover struct {
	*level.Mover
	mechanism uint16       // counted from 1; 0 if it is as good as fixed
	solid     bool         // to bodies
	fixed     level.Pose   // if it has no mechanism
	course    []level.Pose // samples of its route, of which every perLeg'th is a waypoint
	perLeg    int
	swept     level.Box // around all its poses
}

func newMover(m *level.Mover) mover {
	made := mover{Mover: m, fixed: m.Route[0].Pose(), perLeg: 1}
	made.solid = slices.ContainsFunc(m.Brushes, func(b level.Brush) bool { return b.Contents&level.BlocksBodies != 0 })
	if m.Spline || made.turns() {
		made.perLeg = curveSamples
	}
	legs := len(m.Route) - 1
	if made.loops() {
		legs++
	}
	for i := range legs*made.perLeg + 1 {
		made.course = append(made.course, made.sample(i).Pose())
	}
	shape := m.Bounds
	if made.spins() {
		shape = level.Box{}.Grow(made.radius())
	}
	made.swept = made.fixed.Bounds(shape)
	for _, pose := range made.course {
		made.swept = made.swept.Union(pose.Bounds(shape))
	}
	return made
}

func (m *mover) loops() bool { return m.Kind == level.Train && m.Ending == level.Loop }

func (m *mover) spins() bool { return m.Spin != mgl32.Vec3{} }

func (m *mover) turns() bool {
	return slices.ContainsFunc(m.Route, func(w level.Waypoint) bool { return w.Angles != m.Route[0].Angles })
}

// radius returns the distance from its position to its farthest corner.
func (m *mover) radius() float32 {
	var corner mgl32.Vec3
	for axis := range corner {
		corner[axis] = max(-m.Bounds.Min[axis], m.Bounds.Max[axis])
	}
	return detmath.Len(corner)
}

// waypoint takes any index: one off the route wraps round a loop, or else is the nearer end.
func (m *mover) waypoint(i int) level.Waypoint {
	count := len(m.Route)
	if m.loops() {
		return m.Route[(i+count)%count]
	}
	return m.Route[min(max(i, 0), count-1)]
}

// sample returns where it is at an index of its course.
func (m *mover) sample(i int) level.Waypoint {
	leg, share := i/m.perLeg, float32(i%m.perLeg)/float32(m.perLeg)
	from, to := m.waypoint(leg), m.waypoint(leg+1)
	turn := to.Angles.Sub(from.Angles)
	if leg+1 == len(m.Route) { // a lap that has turned full circle does not unwind
		for axis, degrees := range turn {
			turn[axis] = float32(math.Remainder(float64(degrees), 360))
		}
	}
	at := level.Waypoint{
		Position: detmath.Lerp(from.Position, to.Position, share),
		Angles:   detmath.AddScaled(from.Angles, turn, share),
	}
	if m.Spline {
		third := float32(from.Travel.Seconds()) / 3
		leaving := detmath.AddScaled(from.Position, m.velocity(leg), third)
		arriving := to.Position.Sub(detmath.Scale(m.velocity(leg+1), third))
		at.Position = mgl32.CubicBezierCurve3D(share, from.Position, leaving, arriving, to.Position)
	}
	return at
}

// velocity returns that of a spline at a waypoint.
func (m *mover) velocity(i int) mgl32.Vec3 {
	var travel time.Duration
	for leg := i - 1; leg <= i; leg++ {
		if m.loops() || leg >= 0 && leg+1 < len(m.Route) {
			travel += m.waypoint(leg).Travel
		}
	}
	way := m.waypoint(i + 1).Position.Sub(m.waypoint(i - 1).Position)
	return detmath.Scale(way, 1/float32(max(travel, time.Millisecond).Seconds()))
}

// sampleAt returns the index in its course of a stop.
func (m *mover) sampleAt(stop uint8) int { return min(int(stop), len(m.Route)-1) * m.perLeg }

func (m *mover) poseAt(stop uint8) level.Pose { return m.course[m.sampleAt(stop)] }

// shift returns at least as much as any part of it moves between two poses.
func (m *mover) shift(a, b level.Pose) float32 {
	var turn float32
	if a.Turned() || b.Turned() {
		for _, axis := range [...]mgl32.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			turn = max(turn, detmath.Distance(a.Turn(axis), b.Turn(axis)))
		}
	}
	return detmath.Distance(a.Position, b.Position) + float32(turn*m.radius())
}

// stir returns how far it ever gets from its first pose.
func (m *mover) stir() (farthest float32) {
	if m.spins() {
		return math.MaxFloat32
	}
	for _, pose := range m.course {
		farthest = max(farthest, m.shift(m.course[0], pose))
	}
	return farthest
}

// seconds returns how long its route takes.
func (m *mover) seconds() (total float32) {
	for i, w := range m.Route {
		total += float32(w.Wait.Seconds())
		if i+1 < len(m.Route) || m.loops() {
			total += float32(w.Travel.Seconds())
		}
	}
	return total
}

// dwell returns for how long a train is within a distance of a waypoint.
func (m *mover) dwell(stop int, within float32) float32 {
	here := m.Route[stop]
	seconds := float32(here.Wait.Seconds())
	for _, leg := range [...]int{stop - 1, stop} {
		from := m.waypoint(leg)
		if way := m.shift(from.Pose(), m.waypoint(leg+1).Pose()); m.Ease && way > within {
			seconds += float32(from.Travel.Seconds() * detmath.Acos(float64(1-2*within/way)) / math.Pi)
		}
	}
	return seconds
}

// spun returns a pose turned by its spin for a share of the time that its slowest axis takes to go round.
func (m *mover) spun(sample int, share float32) level.Pose {
	var slowest float32
	for _, speed := range m.Spin {
		if speed != 0 {
			slowest = min(cmp.Or(slowest, math.MaxFloat32), mgl32.Abs(speed))
		}
	}
	at := m.sample(sample)
	at.Angles = detmath.AddScaled(at.Angles, m.Spin, 360*share/slowest)
	return at.Pose()
}
