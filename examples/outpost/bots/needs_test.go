package bots_test

import (
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
)

func TestItGoesHomeToHeal(t *testing.T) {
	for _, side := range []uint8{game.Aliens, game.Humans} {
		s := newScene(t)
		s.buildNothing()
		player, avatar := s.bot(side)
		if side == game.Humans {
			ecs.Get[game.Medkit](s.w, avatar).Carried = false
		} else {
			ecs.Get[game.Player](s.w, player).Credits = 400
			s.await("evolving", 5*second, func() bool { return s.w.KindOf(avatar) == game.KindMarauder })
		}
		s.put(avatar, vec{0, -200, 0})
		s.health(avatar).Health = s.health(avatar).MaxHealth / 5
		s.await("health", 25*second, func() bool { return s.health(avatar).Health > 0.85*s.health(avatar).MaxHealth })
	}
}

func TestItUsesItsMedkit(t *testing.T) {
	s := newScene(t)
	_, avatar := s.bot(game.Humans)
	s.put(avatar, vec{0, -200, 0})
	s.health(avatar).Health = 45
	s.await("the medkit", second, func() bool { return !ecs.Get[game.Medkit](s.w, avatar).Carried })
}

func TestItShopsAndFetchesAmmunition(t *testing.T) {
	s := newScene(t)
	s.buildNothing()
	player, avatar := s.bot(game.Humans)
	s.w.Step()
	ecs.Get[game.Player](s.w, player).Credits, ecs.Get[game.Bot](s.w, player).Temper = 600, 0.3
	s.await("armour and a gun", 10*second, func() bool {
		gear := game.Gear(s.w, avatar)
		return slices.Contains(gear, game.KindLightArmour) && slices.Contains(gear, game.KindChaingun)
	})
	s.put(avatar, vec{0, -200, 0})
	ammo := func() *uint16 { return &ecs.Get[components.Arsenal](s.w, avatar).Slot(game.KindChaingun).Ammo }
	*ammo() = 0
	s.await("ammunition", 15*second, func() bool { return *ammo() == 300 })
}

func TestItReplacesTheMainBuilding(t *testing.T) {
	for _, kind := range []ecs.Kind{game.KindOvermind, game.KindReactor} {
		s := newScene(t)
		s.buildNothing()
		s.bot(ecs.OfKind[game.Item](s.w, kind).Side)
		*ecs.Resource[game.BotPlans](s.w) = *ecs.Resource[game.BotPlans](ecs.NewWorld(game.Schema))
		components.Kill(s.w, s.building(kind), components.Die{})
		s.await("a new "+s.w.KindName(kind), 60*second, func() bool { return s.building(kind) != ecs.None })
	}
}

func TestABuilderMovesToWhereItCanEvolve(t *testing.T) {
	s := newScene(t)
	plans := ecs.Resource[game.BotPlans](s.w)
	plan := plans.Aliens
	s.buildNothing()
	_, avatar := s.bot(game.Aliens)
	touching := ecs.OfKind[components.Body](s.w, game.KindOvermind).Min.X() - ecs.Get[components.Body](s.w, avatar).Max.X() - 1
	s.put(avatar, vec{1750 + touching, 0, 0})
	plans.Aliens = plan
	ecs.Resource[game.BotTeams](s.w).Aliens.Builder = game.PlayerOf(s.w, avatar)
	ecs.Resource[game.BotTeams](s.w).Aliens.NeededAt = s.w.Now()
	s.await("a granger", 10*second, func() bool { return s.w.KindOf(avatar) == game.KindGranger })
}

func TestItSwimsToABank(t *testing.T) {
	l, err := level.Parse("pool.yaml", []byte(`rooms:
  - {min: [-900, -300, 0], max: [900, 300, 200]}
  - {min: [-200, -150, -200], max: [200, 150, 0]}
boxes: [{min: [-200, -150, -200], max: [200, 150, -4], contents: water}]
entities: [{class: info_player_start, at: [500, 0, 30]}]`))
	s := newScene(t)
	s.must(err)
	s.moveTo(&maps.Map{Name: "pool", Level: l, Layout: []maps.Placement{
		{Name: "telenode", Position: vec{-800, 0, 30}, Normal: vec{0, 0, 1}}, {Name: "eggpod", Position: vec{800, 0, 30}, Normal: vec{0, 0, 1}},
	}})
	s.teach("{goHome: 100}")
	for _, side := range []uint8{game.Aliens, game.Humans} {
		_, avatar := s.bot(side)
		s.put(avatar, vec{0, 0, -200})
		s.await("its return", 10*second, func() bool { return ecs.Get[components.Transform](s.w, avatar).Position.Len() > 600 })
	}
}

func TestItBuildsEveryKindAndThenFights(t *testing.T) {
	for _, side := range []uint8{game.Aliens, game.Humans} {
		s := newScene(t)
		player, _ := s.bot(side)
		for _, kind := range game.Catalogue[game.Structure](s.w, side) {
			s.await("a "+s.w.KindName(kind), 5*60*second, func() bool {
				game.EconomyOf(s.w, side).Momentum = 300
				return s.building(kind) != ecs.None
			})
		}
		teams := ecs.Resource[game.BotTeams](s.w)
		s.await("the builder to retire", 10*60*second, func() bool { return teams.Aliens.Builder != player && teams.Humans.Builder != player })
	}
}

func TestItLeavesPointsToPeople(t *testing.T) {
	for _, people := range []int{0, 1} {
		s := newScene(t)
		budget := ecs.Resource[game.Budget](s.w)
		budget.Initial, budget.PerMiner = 70, 0 // 34 are free
		if s.bot(game.Humans); people > 0 {
			s.person(game.Humans, vec{0, -300, 0})
		}
		s.run(90 * second)
		if free, want := game.EconomyOf(s.w, game.Humans).Free(), []int32{4, 24}[people]; free != want {
			t.Errorf("with %d people, %d points are left, not %d", people, free, want)
		}
	}
}

func TestItRepairs(t *testing.T) {
	s := newScene(t)
	s.teach("{priorities: [buy: ConstructionKit, repair, stay]}")
	s.bot(game.Humans)
	pad := s.building(game.KindMedipad)
	s.health(pad).Health, s.health(pad).Regen = 100, 0
	s.await("the repair", 20*second, func() bool { return !s.hurt(pad) })
}

func TestItPutsOutFires(t *testing.T) {
	s := newScene(t)
	s.teach("{priorities: [evolve: AdvancedGranger, douse, stay]}")
	_, avatar := s.bot(game.Aliens)
	s.put(avatar, vec{1200, 0, 0})
	s.unlockAll()
	overmind := s.building(game.KindOvermind)
	ecs.Get[components.Ignitable](s.w, overmind).MinBurn = 60 * second
	components.SendIgnite(s.w, overmind, &components.Ignite{})
	if took := s.await("the fire's end", 8*second, func() bool { return !ecs.Get[components.Ignitable](s.w, overmind).Burning }); took == 0 {
		t.Error("it never burned")
	}
}

func TestAWalledInBotEndsItsLife(t *testing.T) {
	s := newScene(t)
	s.buildNothing()
	player, avatar := s.bot(game.Humans)
	s.put(avatar, vec{0, -200, 0})
	for _, at := range []vec{{64, -200, 12}, {-64, -200, 12}, {0, -136, 12}, {0, -264, 12}} {
		_, err := s.w.Spawn(game.KindArmoury, components.At(at))
		s.must(err)
	}
	if took := s.await("its death", 25*second, func() bool { return ecs.Get[game.Player](s.w, player).Deaths > 0 }); took < 10*second {
		t.Errorf("it gave up after %v", took)
	}
}
