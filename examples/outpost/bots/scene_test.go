package bots_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
)

type vec = mgl32.Vec3

const second = ecs.Second

type surveyed struct {
	*maps.Map
	atlas *bots.Atlas
}

// yard is two bases out of each other's sight, with a hall between them and a screen in that.
var yard = sync.OnceValues(func() (surveyed, error) {
	l, err := level.Parse("yard.yaml", []byte(`rooms:
  - {min: [-1900, -400, 0], max: [-1000, 400, 250]}
  - {min: [-1000, 200, 0], max: [-700, 400, 160]}
  - {min: [-700, -400, 0], max: [700, 400, 250]}
  - {min: [700, -400, 0], max: [1000, -200, 160]}
  - {min: [1000, -400, 0], max: [1900, 400, 250]}
boxes: [{min: [-20, 120, 0], max: [20, 260, 250]}]`))
	if err != nil {
		return surveyed{}, err
	}
	m := &maps.Map{Name: "yard", Level: l}
	for _, p := range []struct {
		name string
		x, y float32
	}{
		{"reactor", -1750, 0}, {"telenode", -1750, 250}, {"telenode", -1750, -250}, {"arm", -1450, -330}, {"medistat", -1400, 0},
		{"overmind", 1750, 0}, {"eggpod", 1750, 250}, {"eggpod", 1750, -250},
	} {
		m.Layout = append(m.Layout, maps.Placement{Name: p.name, Position: vec{p.x, p.y, 30}, Normal: vec{0, 0, 1}})
	}
	atlas, err := bots.Survey(m)
	return surveyed{m, atlas}, err
})

type scene struct {
	testing.TB
	w     *ecs.World
	crew  *bots.Crew
	atlas *bots.Atlas // of the map that it has moved to
}

func newScene(t testing.TB) *scene {
	t.Helper()
	if testing.Short() {
		t.Skip("bots play on one goroutine")
	}
	return openScene(t)
}

func openScene(t testing.TB) *scene {
	t.Helper()
	s := &scene{TB: t}
	m, err := yard()
	s.must(err)
	s.w, err = game.NewWorld(m.Map, ecs.Seed(1))
	s.must(err)
	s.crew, err = bots.Add(s.w, m.atlas)
	s.must(err)
	return s
}

// moveTo starts again on another map.
func (s *scene) moveTo(m *maps.Map) {
	s.Helper()
	var err error
	s.atlas, err = bots.Survey(m)
	s.must(err)
	s.w, err = game.NewWorld(m, ecs.Seed(1))
	s.must(err)
	s.crew, err = bots.Add(s.w, s.atlas)
	s.must(err)
}

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// teach gives both sides one tree, and nothing to build.
func (s *scene) teach(tree string) {
	s.Helper()
	s.must(s.crew.Teach("test.yaml", fmt.Appendf(nil, "alien: %s\nhuman: %s\n", tree, tree)))
	s.buildNothing()
}

func (s *scene) buildNothing() {
	plans := ecs.Resource[game.BotPlans](s.w)
	plans.Aliens.Resize(0)
	plans.Humans.Resize(0)
}

func (s *scene) fill(bots int) {
	s.Helper()
	for i := range bots {
		_, err := s.crew.Join([]uint8{game.Aliens, game.Humans}[i%2])
		s.must(err)
	}
}

// bot adds one, and returns its player and avatar once it has spawned.
func (s *scene) bot(side uint8) (player, avatar ecs.Entity) {
	s.Helper()
	player, err := s.crew.Join(side)
	s.must(err)
	avatar = ecs.Get[game.Player](s.w, player).Avatar
	s.await("a spawn", 12*second, func() bool { return components.Living(s.w, avatar) })
	return player, avatar
}

// person adds a player that stands where it is put, and takes long to kill.
func (s *scene) person(side uint8, at vec) ecs.Entity {
	s.Helper()
	player := game.AddPlayer(s.w, "Dummy", false)
	game.Do(s.w, player, game.JoinTeam{Side: side})
	game.Do(s.w, player, game.Choose{Starter: map[uint8]ecs.Kind{game.Aliens: game.KindGranger, game.Humans: game.KindRifle}[side]})
	avatar := ecs.Get[game.Player](s.w, player).Avatar
	s.await("a spawn", 12*second, func() bool { return components.Living(s.w, avatar) })
	s.put(avatar, at)
	s.health(avatar).MaxHealth, s.health(avatar).Health = 5000, 5000
	return avatar
}

// put stands a body on the floor.
func (s *scene) put(e ecs.Entity, at vec) {
	t := ecs.Get[components.Transform](s.w, e)
	t.Position, t.Velocity = at.Add(vec{0, 0, 0.25 - ecs.Get[components.Body](s.w, e).Min.Z()}), vec{}
}

func (s *scene) health(e ecs.Entity) *components.Health { return ecs.Get[components.Health](s.w, e) }

func (s *scene) hurt(e ecs.Entity) bool { return s.health(e).Health < s.health(e).MaxHealth }

func (s *scene) unlockAll() {
	for _, side := range []uint8{game.Aliens, game.Humans} {
		game.EconomyOf(s.w, side).Momentum = 300
	}
	s.run(second)
}

func (s *scene) run(d ecs.Duration) {
	for end := s.w.Now().Add(d); s.w.Now() < end; {
		s.w.Step()
	}
}

// await runs until something holds, and returns how long that took.
func (s *scene) await(what string, limit ecs.Duration, done func() bool) ecs.Duration {
	s.Helper()
	start := s.w.Now()
	for ; !done(); s.w.Step() {
		if s.w.Now().Sub(start) > limit {
			var doing []string
			for _, player := range s.crew.Players() {
				doing = append(doing, s.crew.Doing(player))
			}
			s.Fatalf("waited %v for %s; the bots do %q", limit, what, doing)
		}
	}
	return s.w.Now().Sub(start)
}

// building returns one of a kind that is intact, or None.
func (s *scene) building(kind ecs.Kind) ecs.Entity {
	for e := range components.Buildings(s.w, ecs.OfKind[game.Item](s.w, kind).Side) {
		if s.w.KindOf(e) == kind {
			return e
		}
	}
	return ecs.None
}
