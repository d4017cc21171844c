package game_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

const movers = `movers:
  - {kind: door, min: [200, -200, 0], max: [216, 200, 200], activation: damage}
  - {kind: lift, min: [-600, -100, 0], max: [-400, 100, 8], move: [0, 0, 300], activation: []}
  - {kind: door, min: [-200, 600, 300], max: [200, 1000, 316], move: [0, 0, -296], activation: [], blocked: wait, damage: 1000}
  - {kind: rotating, min: [800, -808, 0], max: [1200, -792, 100], spin: 1}
`

func TestNothingIsBuiltOnAMoverOrInItsWay(t *testing.T) {
	s := newScene(t, movers)
	builder := s.fighter(game.KindSoldier, vec{}, game.KindConstructionKit)
	s.run(tick)
	for _, c := range []struct {
		from, site vec
		want       components.Refusal
	}{
		{vec{-350, 0, 0}, vec{-500, 0, 8}, components.RefusalNoSurface},
		{vec{0, 550, 0}, vec{0, 700, 0}, components.RefusalNoRoom},
		{vec{1000, -500, 0}, vec{1000, -650, 0}, components.RefusalNoRoom},
		{vec{150, 0, 0}, vec{300, 0, 0}, game.RefusalTooFar},
	} {
		s.move(builder, c.from)
		s.do(builder, s.site(game.KindMachineGun, c.site), c.want)
	}
	s.move(builder, vec{110, 0, 0})
	plan := game.PlanAhead(s.w, game.PlayerOf(s.w, builder), game.KindMachineGun)
	s.check("a building is planned on this side of a door", plan.Position.X()+ecs.OfKind[components.Body](s.w, plan.Kind).Max.X() <= 200)
}

func TestALayoutLeavesOutWhatAMoverWouldMeet(t *testing.T) {
	m := *arena(t, movers)
	m.Layout = []maps.Placement{
		{Name: "mgturret", Position: vec{-500, 0, 50}, Normal: up},
		{Name: "mgturret", Position: vec{0, 800, 400}, Normal: up},
		{Name: "mgturret", Position: vec{0, 0, 50}, Normal: up},
	}
	got := game.MapWarnings(ecs.NewWorld(game.Schema), &m)
	if len(got) != 2 || slices.ContainsFunc(got, func(line string) bool { return !strings.Contains(line, "on a mover") }) {
		t.Errorf("got %q", got)
	}
}

func TestADoorStopsShotsUntilTheyOpenIt(t *testing.T) {
	s := newScene(t, movers)
	human, alien := s.fighter(game.KindSoldier, vec{}, game.KindRifle), s.fighter(game.KindTyrant, vec{400, 0, 0})
	s.run(second)
	s.fire(human, s.position(alien), false)
	equal(s, "the damage through the door", s.lost(alien), 0)
	s.run(second)
	s.fire(human, s.position(alien), false)
	s.check("the open door lets a shot through", s.lost(alien) > 0)
}

func TestACrushedPlayerIsNobodysKill(t *testing.T) {
	s := newScene(t, movers)
	killed := heard[game.Killed](s)
	victim := s.fighter(game.KindSoldier, vec{0, 800, 0})
	s.play(victim, components.Input{}, tick)
	components.SendActivate(s.w, components.SpaceOf(s.w).Mover(2), &components.Activate{})
	s.run(2 * second)
	if want := []game.Killed{{Via: components.KindLevelMover}}; !slices.Equal(*killed, want) {
		t.Errorf("got %+v, want %+v", *killed, want)
	}
	equal(s, "its deaths", s.player(victim).Deaths, 1)
}

func TestTheDepotHasNoWarnings(t *testing.T) {
	depot, err := maps.Load("../maps/depot.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if got := game.MapWarnings(ecs.NewWorld(game.Schema), depot); len(got) != 0 {
		t.Errorf("got %q", got)
	}
}
