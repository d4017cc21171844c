package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/bake"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// shownMover is one that is in view.
type shownMover struct {
	index  int
	bounds level.Box // in the world
}

// PlaceMover says where one of the level's movers is in this frame, by its index in
// [level.Level.Movers]. One that is not placed is drawn at its first waypoint.
// An index that the level lacks, as a server with another map may send, places nothing.
func (s *Scene) PlaceMover(index int, pose level.Pose) {
	if index >= 0 && index < len(s.effects.Poses) {
		s.effects.Poses[index] = pose
	}
}

// gatherMovers lights the movers in view, and lists their faces.
func (s *Scene) gatherMovers() {
	s.shownMovers = s.shownMovers[:0]
	for i, pose := range s.effects.Poses {
		own := s.stage.level.Movers()[i].Bounds
		bounds := pose.Bounds(own)
		if !s.seesBox(bounds) {
			continue
		}
		s.shownMovers = append(s.shownMovers, shownMover{i, bounds})
		look := &s.moverLooks[i]
		*look = draw.Mover{Place: mgl32.Translate3D(pose.Position.Elem())}
		if pose.Turned() {
			look.Place = look.Place.Mul4(pose.Rotation.Mat4())
		}
		if s.stage.prelit {
			for side := range look.Light {
				look.Light[side] = mgl32.Vec3{1, 1, 1}
			}
		} else {
			s.stage.probes.LightMover(look, pose, own)
		}
		faces := s.stage.movers[i]
		for j := range faces {
			s.addRun(&faces[j], look)
		}
	}
}

// seesBox reports whether any of a box may show. It is false for one that is not a number.
func (s *Scene) seesBox(box level.Box) bool {
	if !s.view.seesBall(box.Center(), box.Size().Len()/2) || !s.view.seesBox(&box) {
		return false
	}
	s.clusters = s.stage.level.AppendClusters(s.clusters[:0], box.Grow(s.stage.texel/16))
	return bake.SeesAny(s.stage.level, s.cluster, s.clusters)
}
