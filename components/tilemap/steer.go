package tilemap

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// A mover has reached a waypoint when it is near, or crowded if another body stands there. Both are in tiles.
const (
	near    = 0.2
	crowded = 0.75
)

// Steer returns the input that takes a stock mover along a path, and what is left of that. It is empty once the mover
// has arrived. Call it on each tick, and find a new path now and then, as tiles change and bodies get in the way.
func (m *Map) Steer(e ecs.Entity, path Path) (components.Input, Path) {
	t, mover := ecs.Get[components.Transform](m.world, e), ecs.Get[components.Mover](m.world, e)
	if mover == nil {
		return components.Input{}, nil
	}
	falls := components.SpaceOf(m.world).Gravity() > 0
	for len(path) > 0 && detmath.Distance(path[0].Position, t.Position) < near*m.size && (mover.Grounded || !falls) {
		path = path[1:]
	}
	if !falls && len(path) > 1 && detmath.Distance(path[0].Position, t.Position) < crowded*m.size && m.isTaken(e, path[0]) {
		path = path[1:] // or two would push at each other there for good
	}
	input := components.Input{Yaw: t.Yaw}
	if len(path) == 0 {
		return input, nil
	}

	// It slows for the waypoint, since its input holds for a whole tick.
	lead := 1/float32(m.world.Rate()) + 1/max(mover.Friction, 1)
	way := path[0].Position.Sub(t.Position)
	push := detmath.Scale(way.Sub(detmath.Scale(t.Velocity, lead/2)), 1/(mover.Speed*lead))
	input.Move = mgl32.Vec2{push[0], push[m.vertical()]}
	if falls {
		input.Move[1] = 0
		input.Jump = path[0].Jump && mover.Grounded && (way.Z() > near*m.size || mgl32.Abs(way.X()) > m.size)
	}
	const least = 0.3 // or friction would stop it short
	if length := detmath.Len(input.Move); length > 0 {
		input.Move = detmath.Scale(input.Move, mgl32.Clamp(length, least, 1)/length)
	}
	if falls {
		way[2] = 0
	}
	input.Yaw, _ = components.Angles(way)
	return input, path
}

// isTaken reports whether another solid body keeps a mover from a waypoint.
func (m *Map) isTaken(e ecs.Entity, waypoint Waypoint) bool {
	for range components.SpaceOf(m.world).Obstacles(ecs.Get[components.Body](m.world, e).Box().Translate(waypoint.Position), e) {
		return true
	}
	return false
}
