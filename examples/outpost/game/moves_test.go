package game_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// pillar is a block to climb, with a face at x = 200 and its top at 200.
const pillar = "boxes: [{min: [200, -300, 0], max: [500, 300, 200]}]\n"

func ability(input components.Input) controls { return controls{input, game.Input{Ability: true}} }

// flight holds an input until the avatar is on the ground, and returns how far it went.
func (s *scene) flight(e ecs.Entity, c controls) float32 {
	from := s.position(e)
	for s.hold(e, c, tick); !get[components.Mover](s, e).Grounded; {
		s.w.Step()
	}
	return s.position(e).Sub(from).Len()
}

func TestWallWalkGoesOverAPillar(t *testing.T) {
	s := newScene(t, pillar)
	dretch, ups := s.fighter(game.KindDretch, vec{}), []vec{up}
	for range 40 {
		// As a client does, the view turns with the surface.
		now := get[components.Transform](s, dretch).Up
		if now != ups[len(ups)-1] {
			ups = append(ups, now)
		}
		s.play(dretch, components.Input{Move: forward, Crouch: true, Pitch: -now.X() * 45}, tick)
	}
	s.check("it goes up, across, down and on", len(ups) == 5 && [5]vec(ups) == [5]vec{up, {-1, 0, 0}, up, {1, 0, 0}, up})
	s.check("it keeps its speed", s.position(dretch).X() > 1200)
}

func TestWallWalkLetsGo(t *testing.T) {
	for name, c := range map[string]struct {
		class    ecs.Kind
		sections string
		then     components.Input
		stays    bool
	}{
		"holding on":   {game.KindMantis, pillar, components.Input{Crouch: true}, true},
		"released":     {game.KindMantis, pillar, components.Input{}, false},
		"jumping":      {game.KindMantis, pillar, components.Input{Crouch: true, Jump: true}, false},
		"not climber":  {game.KindGranger, pillar, components.Input{Crouch: true}, false},
		"a slick wall": {game.KindMantis, "materials: {ice: {slick: true}}\nboxes: [{min: [200, -300, 0], max: [500, 300, 200], material: ice}]", components.Input{Crouch: true}, false},
	} {
		s := newScene(t, c.sections)
		alien := s.fighter(c.class, vec{150, 0, 0})
		s.play(alien, components.Input{Move: forward, Crouch: true, Pitch: 45}, 4*tick)
		s.play(alien, c.then, 2*second)
		equal(s, name+": on the wall", s.position(alien).Z() > 50, c.stays)
		if s.player(alien).Credits = 200; c.stays {
			s.do(alien, game.Evolve{Class: game.KindMarauder}, game.RefusalWallWalking)
		}
	}
}

func TestWallJump(t *testing.T) {
	for class, want := range map[ecs.Kind]vec{game.KindSoldier: {-163.5, 0, 147.2}, game.KindMarauder: {-240.4, 0, 240.4}, game.KindBattlesuit: {}} {
		s := newScene(t, pillar)
		jumper := s.fighter(class, vec{198 - ecs.OfKind[components.Body](s.w, class).Max.X(), 0, 100})
		s.play(jumper, components.Input{Jump: true}, tick)
		s.near(s.w.KindName(class)+"'s error", s.velocity(jumper).Sub(want.Sub(vec{0, 0, 80})).Len(), 0, 1)
	}
}

func TestLeap(t *testing.T) {
	s := newScene(t, "")
	mantis := s.fighter(game.KindMantis, vec{-1500, 0, 0})
	for _, pitch := range []float32{-20, 30, 80} {
		s.near("a leap's length", s.flight(mantis, ability(components.Input{Pitch: pitch})), 315, 30)
		s.run(second)
		equal(s, "on the ground while it rests", get[components.Mover](s, mantis).Grounded, true)
		s.play(mantis, components.Input{}, second)
	}
	s.hold(mantis, ability(components.Input{Move: mgl32.Vec2{1, 0}}), tick)
	s.near("speed to the right", -s.velocity(mantis).Y(), 400*0.966, 15)
	s.near("the wait", float32(get[game.Leap](s, mantis).Wait), 750, 100)

	s.move(mantis, vec{1950, 0, 0})
	s.play(mantis, components.Input{Move: forward, Crouch: true, Pitch: 45}, second)
	s.hold(mantis, ability(components.Input{Yaw: 180, Crouch: true}), tick)
	s.near("speed off a wall", -s.velocity(mantis).X(), 600, 1)
}

func TestPounce(t *testing.T) {
	s := newScene(t, "")
	dragoon, view := s.fighter(game.KindDragoon, vec{}), components.Input{Pitch: 30}
	s.hold(dragoon, ability(view), tick)
	s.play(dragoon, view, tick)
	equal(s, "velocity after a tap", s.velocity(dragoon), vec{})

	human := s.fighter(game.KindSoldier, vec{120, 0, 40})
	s.hold(dragoon, ability(view), 400)
	s.play(dragoon, view, tick)
	s.near("speed at half charge", s.velocity(dragoon).Add(vec{0, 0, 80}).Len(), 375, 1)
	s.flight(dragoon, controls{Input: view})
	s.run(tick)
	s.near("one hit", s.lost(human), 35, 0)
	s.check("landing blocks attacks", get[components.Arsenal](s, dragoon).Cooldown > 0)
}

func TestTrample(t *testing.T) {
	s := newScene(t, "")
	tyrant, run := s.fighter(game.KindTyrant, vec{-1500, 0, 0}), components.Input{Move: forward}
	s.hold(tyrant, ability(run), 300)
	s.play(tyrant, run, second/2)
	s.near("speed after too short a charge", s.velocity(tyrant).Len(), 352, 1)
	s.hold(tyrant, ability(run), 1200)
	s.play(tyrant, run, 1500)
	s.near("speed half way", s.velocity(tyrant).Len(), 352*1.5, 5)
	s.play(tyrant, components.Input{}, second)

	for kind, hits := range map[ecs.Kind]int{game.KindDrill: 1, game.KindBattlesuit: 10} {
		s := newScene(t, "")
		tyrant, wounds := s.fighter(game.KindTyrant, vec{}), heard[components.Wounded](s)
		s.building(kind, vec{50, 0, 0}, components.OnSide(game.Humans))
		s.hold(tyrant, ability(run), second)
		s.play(tyrant, run, 4*second)
		equal(s, "hits on a "+s.w.KindName(kind), len(*wounds), hits)
		if kind == game.KindDrill {
			s.near("the hit", (*wounds)[0].Amount, 85, 0)
		}
	}
}

func TestTrampleHitsMoreBuildingsThanItRemembers(t *testing.T) {
	s := newScene(t, "")
	tyrant := s.fighter(game.KindTyrant, vec{})
	wounds := heard[components.Wounded](s)
	for i := range 10 {
		drill := s.building(game.KindDrill, vec{500, 100 * float32(i), 0}, components.OnSide(game.Humans))
		trample := ecs.Get[game.Trample](s.w, tyrant)
		for range 2 {
			trample.Left = trample.FullRun
			trample.Wait = 0
			components.SendTouch(s.w, tyrant, &components.Touch{Other: drill})
		}
	}
	equal(s, "hits on ten buildings", len(*wounds), 10)
}

func TestCrushing(t *testing.T) {
	s := newScene(t, "")
	human, tyrant := s.fighter(game.KindSoldier, vec{}), s.fighter(game.KindTyrant, vec{0, 0, 59 + 64})
	wounds := heard[components.Wounded](s)
	s.flight(tyrant, controls{})
	s.near("landing at 10 m/s", (*wounds)[0].Amount, 100, 0.1)
	s.check("the tyrant has the kill", s.player(tyrant).Kills == 1 && !components.Living(s.w, human))

	under := s.fighter(game.KindSoldier, vec{500, 0, 0})
	s.play(s.fighter(game.KindDragoon, vec{500, 0, 59}), components.Input{}, second)
	s.near("a second under a dragoon", s.lost(under), 25, 0.6)
}

func TestStamina(t *testing.T) {
	s := newScene(t, "")
	human, run := s.fighter(game.KindSoldier, vec{-1900, 0, 0}), components.Input{Move: forward}
	stamina := get[game.Stamina](s, human)
	for _, c := range []struct {
		controls
		speed float32
		gain  int32
	}{
		{controls{}, 0, 4500}, {controls{run, game.Input{Walk: true}}, 160, 2250},
		{controls{Input: run}, 320, 750}, {controls{run, game.Input{Sprint: true}}, 384, -750},
	} {
		stamina.Used = 10000
		s.hold(human, c.controls, second)
		s.near("speed", s.velocity(human).Len(), c.speed, 1)
		equal(s, "stamina gained", 10000-stamina.Used, c.gain)
	}
	stamina.Used = 29700
	s.run(second)
	s.near("speed when exhausted", s.velocity(human).Len(), 320, 1)
	s.play(human, components.Input{Jump: true}, tick)
	equal(s, "grounded when too tired to jump", get[components.Mover](s, human).Grounded, true)
}

func TestJetpack(t *testing.T) {
	s := newScene(t, "")
	e := s.fighter(game.KindBattlesuit, vec{})
	s.embody(e, game.KindMediumArmour, vec{})
	human := get[game.Human](s, e)
	human.Pack = game.KindJetpack
	s.play(e, components.Input{Jump: true}, 2*second)
	s.check("it climbs", human.Thrusting && s.position(e).Z() > 300)
	s.near("fuel used since the top of the jump", float32(human.FuelUsed), 1500+6000*1.72, 150)
	before := human.FuelUsed
	s.hurt(e, 10, ecs.None)
	equal(s, "fuel lost to a wound", human.FuelUsed-before, 3000)
	s.run(2700)
	equal(s, "thrust with an empty tank", human.Thrusting, false)
}

func TestFalls(t *testing.T) {
	s := newScene(t, "")
	for height, want := range map[float32]float32{180: 0, 510: 56, 760: 100} {
		human, alien := s.fighter(game.KindSoldier, vec{height, 0, height}), s.fighter(game.KindDretch, vec{height, 500, height})
		s.flight(human, controls{})
		s.flight(alien, controls{})
		equal(s, "health lost", [2]float32{s.lost(human), s.lost(alien)}, [2]float32{want, 0})
	}
}
