package systems_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

// flatSizes are half the sizes of bodies that lack one axis or more.
var flatSizes = []vec{{15, 15, 0}, {0, 15, 15}, {15, 0, 15}, {15, 0, 0}, {0, 0, 15}, {}}

func sized(half vec) ecs.Init {
	return components.BodyValues{Min: ecs.Some(half.Mul(-1)), Max: ecs.Some(half), Eye: ecs.Some[float32](0)}.Apply
}

func TestATurretShootsAFlatBody(t *testing.T) {
	places := map[string][2]vec{
		"in its plane":   {{0, 0, 100}, {200, 0, 100}},
		"on the floor":   {{0, 0, 40}, {-170, 91.3, 0}},
		"far from there": {{3001.7, -2999.1, 50}, {2900.3, -3177.7, 93.9}},
	}
	for name, at := range places {
		for _, half := range flatSizes {
			t.Run(fmt.Sprint(name, half), func(t *testing.T) {
				s := newScene(t, 10, hall)
				s.reactor()
				s.spawn(arena.KindGun, at[0], components.TurretValues{Weapon: ecs.Some(arena.KindMassDriver)}.Apply)
				target := s.spawn(arena.KindDummy, at[1], sized(half))
				s.run(5 * ecs.Second)
				equal(s, "hurt", s.lost(target) >= 120, true)
			})
		}
	}
}

func TestARayBesideAFlatBodyMisses(t *testing.T) {
	s := newScene(t, 10, hall)
	target := s.spawn(arena.KindDummy, vec{200, 0, 100}, sized(vec{15, 15, 0}))
	for z, want := range map[float32]ecs.Entity{100: target, 100.1: ecs.None, 99.9: ecs.None} {
		contact := components.SpaceOf(s.w).Trace(components.Sweep{From: vec{0, 0, z}, To: vec{131072, 0, z}})
		equal(s, fmt.Sprint("what a ray at ", z, " hits"), contact.Entity, want)
	}
}

func TestMissilesAndSplashReachAFlatBody(t *testing.T) {
	for _, half := range flatSizes {
		s := newScene(t, 10, hall)
		flying, lying := s.spawn(arena.KindDummy, vec{200, 0, 100}, sized(half)), s.spawn(arena.KindDummy, vec{0, 500, 0}, sized(half))
		s.spawn(arena.KindBolt, vec{0, 0, 100}, components.TransformValues{Velocity: ecs.Some(vec{1400, 0, 0})}.Apply,
			components.MissileValues{Size: ecs.Some[float32](0), Power: ecs.Some[float32](1)}.Apply)
		blast := components.Strike{Attack: components.Attack{Damage: 7, Range: 100}}
		blast.Splash(s.w, vec{50, 500, 20}, ecs.None)
		s.run(ecs.Second)
		s.near(fmt.Sprint("lost to a missile of no size by ", half), s.lost(flying), 10, 0)
		s.near(fmt.Sprint("lost to splash by ", half), s.lost(lying), 7, 0)
	}
}

func TestArmorCoversAFlatBodyAsItsMiddle(t *testing.T) {
	for _, z := range []float32{99.99, 100, 100.01} {
		s := newScene(t, 10, hall)
		soldier := s.spawn(arena.KindSoldier, vec{0, 0, 100}, sized(vec{15, 15, 0}))
		components.SendDamage(s.w, soldier, &components.Damage{Amount: 100, At: ecs.Some(vec{15, 0, z})})
		s.near("lost", s.lost(soldier), 35, 0.001)
	}
}

func TestFlatBodiesBlockEachOther(t *testing.T) {
	s := newScene(t, 10, hall)
	flat := vec{15, 15, 0}
	walker := s.spawn(arena.KindHuman, vec{0, 0, 1}, sized(flat), components.MoverValues{StepHeight: ecs.Some[float32](0)}.Apply)
	s.play(s.spawn(arena.KindHuman, vec{100, 0, 1}, sized(flat)), components.Input{}, 0)
	s.play(walker, components.Input{}, ecs.Second)
	s.play(walker, components.Input{Move: forward}, 2*ecs.Second)
	s.near("where it stops", s.position(walker).X(), 70, 0.2)

	other := s.spawn(arena.KindDummy, vec{0, 0, 500}, sized(flat))
	space, box := components.SpaceOf(s.w), get[components.Body](s, walker).Box()
	equal(s, "it fits against the other", space.Fits(box, s.position(other).Sub(vec{30, 0, 0}), walker), true)
	equal(s, "it fits inside the other", space.Fits(box, s.position(other).Sub(vec{29, 0, 0}), walker), false)
}

func TestAFlatBodyIsSeenWhereTheLevelAllows(t *testing.T) {
	s := newSession(t, `
rooms:
  - {min: [-200, -200, 0], max: [200, 200, 200]}
  - {min: [1000, -200, 0], max: [1400, 200, 200]}`, 0)
	for _, half := range flatSizes {
		for at, want := range map[vec]bool{{100, 0, 0}: true, {200, 0, 100}: true, {0, 100, 200}: true, {1200, 0, 0}: false} {
			e := s.spawn(arena.KindDummy, at, sized(half))
			s.Run(300 * time.Millisecond)
			equal(s.scene, fmt.Sprint("sees ", half, " at ", at), s.player.Peer().Sees(e), want)
		}
	}
}
