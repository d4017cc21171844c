package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
)

// Wish returns the way that the player pushes, at right angles to up. Its length is at most one.
// In 2D that is along the screen's axes, wherever the player aims.
func (m *Move) Wish() mgl32.Vec3 {
	up := m.up()
	if m.plane != components.PlaneNone {
		return limited(flatten(onScreen(m.plane, m.Input.Move), up))
	}
	forward := flatten(components.Direction(m.Input.Yaw, m.Input.Pitch), up)
	if detmath.Len(forward) < 0.1 { // looking along up
		forward = detmath.Cross(up, components.Direction(m.Input.Yaw-90, 0))
	}
	forward = components.Unit(forward)
	return limited(detmath.AddScaled(detmath.Scale(forward, m.Input.Move.Y()), detmath.Cross(forward, up), m.Input.Move.X()))
}

// freeWish is the wish of what swims or flies: along the view, and up and down by jump and crouch.
func freeWish(plane components.Plane, input components.Input) mgl32.Vec3 {
	wish := detmath.AddScaled(detmath.Scale(components.Direction(input.Yaw, input.Pitch), input.Move.Y()), components.Direction(input.Yaw-90, 0), input.Move.X())
	if plane != components.PlaneNone {
		wish = onScreen(plane, input.Move)
	}
	if input.Jump {
		wish[2]++
	}
	if input.Crouch {
		wish[2]--
	}
	return limited(plane.Flatten(wish))
}

// onScreen returns a way in a 2D game's plane, from its parts to the right and to the top.
func onScreen(plane components.Plane, v mgl32.Vec2) mgl32.Vec3 {
	return plane.Flatten(mgl32.Vec3{v.X(), v.Y(), v.Y()})
}

// Accelerate gains speed along a unit direction, up to the speed given, by at most rate times that speed each second.
func (m *Move) Accelerate(direction mgl32.Vec3, speed, rate float32) {
	t := m.Transform
	if shortfall := speed - detmath.Dot(t.Velocity, direction); shortfall > 0 {
		t.Velocity = detmath.AddScaled(t.Velocity, direction, min(rate*speed*m.elapsed.Seconds(), shortfall))
	}
}

func (m *Move) accelerate() {
	t, mover, scale := m.Transform, m.Mover, float32(1)
	switch {
	case m.plane != components.PlaneNone:
	case m.Input.Move.Y() < 0:
		scale = mover.BackwardScale
	case m.Input.Move.X() != 0:
		scale = mover.StrafeScale
	}
	wish, rate := m.Wish(), mover.AirAcceleration
	switch {
	case m.Swimming:
		wish, rate, scale = freeWish(m.plane, m.Input), mover.SwimAcceleration, min(scale, mover.SwimScale)
		mover.Grounded = mover.Grounded && detmath.Dot(wish, m.up()) <= 0
		m.brake(mover.SwimFriction)
	case mover.Grounded:
		// Knockback takes the grip away, for part of a step if need be.
		grip := 1 - float32(min(mover.Sliding, m.elapsed))/float32(m.elapsed)
		if m.Ground.Material != nil && m.Ground.Material.Slick {
			grip = 0
		}
		if m.Body.Stature < 1 {
			scale = min(scale, mover.CrouchScale)
		}
		wish = detmath.Scale(components.Unit(flatten(wish, m.Ground.Normal)), detmath.Len(wish))
		rate += float32((mover.Acceleration - rate) * grip)
		t.Velocity = flatten(t.Velocity, m.Ground.Normal)
		m.brake(mover.Friction * grip)
	}
	m.Accelerate(components.Unit(wish), detmath.Len(wish)*mover.Speed*scale*m.SpeedScale, rate)
}

func (m *Move) brake(friction float32) {
	// With no stop speed, friction alone would never quite end a slide.
	const crawl = 0.01
	speed := detmath.Len(m.Transform.Velocity)
	loss := max(speed, m.Mover.StopSpeed, crawl*m.Mover.Speed) * friction * m.elapsed.Seconds()
	if loss > 0 {
		loss = max(loss, m.space.VelocityStep()) // or rounding would give it back
	}
	m.Transform.Velocity = detmath.Scale(components.Unit(m.Transform.Velocity), max(speed-loss, 0))
}
