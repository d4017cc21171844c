package netsync_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestAServerThatSendsMoreThanAClientHoldsIsDropped(t *testing.T) {
	const most = 1 << 19
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, perfect)
	g.Stall(time.Hour)
	warning, farAhead := ecs.CodecOf[game.Warning](w, model.EventRecord).ID, int64(1e6)
	check(t, p.Link.ServerEnd.SendMessage(netsync.RawEvents(farAhead, warning, most)))
	p.Update(g.Network.Now())
	if p.Err() != nil {
		t.Fatalf("at the limit: %v", p.Err())
	}
	check(t, p.Link.ServerEnd.SendMessage(netsync.RawEvents(farAhead, warning, 1)))
	p.Update(g.Network.Now())
	wantCause(t, p.Err(), netsync.Misbehaved, "more than a client holds")
}

func TestAServerThatFloodsIsReadAtAFixedPace(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, perfect)
	g.Settle()
	g.Stall(time.Hour)
	warnings, message := collect[game.Warning](p), netsync.RawEvents(0, ecs.CodecOf[game.Warning](w, model.EventRecord).ID, 1)
	for range 10_000 {
		check(t, p.Link.ServerEnd.SendMessage(message))
	}
	p.Update(g.Network.Now())
	if len(*warnings) != 256 {
		t.Errorf("one Update read %d messages", len(*warnings))
	}
	g.Run(time.Second)
	if len(*warnings) != 10_000 || p.Err() != nil {
		t.Errorf("%d arrived in the end: %v", len(*warnings), p.Err())
	}
}

func TestAServerThatStopsReadingFillsOnlyABoundedQueue(t *testing.T) {
	g, _ := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	g.Stall(time.Hour)
	var err error
	for say := (game.Say{Text: strings.Repeat("x", 40)}); err == nil && p.Stats().Sent < 2*netsync.MaxQueuedBytes; {
		err = netsync.Send(p.Client, say)
	}
	if !errors.Is(err, netsync.ErrBacklog) {
		t.Errorf("after %d bytes, Send gives %v", p.Stats().Sent, err)
	}
	wantCause(t, waitForEnd(g, p), netsync.Lost, "timed out")
}
