package level

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Pose is where something is, and how it is turned. The zero Rotation counts as none.
type Pose struct {
	Position mgl32.Vec3
	// Rotation has the forward, leftward and upward axes as its columns.
	Rotation mgl32.Mat3
}

// Rotation returns the one for a yaw, a pitch and a roll, in degrees. Yaw is from +x toward
// +y, pitch raises the forward axis, and roll raises the leftward one.
func Rotation(angles mgl32.Vec3) mgl32.Mat3 {
	sincos := func(degrees float32) (sin, cos float32) {
		return detmath.Sincos(mgl32.DegToRad(float32(math.Mod(float64(degrees), 360))))
	}
	sin, cos := sincos(angles[0])
	yaw := mgl32.Mat3{cos, sin, 0, -sin, cos, 0, 0, 0, 1}
	sin, cos = sincos(angles[1])
	pitch := mgl32.Mat3{cos, 0, sin, 0, 1, 0, -sin, 0, cos}
	sin, cos = sincos(angles[2])
	roll := mgl32.Mat3{1, 0, 0, 0, cos, sin, 0, -sin, cos}
	return detmath.Mul3(detmath.Mul3(yaw, pitch), roll)
}

// Pose returns that of a mover at the waypoint.
func (w Waypoint) Pose() Pose { return Pose{w.Position, Rotation(w.Angles)} }

// Turned reports whether it has any rotation.
func (p Pose) Turned() bool { return p.Rotation != mgl32.Ident3() && p.Rotation != mgl32.Mat3{} }

// Turn takes a direction from the pose's axes to the world's.
func (p Pose) Turn(v mgl32.Vec3) mgl32.Vec3 {
	if !p.Turned() {
		return v
	}
	return detmath.Mul3x1(p.Rotation, v)
}

// TurnBack reverses [Pose.Turn].
func (p Pose) TurnBack(v mgl32.Vec3) mgl32.Vec3 {
	if !p.Turned() {
		return v
	}
	return detmath.Mul3x1(p.Rotation.Transpose(), v)
}

// ToWorld takes a point from the pose's frame to the world.
func (p Pose) ToWorld(point mgl32.Vec3) mgl32.Vec3 { return p.Position.Add(p.Turn(point)) }

// ToLocal reverses [Pose.ToWorld].
func (p Pose) ToLocal(point mgl32.Vec3) mgl32.Vec3 { return p.TurnBack(point.Sub(p.Position)) }

// Bounds returns the box in the world around one in the pose's frame.
func (p Pose) Bounds(box Box) Box {
	if !p.Turned() {
		return box.Translate(p.Position)
	}
	center := p.ToWorld(box.Center())
	half := detmath.Mul3x1(p.Rotation.Abs(), detmath.Scale(box.Size(), 0.5))
	return Box{center.Sub(half), center.Add(half)}
}

// Trace is [Level.Trace] against the mover alone, in a pose. While that is turned, a box may stop a little short of an edge.
func (m *Mover) Trace(pose Pose, box Box, from, to mgl32.Vec3, mask Contents) Hit {
	first, h := m.firstContact(pose, box, from, to, mask)
	return m.level.hit(first, h, from, to)
}

// Overlap returns the shortest move that takes a box at a position out of the first of the
// mover's brushes that it is inside, or false if it is inside none.
func (m *Mover) Overlap(pose Pose, box Box, at mgl32.Vec3, mask Contents) (mgl32.Vec3, bool) {
	first, h := m.firstContact(pose, box, at, at, mask)
	if h == nil {
		return mgl32.Vec3{}, false
	}
	return detmath.Scale(first.side.Normal, first.depth+m.level.skin), true
}

func (m *Mover) firstContact(pose Pose, box Box, from, to mgl32.Vec3, mask Contents) (first contact, met *hull) {
	from = from.Sub(pose.Position)
	to = to.Sub(pose.Position)
	pose.Position = mgl32.Vec3{}
	var s, local sweep
	s.start(box, from, to, m.level.skin)
	turned := pose.Turned()
	if turned {
		back := Pose{Rotation: pose.Rotation.Transpose()}
		local.start(back.Bounds(box), back.Turn(from), back.Turn(to), m.level.skin)
	} else {
		local = s
	}
	var firstIndex int32
	m.shape.along(&local, mask, func(i int32) {
		h := &m.shape.hulls[i]
		var c contact
		var ok bool
		if turned {
			c, ok = s.meetTurned(h, pose)
		} else {
			c, ok = s.meet(h)
		}
		if ok && (met == nil || c.time < first.time || c.time == first.time && i < firstIndex) {
			first, firstIndex, met = c, i, h
		}
	})
	return first, met
}

// meetTurned is meet for a hull that is turned about the origin.
func (s *sweep) meetTurned(h *hull, pose Pose) (contact, bool) {
	sides := make([]Side, 0, 48)
	for _, side := range h.sides {
		side.Normal = pose.Turn(side.Normal)
		sides = append(sides, side)
	}
	bounds := pose.Bounds(h.bounds).Grow(s.skin) // so that the brush's own sides win a tie
	for axis := range 3 {
		sides = append(sides,
			Side{Plane{unit(axis, -1), -bounds.Min[axis]}, sides[0].Material},
			Side{Plane{unit(axis, 1), bounds.Max[axis]}, sides[0].Material})
	}
	return s.meet(&hull{sides: sides})
}
