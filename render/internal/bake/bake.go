// Package bake lights a level: it makes one lightmap for all its surfaces, and
// a grid of probes for what moves among them.
package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/yield"
)

const (
	// mostTexels is about how many a large level gets, which bounds the time to bake.
	mostTexels = 500_000
	// texelsInRadius is how many span a typical light's reach, where mostTexels allows.
	texelsInRadius = 48
)

// Result is a level's light.
type Result struct {
	Surfaces            []level.Surface      // the level's own, and then those of each mover
	Vertices            [][]draw.LevelVertex // for each of those
	Adopted             bool                 // the level brought its light, and its movers' too
	Lightmap, Direction *image.NRGBA         // as in [draw.Level]
	Probes              *Probes
	Texel               float32 // the size of the finest detail, which suits the level's unit
}

// Level lights a level whose materials look as given. One that brings its own
// light keeps it.
func Level(l *level.Level, materials []draw.Material) Result {
	r := Result{Texel: texelSize(l), Adopted: bringsLight(l), Surfaces: slices.Clip(l.Surfaces())}
	for _, m := range l.Movers() {
		r.Surfaces = append(r.Surfaces, m.Surfaces...)
	}
	r.Probes = newProbes(l, 6*r.Texel)
	for _, s := range r.Surfaces {
		vertices := make([]draw.LevelVertex, len(s.Vertices))
		for i, v := range s.Vertices {
			vertices[i] = draw.LevelVertex{Position: v.Position, Normal: draw.Unit(v.Normal, draw.Up), UV: v.UV, LightmapUV: v.LightmapUV, Light: v.Color}
		}
		r.Vertices = append(r.Vertices, vertices)
	}
	if r.Adopted {
		r.adopt(l, materials)
	} else {
		r.compute(l, materials)
	}
	return r
}

func bringsLight(l *level.Level) bool {
	shaded := func(v level.Vertex) bool {
		return v.Color != [4]uint8{} && [3]uint8(v.Color[:3]) != [3]uint8{255, 255, 255}
	}
	return len(l.Lightmaps()) > 0 || slices.ContainsFunc(l.Surfaces(), func(s level.Surface) bool { return slices.ContainsFunc(s.Vertices, shaded) })
}

// areaNormal returns a triangle's normal, as long as its area.
func areaNormal(s *level.Surface, first int) mgl32.Vec3 {
	a, b, c := s.Vertices[s.Indices[first]].Position, s.Vertices[s.Indices[first+1]].Position, s.Vertices[s.Indices[first+2]].Position
	return b.Sub(a).Cross(c.Sub(a)).Mul(0.5)
}

func texelSize(l *level.Level) float32 {
	var area float64
	for _, s := range l.Surfaces() {
		for i := 0; i < len(s.Indices); i += 3 {
			n := areaNormal(&s, i)
			area += math.Hypot(math.Hypot(float64(n[0]), float64(n[1])), float64(n[2]))
		}
	}
	finest := max(float32(math.Sqrt(area/mostTexels)), 32*l.Skin(), 1e-6)
	if bringsLight(l) {
		return finest
	}
	if len(l.Lights()) == 0 {
		return 3 * finest
	}
	lights := slices.SortedFunc(slices.Values(l.Lights()), func(a, b level.Light) int { return cmp.Compare(a.Radius, b.Radius) })
	return mgl32.Clamp(lights[len(lights)/2].Radius/texelsInRadius, finest, 4*finest)
}

// baker is what all charts share while they are lit.
type baker struct {
	level   *level.Level
	texel   float32
	sources []source
	ambient mgl32.Vec3
	probes  *Probes
}

// bounce is how much of the light that leaves surfaces comes back to them.
const bounce = 1.6

// daylight is for a level that has no light at all.
var daylight = mgl32.Vec3{1, 1, 1}

func (r *Result) compute(l *level.Level, materials []draw.Material) {
	b := &baker{level: l, texel: r.Texel, sources: sourcesOf(l), ambient: l.Ambient(), probes: r.Probes}
	if len(b.sources) == 0 && b.ambient == (mgl32.Vec3{}) {
		b.ambient = daylight
	}
	surfaces := l.Surfaces()
	charts := make([]*chart, len(surfaces))
	yield.Each(len(charts), func(i int) {
		if m := &materials[surfaces[i].Material]; m.Blend != draw.Sky && m.Blend != draw.Hidden {
			if charts[i] = newChart(&surfaces[i], b.texel); charts[i] != nil {
				b.shine(charts[i])
			}
		}
	})
	sizes := []image.Point{whiteSize}
	for i, c := range charts {
		m := &materials[surfaces[i].Material]
		if sizes = append(sizes, image.Point{}); c != nil {
			sizes[i+1] = c.size()
			c.reflect(b.probes, draw.Linear(m.Average()).Mul(bounce))
		} else if m.Blend == draw.Sky {
			b.probes.depositSurface(&surfaces[i], func([3]uint32, mgl32.Vec3) mgl32.Vec3 { return draw.Linear(m.Color.Vec3()).Mul(skyLight) })
		}
	}
	b.probes.spread()
	b.probes.illuminate(b)

	places, size := pack(sizes)
	r.Lightmap, r.Direction = newAtlas(size, places[0]), image.NewNRGBA(image.Rectangle{Max: size})
	put(r.Direction, places[0], mgl32.Vec3{0.5, 0.5, 0.5})
	yield.Each(len(charts), func(i int) {
		if c := charts[i]; c != nil {
			b.finish(c, r.Lightmap, r.Direction, places[i+1])
		}
		for j := range r.Vertices[i] {
			v := &r.Vertices[i][j]
			if c := charts[i]; c != nil {
				v.LightmapUV, v.Light = atlasUV(size, places[i+1], c.locate(v.Position)), [4]uint8{255, 255, 255, 255}
			} else {
				v.LightmapUV, v.Light = atlasUV(size, places[0], mgl32.Vec2{}), draw.Bytes(encode(b.probes.At(v.Position).On(v.Normal)).Vec4(1))
			}
		}
	})
	// Movers cast no shadow and give no light, which would stay behind them. See [Probes.LightMover].
	for _, vertices := range r.Vertices[len(surfaces):] {
		for i := range vertices {
			vertices[i].LightmapUV = atlasUV(size, places[0], mgl32.Vec2{})
			vertices[i].Light = [4]uint8{255, 255, 255, 255}
		}
	}
}

// skyLight makes a sky brighter than it looks, as its sun is not drawn.
const skyLight = 6

// encode gives what a lightmap holds for some light.
func encode(light mgl32.Vec3) mgl32.Vec3 {
	return limit(mgl32.Vec3{draw.Sqrt(light[0]) / 2, draw.Sqrt(light[1]) / 2, draw.Sqrt(light[2]) / 2})
}

// limit dims a colour that is too bright, and keeps its hue.
func limit(c mgl32.Vec3) mgl32.Vec3 { return c.Mul(1 / max(c[0], c[1], c[2], 1)) }
