// Package show turns a session's world into a scene and its sounds. It only
// fills lists and a mixer, so it needs no GPU and no sound card.
package show

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/pilot"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/audio"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

// easeRate makes a pose's channels settle in about 150 ms.
const easeRate = 16

type placed struct {
	Entities  []ecs.Entity
	Transform []components.Transform
}

// Show is one session's picture and sound.
type Show struct {
	// Scene is nil until SetLevel.
	Scene *scene.Scene
	// Camera is the last frame's, and FirstPerson tells whether it was in the Subject's head.
	Camera      scene.Camera
	FirstPerson bool

	session *session.Session
	pilot   *pilot.Pilot
	art     *assets.Art
	mixer   *audio.Mixer

	world     *ecs.World
	placed    *ecs.Query[placed]
	level     *level.Level
	air       scene.Look // the level's own, before the player's state colours it
	particles *particle.System
	looks     map[ecs.Kind]*assets.Look
	actors    []actor // by entity index
	scenery   []scene.Object
	shots     []shot
	bolts     [16]bolt
	nextBolt  int
	ambience  loop
	eye       eye
	hands     hands
	random    *rand.Rand

	clock   float64 // seconds shown
	seconds float32 // that this frame lasts
}

// New starts to listen to a session.
func New(s *session.Session, p *pilot.Pilot, art *assets.Art, mixer *audio.Mixer) *Show {
	show := &Show{
		session: s, pilot: p, art: art, mixer: mixer, world: s.World, placed: ecs.NewQuery[placed](s.World),
		looks: map[ecs.Kind]*assets.Look{}, particles: particle.NewSystem(nil), random: rand.New(rand.NewPCG(1, 1)),
	}
	show.listen()
	return show
}

// SetArt changes the looks and sounds. [Show.SetLevel] must follow.
func (s *Show) SetArt(art *assets.Art) {
	if art == s.art {
		return
	}
	s.art = art
	clear(s.looks)
	for i := range s.actors {
		s.actors[i].look = nil
	}
}

// SetLevel says where the match is played.
func (s *Show) SetLevel(l *level.Level, stage *scene.Stage) {
	s.Scene, s.level, s.particles = scene.New(stage), l, particle.NewSystem(l)
	s.air = s.Scene.Look
	s.findScenery()
}

// Advance moves effects on by some of the match's seconds. Call it before the
// session's Update, so that what that starts is seen however long a frame is.
func (s *Show) Advance(seconds float32) {
	s.seconds, s.clock, s.shots = seconds, s.clock+float64(seconds), s.shots[:0]
	s.particles.Step(seconds)
}

// Draw fills the Scene, and moves the sounds.
func (s *Show) Draw(lens Lens) {
	if len(s.level.Movers()) > 0 {
		components.SpaceOf(s.world).Index() // for the camera to meet them
	}
	s.aimCamera(lens)
	s.grade()
	s.Scene.Begin(s.Camera, s.clock)
	for table := range s.placed.Tables() {
		for i, e := range table.Entities {
			s.drawActor(s.actor(e), &table.Transform[i])
		}
	}
	s.drawScenery()
	s.drawHands()
	s.drawPreview()
	for _, shot := range s.shots {
		s.drawShot(shot)
	}
	s.drawBolts()
	s.Scene.AddParticles(s.particles)
	s.ambience.keep(s.mixer, s.art.Cue(assets.CueAmbience).Sound, audio.Source{Flat: true})
}

// look gives a kind that has none, as one from a newer server, that of the kind that it extends.
func (s *Show) look(kind ecs.Kind) *assets.Look {
	if s.looks[kind] == nil {
		like := kind
		for like != ecs.NoKind && !s.art.HasLook(s.world.KindName(like)) {
			like = s.world.KindExtends(like)
		}
		s.looks[kind] = s.art.Look(s.world.KindName(like))
	}
	return s.looks[kind]
}

// ease moves a value toward a target, by the same share each second at any frame rate.
func (s *Show) ease(value *float32, target, rate float32) {
	if *value += (target - *value) * s.share(rate); mgl32.Abs(target-*value) < 1e-3 {
		*value = target
	}
}

func (s *Show) share(rate float32) float32 { return 1 - float32(math.Exp(float64(-rate*s.seconds))) }

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// orient returns the rotation of a model that stands along up and faces as near to forward as it can.
func orient(forward, up mgl32.Vec3) mgl32.Quat {
	up = components.Unit(up)
	left := up.Cross(forward)
	if left.Len() < 1e-3 {
		left = up.Cross(mgl32.Vec3{up[1], up[2], -up[0]})
	}
	left = components.Unit(left)
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(left.Cross(up), left, up).Mat4())
}
