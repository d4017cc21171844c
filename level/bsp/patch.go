package bsp

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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
		if v := &surface.Vertices[i]; v.Normal.Len() > 0 {
			v.Normal = v.Normal.Normalize()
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
			chordMiddle := row[first].Position.Add(row[first+2].Position).Mul(0.5)
			if b := row[first+1].Position.Sub(chordMiddle).Len() / 2; b > bulge {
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
		v.Position = v.Position.Add(c.Position.Sub(first.Position).Mul(weight))
		v.Normal = v.Normal.Add(c.Normal.Sub(first.Normal).Mul(weight))
		v.UV = v.UV.Add(c.UV.Sub(first.UV).Mul(weight))
		v.LightmapUV = v.LightmapUV.Add(c.LightmapUV.Sub(first.LightmapUV).Mul(weight))
		for k, channel := range c.Color {
			color[k] += float32(channel) * weight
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
	length := bounds.Size().Len()
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	width := normal.Len() / length
	if !(width > flatness) {
		return nil, false
	}
	normal = unitVector(normal)
	sides := make([]level.Side, 0, 2+len(corners))
	add := func(normal, through mgl32.Vec3, offset float32) {
		sides = append(sides, level.Side{Plane: level.Plane{Normal: normal, Distance: normal.Dot(through) + offset}, Material: material})
	}
	add(normal, corners[0], 0)
	add(normal.Mul(-1), corners[0], patchThickness)
	for i, corner := range corners {
		along := corners[(i+1)%len(corners)].Sub(corner)
		outward := unitVector(along.Cross(normal))
		opposite := corners[(i+2)%len(corners)].Sub(corner)
		if len(corners) > 3 && !(along.Len() > flatness && opposite.Dot(outward) < -flatness && mgl32.Abs(opposite.Dot(normal)) < flatness) {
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
	length := v.Len()
	return mgl32.Vec3{v[0] / length, v[1] / length, v[2] / length}
}
