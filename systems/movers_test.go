package systems_test

import (
	"math"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/inspect"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func withMovers(t *testing.T, yaml string, test func(*scene)) {
	t.Helper()
	for _, rate := range rates {
		t.Run((ecs.Second / ecs.Duration(rate)).String(), func(t *testing.T) { test(newScene(t, rate, hall+yaml)) })
	}
}

func (s *scene) mover(index int) ecs.Entity { return components.SpaceOf(s.w).Mover(index) }

// opened returns the share of its route that one of the level's movers has gone.
func (s *scene) opened(index int) float32 {
	trajectory := get[components.Trajectory](s, s.mover(index))
	return float32(trajectory.ProgressAt(float64(s.w.Now())) / float64(trajectory.Length()))
}

const gate = "{kind: door, name: gate, min: [500, -64, 0], max: [516, 64, 128], move: [0, 0, 120], speed: 400, stay: 1s"

func TestADoorOpensForAPlayerAndCloses(t *testing.T) {
	withMovers(t, "movers: ["+gate+", reach: 128}]", func(s *scene) {
		space := components.SpaceOf(s.w)
		equal(s, "sight through the closed door", space.Sees(vec{0, 0, 50}, vec{900, 0, 50}), false)
		equal(s, "room in it", space.Fits(level.Box{}.Grow(4), vec{508, 0, 50}, ecs.None), false)
		equal(s, "what a shot meets", space.Trace(components.Sweep{From: vec{0, 0, 50}, To: vec{900, 0, 50}}).Entity, s.mover(0))

		player := s.spawn(arena.KindHuman, vec{0, 0, 24})
		s.play(player, components.Input{Move: forward}, 1800*ecs.Millisecond)
		s.near("its speed in the doorway", s.velocity(player).X(), 320, 1)
		s.play(player, components.Input{}, 5*ecs.Second)
		s.near("the door while it is near", s.opened(0), 1, 0)
		equal(s, "sight through the open door", space.Sees(vec{0, 0, 50}, vec{900, 0, 50}), true)
		s.play(player, components.Input{Move: forward}, 2*ecs.Second)
		s.near("the door afterwards", s.opened(0), 0, 0)
	})
}

func TestButtonsTriggersAndShotsActivate(t *testing.T) {
	withMovers(t, `
triggers: [{min: [-300, -50, 0], max: [-280, 50, 100], activates: ferry}]
movers:
  - `+gate+`, activation: damage}
  - {kind: button, min: [-20, 200, 0], max: [20, 210, 60], move: [0, 8, 0], activates: gate}
  - {kind: train, name: ferry, min: [0, -900, 0], max: [50, -850, 8], path: [[0, 0, 0], [900, 0, 0]], speed: 100}`, func(s *scene) {
		presser := s.spawn(arena.KindHuman, vec{0, 100, 24})
		s.play(presser, components.Input{Move: forward, Yaw: 90}, 500*ecs.Millisecond)
		s.play(presser, components.Input{Move: forward, Yaw: -90}, 100*ecs.Millisecond)
		opened := false
		for range 3 * s.w.Rate() {
			s.play(presser, components.Input{}, 1)
			opened = opened || s.opened(0) == 1
		}
		equal(s, "the button opened the door", opened, true)
		s.run(5 * ecs.Second)
		s.near("the door afterwards", s.opened(0), 0, 0)
		s.near("the train before its trigger", s.opened(2), 0, 0)

		shooter := s.armed(arena.KindMassDriver, vec{-290, 0, 24})
		s.play(shooter, components.Input{Fire: true}, 800*ecs.Millisecond)
		s.near("the door that was shot", s.opened(0), 1, 0)
		equal(s, "the train has started", s.opened(2) > 0, true)
	})
}

func TestALiftCarriesAllOnItAndReturns(t *testing.T) {
	withMovers(t, `
boxes: [{min: [200, -100, 0], max: [900, 100, 408]}]
movers: [{kind: lift, min: [0, -100, 0], max: [200, 100, 8], move: [0, 0, 400], speed: 500, stay: 1s}]`, func(s *scene) {
		crate := s.spawn(arena.KindDummy, vec{100, 60, 23.01})
		player := s.spawn(arena.KindHuman, vec{100, 0, 33})
		s.play(player, components.Input{}, 4*ecs.Second)
		s.near("the player's height", s.position(player).Z(), 432, 0.1)
		s.near("the crate's", s.position(crate).Z(), 423, 0.1)
		s.play(player, components.Input{Move: forward}, ecs.Second)
		s.play(player, components.Input{}, 2*ecs.Second)
		s.near("the player's height on the ledge", s.position(player).Z(), 432, 0.1)
		s.near("the crate's, back down", s.position(crate).Z(), 23, 0.1)
		s.near("the damage", s.lost(player), 0, 0)
	})
}

// piston ends 10 from a wall, which leaves no room for a body.
func piston(options string) string {
	return `
boxes: [{min: [400, -200, 0], max: [410, 200, 200]}]
movers: [{kind: door, min: [0, -100, 0], max: [4, 100, 100], move: [386, 0, 0], speed: 800, stay: 10s, activation: [], damage: 50, ` + options + "}]"
}

func (s *scene) squeeze() (victim ecs.Entity) {
	victim = s.spawn(arena.KindHuman, vec{100, 0, 24})
	s.play(victim, components.Input{}, ecs.Second)
	components.SendActivate(s.w, s.mover(0), &components.Activate{})
	s.run(1500 * ecs.Millisecond)
	if s.log(victim).Deaths == 0 {
		s.near("where it is pushed to", s.position(victim).X(), 385, 8)
	}
	return victim
}

func TestAPusherThatIsBlocked(t *testing.T) {
	t.Run("turns back", func(t *testing.T) {
		withMovers(t, piston("blocked: turnBack"), func(s *scene) {
			s.near("the damage", s.lost(s.squeeze()), 5, 0)
			s.near("the door", s.opened(0), 0, 0)
		})
	})
	t.Run("waits", func(t *testing.T) {
		withMovers(t, piston("blocked: wait"), func(s *scene) {
			victim := s.squeeze()
			before := s.lost(victim)
			s.run(500 * ecs.Millisecond)
			s.near("the damage in half a second", s.lost(victim)-before, 25, 0.1)
			s.near("the gap that it leaves", 400-s.position(s.mover(0)).X()-2, 34, 4.1)
			s.play(victim, components.Input{Move: forward, Yaw: 90}, ecs.Second)
			s.near("the door once it is free", s.opened(0), 1, 0)
		})
	})
	t.Run("crushes", func(t *testing.T) {
		withMovers(t, piston("blocked: crush"), func(s *scene) {
			equal(s, "deaths", s.log(s.squeeze()).Deaths, 1)
			s.near("the door", s.opened(0), 1, 0)
		})
	})
}

func TestDoorsOfAGroupTurnBackTogether(t *testing.T) {
	withMovers(t, piston("group: pair}, {kind: door, group: pair, min: [0, 900, 0], max: [4, 999, 9], move: [900, 0, 0], speed: 800, activation: []"), func(s *scene) {
		victim := s.spawn(arena.KindHuman, vec{100, 0, 24})
		s.play(victim, components.Input{}, 0)
		components.SendActivate(s.w, s.mover(1), &components.Activate{})
		var furthest float32
		for range 2 * s.w.Rate() {
			s.w.Step()
			furthest = max(furthest, s.opened(1))
		}
		s.near("how far the free door went", furthest, 0.45, 0.1)
		s.near("the free door afterwards", s.opened(1), 0, 0)
	})
}

func TestAFanSweepsABodyAside(t *testing.T) {
	withMovers(t, "movers: [{kind: rotating, min: [-300, -4, 0], max: [300, 4, 100], spin: 90, blocked: wait}]", func(s *scene) {
		player := s.spawn(arena.KindHuman, vec{100, 100, 24})
		s.play(player, components.Input{}, 0)
		blade, _ := components.SpaceOf(s.w).Collider(s.mover(0))
		for range 2 * s.w.Rate() {
			s.w.Step()
			blade.Place(get[components.Transform](s, s.mover(0)))
			out, _ := blade.Overlap(get[components.Body](s, player).Box(), s.position(player))
			s.near("how deep it is in the blade", out.Len(), 0, 0.2)
		}
		equal(s, "it is swept round", s.position(player).X() < 0, true)
	})
}

func TestAKindCanBeADoor(t *testing.T) {
	s := newScene(t, 10, hall)
	door := s.spawn(arena.KindGate, vec{500, 0, 0})
	other := s.spawn(arena.KindGate, vec{500, 900, 0})
	get[components.Door](s, door).Target = other
	player := s.spawn(arena.KindHuman, vec{0, 0, 24})
	s.play(player, components.Input{Move: forward}, 2300*ecs.Millisecond)
	equal(s, "the player is through", s.position(player).X() > 600, true)
	equal(s, "the door", s.position(door), vec{500, 0, 120})
	equal(s, "its target", s.position(other), vec{500, 900, 120})
}

func TestAMoverCostsNothingWhileItFollowsItsRoute(t *testing.T) {
	received := func(movers string) int64 {
		s := newSession(t, hall+movers, slowLink)
		s.Run(2 * time.Second)
		before := s.player.Stats().Received
		s.eachFrame(5*time.Second, func() {
			if train := s.mover(0); train != ecs.None {
				want := get[components.Trajectory](s.scene, train).At(float64(s.player.Now())).Position
				s.near("the gap from its place at the time shown", s.drawn(train).Position.Sub(want).Len(), 0, 0.3)
			}
		})
		return s.player.Stats().Received - before
	}
	with := received("movers: [{kind: train, min: [0, 0, 500], max: [9, 9, 509], path: [[0, 0, 0], [300, 0, 0], [0, 300, 90]], spline: true, speed: 200, spin: 30}]")
	if without := received(""); with != without {
		t.Errorf("a client gets %d bytes with a train, and %d without", with, without)
	}
}

func TestADoorIsPassedAndDrawnSmoothlyOnASlowLink(t *testing.T) {
	s := newSession(t, hall+"movers: ["+gate+", reach: 128}]", slowLink)
	s.hold(components.Input{Move: forward}, 0)
	door := s.mover(0)
	last := s.drawn(door).Position
	s.eachFrame(5*time.Second, func() {
		at := s.drawn(door).Position
		s.near("the door's move in a frame", at.Sub(last).Len(), 0, 400*1.05/60)
		last = at
		if math.Abs(float64(s.drawn(s.avatar).Position.X()-508)) < 23 {
			equal(s.scene, "the door is drawn above the player's head", at.Z()-64 > 59, true)
		}
	})
	equal(s.scene, "the player is through", s.position(s.avatar).X() > 1000, true)
	equal(s.scene, "corrections", s.player.Stats().Corrections, 0)
}

func TestASaveKeepsMoversAndRiders(t *testing.T) {
	const yaml = hall + "movers: [{kind: lift, min: [0, -100, 0], max: [200, 100, 8], move: [0, 0, 400], speed: 100}]"
	load := func(from *scene) *scene {
		data, err := save.Marshal(from.w, nil)
		if err != nil {
			t.Fatal(err)
		}
		saved, err := save.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		s := newScene(t, 10, yaml)
		if err := saved.Load(s.w); err != nil {
			t.Fatal(err)
		}
		return s
	}
	first := newScene(t, 10, yaml)
	player := first.spawn(arena.KindHuman, vec{100, 0, 33})
	first.play(player, components.Input{}, ecs.Second)
	second := load(first)
	first.run(ecs.Second)
	second.play(player, components.Input{}, ecs.Second)
	equal(first, "the hash after loading", second.w.Hash(), first.w.Hash())
	equal(first, "the player is on its way up", second.position(player).Z() > 150, true)

	older := load(newScene(t, 10, hall))
	older.w.Step()
	equal(older, "a save with no movers gets them", older.w.Alive(older.mover(0)), true)
}

func TestDoubleDoorsThatCloseOnAPlayerTurnBackTogether(t *testing.T) {
	withMovers(t, `movers:
  - {kind: door, group: pair, min: [-8, -64, 0], max: [8, 0, 128], move: [0, -64, 0], speed: 100, stay: 1s, activation: []}
  - {kind: door, group: pair, min: [-8, 0, 0], max: [8, 64, 128], move: [0, 64, 0], speed: 100, stay: 1s, activation: []}`, func(s *scene) {
		components.SendActivate(s.w, s.mover(0), &components.Activate{})
		s.run(ecs.Second)
		s.play(s.spawn(arena.KindHuman, vec{0, 0, 24}), components.Input{}, 1600*ecs.Millisecond)
		equal(s, "they are opening again", get[components.Trajectory](s, s.mover(0)).Going, 1)
		s.near("the one against the other", s.opened(0), s.opened(1), 0.01)
	})
}

func TestTwoPushersWithBodiesBlockEachOtherThroughAPlayer(t *testing.T) {
	atEachRate(t, func(s *scene) {
		var jaws [2]ecs.Entity
		for i, side := range []float32{-1, 1} {
			jaws[i] = s.spawn(arena.KindGate, vec{100 * side, 0, 0},
				route(components.Waypoint{Travel: ecs.Second}, components.Waypoint{Position: vec{-92 * side, 0, 0}}),
				components.DoorValues{Activation: ecs.Some[components.Activation](0), Stay: ecs.Some(-ecs.Second)}.Apply)
			components.SendActivate(s.w, jaws[i], &components.Activate{})
		}
		s.play(s.spawn(arena.KindHuman, vec{5, 0, 24}), components.Input{}, 3*ecs.Second)
		s.near("the gap once they have turned back", s.position(jaws[1]).X()-s.position(jaws[0]).X(), 200, 0)
	})
}

func TestTheInspectorRefusesAnEditThatATrajectoryWouldUndo(t *testing.T) {
	s := newScene(t, 10, hall)
	gate := s.spawn(arena.KindGate, vec{})
	edit := func(e ecs.Entity, field string) error {
		return inspect.Edit{Entity: e, Field: field, Value: "5"}.Apply(s.w)
	}
	equal(s, "the position is refused", edit(gate, "Transform.position.x") != nil, true)
	equal(s, "the error for the origin", edit(gate, "Trajectory.origin.x"), nil)
	equal(s, "the error for a rider's position", edit(s.spawn(arena.KindHuman, vec{}), "Transform.position.x"), nil)
}

func TestAGrenadeGoesUpWithALift(t *testing.T) {
	withMovers(t, "movers: [{kind: lift, min: [-200, -200, 0], max: [200, 200, 64], move: [0, 0, 400], speed: 150, stay: 9s}]", func(s *scene) {
		shot := components.Shot{From: vec{0, 0, 70}}
		grenade := must(shot.Launch(s.w, arena.KindGrenade, vec{}))
		components.SendActivate(s.w, s.mover(0), &components.Activate{})
		s.run(4 * ecs.Second)
		if equal(s, "the grenade is there", s.w.Alive(grenade), true); !s.Failed() {
			s.near("its height", s.position(grenade).Z(), 467, 2)
		}
	})
}
