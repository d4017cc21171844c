package texture

import (
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// guesses picks a stand-in by the words in a texture's name. The first that fits counts.
var guesses = []struct {
	words, pattern string
	color          mgl32.Vec3
	glow           float32
}{
	{"lava", "organic", mgl32.Vec3{1, 0.42, 0.1}, 1.5},
	{"slime", "organic", mgl32.Vec3{0.35, 0.6, 0.15}, 0.3},
	{"water pool", "plain", mgl32.Vec3{0.25, 0.4, 0.5}, 0},
	{"light lamp", "lamp", mgl32.Vec3{0.9, 0.86, 0.75}, 0.6},
	{"grate grill", "grate", mgl32.Vec3{0.45, 0.46, 0.48}, 0},
	{"grass moss", "plain", mgl32.Vec3{0.3, 0.38, 0.22}, 0},
	{"rock sand dirt ground terrain", "plain", mgl32.Vec3{0.48, 0.43, 0.36}, 0},
	{"wood", "ribs", mgl32.Vec3{0.48, 0.36, 0.25}, 0},
	{"block brick stone", "tiles", mgl32.Vec3{0.5, 0.46, 0.41}, 0},
	{"concrete cement crete", "concrete", mgl32.Vec3{0.52, 0.51, 0.49}, 0},
	{"floor clang", "plates", mgl32.Vec3{0.47, 0.48, 0.5}, 0},
	{"trim rust support", "plain", mgl32.Vec3{0.34, 0.31, 0.29}, 0},
	{"", "concrete", mgl32.Vec3{0.5, 0.51, 0.53}, 0},
}

// standIn adjusts a material whose picture is missing, and returns a pattern for it.
func standIn(m *draw.Material, name string) string {
	// A name that is no path is a YAML map's, whose colour is the designer's own.
	if !strings.Contains(name, "/") {
		return "plain"
	}
	switch m.Blend {
	case draw.Sky:
		m.Color = mgl32.Vec4{0.13, 0.16, 0.24, 1}
		return "plain"
	case draw.Add, draw.Multiply:
		m.Blend = draw.Hidden // a flame or a stain makes no sense as a slab
	case draw.Masked, draw.Cover:
		m.Blend, m.Color[3] = draw.Cover, 0.35
	}
	guess := guesses[len(guesses)-1]
search:
	for _, part := range []string{path.Base(name), name} {
		for _, g := range guesses {
			if slices.ContainsFunc(strings.Fields(g.words), func(word string) bool { return strings.Contains(part, word) }) {
				guess = g
				break search
			}
		}
	}
	color := guess.color.Mul(0.7 + 0.25*float32(crc32.ChecksumIEEE([]byte(name))%256)/256)
	if strings.Contains(name, "blue") {
		color = draw.Times(color, mgl32.Vec3{0.6, 0.8, 1.2})
	} else if strings.Contains(name, "red") {
		color = draw.Times(color, mgl32.Vec3{1.2, 0.65, 0.6})
	}
	m.Color, m.Glow = color.Vec4(m.Color[3]), guess.glow
	return guess.pattern
}
