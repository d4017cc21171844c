package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/render/scene"
)

// findScenery notes the level's entities that the art has a model for, such as plants and fans.
func (s *Show) findScenery() {
	s.scenery = s.scenery[:0]
	for _, e := range s.level.Entities() {
		if m := s.art.Look(e.Class).Model; m != nil {
			s.scenery = append(s.scenery, scene.Object{Model: m, Position: e.Position, Rotation: orient(components.Direction(e.Yaw, 0), mgl32.Vec3{0, 0, 1})})
		}
	}
}

func (s *Show) drawScenery() {
	for i, o := range s.scenery {
		o.Pose.Time = s.clock + float64(i)*outOfStep
		s.Scene.Add(o)
	}
}
