package tilemap_test

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/components/tilemap/internal/cave"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
)

const yard = `
	..........
	..........
	..........
	.A..#..B..
	..........`

func TestATopDownMoverKeepsToThePlaneAndItsOwnAxes(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, yard)
	s.player = s.spawn(cave.KindWalker, 'A')
	s.play(components.Input{Move: mgl32.Vec2{1, 0}, Yaw: 123, Pitch: 40, Jump: true}, ecs.Second)
	s.near("where the rock stops it", s.position(s.player), vec{3.6, 1.5, 0}, 0.01)
	s.Set(image.Pt(4, 1), air)
	s.play(components.Input{Move: mgl32.Vec2{1, 1}}, 2*ecs.Second)
	s.near("where it slides to once that is dug out", s.position(s.player), vec{9.6, 4.6, 0}, 0.02)
}

func TestASideViewMoverFallsJumpsAndKeepsToThePlane(t *testing.T) {
	s := newScene(t, components.PlaneSideView, yard)
	s.player = s.spawn(cave.KindJumper, 'A')
	s.play(components.Input{Move: mgl32.Vec2{1, 1}, Yaw: 77}, ecs.Second)
	s.near("where the rock stops it", s.position(s.player), vec{3.6, 0, 0}, 0.02)
	s.play(components.Input{Move: mgl32.Vec2{1, 0}, Jump: true}, 3*ecs.Second)
	s.near("where it is after a jump", s.position(s.player), vec{9.6, 0, 0}, 0.02)
}

func TestAMoverIsPushedOutOfATileThatIsBuiltOnIt(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, yard)
	s.player = must(s.w.Spawn(cave.KindWalker, components.At(vec{1.85, 2.5, 0})))
	s.Set(image.Pt(2, 2), rock)
	s.play(components.Input{}, 100*ecs.Millisecond)
	s.near("its position", s.position(s.player), vec{1.6, 2.5, 0}, 0.01)
}

func TestShotsSpreadInThePlaneAndTilesStopThem(t *testing.T) {
	for plane, kinds := range map[components.Plane][2]ecs.Kind{
		components.PlaneTopDown: {cave.KindWalker, cave.KindWall}, components.PlaneSideView: {cave.KindJumper, cave.KindPost},
	} {
		for tile, want := range map[uint8]float32{air: 60, rock: 100} {
			s := newScene(t, plane, yard)
			s.check(s.Fill(image.Rect(4, 0, 5, 5), tile))
			s.player = s.spawn(kinds[0], 'A')
			target := s.spawn(kinds[1], 'B')
			s.play(components.Input{Fire: true}, ecs.Second)
			equal(s, "the target's health in "+plane.String(), ecs.Get[components.Health](s.w, target).Health, want)
		}
	}
}

func TestATurretsMissileFliesInThePlane(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, yard)
	target := s.spawn(cave.KindWalker, 'A')
	s.spawn(cave.KindTower, 'B')
	s.play(components.Input{}, 4*ecs.Second)
	equal(s, "the health of a target behind rock", ecs.Get[components.Health](s.w, target).Health, 100)
	s.Set(image.Pt(4, 1), air)
	s.play(components.Input{}, 4*ecs.Second)
	equal(s, "its health in the open", ecs.Get[components.Health](s.w, target).Health, 70)
}

func TestBuildingAndSpawningFromAbove(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, yard)
	equal(s, "a plan in rock", components.PlanBuilding(s.w, cave.KindCamp, 1, vec{4.5, 2, 0}, vec{4.5, 2, 0}).Refusal, components.RefusalNoRoom)
	must(components.PlanBuilding(s.w, cave.KindCamp, 1, vec{2, 3.5, 0}, vec{6, 3.5, 0}).Build(s.w, ecs.None))
	s.play(components.Input{}, 2*ecs.Second)
	at, _, _ := components.TakeSpawn(s.w, 1, cave.KindWalker, vec{})
	s.near("where a player leaves the camp", at, vec{7.5, 3.5, 0}, 0.001)
}

var commands = []netsync.CommandFunc{netsync.Predict(func(s *netsync.Step, c cave.Grab) error {
	ecs.Get[components.Attachment](s.World, c.What).To = s.Entity
	return nil
})}

func TestWhatACommandPicksUpIsInHandBeforeTheServerAnswers(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, hills)
	torch := s.spawn(cave.KindTorch, 'A')
	game, player, _ := s.join(cave.KindWalker)
	netsync.SetInput(player, components.Input{Move: mgl32.Vec2{0, 0.3}})
	game.Run(300 * time.Millisecond)
	s.check(netsync.Send(player.Client, cave.Grab{What: player.Mirrored(torch)}))
	game.Run(330 * time.Millisecond)
	drawn := func(e ecs.Entity) vec { return ecs.Get[components.Transform](player.World(), e).Position }
	for range 60 {
		s.near("the torch", drawn(player.Mirrored(torch)), drawn(player.Avatar()).Add(vec{0.5, 0, 0}), 0.001)
		game.Run(17 * time.Millisecond)
	}
	equal(s, "corrections", player.Stats().Corrections, 0)
}

// join gives the scene a server, and a predicting player on a slow link.
func (s *scene) join(kind ecs.Kind) (*nettest.Game, *nettest.Player, ecs.Entity) {
	game := nettest.NewGame(s, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{Commands: commands}))
	player := game.Connect(netsync.ClientConfig{Steps: systems.Steps(), Commands: commands}, nettest.Conditions{RoundTrip: 200 * time.Millisecond})
	must(tilemap.New(player.World(), config))
	game.Run(time.Second)
	avatar := s.spawn(kind, 'A')
	player.Peer().SetAvatar(avatar)
	game.Run(2 * time.Second)
	return game, player, avatar
}

func TestMovingAmongTilesIsPredicted(t *testing.T) {
	for plane, kind := range map[components.Plane]ecs.Kind{components.PlaneTopDown: cave.KindWalker, components.PlaneSideView: cave.KindJumper} {
		s := newScene(t, plane, hills)
		game, player, avatar := s.join(kind)
		var way float32
		for i := range 20 {
			from := s.position(avatar)
			netsync.SetInput(player, components.Input{Move: mgl32.Vec2{float32(i%5-1) / 2, float32(i%3 - 1)}, Jump: i%2 == 0})
			game.Run(310 * time.Millisecond)
			way += s.position(avatar).Sub(from).Len()
		}
		equal(s, "it has moved", way > 12, true)
		equal(s, "corrections in "+plane.String(), player.Stats().Corrections, 0)
	}
}

func TestARaftCarriesAPlayerOverLava(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, "A")
	s.check(s.Fill(image.Rect(-10, -10, 60, 10), lava))
	raft := s.spawn(cave.KindRaft, 'A')
	game, player, avatar := s.join(cave.KindWalker)
	health := ecs.Get[components.Health](s.w, avatar).Health
	ecs.Get[components.Transform](s.w, raft).Velocity = vec{7.7, 0, 0}
	for _, move := range []mgl32.Vec2{{}, {1, 0}, {0, 1}, {-1, -1}, {}, {}, {}} {
		netsync.SetInput(player, components.Input{Move: move})
		game.Run(400 * time.Millisecond)
	}
	drawn := func(e ecs.Entity) vec {
		return ecs.Get[components.Transform](player.World(), player.Mirrored(e)).Position
	}
	s.near("its drawn place on the raft", drawn(avatar).Sub(drawn(raft)), s.position(avatar).Sub(s.position(raft)), 0.01)
	equal(s, "its velocity on the raft", ecs.Get[components.Transform](s.w, avatar).Velocity, vec{})
	equal(s, "it is carried", s.position(avatar).X() > 18, true)
	equal(s, "its health", ecs.Get[components.Health](s.w, avatar).Health, health)
	equal(s, "corrections", player.Stats().Corrections, 0)
}
