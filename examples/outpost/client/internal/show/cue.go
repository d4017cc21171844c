package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/particle"
)

// loop is a sound that lasts for as long as each frame asks for it.
type loop struct {
	voice audio.Voice
	sound *audio.Sound
	kept  bool
}

func (l *loop) keep(mixer *audio.Mixer, sound *audio.Sound, source audio.Source) {
	if l.kept = true; sound != l.sound || sound != nil && !l.voice.Playing() {
		l.voice.Stop()
		l.voice, l.sound = mixer.Loop(sound, source), sound
	}
	l.voice.Set(source)
}

// settle ends a frame, and the sound too unless that frame kept it.
func (l *loop) settle() {
	if !l.kept && l.sound != nil {
		l.voice.Stop()
		l.sound = nil
	}
	l.kept = false
}

// inside reports whether the camera is in an actor's head.
func (s *Show) inside(a *actor) bool { return s.FirstPerson && a.entity == s.session.Subject }

// play starts a sound at a pitch that varies a little, so that repeats do not drone.
func (s *Show) play(sound *audio.Sound, at mgl32.Vec3, flat bool) {
	s.mixer.Play(sound, audio.Source{Position: at, Flat: flat, Semitones: s.random.Float32() - 0.5})
}

// burst starts a cue somewhere in the world.
func (s *Show) burst(cue assets.Cue, at particle.Source) {
	s.particles.Burst(cue.Effect, at)
	s.play(cue.Sound, at.Position, false)
}

// burstOn starts a cue on an actor. From inside it is only heard, as its particles would blind.
func (s *Show) burstOn(a *actor, cue assets.Cue) {
	at := s.around(a)
	if !s.inside(a) {
		s.particles.Burst(cue.Effect, at)
	}
	s.play(cue.Sound, at.Position, s.inside(a))
}

// stream runs a cue on an actor for this frame.
func (s *Show) stream(a *actor, l *loop, cue assets.Cue, at particle.Source) {
	if !s.inside(a) {
		s.particles.Stream(cue.Effect, at, at.Position.Sub(a.moved))
	}
	if l != nil {
		l.keep(s.mixer, cue.Sound, audio.Source{Position: at.Position, Velocity: a.velocity, Flat: s.inside(a)})
	}
}
