package bots_test

import (
	"os"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
)

const openArena = "/usr/share/games/openarena/baseoa"

func (s *scene) feet(e ecs.Entity) vec {
	return ecs.Get[components.Transform](s.w, e).Position.Add(vec{0, 0, ecs.Get[components.Body](s.w, e).Min.Z()})
}

// send has a bot that roams go to a point, and reports whether a mover carried it on the way.
func (s *scene) send(player, avatar ecs.Entity, goal vec) (carried bool) {
	s.Helper()
	s.await("the bot to arrive", 90*second, func() bool {
		ecs.Get[game.Bot](s.w, player).Errand = goal
		carrier := ecs.Get[components.Transform](s.w, ecs.Get[components.Mover](s.w, avatar).Carrier)
		carried = carried || carrier != nil && carrier.Velocity.Z() > 0
		return s.feet(avatar).Sub(goal).Len() < 100
	})
	return carried
}

// climb is a place at the foot of a lift, and one at its top.
type climb struct{ foot, top vec }

// climbsByLift returns those that a kind of body cannot make unless it starts a mover.
func (s *scene) climbsByLift(l *level.Level, kind ecs.Kind) (climbs []climb) {
	s.Helper()
	graph, body := s.atlas.Gait(kind)
	body.CannotActivate = true
	onFoot, err := nav.Build(l, body)
	s.must(err)
	beside := func(lift *level.Mover, stop level.Waypoint) vec {
		deck, best := stop.Position.Add(vec{0, 0, lift.Bounds.Max.Z()}), graph.Place(0)
		for i := range graph.Places() {
			if p := graph.Place(i); p.Sub(deck).LenSqr() < best.Sub(deck).LenSqr() {
				best = p
			}
		}
		return best
	}
	for i := range l.Movers() {
		if lift := &l.Movers()[i]; lift.Route[1].Position.Z()-lift.Route[0].Position.Z() > 100 {
			c := climb{beside(lift, lift.Route[0]), beside(lift, lift.Route[1])}
			if _, ok := onFoot.Path(c.foot, c.top); !ok {
				climbs = append(climbs, c)
			}
		}
	}
	return climbs
}

func TestBotsReachTheFloorsThatOnlyLiftsLeadTo(t *testing.T) {
	if _, err := os.Stat(openArena); err != nil {
		t.Skip("no real maps: install the Debian packages openarena-081-maps and openarena-088-data")
	}
	for _, name := range []string{"kaos", "kaos2"} {
		s := newScene(t)
		m, err := maps.Load(openArena + ":" + name)
		s.must(err)
		s.moveTo(m)
		s.teach("roam")
		for _, side := range []uint8{game.Aliens, game.Humans} {
			player, avatar := s.bot(side)
			s.health(avatar).MaxHealth, s.health(avatar).Health = 1e6, 1e6 // for the other side's defences
			climbs := s.climbsByLift(m.Level, s.w.KindOf(avatar))
			t.Logf("%s, %s: %.0f", name, game.SideName(side), climbs)
			if len(climbs) == 0 {
				t.Errorf("%s: no floor needs a lift", name)
			}
			for _, c := range climbs {
				s.put(avatar, c.foot)
				if !s.send(player, avatar, c.top) {
					t.Errorf("%s: a bot got to %v with no lift", name, c.top)
				}
			}
			game.RemovePlayer(s.w, player)
		}
	}
}

// tower has a lift between the bases. The humans' door has a button, and the aliens' opens by itself.
const tower = `rooms:
  - {min: [-1900, -400, 0], max: [-1000, 400, 250]}
  - {min: [-1000, -60, 0], max: [-900, 60, 160]}
  - {min: [-900, -400, 0], max: [900, 400, 600]}
  - {min: [900, -60, 0], max: [1000, 60, 160]}
  - {min: [1000, -400, 0], max: [1900, 400, 250]}
boxes: [{min: [-300, 100, 0], max: [300, 400, 250]}]
movers:
  - {kind: lift, min: [-70, -40, 0], max: [70, 100, 8], move: [0, 0, 242], blocked: crush}
  - {kind: door, name: west, min: [-960, -60, 0], max: [-940, 60, 160], activation: [], stay: 5s}
  - {kind: button, min: [-1200, -400, 0], max: [-1140, -392, 60], move: -y, activates: west}
  - {kind: door, min: [940, -60, 0], max: [960, 60, 160]}`

func TestBotsUseButtonsDoorsAndLiftsAndKeepOutOfShafts(t *testing.T) {
	s := newScene(t)
	l, err := level.Parse("tower.yaml", []byte(tower))
	s.must(err)
	bases, _ := yard()
	s.moveTo(&maps.Map{Name: "tower", Level: l, Layout: bases.Layout})
	lift := components.SpaceOf(s.w).Mover(0)
	for _, side := range []uint8{game.Aliens, game.Humans} {
		s.teach("roam")
		player, avatar := s.bot(side)
		if !s.send(player, avatar, vec{0, 300, 250}) {
			t.Error("it got up with no lift")
		}
		s.teach("stay")
		s.put(avatar, vec{0, 0, 0}) // the lift is still at the top
		s.await("the lift to come down", 10*second, func() bool { return ecs.Get[components.Transform](s.w, lift).Position.Z() < 5 })
		if !components.Living(s.w, avatar) {
			t.Error("it stayed under the lift")
		}
		game.RemovePlayer(s.w, player)
	}
}
