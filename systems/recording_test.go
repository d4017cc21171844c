package systems_test

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/demo"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

const carousel = hall + "movers: [{kind: rotating, min: [-400, -400, 0], max: [400, 400, 8], spin: 50}]"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// torchBearers has each player enter on the carousel, with a torch.
func torchBearers(s *scene) netsync.ServerConfig {
	return systems.ServerConfig(s.w, netsync.ServerConfig{OnEnter: func(p *netsync.Peer) {
		p.SetAvatar(s.spawn(arena.KindHuman, vec{200, 0, 33}))
		s.spawn(arena.KindTorch, vec{}, components.AttachedTo(p.Avatar(), inHand))
	}})
}

func TestALoadedWorldIsSearchedRightBeforeItsFirstTick(t *testing.T) {
	const yaml = hall + "movers: [{kind: train, min: [0, 0, 0], max: [9, 9, 9], path: [[0, 0, 0], [900, 0, 0]], speed: 100}]"
	s := newScene(t, 10, yaml)
	dummy := s.spawn(arena.KindDummy, vec{0, 500, 15})
	s.run(3 * ecs.Second)
	loaded := newScene(t, 10, yaml)
	equal(s, "the error of loading", must(save.Parse(must(save.Marshal(s.w, nil)))).Load(loaded.w), nil)
	for _, e := range []ecs.Entity{dummy, s.mover(0)} {
		at := s.position(e)
		equal(s, "what a ray meets", components.SpaceOf(loaded.w).Trace(components.Sweep{From: at.Add(vec{0, 0, 99}), To: at}).Entity, e)
	}
}

func TestRecordingsHaveMoversRidersAndAttachments(t *testing.T) {
	s := newScene(t, 10, carousel)
	game := nettest.NewGame(t, s.w, torchBearers(s))
	var log, served, seen bytes.Buffer
	writer := must(journal.Record(&log, s.w, nil))
	fromServer := must(demo.Record(&served, game.Server, nil))
	player := game.Connect(netsync.ClientConfig{Steps: systems.Steps()}, nettest.Conditions{RoundTrip: slowLink})
	components.NewSpace(player.World(), components.SpaceOf(s.w).Level())
	fromClient := must(demo.Record(&seen, player.Client, nil))
	game.Run(2 * time.Second)
	netsync.SetInput(player, components.Input{Move: forward.Mul(0.2), Yaw: 140, Fire: true})
	game.Run(3 * time.Second)
	for _, err := range []error{writer.Close(), fromServer.Close(), fromClient.Close()} {
		equal(s, "the error of a recording", err, nil)
	}

	again := newScene(t, 10, carousel)
	replay := must(must(journal.Parse(log.Bytes())).Load(again.w))
	must(netsync.NewServer(again.w, torchBearers(again)))
	var err error
	for err == nil {
		err = replay.Step()
	}
	equal(s, "the replay's end", err, io.EOF)
	equal(s, "the replay's hash", again.w.Hash(), s.w.Hash())

	for _, file := range []*bytes.Buffer{&served, &seen} {
		shown := must(demo.NewPlayer(bytes.NewReader(file.Bytes()), arena.Schema))
		w := shown.Client().World()
		byKind := map[ecs.Kind]ecs.Entity{}
		shown.Client().OnEnter(func(e ecs.Entity) { byKind[w.KindOf(e)] = e })
		shown.Seek(3 * time.Second)
		drawn := func(kind ecs.Kind) *components.Transform { return ecs.Get[components.Transform](w, byKind[kind]) }
		for frame := range 60 {
			shown.Update(time.Unix(0, 0).Add(time.Duration(frame) * 17 * time.Millisecond))
			s.near("the torch's gap", gapFromHand(drawn(arena.KindHuman), drawn(arena.KindTorch)), 0, 0.001)
			turned := get[components.Trajectory](s, s.mover(0)).At(float64(shown.Client().Now())).Yaw
			s.near("the carousel's yaw", components.Turn(turned, drawn(components.KindLevelMover).Yaw), 0, 0.06)
		}
	}
}
