package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

type placedMover struct {
	pose   level.Pose
	bounds level.Box // in the world
}

// placeMovers also copies each new mark to the movers that it touches.
func (s *System) placeMovers(poses []level.Pose) {
	if len(s.movers) == 0 {
		return
	}
	movers := s.level.Movers()
	for i, pose := range poses[:min(len(poses), len(movers))] {
		s.movers[i] = placedMover{pose, pose.Bounds(movers[i].Bounds)}
	}
	for i := range s.marks.items {
		mark := s.marks.items[i]
		if !mark.fresh {
			continue
		}
		s.marks.items[i].fresh = false
		reach := level.BoxAround(mark.position).Grow(mark.radius * mark.scale)
		for index, m := range s.movers {
			if m.bounds.Overlaps(reach) {
				s.marks.add(flare{glimmer: mark.glimmer, position: m.pose.ToLocal(mark.position), age: mark.age, scale: mark.scale, on: index})
			}
		}
	}
}

// ray returns the first hit on the level or its movers.
func (s *System) ray(from, to mgl32.Vec3) level.Hit {
	first := s.level.Ray(from, to, level.Solid)
	if len(s.movers) == 0 {
		return first
	}
	swept := level.BoxAround(from, to)
	for i := range s.movers {
		m := &s.movers[i]
		if !m.bounds.Overlaps(swept) {
			continue
		}
		if hit := s.level.Movers()[i].Trace(m.pose, level.Box{}, from, to, level.Solid); hit.Fraction < first.Fraction {
			first = hit
		}
	}
	return first
}
