package systems_test

import (
	"math"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/gensupport"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

var firing = components.Input{Fire: true}

func (s *scene) slot(e ecs.Entity) *components.Slot {
	a := get[components.Arsenal](s, e)
	return a.Slot(a.Held)
}

func (s *scene) launch(kind ecs.Kind, from, direction vec, target ecs.Entity) ecs.Entity {
	shot := components.Shot{From: from, Target: target}
	e, err := shot.Launch(s.w, kind, direction)
	equal(s, "error", err, nil)
	return e
}

func TestWeaponPeriodsKeepTheirRemainder(t *testing.T) {
	atEachRate(t, func(s *scene) {
		shots := map[ecs.Entity]int32{}
		for weapon, want := range map[ecs.Kind]int32{arena.KindRifle: 29, arena.KindPainsaw: 31, arena.KindChaingun: 27, arena.KindClaw: 4} {
			e := s.armed(weapon, vec{0, float32(100 * want), 24})
			s.play(e, firing, 0)
			shots[e] = want
		}
		s.run(2300)
		for e, want := range shots {
			equal(s, "shots", s.log(e).Shots, want)
		}
	})
}

func TestReloadingAndSwitching(t *testing.T) {
	s := newScene(t, 50, hall)
	e := s.spawn(arena.KindHuman, vec{0, 0, 24})
	s.play(e, firing, 30*80+2240)
	equal(s, "while reloading", *s.slot(e), components.Slot{Weapon: arena.KindRifle, Clips: 6})
	s.run(20)
	equal(s, "after it", *s.slot(e), components.Slot{Weapon: arena.KindRifle, Ammo: 29, Clips: 5})

	s.play(e, components.Input{Reload: true}, 500)
	s.play(e, components.Input{Fire: true, Weapon: arena.KindBlaster}, 240)
	equal(s, "shots while raising", s.log(e).Shots, 31)
	s.play(e, components.Input{Fire: true, Weapon: arena.KindLucifer}, 20)
	equal(s, "shots", s.log(e).Shots, 32)
	a := get[components.Arsenal](s, e)
	equal(s, "held, after asking for one not carried", a.Held, arena.KindBlaster)
	a.Take(arena.KindBlaster)
	equal(s, "the rifle, whose reload was cut short", *s.slot(e), components.Slot{Weapon: arena.KindRifle, Ammo: 29, Clips: 5})

	s.hurt(e, 100)
	s.run(ecs.Second)
	equal(s, "shots once dead", s.log(e).Shots, 32)
}

func TestCharging(t *testing.T) {
	s := newScene(t, 10, hall)
	e := s.armed(arena.KindLucifer, vec{0, 0, 24})
	// The second box touches the orb where it bursts.
	direct, beside := s.spawn(arena.KindDummy, vec{520, 0, 50}), s.spawn(arena.KindDummy, vec{500, 0, 65}, components.BodyValues{Solid: ecs.Some(false)}.Apply)
	s.play(e, firing, 1500)
	s.play(e, components.Input{}, ecs.Second)
	s.near("hit", s.lost(direct), 132, 0)
	s.near("splash", s.lost(beside), 66, 0.05)
	equal(s, "ammunition", s.slot(e).Ammo, 95)

	s.play(e, firing, 100)
	s.play(e, components.Input{}, 100)
	equal(s, "ammunition after a tap", s.slot(e).Ammo, 95)
	s.play(e, firing, 3*ecs.Second)
	equal(s, "living after a full charge", components.Living(s.w, e), false)
}

func TestSecondaryRegainsAmmunition(t *testing.T) {
	s := newScene(t, 10, hall)
	e := s.spawn(arena.KindBeast, vec{0, 0, 15})
	s.play(e, components.Input{AltFire: true}, 12*ecs.Second)
	equal(s, "barbs", s.log(e).Shots, 3)
	s.run(100)
	equal(s, "barbs once one is back", s.log(e).Shots, 4)
}

func TestAutomaticBiteCatchesAPasser(t *testing.T) {
	s := newScene(t, 10, hall)
	// It passes at 85 units a tick, and could bite for only 42 of them.
	biter := s.spawn(arena.KindBeast, vec{50, -125, 500}, components.ArsenalValues{Loadout: ecs.Some([]ecs.Kind{arena.KindBite})}.Apply,
		components.TransformValues{Velocity: ecs.Some(vec{0, 850, 0})}.Apply)
	friend, enemy := s.spawn(arena.KindDummy, vec{100, -85, 500}), s.spawn(arena.KindDummy, vec{100, 0, 495}, components.OnSide(1))
	s.play(biter, components.Input{}, 300)
	s.near("lost by the enemy", s.lost(enemy), 36, 0)
	s.near("lost by the friend", s.lost(friend), 0, 0)
}

func TestSpreadStaysInItsCone(t *testing.T) {
	s := newScene(t, 10, hall)
	var widest float64
	var sum vec
	for seed := range 256 {
		shot := components.Shot{Weapon: arena.KindShotgun, From: vec{0, 0, 1000}, Direction: vec{1, 0, 0}, Seed: uint8(seed)}
		for c := range shot.Pellets(s.w) {
			direction := components.Unit(c.Position.Sub(shot.From))
			widest, sum = max(widest, math.Acos(float64(min(direction.X(), 1)))*180/math.Pi), sum.Add(direction)
		}
	}
	s.near("the widest angle", float32(widest), 7.3, 0.04)
	s.near("the bias", components.Unit(sum).Sub(vec{1, 0, 0}).Len(), 0, 0.005)
}

func TestFastMissilesNeverTunnel(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [1000, -100, 0], max: [1000.5, 100, 200]}]")
	thin := components.BodyValues{Min: ecs.Some(vec{-0.1, -15, -15}), Max: ecs.Some(vec{0.1, 15, 15})}.Apply
	sheltered, exposed := s.spawn(arena.KindDummy, vec{1100, 0, 50}), s.spawn(arena.KindDummy, vec{1000, 500, 50}, thin)
	for x := float32(0); x < 140; x += 2 {
		s.launch(arena.KindBolt, vec{x, 0, 50}, vec{1, 0, 0}, ecs.None)
		s.launch(arena.KindBolt, vec{x, 500, 50}, vec{1, 0, 0}, ecs.None)
	}
	s.run(ecs.Second)
	s.near("lost behind the wall", s.lost(sheltered), 0, 0)
	s.near("lost by the thin body", s.lost(exposed), 700, 0)
	equal(s, "entities left", s.w.Len(), 2)
}

func TestMissileLivesAreExact(t *testing.T) {
	atEachRate(t, func(s *scene) {
		ends := map[ecs.Entity]vec{}
		ecs.OnRemove(s.w, func(e ecs.Entity, t *components.Transform) { ends[e] = t.Position })
		spike, flame := s.launch(arena.KindSpike, vec{0, 0, 1000}, vec{1, 0, 0}, ecs.None), s.launch(arena.KindFlame, vec{0, 0, 1000}, vec{1, 0, 0}, ecs.None)
		s.run(800)
		// Each flies for its life and its head start.
		s.near("the spike's miss", ends[spike].Sub(vec{800 * 0.675, 0, 1000 - 400*0.675*0.675}).Len(), 0, 0.01)
		s.near("the flame's range", ends[flame].X(), 400*0.8, 0.01)
	})
}

func TestRocketSteersAtItsRate(t *testing.T) {
	atEachRate(t, func(s *scene) {
		target := s.spawn(arena.KindDummy, vec{500, 2000, 500})
		rocket, away := s.launch(arena.KindRocket, vec{0, 0, 500}, vec{1, 0, 0}, target), s.launch(arena.KindRocket, vec{0, 0, 500}, vec{0, -1, 0}, target)
		held := s.launch(arena.KindRocket, vec{0, 0, 500}, vec{1, 0, 0}, target)
		get[arena.Veto](s, held).Hold = true
		s.run(400)
		for e, want := range map[ecs.Entity]float32{rocket: 64, away: -90, held: 0} {
			yaw, _ := components.Angles(s.velocity(e))
			s.near("course", yaw, want, 0.01)
		}
		s.run(2 * ecs.Second)
		s.near("lost", s.lost(target), 40, 0)
	})
}

func TestGrenadeBouncesRestsAndBursts(t *testing.T) {
	atEachRate(t, func(s *scene) {
		grenade := s.launch(arena.KindGrenade, vec{0, 0, 100}, vec{0, 0, -1}, ecs.None)
		victim := s.spawn(arena.KindDummy, vec{96 + 15, 0, 15})
		s.run(500)
		equal(s, "rising after the bounce", s.velocity(grenade).Z() > 0, true)
		s.run(4400)
		equal(s, "velocity", s.velocity(grenade), vec{})
		s.run(100)
		s.near("lost", s.lost(victim), 155, 0.01)
	})
}

func TestGrenadesNeverStickInABody(t *testing.T) {
	s := newScene(t, 10, hall)
	s.spawn(arena.KindDummy, vec{100.3, 0, 500})
	var grenades []ecs.Entity
	for x := float32(50); x < 95; x += 0.37 {
		grenades = append(grenades, s.launch(arena.KindGrenade, vec{x, 0, 502}, vec{1, 0, 0}, ecs.None))
	}
	s.run(500)
	for _, e := range grenades {
		equal(s, "it has bounced back", s.position(e).X() < 0, true)
	}
}

func TestFlameInheritsFadesAndIgnites(t *testing.T) {
	s := newScene(t, 50, hall)
	shooter, tube := s.spawn(arena.KindHuman, vec{0, 0, 24}), s.spawn(arena.KindTube, vec{255, 0, 20})
	get[components.Transform](s, shooter).Velocity = vec{200, 0, 0}
	shot := components.Shot{Shooter: shooter, From: vec{0, 0, 30}}
	flame, _ := shot.Launch(s.w, arena.KindFlame, vec{1, 0, 0})
	s.near("speed", s.velocity(flame).X(), 530, 1e-3)
	s.run(400)
	s.near("a hit half way through its life", s.log(shooter).Dealt, 6, 0.05)
	equal(s, "the starter", get[components.Ignitable](s, tube).Starter, shooter)
}

func TestAddNamesAMissileThatCannotFly(t *testing.T) {
	broken := gensupport.Package{Name: "broken", Imports: []*ecs.Schema{arena.Schema}, AmendKinds: []gensupport.KindAmendment{
		{Kind: arena.KindBolt, Components: []gensupport.Use{{Component: "components.Missile", Open: []string{"speed"}}}},
	}}.Schema()
	if err := systems.Add(ecs.NewWorld(broken), nil); err == nil || !strings.Contains(err.Error(), "Blaster") || !strings.Contains(err.Error(), "Missile.speed") {
		t.Errorf("got %v", err)
	}
}

func TestAMissileKeepsItsSpeedThroughManyBounces(t *testing.T) {
	for _, rate := range []int{1, 10, 60} {
		s := newScene(t, rate, "rooms: [{min: [-8, -4000, 0], max: [8, 4000, 2000]}]")
		ball := s.spawn(arena.KindGrenade, vec{0, 0, 1000}, components.TransformValues{Velocity: ecs.Some(vec{3000, 100, 0})}.Apply,
			components.MissileValues{Gravity: ecs.Some[float32](0), Bounce: ecs.Some[float32](1), HeadStart: ecs.Some[ecs.Duration](0)}.Apply)
		s.run(2 * ecs.Second)
		s.near("its way along the corridor", s.position(ball).Y(), 200, 0.1)
	}
}
