package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/audio"
)

// drawMover draws a door, a lift or the like, and plays what its trajectory says that it does.
func (s *Show) drawMover(a *actor, t *components.Transform) {
	index := int(ecs.Get[components.Brushwork](s.world, a.entity).Index)
	trajectory := ecs.Get[components.Trajectory](s.world, a.entity)
	pose := t.Pose()
	s.Scene.PlaceMover(index, pose)
	if trajectory == nil || index < 0 || index >= len(s.level.Movers()) {
		return
	}
	m := &s.level.Movers()[index]
	if !a.drawn {
		a.motor = s.motorOf(m)
	}
	running := trajectory.Moving(float64(s.session.Now))
	if m.Kind == level.Button {
		running = running && trajectory.Going > 0 // it returns in silence
	}
	a.motor.Update(s.mixer, audio.Source{Position: pose.ToWorld(m.Bounds.Center()), Velocity: t.Velocity}, running)
}

func (s *Show) motorOf(m *level.Mover) audio.Motor {
	sound := func(cue string) *audio.Sound { return s.art.Cue(cue).Sound }
	switch {
	case m.Kind == level.Button:
		return audio.Motor{Start: sound(assets.CueButton)}
	case m.Kind == level.Door && !isPlatform(m):
		return audio.Motor{Start: sound(assets.CueDoorStart), Run: sound(assets.CueDoorRun), Stop: sound(assets.CueDoorStop)}
	case m.Spin != mgl32.Vec3{}:
		return audio.Motor{Run: sound(assets.CueRotorRun)}
	case m.Kind == level.Train && m.Ease && m.Route[0].Wait == 0: // it only bobs or swings
		return audio.Motor{}
	}
	return audio.Motor{Start: sound(assets.CueLiftStart), Run: sound(assets.CueLiftRun), Stop: sound(assets.CueLiftStop)}
}

// isPlatform reports whether a door lies flat and moves up or down, as the lifts of many maps do.
func isPlatform(m *level.Mover) bool {
	size := m.Bounds.Size()
	return size.Z() < min(size.X(), size.Y()) && m.Route[0].Position.Z() != m.Route[len(m.Route)-1].Position.Z()
}

// besideMovingMover reports whether a body touches one, or nearly.
func (s *Show) besideMovingMover(bounds level.Box) bool {
	for e := range components.SpaceOf(s.world).MoversIn(bounds.Grow(highestStep)) {
		if ecs.Get[components.Transform](s.world, e).Velocity.Z() != 0 {
			return true
		}
	}
	return false
}
