package systems_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func TestArmorZones(t *testing.T) {
	for _, c := range []struct {
		name          string
		amount, want  float32
		at            ecs.Opt[vec]
		harm          components.Harm
		stature, turn float32
	}{
		{name: "rifle to the head", amount: 5, at: ecs.Some(vec{15, 0, 30}), want: 4},
		{name: "head", amount: 36, at: ecs.Some(vec{15, 0, 35}), want: 28.8},
		{name: "back", amount: 36, at: ecs.Some(vec{-15, 5, 10}), want: 18},
		{name: "chest", amount: 36, at: ecs.Some(vec{15, 0, 10}), want: 12.6},
		{name: "side", amount: 36, at: ecs.Some(vec{-5, 15, 10}), want: 12.6},
		{name: "turned away", amount: 36, at: ecs.Some(vec{15, 0, 10}), turn: -170, want: 18},
		{name: "legs", amount: 36, at: ecs.Some(vec{15, 0, -24}), want: 9},
		{name: "crouched head", amount: 36, at: ecs.Some(vec{15, 0, 5}), stature: -0.322, want: 28.8},
		{name: "no point", amount: 36, want: 18},
		{name: "non-locational", amount: 36, at: ecs.Some(vec{15, 0, 35}), harm: components.HarmNonLocational, want: 18},
		{name: "pure", amount: 36, harm: components.HarmPure, want: 36},
	} {
		s := newScene(t, 10, hall)
		e := s.spawn(arena.KindSoldier, vec{})
		get[components.Body](s, e).Stature += c.stature
		get[components.Transform](s, e).Yaw = c.turn
		components.SendDamage(s.w, e, &components.Damage{Amount: c.amount, At: c.at, Harm: c.harm})
		s.near(c.name, s.lost(e), c.want, 1e-4)
	}
}

func TestFriendlyFire(t *testing.T) {
	s := newScene(t, 10, hall)
	attacker, friend := s.spawn(arena.KindBeast, vec{0, 0, 15}), s.spawn(arena.KindBeast, vec{60, 0, 15})
	s.play(attacker, components.Input{Fire: true}, 100)
	s.near("a friend's claw", s.lost(friend), 20, 0)

	components.SendDamage(s.w, friend, &components.Damage{Amount: 40, Source: attacker, Harm: components.HarmUnprotected})
	s.near("with an unprotected hit too", s.lost(friend), 60, 0)
	pounce := components.Strike{Attack: components.Attack{Damage: 70, SparesFriends: true}, Source: attacker}
	s.near("an attack that spares friends", pounce.Hit(s.w, friend, vec{}, vec{}, 0), 0, 0)
}

func TestKnockbackFollowsMass(t *testing.T) {
	for mass, want := range map[float32]float32{5: 400, 180: 111.11, 500: 100} {
		s := newScene(t, 10, hall)
		victim := s.spawn(arena.KindBeast, vec{200, 0, 50}, components.BodyValues{Mass: ecs.Some(mass)}.Apply)
		s.play(s.armed(arena.KindMassDriver, vec{0, 0, 24}), components.Input{Fire: true}, 100)
		s.near("speed", s.velocity(victim).X(), want, 0.01)
	}
}

func TestSplash(t *testing.T) {
	acid := components.Attack{Damage: 20, Range: 300, Falloff: 0.7, ToOrigin: true, Hurts: components.TagsCreature}
	zap := components.Attack{Damage: 25, Range: 200, Falloff: 0.7, ToOrigin: true}
	grenade := components.Attack{Damage: 310, Range: 192, Falloff: 1}
	for _, c := range []struct {
		name    string
		attack  components.Attack
		kind    ecs.Kind
		x, want float32
	}{
		{"acid", acid, arena.KindHuman, 150, 13},
		{"acid on armour", acid, arena.KindSoldier, 150, 6.5},
		{"acid on a building", acid, arena.KindBuilding, 150, 0},
		{"acid out of range", acid, arena.KindHuman, 301, 0},
		{"reactor", zap, arena.KindDummy, 100, 16.25},
		{"grenade", grenade, arena.KindDummy, 96 + 15, 155},
		{"grenade behind a wall", grenade, arena.KindDummy, -96 - 15, 0},
	} {
		s := newScene(t, 10, hall+"boxes: [{min: [-50, -200, 0], max: [-49, 200, 200]}]")
		e, strike := s.spawn(c.kind, vec{c.x, 0, 30}), components.Strike{Attack: c.attack}
		strike.Splash(s.w, vec{0, 0, 30}, ecs.None)
		s.near(c.name, s.lost(e), c.want, 1e-3)
	}
}

func TestRegenerationIsARate(t *testing.T) {
	atEachRate(t, func(s *scene) {
		// One point in 32 ms, after a delay that ends inside a tick.
		e := s.spawn(arena.KindDummy, vec{}, components.HealthValues{
			Regen: ecs.Some[float32](3.9), RegenScale: ecs.Some[float32](8), RegenDelay: ecs.Some[ecs.Duration](1975),
		}.Apply)
		s.hurt(e, 500)
		s.run(4 * ecs.Second)
		s.near("lost", s.lost(e), 500-31.2*2.025, 0.01)
	})
}

func TestCorpse(t *testing.T) {
	s := newScene(t, 10, hall)
	corpse := components.CorpseValues{Lasts: ecs.Some(ecs.Second)}.Apply
	gone, revived := s.spawn(arena.KindDummy, vec{}, corpse), s.spawn(arena.KindDummy, vec{}, corpse)
	s.hurt(gone, 2000)
	s.hurt(revived, 2000)
	s.run(900)
	equal(s, "solid", get[components.Body](s, gone).Solid, false)
	get[components.Health](s, revived).Revive()
	s.run(100)
	equal(s, "which are left", [2]bool{s.w.Alive(gone), s.w.Alive(revived)}, [2]bool{false, true})
}

func TestBurningIsARate(t *testing.T) {
	atEachRate(t, func(s *scene) {
		tube, bystander := s.spawn(arena.KindTube, vec{0, 0, 20}), s.spawn(arena.KindDummy, vec{45, 0, 20})
		first, second := s.spawn(arena.KindHuman, vec{500, 0, 24}), s.spawn(arena.KindHuman, vec{600, 0, 24})
		components.SendIgnite(s.w, tube, &components.Ignite{Starter: first})
		components.SendIgnite(s.w, tube, &components.Ignite{Starter: second})
		s.run(3 * ecs.Second)
		components.SendExtinguish(s.w, tube, &components.Extinguish{Immunity: 3 * ecs.Second})
		components.SendIgnite(s.w, tube, &components.Ignite{})
		s.run(ecs.Second)
		s.near("burnt", s.lost(tube), 37.5, 1e-3)
		s.near("heat at half its range", s.lost(bystander), 30, 1e-2)
		s.near("the first starter's credit", s.log(first).Dealt, 30, 1e-2)
	})
}

func TestFireStopChance(t *testing.T) {
	s := newScene(t, 10, hall)
	e := s.spawn(arena.KindFloorFire, vec{})
	s.near("alone", get[components.Ignitable](s, e).StopChance(s.w, e, 500), 0.11750, 1e-5)
	s.spawn(arena.KindFloorFire, vec{75, 0, 0})
	s.near("with another", get[components.Ignitable](s, e).StopChance(s.w, e, 500), 0.07404, 1e-5)
}

func TestFiresSpreadAndEnd(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [-31, -4000, 0], max: [-30, 4000, 200]}]")
	var fires, open, walled []ecs.Entity
	for y := float32(-3900); y < 3900; y += 200 {
		fires = append(fires, s.spawn(arena.KindFloorFire, vec{0, y, 1}))
		open, walled = append(open, s.spawn(arena.KindTube, vec{57, y, 20})), append(walled, s.spawn(arena.KindTube, vec{-57, y, 20}))
	}
	caught := map[ecs.Entity]bool{}
	for range 120 {
		s.run(ecs.Second)
		for _, e := range append(open, walled...) {
			if f := get[components.Ignitable](s, e); f != nil && f.Burning {
				caught[e] = true
			}
		}
	}
	for _, e := range walled {
		equal(s, "caught through a wall", caught[e], false)
	}
	// At 60 of 120 the chance is a half, and about six fires in ten live to try.
	s.near("tubes that caught, of 39", float32(len(caught)), 12, 7)
	for _, e := range fires {
		equal(s, "a floor fire is left", s.w.Alive(e), false)
	}
}

func TestFloorFiresNeedLevelGroundAndRoom(t *testing.T) {
	s := newScene(t, 10, hall)
	light := func(at, normal vec) ecs.Entity {
		e, err := components.LightFloor(s.w, arena.KindFloorFire, at, normal, ecs.None)
		equal(s, "error", err, nil)
		return e
	}
	first := light(vec{}, vec{0, 0, 1})
	equal(s, "burning", get[components.Ignitable](s, first).Burning, true)
	equal(s, "a fire too close", light(vec{19, 0, 0}, vec{0, 0, 1}), first)
	equal(s, "a fire on a steep slope", light(vec{99, 0, 0}, vec{0.8, 0, 0.6}), ecs.None)
}
