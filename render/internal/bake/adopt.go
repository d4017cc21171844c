package bake

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// Quake 3 maps store their light dimmed, to leave room for what is brighter than
// white. The floor keeps their darkest corners playable.
const overbright, darkest = 2, 0.11

func brighten(stored []uint8) mgl32.Vec3 {
	return limit(rgb(stored).Mul(overbright).Add(mgl32.Vec3{darkest, darkest, darkest}))
}

// adopt takes the lightmaps and vertex colours that a level brings.
func (r *Result) adopt(l *level.Level, materials []draw.Material) {
	sizes := []image.Point{whiteSize}
	for _, lightmap := range l.Lightmaps() {
		sizes = append(sizes, lightmap.Rect.Size())
	}
	places, size := pack(sizes)
	r.Lightmap = newAtlas(size, places[0])
	for i, lightmap := range l.Lightmaps() {
		for y := range sizes[i+1].Y {
			for x := range sizes[i+1].X {
				put(r.Lightmap, places[i+1].Add(image.Pt(x, y)), brighten(lightmap.Pix[y*lightmap.Stride+4*x:]))
			}
		}
	}
	for i, s := range r.Surfaces {
		m, place := &materials[s.Material], s.Lightmap+1
		for j := range r.Vertices[i] {
			v := &r.Vertices[i][j]
			light, span := mgl32.Vec3{1, 1, 1}, sizes[place]
			uv := mgl32.Vec2{within(v.LightmapUV[0], span.X), within(v.LightmapUV[1], span.Y)}
			v.LightmapUV = atlasUV(size, places[place], uv)
			if m.Unlit {
				light, v.LightmapUV = light.Mul(0.5), atlasUV(size, places[0], mgl32.Vec2{})
			} else if s.Lightmap == level.NoLightmap {
				light = brighten(v.Light[:])
			}
			v.Light = draw.Bytes(light.Vec4(1))
		}
		if m.Blend == draw.Solid && !m.Unlit && i < len(l.Surfaces()) {
			r.Probes.depositLit(&s, r.Vertices[i], r.Lightmap)
		}
	}
	r.Probes.spread()
	r.Probes.shapeFromAbove()
}

// within converts a coordinate to texels, and keeps it off a neighbour in the atlas.
func within(coordinate float32, texels int) float32 {
	if x := coordinate*float32(texels) - 0.5; x > 0 {
		return min(x, float32(texels-1))
	}
	return 0
}

// depositLit records the light that falls on a surface.
func (p *Probes) depositLit(s *level.Surface, vertices []draw.LevelVertex, lightmap *image.NRGBA) {
	size := lightmap.Rect.Size()
	p.depositSurface(s, func(triangle [3]uint32, weights mgl32.Vec3) mgl32.Vec3 {
		var uv mgl32.Vec2
		var tone mgl32.Vec3
		for i, index := range triangle {
			uv, tone = uv.Add(vertices[index].LightmapUV.Mul(weights[i])), tone.Add(rgb(vertices[index].Light[:]).Mul(weights[i]))
		}
		stored := lightmap.Pix[lightmap.PixOffset(int(within(uv[0], size.X)+0.5), int(within(uv[1], size.Y)+0.5)):]
		return draw.Linear(draw.Times(rgb(stored), tone).Mul(2))
	})
}
