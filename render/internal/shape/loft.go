// Package shape makes the triangles of the solids that models are composed of.
package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// Vertex is a corner of a solid.
type Vertex struct {
	Position, Normal mgl32.Vec3
	Along            float32 // from 0 at the solid's foot to 1 at its tip
}

// Solid is a closed surface. Its triangles are anticlockwise from outside.
type Solid struct {
	Vertices []Vertex
	Indices  []uint32
}

// ring is a cross-section, anticlockwise as seen from the next one.
type ring struct {
	points []mgl32.Vec3
	along  float32
}

// shading says which faces of a loft blend into their neighbours.
type shading int

const (
	faceted shading = iota
	turned          // around, and along where the bend is slight
	rounded         // everywhere
)

// slightBend is the cosine of the sharpest bend that turned shading hides.
const slightBend = 0.8

// loft stretches a skin over rings of equally many points.
func loft(rings []ring, style shading) Solid {
	sides := len(rings[0].points)
	faces := make([]mgl32.Vec3, (len(rings)-1)*sides)
	for i := range faces {
		low, high, j := rings[i/sides].points, rings[i/sides+1].points, i%sides
		k := (j + 1) % sides
		faces[i] = draw.Unit(high[k].Sub(low[j]).Cross(high[j].Sub(low[k])), mgl32.Vec3{})
	}
	normalAt := func(band, face, r, corner int) (sum mgl32.Vec3) {
		own := faces[band*sides+face]
		if style == faceted {
			return own
		}
		for b := max(r-1, 0); b <= min(r, len(rings)-2); b++ {
			row := faces[b*sides:][:sides]
			switch {
			case style == rounded && rings[r].points[0] == rings[r].points[1]:
				for _, normal := range row {
					sum = sum.Add(normal)
				}
			case style == rounded || row[face].Dot(own) > slightBend:
				sum = sum.Add(row[corner]).Add(row[(corner+sides-1)%sides])
			}
		}
		return draw.Unit(sum, own)
	}
	var s Solid
	known := map[Vertex]uint32{}
	for i, normal := range faces {
		if normal == (mgl32.Vec3{}) {
			continue
		}
		band, j := i/sides, i%sides
		var quad [4]uint32
		for c, at := range [4][2]int{{band, j}, {band, (j + 1) % sides}, {band + 1, (j + 1) % sides}, {band + 1, j}} {
			v := Vertex{rings[at[0]].points[at[1]], normalAt(band, j, at[0], at[1]), rings[at[0]].along}
			index, ok := known[v]
			if !ok {
				index = uint32(len(s.Vertices))
				known[v], s.Vertices = index, append(s.Vertices, v)
			}
			quad[c] = index
		}
		s.triangle(quad[0], quad[1], quad[2])
		s.triangle(quad[0], quad[2], quad[3])
	}
	return s
}

func (s *Solid) triangle(a, b, c uint32) {
	if p, q, r := s.Vertices[a].Position, s.Vertices[b].Position, s.Vertices[c].Position; p != q && q != r && r != p {
		s.Indices = append(s.Indices, a, b, c)
	}
}

// capped lofts flat rings and closes both ends.
func capped(rings []ring, axis mgl32.Vec3) Solid {
	s := loft(rings, faceted)
	first := ring{slices.Clone(rings[0].points), rings[0].along}
	slices.Reverse(first.points)
	s.fill(first, axis.Mul(-1))
	s.fill(rings[len(rings)-1], axis)
	return s
}

// fill covers a ring, which may be concave, by cutting off its ears.
func (s *Solid) fill(r ring, normal mgl32.Vec3) {
	var left []uint32
	points := slices.Compact(slices.Clone(r.points))
	if points[0] == points[len(points)-1] {
		points = points[1:]
	}
	for _, p := range points {
		left = append(left, uint32(len(s.Vertices)))
		s.Vertices = append(s.Vertices, Vertex{p, normal, r.along})
	}
	turn := func(a, b, c uint32) float32 {
		p := s.Vertices[a].Position
		return s.Vertices[b].Position.Sub(p).Cross(s.Vertices[c].Position.Sub(p)).Dot(normal)
	}
	for i, misses := 0, 0; len(left) >= 3 && misses < len(left); i++ {
		i %= len(left)
		a, b, c := left[(i+len(left)-1)%len(left)], left[i], left[(i+1)%len(left)]
		inside := func(p uint32) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if misses++; turn(a, b, c) > 0 && !slices.ContainsFunc(left, inside) {
			s.triangle(a, b, c)
			left, misses = slices.Delete(left, i, i+1), 0
		}
	}
}
