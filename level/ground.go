package level

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Ground yields the triangles of the surfaces that face up, by 45 degrees or more, for a map seen from above.
func (l *Level) Ground() iter.Seq[[3]mgl32.Vec3] {
	return func(yield func([3]mgl32.Vec3) bool) {
		for _, s := range l.surfaces {
			for corners := range slices.Chunk(s.Indices, 3) {
				a, b, c := s.Vertices[corners[0]].Position, s.Vertices[corners[1]].Position, s.Vertices[corners[2]].Position
				normal := b.Sub(a).Cross(c.Sub(a))
				if normal.Z() > 0.7*normal.Len() && !l.Materials()[s.Material].Sky && !yield([3]mgl32.Vec3{a, b, c}) {
					return
				}
			}
		}
	}
}
