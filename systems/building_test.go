package systems_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func (s *scene) plan(kind ecs.Kind, x float32) components.Plan {
	return components.PlanBuilding(s.w, kind, 1, vec{x, 0, 300}, vec{x, 0, -10})
}

func (s *scene) build(kind ecs.Kind, x float32) ecs.Entity {
	s.Helper()
	e, err := s.plan(kind, x).Build(s.w, ecs.None)
	if err != nil {
		s.Fatal(err)
	}
	return e
}

func (s *scene) reactor() ecs.Entity { return s.spawn(arena.KindReactor, vec{-3000, 3000, 20}) }

func TestConstructionIsARate(t *testing.T) {
	atEachRate(t, func(s *scene) {
		s.reactor()
		e := s.build(arena.KindGun, 0)
		s.run(5 * ecs.Second)
		s.near("health half way", 250-s.lost(e), 156.25, 0.01)
		equal(s, "active", get[components.Buildable](s, e).Active(), false)
		s.run(5 * ecs.Second)
		s.near("lost when finished", s.lost(e), 0, 0.01)
		s.run(ecs.Second)
		equal(s, "finishes", s.log(e).Finished, 1)
	})
}

func TestPlacement(t *testing.T) {
	s := newScene(t, 10, hall+`
ramps: [{min: [1000, -100, 0], max: [1200, 100, 200], rises: +x}]
boxes: [{min: [1500, -100, 0], max: [1700, 100, 5], contents: lava}]`)
	equal(s, "with no main building", s.plan(arena.KindGun, 0).Refusal, components.RefusalNoMain)
	node, reactor := s.build(arena.KindNode, -500), s.reactor()
	gun := s.build(arena.KindGun, 0)
	s.near("height", s.position(gun).Z(), 20, 0.1)
	s.spawn(arena.KindHuman, vec{500, 0, 24})
	for want, plan := range map[components.Refusal]components.Plan{
		components.RefusalNone:         s.plan(arena.KindTube, 1100),
		components.RefusalNotBuildable: s.plan(arena.KindHuman, 200),
		components.RefusalNoSurface:    s.plan(arena.KindGun, 1600),
		components.RefusalTooSteep:     s.plan(arena.KindGun, 1100),
		components.RefusalNoRoom:       s.plan(arena.KindGun, 520),
		components.RefusalTooMany:      s.plan(arena.KindReactor, 200),
	} {
		equal(s, "refusal", plan.Refusal, want)
	}
	if _, err := s.plan(arena.KindGun, 30).Build(s.w, ecs.None); err == nil {
		t.Error("built on top of a gun")
	}

	for _, e := range []ecs.Entity{gun, node, reactor} {
		get[components.Buildable](s, e).Marked = true
	}
	equal(s, "over the last spawner", s.plan(arena.KindGun, -500).Refusal, components.RefusalEssential)
	s.build(arena.KindReactor, 30)
	equal(s, "the marked gun or reactor stands", s.w.Alive(gun) || s.w.Alive(reactor), false)
}

func TestPlansKeepSpawnersClear(t *testing.T) {
	s := newScene(t, 10, hall+`
boxes: [{min: [900, -100, 60], max: [1100, 100, 70]}, {min: [10, -100, 50], max: [200, 100, 51]}]`)
	s.reactor()
	under := components.PlanBuilding(s.w, arena.KindNode, 1, vec{1000, 0, 30}, vec{1000, 0, 0})
	equal(s, "a spawner under a low roof", under.Refusal, components.RefusalNoRoom)
	equal(s, "a gun on a shelf", s.plan(arena.KindGun, 0).Refusal, components.RefusalNone)
	node := components.PlanBuilding(s.w, arena.KindNode, 1, vec{-10, 0, 25}, vec{-10, 0, 0})
	if _, err := node.Build(s.w, ecs.None); err != nil {
		t.Fatal(err)
	}
	equal(s, "a gun on a shelf, over a spawner", s.plan(arena.KindGun, 0).Refusal, components.RefusalNoRoom)
}

func TestDeconstruction(t *testing.T) {
	s := newScene(t, 10, hall)
	first, second := s.spawn(arena.KindNode, vec{0, 0, 20}), s.spawn(arena.KindNode, vec{60, 0, 20})
	equal(s, "the main building", components.Deconstruct(s.w, s.reactor(), ecs.None), components.RefusalEssential)
	equal(s, "a spawner", components.Deconstruct(s.w, first, ecs.None), components.RefusalNone)
	equal(s, "the same again", components.Deconstruct(s.w, first, ecs.None), components.RefusalNotBuildable)
	equal(s, "the last spawner", components.Deconstruct(s.w, second, ecs.None), components.RefusalEssential)
	s.run(6 * ecs.Second)
	s.near("blast damage", s.lost(second), 0, 0)
}

func TestPowerAndRegeneration(t *testing.T) {
	s := newScene(t, 10, hall)
	regen := components.HealthValues{Regen: ecs.Some[float32](5)}.Apply
	gun, node := s.spawn(arena.KindGun, vec{0, 0, 20}, regen), s.spawn(arena.KindNode, vec{500, 0, 20}, regen)
	powered := func() [2]bool {
		return [2]bool{get[components.Buildable](s, gun).Powered, get[components.Buildable](s, node).Powered}
	}
	s.spawn(arena.KindReactor, vec{-500, 0, 20}, components.OnSide(2))
	s.hurt(gun, 100)
	s.hurt(node, 100)
	s.run(10 * ecs.Second)
	equal(s, "power with only an enemy's reactor", powered(), [2]bool{false, true})
	s.near("healed without a main building", 100-s.lost(node), 0, 0)

	s.reactor()
	s.run(2 * ecs.Second)
	equal(s, "power", powered(), [2]bool{true, true})
	s.near("healed", 100-s.lost(gun), 10, 0.51)
	get[components.Buildable](s, gun).CutOff = true
	s.run(100)
	equal(s, "power messages", s.log(gun).PowerChanges, 3)
}

func TestDeathBlast(t *testing.T) {
	s := newScene(t, 10, hall)
	s.reactor()
	gun, neighbour := s.spawn(arena.KindBuilding, vec{0, 0, 20}), s.spawn(arena.KindDummy, vec{65, 0, 20})
	unfinished, tube := s.build(arena.KindGun, 120), s.spawn(arena.KindTube, vec{1000, 0, 20})
	s.hurt(gun, 250)
	s.hurt(unfinished, 250)
	s.hurt(tube, 500)
	s.run(2900)
	s.near("lost before the fuse ends", s.lost(neighbour), 0, 0)
	equal(s, "the unfinished one remains", s.w.Alive(unfinished), false)
	equal(s, "explosions of one hit for twice its health", s.log(tube).Explosions, 1)
	equal(s, "its wreck is solid", get[components.Body](s, tube).Solid, false)
	s.run(2300)
	s.near("lost", s.lost(neighbour), 50, 1e-3)
	equal(s, "something remains", s.w.Alive(gun) || s.w.Alive(tube), false)
}

func TestMainBuildingWarns(t *testing.T) {
	s := newScene(t, 10, hall)
	var levels string
	s.w.Raw().Observe(ecs.Observer{Emitted: func(event *model.Record, _ ecs.Entity, words []uint64) {
		if event.Name == "components.MainWarning" {
			levels += string(rune('0' + words[0]))
		}
	}})
	e := s.reactor()
	for _, amount := range []float32{10, 60, 1, 60, 1, 1, 1, 60} {
		s.hurt(e, amount)
		s.run(3 * ecs.Second)
	}
	equal(s, "warnings", levels, "1223")
}

func TestMinersShare(t *testing.T) {
	for apart, want := range map[float32]float32{0: 0.5, 500: 0.68359375, 1000: 0.84375, 2000: 1} {
		s := newScene(t, 10, hall)
		for _, e := range []ecs.Entity{s.spawn(arena.KindDrill, vec{}), s.spawn(arena.KindDrill, vec{apart, 0, 0}, components.OnSide(2))} {
			s.near("efficiency", get[components.Mining](s, e).Efficiency, want, 1e-6)
		}
	}

	s := newScene(t, 10, hall)
	middle, left, right := s.spawn(arena.KindDrill, vec{0, 0, 20}), s.spawn(arena.KindDrill, vec{-1000, 0, 20}), s.build(arena.KindDrill, 1000)
	efficiency := func(e ecs.Entity) float32 { return get[components.Mining](s, e).Efficiency }
	s.near("unfinished", efficiency(right), 0, 0)
	s.near("beside one unfinished", efficiency(middle), 0.84375, 1e-6)
	s.run(10 * ecs.Second)
	s.near("between two", efficiency(middle), 0.7119140625, 1e-6)
	s.hurt(right, 250)
	s.near("dead", efficiency(right), 0, 0)
	s.w.Despawn(left)
	s.near("alone", efficiency(middle), 1, 0)
}

func TestManySpawnInOneTick(t *testing.T) {
	s := newScene(t, 10, hall)
	for i := range 40 {
		s.spawn(arena.KindNode, vec{float32(100 * i), 0, 20})
	}
	for i := range 41 {
		at, _, ok := components.TakeSpawn(s.w, 1, arena.KindHuman, vec{})
		if equal(s, "found", ok, i < 40); ok {
			equal(s, "the nearest rested exit", at, vec{float32(100 * i), 0, 65})
		}
	}
	s.run(10 * ecs.Second)
	s.spawn(arena.KindHuman, vec{0, 0, 65})
	at, _, _ := components.TakeSpawn(s.w, 1, arena.KindHuman, vec{})
	equal(s, "the nearest clear exit", at.X(), 100)
}

func TestBlockedSpawners(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [-50, -50, 80], max: [50, 50, 90]}]")
	node := func(x float32) ecs.Entity { return s.spawn(arena.KindNode, vec{x, 0, 20}) }
	underRoof, underMain, underGun, underPlayer := node(0), node(500), node(1000), node(1500)
	s.spawn(arena.KindReactor, vec{500, 0, 70})
	gun := s.spawn(arena.KindGun, vec{1000, 0, 70})
	s.spawn(arena.KindHuman, vec{1500, 0, 65})
	s.run(2 * ecs.Second)
	for e, want := range map[ecs.Entity]bool{underRoof: false, underMain: false, underGun: true, gun: false, underPlayer: true} {
		equal(s, "living", components.Living(s.w, e), want)
	}
	equal(s, "blocked for", s.log(underPlayer).Blocked, 2*ecs.Second)
}
