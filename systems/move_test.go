package systems_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

var running = components.Input{Move: forward}

// human spawns a player on the floor, and lets it settle.
func (s *scene) human(x, y float32) ecs.Entity {
	e := s.spawn(arena.KindHuman, vec{x, y, 24})
	s.play(e, components.Input{}, 100)
	return e
}

func TestStoppingDistance(t *testing.T) {
	for step, want := range map[ecs.Duration]float32{8: 36.41, 25: 31.85, 100: 12.2} {
		s := newScene(t, 10, hall)
		e := s.human(0, 0)
		get[components.Transform](s, e).Velocity = vec{320, 0, 0}
		for range 100 {
			systems.MoveFor(&netsync.Step{World: s.w, Entity: e}, step)
		}
		s.near("distance", s.position(e).X(), want, 0.01)
	}
}

func TestSpeeds(t *testing.T) {
	for want, input := range map[float32]components.Input{
		320: running, 256: {Move: mgl32.Vec2{1, -1}}, 288: {Move: mgl32.Vec2{1, 1}}, 160: {Move: mgl32.Vec2{0, 0.5}},
		80: {Move: forward, Crouch: true}, 319.9: {Move: forward, Pitch: -90},
	} {
		atEachRate(t, func(s *scene) {
			e := s.human(0, 0)
			s.play(e, input, 3*ecs.Second)
			s.near("speed", s.velocity(e).Len(), want, 0.3)
		})
	}
}

func TestMovementIgnoresTheTickRate(t *testing.T) {
	ends := map[vec]bool{}
	atEachRate(t, func(s *scene) {
		e := s.human(0, 0)
		s.play(e, components.Input{Move: mgl32.Vec2{1, 1}, Yaw: 90}, 500)
		s.play(e, components.Input{Move: forward, Jump: true}, 300)
		s.play(e, components.Input{}, ecs.Second)
		ends[s.position(e)] = true
		equal(s, "it went right and forward", s.position(e).X() > 100 && s.position(e).Y() > 100, true)
	})
	if len(ends) != 1 {
		t.Errorf("it ended at %v", ends)
	}
}

func TestSlows(t *testing.T) {
	s := newScene(t, 10, hall)
	e := s.human(0, 0)
	get[components.Mover](s, e).Slow(0.5, 2*ecs.Second)
	get[components.Mover](s, e).Slow(0.75, ecs.Second)
	s.play(e, running, 2*ecs.Second)
	s.near("slowed", s.velocity(e).X(), 160, 0.3)
	s.run(ecs.Second)
	s.near("afterwards", s.velocity(e).X(), 320, 0.3)
}

func TestKnockbackSuspendsFrictionForPartOfAStep(t *testing.T) {
	s := newScene(t, 50, hall)
	e := s.human(0, 0)
	components.SendDamage(s.w, e, &components.Damage{Amount: 40, Harm: components.HarmKnockback, Direction: ecs.Some(vec{1, 0, 0})})
	s.run(40)
	s.near("speed after 40 ms", s.velocity(e).X(), 250, 0)
	s.run(20)
	s.near("after 10 ms of friction", s.velocity(e).X(), 250*(1-7*0.01), 0.2)
}

func TestJump(t *testing.T) {
	s := newScene(t, 50, hall)
	e := s.human(0, 0)
	s.play(e, components.Input{Jump: true}, 280)
	s.near("height", s.position(e).Z()-24, 220*220/1600.0, 0.5)
	for range 50 {
		s.run(20)
		equal(s, "on the ground with the button still held", get[components.Mover](s, e).Grounded, s.w.Now() >= 660)
	}
}

func TestTerrain(t *testing.T) {
	for name, c := range map[string]struct {
		yaml   string
		passes bool
	}{
		"step":        {"boxes: [{min: [100, -500, 0], max: [300, 500, 18]}]", true},
		"ledge":       {"boxes: [{min: [100, -500, 0], max: [300, 500, 19]}]", false},
		"stairs":      {"stairs: [{min: [100, -500, 0], max: [300, 500, 160], rises: +x, steps: 10}]", true},
		"ramp":        {"ramps: [{min: [100, -500, 0], max: [300, 500, 200], rises: +x}]", true},
		"steep ramp":  {"ramps: [{min: [100, -500, 0], max: [300, 500, 215], rises: +x}]", false},
		"clip":        {"boxes: [{min: [100, -500, 0], max: [300, 500, 100], contents: clip}]", false},
		"low passage": {"boxes: [{min: [100, -500, 50], max: [300, 500, 100]}]", false},
	} {
		s := newScene(t, 10, hall+c.yaml)
		e := s.human(0, 0)
		s.play(e, running, 2*ecs.Second)
		if x := s.position(e).X(); x > 300 != c.passes || !c.passes && x > 105 {
			t.Errorf("%s: it got to %v", name, s.position(e))
		}
	}
}

func TestEveryWalkableSlopeIsClimbedAtFullSpeed(t *testing.T) {
	for rise := 100; rise <= 1000; rise += 100 {
		s := newScene(t, 10, hall+fmt.Sprintf("ramps: [{min: [2000, -2000, 0], max: [3000, 2000, %d], rises: +x}]", rise))
		for _, yaw := range []float32{0, 30, 45} {
			e := s.human(1950, 20*yaw-1000)
			s.play(e, components.Input{Move: forward, Yaw: yaw}, ecs.Second)
			from := s.position(e)
			s.run(2 * ecs.Second)
			s.near("distance", s.position(e).Sub(from).Len(), 640, 10)
		}
	}
}

func TestSlopesHoldAWalker(t *testing.T) {
	s := newScene(t, 50, hall+"ramps: [{min: [0, -500, 0], max: [600, 500, 410], rises: +x}]")
	e := s.spawn(arena.KindHuman, vec{500, 0, 380})
	s.play(e, components.Input{}, 2*ecs.Second)
	rest := s.position(e)
	s.run(2 * ecs.Second)
	equal(s, "the place where it stands", s.position(e), rest)
	for range 150 {
		s.play(e, components.Input{Move: forward, Yaw: 170}, 20)
		equal(s, "grounded on the way down", get[components.Mover](s, e).Grounded, true)
	}
}

func TestSlidingAlongWallsAndBodies(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [100, -500, 0], max: [200, 500, 100]}]")
	e, obstacle := s.human(0, 0), s.spawn(arena.KindBuilding, vec{75, 300, 20})
	s.play(e, components.Input{Move: forward, Yaw: 45}, 3*ecs.Second)
	s.near("distance from the corner", s.position(e).Sub(vec{85, 260, 24}).Len(), 0, 0.2)
	equal(s, "what touched the building", s.log(obstacle).Touched, e)
}

func TestCrouchingStaysLowUnderARoof(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [50, -500, 50], max: [300, 500, 100]}]")
	e := s.human(0, 0)
	s.play(e, components.Input{Move: forward, Crouch: true}, 2*ecs.Second)
	s.play(e, running, 500)
	s.near("top", get[components.Body](s, e).Box().Max.Z(), 16, 0.01)
	s.run(3 * ecs.Second)
	s.near("top in the open", get[components.Body](s, e).Box().Max.Z(), 35, 0)
}

func TestFallDamage(t *testing.T) {
	for height, want := range map[float32]float32{180: 0, 510: 56, 760: 100} {
		atEachRate(t, func(s *scene) {
			e := s.spawn(arena.KindHuman, vec{0, 0, 24 + height})
			s.play(e, components.Input{}, 2*ecs.Second)
			s.near("lost", s.lost(e), want, 0)
		})
	}
}

func TestSwimming(t *testing.T) {
	s := newScene(t, 10, hall+"boxes: [{min: [-4000, -4000, 0], max: [4000, 4000, 1000], contents: water}]")
	e := s.human(0, 0)
	s.play(e, components.Input{Move: forward, Pitch: 45}, 2*ecs.Second)
	s.near("speed", s.velocity(e).Len(), 160, 0.5)
	s.near("climb", s.velocity(e).Z(), 113, 0.5)
}

func TestASwimmerClimbsALowBank(t *testing.T) {
	for bank, climbs := range map[int]bool{200: true, 212: true, 260: false} {
		s := newScene(t, 10, hall+fmt.Sprintf(`
boxes:
  - {min: [-4000, -4000, 0], max: [200, 4000, 200], contents: water}
  - {min: [200, -4000, 0], max: [4000, 4000, %d]}`, bank))
		e := s.human(0, 0)
		s.play(e, components.Input{Move: forward, Jump: true}, 4*ecs.Second)
		equal(s, fmt.Sprint("out of water 200 deep, onto a bank of ", bank), s.position(e).X() > 200, climbs)
	}
}

func TestTriggers(t *testing.T) {
	s := newScene(t, 10, hall+`
boxes: [{min: [-100, 1400, 0], max: [100, 1600, 10], contents: slime}]
triggers:
  - {min: [-20, -20, 0], max: [20, 20, 8], launchTo: [400, 0, 200]}
  - {min: [100, 400, 0], max: [101, 600, 100], teleportTo: [-2000, 0, 25], yaw: 90}
  - {min: [-50, 950, 0], max: [50, 1050, 100], damage: 30}`)
	thrown, sent := s.spawn(arena.KindHuman, vec{0, 0, 24}), s.spawn(arena.KindHuman, vec{0, 500, 24})
	burnt, slimed := s.spawn(arena.KindSoldier, vec{0, 1000, 24}), s.spawn(arena.KindHuman, vec{0, 1500, 24})
	for _, e := range []ecs.Entity{thrown, burnt, slimed} {
		s.play(e, components.Input{}, 0)
	}
	s.play(sent, running, 700)
	s.near("the pad's miss", s.position(thrown).Sub(vec{400, 0, 224}).Len(), 0, 15)
	s.near("the teleporter's miss", s.position(sent).Sub(vec{-2000, 0, 24}).Len(), 0, 100)
	s.near("lost in the hurt volume", s.lost(burnt), 21, 1e-3)
	s.near("lost in slime", s.lost(slimed), 31.5, 1e-3)
	equal(s, "the trigger's index", s.log(burnt).Triggered, 2)
}

func TestFallingOutOfTheLevelKills(t *testing.T) {
	s := newScene(t, 10, "boxes: [{min: [-50, -50, -10], max: [50, 50, 0]}]")
	e := s.human(0, 0)
	s.play(e, running, 2*ecs.Second)
	equal(s, "deaths", s.log(e).Deaths, 1)
}

func TestSpectator(t *testing.T) {
	s := newScene(t, 10, hall)
	ghost, player := s.spawn(arena.KindGhost, vec{3900, 0, 100}), s.human(0, 0)
	s.play(ghost, running, ecs.Second)
	s.near("x, beyond the wall", s.position(ghost).X(), 4400, 0)
	get[components.Spectator](s, ghost).Following = player
	s.play(player, running, ecs.Second)
	equal(s, "position", s.position(ghost), s.position(player))
	s.w.Despawn(player)
	s.run(100)
	equal(s, "following", get[components.Spectator](s, ghost).Following, ecs.None)
}

func TestOwnUpClimbsWallAndCeiling(t *testing.T) {
	s := newScene(t, 10, "rooms: [{min: [-400, -100, 0], max: [100, 100, 200]}]", wallWalk)
	e := s.spawn(arena.KindBeast, vec{0, 0, 15})
	up := func() vec { return get[components.Transform](s, e).Up }
	s.play(e, components.Input{Move: forward, Crouch: true}, 500)
	equal(s, "up on the wall", up(), vec{-1, 0, 0})
	s.play(e, components.Input{Move: forward, Crouch: true, Yaw: 180, Pitch: 45}, 700)
	s.play(e, components.Input{Crouch: true}, ecs.Second)
	equal(s, "up on the ceiling", up(), vec{0, 0, -1})
	s.near("height", s.position(e).Z(), 185, 0.2)
	s.play(e, components.Input{}, ecs.Second)
	s.near("height after letting go", s.position(e).Z(), 15, 0.2)
}

func TestOwnMoveLiftsOff(t *testing.T) {
	s := newScene(t, 10, hall, jetpack)
	e := s.human(0, 0)
	s.play(e, components.Input{Jump: true}, 2*ecs.Second)
	s.near("climb", s.velocity(e).Z(), 350-16, 0.5)
}

func TestNoInputLeadsIntoASolid(t *testing.T) {
	const yaml = `
rooms: [{min: [-300, -300, 0], max: [300, 300, 260]}]
ramps:
  - {min: [-300, -300, 0], max: [-33.3, 0, 171.7], rises: -x}
  - {min: [-200, -300, 0], max: [100, -120.4, 260], rises: -y}
stairs: [{min: [60.7, 50, 0], max: [300, 300, 101], rises: +x, steps: 7}]
boxes: [{min: [-150, 100.06, 45.3], max: [0, 250, 70]}]`
	l := parse(t, yaml)
	rapid.Check(t, func(r *rapid.T) {
		s := newScene(t, 10, yaml, wallWalk)
		e, obstacle := s.spawn(arena.KindHuman, vec{20, 0, 24}), s.spawn(arena.KindBuilding, vec{150.06, -20, 20})
		get[components.Health](s, e).Health = 1e6
		for range 20 {
			s.play(e, components.Input{
				Move: forward, Yaw: float32(rapid.IntRange(-180, 180).Draw(r, "yaw")),
				Jump: rapid.Bool().Draw(r, "jump"), Crouch: rapid.Bool().Draw(r, "crouch"),
			}, 500)
			box := get[components.Body](s, e).Box().Grow(-0.2)
			if at := s.position(e); l.Contents(box, at)&level.Solid != 0 || !l.Bounds().Overlaps(box.Translate(at)) ||
				box.Translate(at).Overlaps(get[components.Body](s, obstacle).Bounds(get[components.Transform](s, obstacle))) {
				r.Fatalf("it is inside something at %v", at)
			}
		}
	})
}
