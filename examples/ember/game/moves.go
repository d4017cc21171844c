package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems"
)

// These are the game's own parts of each step of movement, so they are predicted.

// burden slows whoever carries an ember.
func burden(m *systems.Move) {
	if cargo := ecs.Get[Cargo](m.World, Carried(m.World, m.Entity)); cargo != nil {
		m.SpeedScale *= cargo.Slows
	}
}

// slip steers a mover round a corner that only its shoulder has met, as at the mouth of a tunnel.
func slip(m *systems.Move) {
	const look = 0.5
	wish := m.Input.Move
	if (wish.X() == 0) == (wish.Y() == 0) {
		return
	}
	at := m.Transform.Position
	middle := Center(tilemap.Of(m.World).CellAt(at))
	way := mgl32.Vec3{float32(wish.X() * look), float32(wish.Y() * look), 0}
	isBlocked := func(from mgl32.Vec3) bool {
		return components.SpaceOf(m.World).Contents(m.Body.Box(), from.Add(way))&level.BlocksBodies != 0
	}
	across := 0
	if wish.Y() == 0 {
		across = 1
	}
	if !isBlocked(at) || isBlocked(middle) {
		return
	}
	m.Input.Move[across] = 1
	if middle[across] < at[across] {
		m.Input.Move[across] = -1
	}
}
