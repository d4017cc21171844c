package level

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Ground yields the triangles of the surfaces that face up, by 45 degrees or more, for a map seen from above.
// Those of movers come last, at their first waypoints.
func (l *Level) Ground() iter.Seq[[3]mgl32.Vec3] {
	return func(yield func([3]mgl32.Vec3) bool) {
		more := l.ground(l.surfaces, Pose{}, yield)
		for i := 0; more && i < len(l.movers); i++ {
			more = l.ground(l.movers[i].Surfaces, l.movers[i].Route[0].Pose(), yield)
		}
	}
}

func (l *Level) ground(surfaces []Surface, pose Pose, yield func([3]mgl32.Vec3) bool) bool {
	for _, s := range surfaces {
		for indices := range slices.Chunk(s.Indices, 3) {
			var corners [3]mgl32.Vec3
			for i, index := range indices {
				corners[i] = pose.ToWorld(s.Vertices[index].Position)
			}
			normal := detmath.Cross(corners[1].Sub(corners[0]), corners[2].Sub(corners[0]))
			if normal.Z() > 0.7*detmath.Len(normal) && !l.materials[s.Material].Sky && !yield(corners) {
				return false
			}
		}
	}
	return true
}
