package bsp

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// These lengths are in the format's own unit, of which 32 make about a metre.
const (
	patchError     = 1.5 // how far the facets may stray from the curve
	patchThickness = 0.5 // of the brush behind each facet
	flatness       = 0.01
	maxPatchSteps  = 8 // facets along one curve
)

// addPatch replaces a surface's control points with the curved mesh that they
// describe. If the contents block bodies it backs each facet with a brush, so
// that what is drawn is what collides.
func (c *converter) addPatch(surface *level.Surface, width, height int, contents level.Contents, into *geometry) error {
	if width < 3 || height < 3 || width%2 == 0 || height%2 == 0 || int64(width)*int64(height) != int64(len(surface.Vertices)) {
		return fmt.Errorf("%d vertices do not make a patch of %d by %d", len(surface.Vertices), width, height)
	}
	grid := slices.Collect(slices.Chunk(surface.Vertices, width))
	for range 2 {
		var err error
		if grid, err = c.curveRows(grid); err != nil {
			return err
		}
	}
	surface.Vertices, width = slices.Concat(grid...), len(grid[0])
	for i := range surface.Vertices {
		if v := &surface.Vertices[i]; detmath.Len(v.Normal) > 0 {
			v.Normal = detmath.Normalize(v.Normal)
		}
		if i%width == width-1 || i+width >= len(surface.Vertices) {
			continue
		}
		quad := [4]uint32{uint32(i), uint32(i + 1), uint32(i + 1 + width), uint32(i + width)}
		surface.Indices = append(surface.Indices, quad[0], quad[1], quad[2], quad[0], quad[2], quad[3])
		if contents&level.BlocksBodies == 0 {
			continue
		}
		var corners [4]mgl32.Vec3
		for k, index := range quad {
			corners[k] = surface.Vertices[index].Position
		}
		for _, sides := range facetSides(corners, surface.Material) {
			if err := c.spend(len(sides)); err != nil {
				return err
			}
			into.brushes = append(into.brushes, level.Brush{Sides: sides, Contents: contents, Hidden: true})
		}
	}
	return nil
}

// curveRows samples each row as a chain of quadratic Bézier curves, and returns
// the samples transposed. All rows are sampled alike, so the grid has no cracks.
func (c *converter) curveRows(rows [][]level.Vertex) ([][]level.Vertex, error) {
	var columns [][]level.Vertex
	for first := 0; first+2 < len(rows[0]); first += 2 {
		var bulge float32
		for _, row := range rows {
			chordMiddle := detmath.Scale(row[first].Position.Add(row[first+2].Position), 0.5)
			if b := detmath.Distance(row[first+1].Position, chordMiddle) / 2; b > bulge {
				bulge = b
			}
		}
		steps := int(min(math.Sqrt(float64(bulge/patchError))+1, maxPatchSteps))
		if err := c.spend((steps + 1) * len(rows)); err != nil {
			return nil, err
		}
		for step := min(first, 1); step <= steps; step++ {
			column := make([]level.Vertex, len(rows))
			for i, row := range rows {
				column[i] = bezier(row[first:first+3], float32(step)/float32(steps))
			}
			columns = append(columns, column)
		}
	}
	return columns, nil
}

func bezier(controls []level.Vertex, t float32) level.Vertex {
	v := controls[0]
	var color mgl32.Vec4
	// Summing offsets from the first point keeps a flat patch exactly flat.
	for i, weight := range [...]float32{(1 - t) * (1 - t), 2 * t * (1 - t), t * t} {
		c, first := controls[i], controls[0]
		v.Position = detmath.AddScaled(v.Position, c.Position.Sub(first.Position), weight)
		v.Normal = detmath.AddScaled(v.Normal, c.Normal.Sub(first.Normal), weight)
		v.UV = detmath.AddScaled(v.UV, c.UV.Sub(first.UV), weight)
		v.LightmapUV = detmath.AddScaled(v.LightmapUV, c.LightmapUV.Sub(first.LightmapUV), weight)
		for k, channel := range c.Color {
			color[k] += float32(float32(channel) * weight)
		}
	}
	for k, channel := range color {
		v.Color[k] = uint8(channel + 0.5)
	}
	return v
}

// facetSides returns the sides of one brush behind a flat convex quadrilateral,
// or else of one behind each of its triangles.
func facetSides(quad [4]mgl32.Vec3, material int) (brushes [][]level.Side) {
	if sides, ok := prism(quad[:], material); ok {
		return append(brushes, sides)
	}
	for _, triangle := range [...][]mgl32.Vec3{quad[:3], {quad[0], quad[2], quad[3]}} {
		if sides, ok := prism(triangle, material); ok {
			brushes = append(brushes, sides)
		}
	}
	return brushes
}

// prism returns the sides of a thin brush behind an anticlockwise polygon, or
// false unless the polygon is flat and convex and has an area.
func prism(corners []mgl32.Vec3, material int) ([]level.Side, bool) {
	bounds := level.BoxAround(corners[0], corners[1:]...)
	length := detmath.Len(bounds.Size())
	normal := detmath.Cross(corners[1].Sub(corners[0]), corners[2].Sub(corners[0]))
	width := detmath.Len(normal) / length
	if !(width > flatness) {
		return nil, false
	}
	normal = unitVector(normal)
	sides := make([]level.Side, 0, 2+len(corners))
	add := func(normal, through mgl32.Vec3, offset float32) {
		sides = append(sides, level.Side{Plane: level.Plane{Normal: normal, Distance: detmath.Dot(normal, through) + offset}, Material: material})
	}
	add(normal, corners[0], 0)
	add(normal.Mul(-1), corners[0], patchThickness)
	for i, corner := range corners {
		along := corners[(i+1)%len(corners)].Sub(corner)
		outward := unitVector(detmath.Cross(along, normal))
		opposite := corners[(i+2)%len(corners)].Sub(corner)
		if len(corners) > 3 && !(detmath.Len(along) > flatness && detmath.Dot(opposite, outward) < -flatness && mgl32.Abs(detmath.Dot(opposite, normal)) < flatness) {
			return nil, false
		}
		add(outward, corner, 0)
	}
	// A sliver's edges are so nearly parallel that rounding could leave it open.
	if width < length/64 {
		sides = append(sides, level.BoxBrush(bounds.Grow(patchThickness), 0, material).Sides...)
	}
	return sides, true
}

// unitVector divides where Normalize multiplies, so a vector along an axis comes out exact.
func unitVector(v mgl32.Vec3) mgl32.Vec3 {
	length := detmath.Len(v)
	return mgl32.Vec3{v[0] / length, v[1] / length, v[2] / length}
}
