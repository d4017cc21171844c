package systems_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

type vec = mgl32.Vec3

// hall is an empty room whose floor is at 0. A test appends its own sections.
const hall = "rooms: [{min: [-4000, -4000, 0], max: [4000, 4000, 2000]}]\n"

var (
	forward = mgl32.Vec2{0, 1}
	rates   = []int{10, 20, 60}
)

// scene is a world in which a puppet plays each entity that has been given input.
type scene struct {
	*testing.T
	w       *ecs.World
	players []ecs.Entity
	inputs  map[ecs.Entity]components.Input
}

func newScene(t *testing.T, rate int, yaml string, moves ...func(*systems.Move)) *scene {
	t.Helper()
	s := &scene{T: t, w: ecs.NewWorld(arena.Schema, ecs.Rate(rate)), inputs: map[ecs.Entity]components.Input{}}
	if err := systems.Add(s.w, parse(t, yaml)); err != nil {
		t.Fatal(err)
	}
	puppet := netsync.NewPuppet(s.w, systems.Steps(moves...)...)
	s.w.AddSystem("players", func(tick ecs.Tick) {
		for _, e := range s.players {
			netsync.SetInput(puppet, s.inputs[e])
			puppet.Run(tick, e)
		}
	}, ecs.Before(systems.Buildings))
	return s
}

func parse(t *testing.T, yaml string) *level.Level {
	t.Helper()
	l, err := level.Parse("test.yaml", []byte(yaml))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// atEachRate runs a test in the hall at 10, 20 and 60 ticks a second.
func atEachRate(t *testing.T, test func(*scene)) {
	t.Helper()
	for _, rate := range rates {
		t.Run((ecs.Second / ecs.Duration(rate)).String(), func(t *testing.T) { test(newScene(t, rate, hall)) })
	}
}

func (s *scene) spawn(kind ecs.Kind, at vec, inits ...ecs.Init) ecs.Entity {
	s.Helper()
	e, err := s.w.Spawn(kind, append(inits, components.At(at))...)
	if err != nil {
		s.Fatal(err)
	}
	return e
}

// armed spawns a human that holds one weapon.
func (s *scene) armed(weapon ecs.Kind, at vec) ecs.Entity {
	return s.spawn(arena.KindHuman, at, components.ArsenalValues{Loadout: ecs.Some([]ecs.Kind{weapon})}.Apply)
}

func (s *scene) run(d ecs.Duration) {
	for end := s.w.Now().Add(d); s.w.Now() < end; {
		s.w.Step()
	}
}

// play holds an entity's input for a time, and from then on.
func (s *scene) play(e ecs.Entity, input components.Input, d ecs.Duration) {
	if _, known := s.inputs[e]; !known {
		s.players = append(s.players, e)
	}
	s.inputs[e] = input
	s.run(d)
}

func get[T any](s *scene, e ecs.Entity) *T { return ecs.Get[T](s.w, e) }

func (s *scene) position(e ecs.Entity) vec   { return get[components.Transform](s, e).Position }
func (s *scene) velocity(e ecs.Entity) vec   { return get[components.Transform](s, e).Velocity }
func (s *scene) log(e ecs.Entity) *arena.Log { return get[arena.Log](s, e) }
func (s *scene) hurt(e ecs.Entity, n float32) {
	components.SendDamage(s.w, e, &components.Damage{Amount: n})
}

func (s *scene) lost(e ecs.Entity) float32 {
	h := get[components.Health](s, e)
	return h.MaxHealth - h.Health
}

func (s *scene) near(what string, got, want, tolerance float32) {
	s.Helper()
	if !(math.Abs(float64(got-want)) <= float64(tolerance)) {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}

func equal[T comparable](s *scene, what string, got, want T) {
	s.Helper()
	if got != want {
		s.Errorf("%s is %v, want %v", what, got, want)
	}
}
