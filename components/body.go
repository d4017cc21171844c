package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// At is an [ecs.Init] that sets an entity's position.
func At(position mgl32.Vec3) ecs.Init { return TransformValues{Position: ecs.Some(position)}.Apply }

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
func (b *Body) EyeAt(t *Transform) mgl32.Vec3 {
	return detmath.AddScaled(t.Position, t.Up, b.Eye-b.stoop())
}

func (b *Body) stoop() float32 { return float32((1 - b.Stature) * (b.Max[2] - b.Min[2])) }

// OnCreate lets searches find the body before the next tick.
func (b *Body) OnCreate(ctx BodyContext) {
	if space, ok := ecs.Service[*Space](ctx.World); ok {
		space.admit(ctx.Entity)
	}
}

// Slow scales a mover's speed for a time. A weaker slow waits for a stronger one to end.
func (m *Mover) Slow(scale float32, lasts ecs.Duration) {
	if m.Slowed == 0 || scale <= m.SlowScale {
		m.SlowScale, m.Slowed = scale, lasts
	}
}
