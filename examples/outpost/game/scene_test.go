package game_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

type vec = mgl32.Vec3

const (
	second  = ecs.Second
	tick    = 100 * ecs.Millisecond
	allowed = components.RefusalNone
)

var (
	forward = mgl32.Vec2{0, 1}
	up      = vec{0, 0, 1}

	humanHome, alienHome = vec{-3500, 3000, 0}, vec{3500, 3000, 0}

	arenas = map[string]*maps.Map{} // by their sections, as they are slow to make
)

// arena is a hall with its floor at 0, and each team's main building and spawn
// in a closed room of its own. A test appends further sections.
func arena(t testing.TB, sections string) *maps.Map {
	t.Helper()
	if m, ok := arenas[sections]; ok {
		return m
	}
	l, err := level.Parse("arena.yaml", []byte(`rooms:
  - {min: [-2000, -2000, 0], max: [2000, 2000, 1000]}
  - {min: [-4500, 2500, 0], max: [-2500, 3500, 400]}
  - {min: [2500, 2500, 0], max: [4500, 3500, 400]}
`+sections))
	if err != nil {
		t.Fatal(err)
	}
	at := func(name string, home vec, y float32) maps.Placement {
		return maps.Placement{Name: name, Position: home.Add(vec{0, y, 50}), Normal: up}
	}
	arenas[sections] = &maps.Map{Name: "arena", Level: l, Overview: maps.View{Position: vec{0, 0, 500}}, Layout: []maps.Placement{
		at("reactor", humanHome, 0), at("telenode", humanHome, 300), at("overmind", alienHome, 0), at("eggpod", alienHome, 300),
	}}
	return arenas[sections]
}

// controls is one player's input.
type controls struct {
	components.Input
	extra game.Input
}

func (c controls) apply(to netsync.Controller) {
	netsync.SetInput(to, c.Input)
	netsync.SetInput(to, c.extra)
}

// scene is a match in which a puppet plays each avatar that has been given input.
type scene struct {
	*testing.T
	w      *ecs.World
	arena  *maps.Map
	played []ecs.Entity
	inputs map[ecs.Entity]controls
}

// newScene skips the test in a short run, which is for the race detector: only a server has goroutines.
func newScene(t *testing.T, sections string) *scene {
	t.Helper()
	if testing.Short() {
		t.Skip("the rules run on one goroutine")
	}
	return openScene(t, sections)
}

func openScene(t *testing.T, sections string) *scene {
	t.Helper()
	s := &scene{T: t, arena: arena(t, sections), inputs: map[ecs.Entity]controls{}}
	var err error
	s.w, err = game.NewWorld(s.arena, ecs.Seed(1))
	s.must(err)
	puppet := netsync.NewPuppet(s.w, game.Steps()...)
	s.w.AddSystem("players", func(tick ecs.Tick) {
		for _, e := range s.played {
			s.inputs[e].apply(puppet)
			puppet.Run(tick, e)
		}
	}, ecs.Before(systems.Buildings))
	return s
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func get[T any](s *scene, e ecs.Entity) *T { return ecs.Get[T](s.w, e) }

func (s *scene) run(d ecs.Duration) {
	for end := s.w.Now().Add(d); s.w.Now() < end; {
		s.w.Step()
	}
}

// play holds an avatar's input for a time, and from then on.
func (s *scene) play(e ecs.Entity, input components.Input, d ecs.Duration) {
	s.hold(e, controls{Input: input}, d)
}

func (s *scene) hold(e ecs.Entity, c controls, d ecs.Duration) {
	if !slices.Contains(s.played, e) {
		s.played = append(s.played, e)
	}
	s.inputs[e] = c
	s.run(d)
}

// ghost adds a player to a side, and returns its avatar.
func (s *scene) ghost(side uint8) ecs.Entity {
	player := game.AddPlayer(s.w, "", true)
	game.Do(s.w, player, game.JoinTeam{Side: side})
	return get[game.Player](s, player).Avatar
}

// fighter adds a player of a class with its feet at a point, and returns its avatar.
func (s *scene) fighter(class ecs.Kind, feet vec, weapons ...ecs.Kind) ecs.Entity {
	s.Helper()
	e := s.ghost(ecs.OfKind[game.Item](s.w, class).Side)
	s.embody(e, class, feet, weapons...)
	return e
}

func (s *scene) embody(e ecs.Entity, class ecs.Kind, feet vec, weapons ...ecs.Kind) {
	s.Helper()
	s.must(s.w.Become(e, class, s.footed(class, feet), components.TransformValues{Yaw: ecs.Some[float32](0)}.Apply, components.MoverValues{Grounded: ecs.Some(feet.Z() == 0)}.Apply))
	s.player(e).Class = class
	for _, weapon := range weapons {
		arsenal := get[components.Arsenal](s, e)
		arsenal.Give(s.w, weapon)
		arsenal.Held = weapon
	}
}

func (s *scene) footed(kind ecs.Kind, feet vec) ecs.Init {
	return components.At(feet.Sub(up.Mul(ecs.OfKind[components.Body](s.w, kind).Min.Z())))
}

// building puts a finished building with its base at a point.
func (s *scene) building(kind ecs.Kind, feet vec, inits ...ecs.Init) ecs.Entity {
	s.Helper()
	e, err := s.w.Spawn(kind, append(inits, s.footed(kind, feet))...)
	s.must(err)
	return e
}

// only returns a side's building of a kind, or None.
func (s *scene) only(side uint8, kind ecs.Kind) ecs.Entity {
	for e := range components.Buildings(s.w, side) {
		if s.w.KindOf(e) == kind {
			return e
		}
	}
	return ecs.None
}

// do gives a command for an avatar's player, and checks the answer.
func (s *scene) do(e ecs.Entity, command game.Command, want components.Refusal) {
	s.Helper()
	if got := game.Do(s.w, game.PlayerOf(s.w, e), command); got != want {
		s.Fatalf("%T%+v gives %q, want %q", command, command, game.Explain(got), game.Explain(want))
	}
}

// site is the command to build on the floor at a point.
func (s *scene) site(what ecs.Kind, feet vec) game.Build {
	return game.Build{What: what, At: feet.Add(up.Mul(1 - ecs.OfKind[components.Body](s.w, what).Min.Z())), Up: up}
}

func (s *scene) player(e ecs.Entity) *game.Player { return get[game.Player](s, game.PlayerOf(s.w, e)) }
func (s *scene) economy(side uint8) *game.Economy { return game.EconomyOf(s.w, side) }
func (s *scene) position(e ecs.Entity) vec        { return get[components.Transform](s, e).Position }
func (s *scene) velocity(e ecs.Entity) vec        { return get[components.Transform](s, e).Velocity }

func (s *scene) move(e ecs.Entity, feet vec) {
	get[components.Transform](s, e).Position = feet.Sub(up.Mul(get[components.Body](s, e).Min.Z()))
	components.SpaceOf(s.w).Moved(e)
}

// unlock opens all of a side's items, and runs until they are.
func (s *scene) unlock(side uint8) {
	s.economy(side).Momentum = 300
	s.run(second / 2)
}

// hurt deals damage that no armour lessens.
func (s *scene) hurt(e ecs.Entity, amount float32, source ecs.Entity) {
	components.SendDamage(s.w, e, &components.Damage{Amount: amount, Source: source, Harm: components.HarmPure})
}

func (s *scene) lost(e ecs.Entity) float32 {
	h := get[components.Health](s, e)
	return h.MaxHealth - h.Health
}

// aim returns the input that looks from an avatar's eye at a point.
func (s *scene) aim(e ecs.Entity, at vec) (input components.Input) {
	input.Yaw, input.Pitch = components.Angles(at.Sub(get[components.Body](s, e).EyeAt(get[components.Transform](s, e))))
	return input
}

// fire pulls the trigger for one tick.
func (s *scene) fire(e ecs.Entity, at vec, alt bool) {
	input := s.aim(e, at)
	input.Fire, input.AltFire = !alt, alt
	s.play(e, input, tick)
	s.play(e, s.aim(e, at), 0)
}

// heard collects the server's events of a type from now on.
func heard[E any](s *scene) *[]E {
	var events []E
	ecs.OnEmit(s.w, func(_ ecs.Entity, event E) { events = append(events, event) })
	return &events
}

func count[T any](s *scene) int { return ecs.NewQuery[struct{ Column []T }](s.w).Count() }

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

func (s *scene) check(what string, holds bool) {
	s.Helper()
	if !holds {
		s.Errorf("it is not so that %s", what)
	}
}
