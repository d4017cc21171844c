package components

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Terrain is a game's own ground, such as a map of tiles, which may change between any two calls.
// A [level.Level] has these methods too, and says in full what they promise.
type Terrain interface {
	// Trace moves a box until contents in the mask stop it, and leaves it Skin short of them. If nothing
	// does, the hit has a Fraction of 1 and the Position to. The hit's Material may be nil.
	Trace(box level.Box, from, to mgl32.Vec3, mask level.Contents) level.Hit
	// Contents returns all that a box at a position reaches into.
	Contents(box level.Box, at mgl32.Vec3) level.Contents
	// Skin is a gap above 0 that is far smaller than any body, and larger than rounding.
	Skin() float32
}

// SetTerrain has all the stock components and systems meet a terrain, beside any level. nil removes it.
// A client that predicts needs the same in its own world.
func (s *Space) SetTerrain(terrain Terrain) { s.terrain = terrain }

// Skin returns the gap at which traces stop short of the level and the terrain, or 0 if there is neither.
func (s *Space) Skin() (skin float32) {
	if s.level != nil {
		skin = s.level.Skin()
	}
	if s.terrain != nil {
		skin = max(skin, s.terrain.Skin())
	}
	return skin
}

// TraceTerrain is [Space.Trace] against only the level and the terrain: no body, and no mover.
func (s *Space) TraceTerrain(box level.Box, from, to mgl32.Vec3, mask level.Contents) (hit level.Hit) {
	switch {
	case s.level == nil:
		hit = level.Hit{Fraction: 1, Position: to}
	case mask == level.BlocksBodies: // a body's steps lie close together
		hit = s.cursor.Trace(s.level, box, from, to, mask)
	default:
		hit = s.level.Trace(box, from, to, mask)
	}
	if s.terrain == nil {
		return hit
	}
	if own := s.terrain.Trace(box, from, to, mask); own.Blocked && (!hit.Blocked || own.Fraction < hit.Fraction) {
		return own
	}
	return hit
}

// Contents returns all of the level and the terrain that a box at a position reaches into.
func (s *Space) Contents(box level.Box, at mgl32.Vec3) (contents level.Contents) {
	if s.level != nil {
		contents = s.cursor.Contents(s.level, box, at)
	}
	if s.terrain != nil {
		contents |= s.terrain.Contents(box, at)
	}
	return contents
}

// Unstick is [level.Level.Unstick] for the level and the terrain.
func (s *Space) Unstick(box level.Box, at mgl32.Vec3, reach float32, mask level.Contents) (_ mgl32.Vec3, free bool) {
	if s.level != nil {
		at, _ = s.level.Unstick(box, at, reach, mask)
	}
	if s.Contents(box, at)&mask == 0 {
		return at, true
	}
	if s.terrain == nil {
		return at, false
	}
	// Terrain does not say how deep a box is, so this tries ever further, along the axes before the diagonals.
	const nearest = 1.0 / 256
	for share := float32(nearest); share <= 1; share *= 2 {
		for _, way := range waysOut {
			if out := detmath.AddScaled(at, way, reach*share); s.Contents(box, out)&mask == 0 {
				return s.TraceTerrain(box, out, at, mask).Position, true
			}
		}
	}
	return at, false
}

var waysOut = [...]mgl32.Vec3{
	{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1},
	{1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}, {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0},
	{1, 0, -1}, {-1, 0, -1}, {0, 1, -1}, {0, -1, -1},
	{1, 1, 1}, {1, -1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, 1, -1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, -1},
}
