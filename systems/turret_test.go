package systems_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func (s *scene) turret(kind ecs.Kind) ecs.Entity {
	s.reactor()
	return s.spawn(kind, vec{0, 0, 20})
}

func TestTurretFiresEightShotsASecond(t *testing.T) {
	atEachRate(t, func(s *scene) {
		gun, target := s.turret(arena.KindGun), s.spawn(arena.KindDummy, vec{175 + 15, 0, 20})
		s.run(10 * ecs.Second)
		equal(s, "shots", s.log(gun).Shots, 80)
		s.near("damage", s.lost(target), 80*3, 0.1)
	})
}

func TestTurretBulletFallsOff(t *testing.T) {
	s := newScene(t, 10, hall)
	for distance, want := range map[float32]float32{0: 4, 175: 3, 350: 2} {
		s.near("damage", ecs.OfKind[components.Weapon](s.w, arena.KindTurretGun).Attack.DamageAt(distance), want, 0)
	}
}

func TestTurretKeepsUpWithAStrafer(t *testing.T) {
	atEachRate(t, func(s *scene) {
		// It crosses 10 degrees in a tenth of a second, and is 9 wide.
		gun := s.turret(arena.KindGun)
		get[components.Turret](s, gun).Yaw = -45
		s.spawn(arena.KindDummy, vec{200, -200, 20}, components.TransformValues{Velocity: ecs.Some(vec{0, 350, 0})}.Apply)
		s.run(ecs.Second)
		equal(s, "shots", s.log(gun).Shots, 8)
		s.near("damage", s.log(gun).Dealt, 8*2.85, 1)
	})
}

func TestTurretTurnsAtItsSpeed(t *testing.T) {
	atEachRate(t, func(s *scene) {
		gun := s.turret(arena.KindGun)
		s.spawn(arena.KindDummy, vec{-200, -1, 20})
		s.run(ecs.Second)
		s.near("yaw", get[components.Turret](s, gun).Yaw, -120, 0.01)
		equal(s, "shots", s.log(gun).Shots, 0)
	})
}

func TestTurretChoosesAndDrops(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [100, 20, 0], max: [101, 200, 200]}]")
	gun := s.turret(arena.KindGun)
	target := func() ecs.Entity { return get[components.Turret](s, gun).Target }
	s.spawn(arena.KindDummy, vec{200, 100, 20})                           // behind the wall
	s.spawn(arena.KindDummy, vec{400, 0, 20})                             // out of range
	s.spawn(arena.KindDummy, vec{100, -30, 20}, components.OnSide(1))     // a friend
	s.spawn(arena.KindDummy, vec{200, -60, 20})                           // behind the friend
	s.spawn(arena.KindBuilding, vec{100, -130, 20}, components.OnSide(2)) // no creature
	get[arena.Veto](s, gun).Shunned = s.spawn(arena.KindDummy, vec{50, 0, 200})
	behind, aside := s.spawn(arena.KindDummy, vec{-60, 0, 20}), s.spawn(arena.KindDummy, vec{0, -300, 20}, components.OnSide(3))
	s.run(100)
	equal(s, "the target nearest its aim", target(), aside)

	get[components.Transform](s, aside).Position = vec{200, 160, 20}
	s.run(ecs.Second)
	equal(s, "the target, just hidden", target(), aside)
	s.run(100)
	equal(s, "the next target", target(), behind)
	s.hurt(behind, 1000)
	s.run(100)
	equal(s, "the target, once dead", target(), ecs.None)
}

func TestTurretHoldsFire(t *testing.T) {
	s := newScene(t, 10, hall)
	gun := s.turret(arena.KindGun)
	get[arena.Veto](s, gun).Hold = true
	s.spawn(arena.KindDummy, vec{200, 0, 20})
	s.run(ecs.Second)
	equal(s, "shots", s.log(gun).Shots, 0)
}

func TestPodWarmsUpAndLocks(t *testing.T) {
	s := newScene(t, 10, hall)
	pod := s.turret(arena.KindPod)
	near, far := s.spawn(arena.KindDummy, vec{300, 100, 20}), s.spawn(arena.KindDummy, vec{1000, 0, 20})
	s.run(400)
	equal(s, "shots before the lock", s.log(pod).Shots, 0)
	s.run(1100)
	s.near("lost by the farthest", s.lost(far), 40, 0)
	s.near("lost by the nearest", s.lost(near), 0, 0)

	get[components.Buildable](s, pod).CutOff = true
	s.run(ecs.Second)
	s.near("pitch without power", get[components.Turret](s, pod).Pitch, -30, 1e-3)
	get[components.Buildable](s, pod).CutOff = false
	s.run(ecs.Second)
	equal(s, "shots while warming up", s.log(pod).Shots, 2)
	s.run(100)
	equal(s, "shots", s.log(pod).Shots, 3)
}
