package bsp

import (
	"bytes"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// Bits of a texture's Flags.
const (
	cushionedFlag = 0x1
	slickFlag     = 0x2
	skyFlag       = 0x4
	noDrawFlag    = 0x80
	nonSolidFlag  = 0x4000
)

// contentBits maps the bits of a texture's Contents. The others are hints to
// the map compiler and to other games' bots.
var contentBits = [...]struct {
	bit      uint32
	contents level.Contents
}{
	{0x1, level.Solid}, {0x8, level.Lava}, {0x10, level.Slime}, {0x20, level.Water}, {0x40, level.Fog},
	{0x10000, level.Clip}, {0x20000000, level.Translucent}, {0x80000000, level.NoDrop},
}

func (t texture) contents() (c level.Contents) {
	for _, b := range contentBits {
		if t.Contents&b.bit != 0 {
			c |= b.contents
		}
	}
	return c
}

func (t texture) material() level.Material {
	name, _, _ := bytes.Cut(t.Name[:], []byte{0})
	return level.Material{
		Name:        string(name),
		Texture:     string(name),
		Color:       mgl32.Vec3{0.5, 0.5, 0.5},
		Translucent: t.contents()&level.Translucent != 0,
		Sky:         t.Flags&skyFlag != 0,
		Slick:       t.Flags&slickFlag != 0,
		Cushioned:   t.Flags&cushionedFlag != 0,
	}
}
