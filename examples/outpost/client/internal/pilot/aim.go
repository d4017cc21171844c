package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
)

const (
	maxPitch   = 89  // degrees
	overturned = 135 // degrees
	rollRate   = 11  // how quickly the view follows a new floor: it is 63% there after 1/rollRate seconds
)

var upright = mgl32.Vec3{0, 0, 1}

// aim is where the player looks. The mouse turns it about its own up, which
// follows the surface that the body stands on, so a wall feels like a floor.
type aim struct {
	up, heading mgl32.Vec3 // of length one, and at right angles
	pitch       float32
}

func facing(yaw, pitch float32) aim {
	return aim{upright, components.Direction(yaw, 0), mgl32.Clamp(pitch, -maxPitch, maxPitch)}
}

// turn looks leftward and upward by some degrees.
func (a *aim) turn(left, up float32) {
	a.heading = components.Unit(mgl32.QuatRotate(mgl32.DegToRad(left), a.up).Rotate(a.heading))
	a.pitch = mgl32.Clamp(a.pitch+up, -maxPitch, maxPitch)
}

// tilted returns the aim with its up taken a share of the way to a unit vector.
func (a aim) tilted(up mgl32.Vec3, share float32) aim {
	axis := a.up.Cross(up)
	angle := float32(math.Atan2(float64(axis.Len()), float64(a.up.Dot(up))))
	if angle > mgl32.DegToRad(overturned) {
		// Dropping from a ceiling rolls the view, and so keeps what is ahead.
		axis = a.heading.Mul(float32(math.Copysign(1, float64(axis.Dot(a.heading)))))
	}
	rotation := mgl32.QuatRotate(angle*share, components.Unit(axis))
	a.up = components.Unit(rotation.Rotate(a.up))
	a.heading = components.Unit(flatten(rotation.Rotate(a.heading), a.up))
	return a
}

// follow rolls toward a floor's up for some seconds.
func (a *aim) follow(up mgl32.Vec3, seconds float32) {
	*a = a.tilted(up, 1-float32(math.Exp(float64(-rollRate*seconds))))
}

func (a aim) forward() mgl32.Vec3 {
	local := components.Direction(0, a.pitch)
	return a.heading.Mul(local.X()).Add(a.up.Mul(local.Z()))
}

// steer returns the input's Move for a push rightward and forward, on a floor
// with some up. The server reads Move against the view, which lags while it
// rolls; without this, a player who reaches a wall looking down would turn back.
func (a aim) steer(push mgl32.Vec2, up mgl32.Vec3) mgl32.Vec2 {
	forward := flatten(a.forward(), up)
	if a.up.Dot(up) > 0.9999 || forward.Len() < 0.1 {
		return push
	}
	forward = components.Unit(forward)
	heading := a.tilted(up, 1).heading
	wish := heading.Mul(push.Y()).Add(heading.Cross(up).Mul(push.X()))
	return mgl32.Vec2{wish.Dot(forward.Cross(up)), wish.Dot(forward)}
}

// flatten removes the part of v that lies along a unit normal.
func flatten(v, normal mgl32.Vec3) mgl32.Vec3 { return v.Sub(normal.Mul(v.Dot(normal))) }
