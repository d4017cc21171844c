package draw

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// Shape is a picture in the sprite sheet.
type Shape uint8

// The shapes, in the order of [ShapeNames]. Band is for ribbons only.
const (
	Glow Shape = iota
	Star
	Smoke
	Fire
	Ring
	Drop
	Chunk
	Band
	Shapes
)

// ShapeNames is what a particle file calls the shapes.
var ShapeNames = []string{"glow", "star", "smoke", "fire", "ring", "drop", "chunk"}

// Stance says how a sprite is turned.
type Stance uint8

// The stances.
const (
	Facing Stance = iota // toward the eye
	Flat                 // across Along
	Streak               // stretched by Along, and rounded at both ends
	Ribbon               // from Position to Position+Along, and cut square
)

// Sprite is a particle, or a piece of a beam or trail. Only a ribbon uses the
// second radius and colour, for its far end.
type Sprite struct {
	Position, Along mgl32.Vec3
	Radius          [2]float32
	Color           [2]mgl32.Vec4 // as in [SpriteVertex]
	Angle           float32       // in radians
	Chance          float32       // from 0 to 1, and the same all its life: the highest are left out first
	Shape           Shape
	Stance          Stance
}

// SpriteColor returns the colour of a sprite that adds light or covers what is behind it.
func SpriteColor(color mgl32.Vec3, opacity, glow float32, covers bool) mgl32.Vec4 {
	c := color.Mul(opacity * Sqrt(glow)).Vec4(0)
	if covers {
		c[3] = opacity
	}
	return c
}

// Mark is a blot that an effect leaves on the level.
type Mark struct {
	Position mgl32.Vec3
	Radius   float32
	Color    mgl32.Vec4
	Glow     float32
	On       int // the index of a mover, or OnWorld
}

// OnWorld stands for the part of a level that does not move.
const OnWorld = -1

// Effects is what a particle system hands to a scene.
type Effects struct {
	Poses   []level.Pose // of the level's movers. These go the other way
	Sprites []Sprite
	Lights  []Light
	Marks   []Mark
}

// NewLight returns a light of a screen colour.
func NewLight(position mgl32.Vec3, radius float32, color mgl32.Vec3, intensity float32) Light {
	return Light{Position: position, Falloff: 1 / (radius * radius), Color: Linear(color).Mul(intensity)}
}
