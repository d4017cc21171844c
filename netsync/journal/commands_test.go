package journal_test

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/journal"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// serveBags returns a server whose world depends on where each command falls among the steps.
func serveBags(t *testing.T, w *ecs.World) (*netsync.Server, netsync.ClientConfig) {
	steps := []netsync.StepFunc{func(s *netsync.Step) {
		body := ecs.Get[bags.Body](s.World, s.Entity)
		body.Position[0] += body.Speed / 7
	}}
	commands := []netsync.CommandFunc{
		netsync.Predict(func(s *netsync.Step, c bags.SetSpeed) error {
			if s.Number%5 == 0 {
				return errors.New("not now")
			}
			body := ecs.Get[bags.Body](s.World, s.Entity)
			body.Speed = c.Speed
			body.Position[1] += float32(s.Number%11) / 7
			return nil
		}),
		netsync.PredictCall(func(s *netsync.Step, _ bags.Drop) (reply bags.DropReply, err error) {
			reply.Apple, err = s.Spawn(bags.KindApple)
			return reply, err
		}),
	}
	server, err := netsync.NewServer(w, netsync.ServerConfig{Steps: steps, Commands: commands, Log: slog.New(slog.DiscardHandler), OnEnter: func(p *netsync.Peer) {
		e, _ := w.Spawn(bags.KindPlayer)
		p.SetAvatar(e)
	}})
	check(t, err)
	netsync.OnCallLater(server, func(_ *netsync.Peer, _ bags.Craft, answer func(bags.CraftReply, error)) {
		made, err := w.Spawn(bags.KindPost)
		answer(bags.CraftReply{Made: made}, err)
	})
	return server, netsync.ClientConfig{Steps: steps, Commands: commands}
}

func TestRepliesLimitsAndPredictedCommandsReplay(t *testing.T) {
	var file bytes.Buffer
	w := ecs.NewWorld(bags.Schema)
	recorder, err := journal.Record(&file, w, nil)
	check(t, err)
	server, config := serveBags(t, w)
	g := nettest.Drive(t, server, ecs.NewLoop(server))
	p := g.Join(config, awful)
	p.OnRefused(func(*netsync.CommandError) {})
	g.RunUntil(func() bool { return p.Avatar() != ecs.None })
	for i := range 120 {
		g.Loop.SetPaused(i/20 == 3)
		check(t, netsync.Send(p.Client, bags.SetSpeed{Speed: float32(i % 20)}))
		if i%10 == 0 {
			check(t, errors.Join(netsync.Send(p.Client, bags.Drop{}), netsync.Send(p.Client, bags.Craft{})))
		}
		g.Run(50 * time.Millisecond)
	}
	g.Run(2 * time.Second)
	check(t, recorder.Close())
	if stats := p.Stats(); stats.LimitedCommands == 0 || stats.RefusedCommands == 0 {
		t.Fatalf("the run has %+v", stats)
	}

	j, err := journal.Parse(file.Bytes())
	check(t, err)
	again := ecs.NewWorld(bags.Schema)
	replay, err := j.Load(again)
	check(t, err)
	serveBags(t, again)
	for err == nil {
		err = replay.Step()
	}
	if !errors.Is(err, io.EOF) || !replay.Checking() || again.Hash() != w.Hash() {
		t.Errorf("the replay ends with %v, at tick %d of %d", err, again.Tick(), w.Tick())
	}
}
