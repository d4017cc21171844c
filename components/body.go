package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Direction returns the unit vector at a yaw and a pitch, in degrees.
func Direction(yaw, pitch float32) mgl32.Vec3 {
	y, x := math.Sincos(float64(mgl32.DegToRad(yaw)))
	z, flat := math.Sincos(float64(mgl32.DegToRad(pitch)))
	return mgl32.Vec3{float32(x * flat), float32(y * flat), float32(z)}
}

// Angles is the inverse of [Direction], for a vector of any length.
func Angles(v mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return mgl32.RadToDeg(float32(math.Atan2(y, x))), mgl32.RadToDeg(float32(math.Atan2(z, math.Sqrt(x*x+y*y))))
}

// Unit returns v scaled to length one, or zero for zero.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 0 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}

// Turn returns the shortest turn from one angle to another, from -180 to 180 degrees.
func Turn(from, to float32) float32 {
	turn := float64(to - from)
	return float32(turn - 360*math.Round(turn/360))
}

// within reports whether two unit vectors are at most an angle apart.
func within(a, b mgl32.Vec3, degrees float32) bool {
	const rounding = 1e-5
	return float64(a.Dot(b)) >= math.Cos(float64(mgl32.DegToRad(degrees)))-rounding
}

// At is an [ecs.Init] that sets an entity's position.
func At(position mgl32.Vec3) ecs.Init { return TransformValues{Position: ecs.Some(position)}.Apply }

// OnSide is an [ecs.Init] that puts an entity in a team.
func OnSide(side uint8) ecs.Init { return TeamValues{Side: ecs.Some(side)}.Apply }

// Facing returns the direction of Yaw and Pitch.
func (t *Transform) Facing() mgl32.Vec3 { return Direction(t.Yaw, t.Pitch) }

// Box returns the body's box at its present stature, relative to its position.
func (b *Body) Box() level.Box {
	box := level.Box{Min: b.Min, Max: b.Max}
	box.Max[2] -= b.stoop()
	return box
}

// Bounds returns the body's box in the world.
func (b *Body) Bounds(t *Transform) level.Box {
	// Every search passes through here, and whole vectors take several times as long.
	x, y, z := t.Position[0], t.Position[1], t.Position[2]
	return level.Box{Min: mgl32.Vec3{b.Min[0] + x, b.Min[1] + y, b.Min[2] + z}, Max: mgl32.Vec3{b.Max[0] + x, b.Max[1] + y, b.Max[2] - b.stoop() + z}}
}

// EyeAt returns the point that the body looks and shoots from.
func (b *Body) EyeAt(t *Transform) mgl32.Vec3 { return t.Position.Add(t.Up.Mul(b.Eye - b.stoop())) }

func (b *Body) stoop() float32 { return (1 - b.Stature) * (b.Max[2] - b.Min[2]) }

// OnCreate lets searches find the body before the next tick.
func (b *Body) OnCreate(ctx BodyContext) {
	if space, ok := ecs.Service[*Space](ctx.World); ok {
		space.admit(ctx.Entity)
	}
}

// SideOf returns an entity's side, or 0 if it has no Team.
func SideOf(w *ecs.World, e ecs.Entity) uint8 {
	if team := ecs.Get[Team](w, e); team != nil {
		return team.Side
	}
	return 0
}

// Friends reports whether two entities are on one side, other than 0.
func Friends(w *ecs.World, a, b ecs.Entity) bool {
	side := SideOf(w, a)
	return side != 0 && side == SideOf(w, b)
}

// Slow scales a mover's speed for a time. A weaker slow waits for a stronger one to end.
func (m *Mover) Slow(scale float32, lasts ecs.Duration) {
	if m.Slowed == 0 || scale <= m.SlowScale {
		m.SlowScale, m.Slowed = scale, lasts
	}
}
