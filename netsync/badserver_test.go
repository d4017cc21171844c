package netsync_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestAServerThatSendsMoreThanAClientHoldsIsDropped(t *testing.T) {
	const most = 1 << 16
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	p.Peer().SetTeam(1)
	tower, warnings := spawn(t, w, game.KindTower, 0, onTeam(1)), collect[game.Warning](p)
	warn := func(times int) {
		g.Run(2 * time.Second)
		for range times {
			game.EmitWarning(w, tower, game.Warning{})
		}
		g.Run(2 * time.Second)
	}
	if warn(most); p.Err() != nil || len(*warnings) != most {
		t.Fatalf("at the limit it showed %d events: %v", len(*warnings), p.Err())
	}
	warn(most + 1)
	wantCause(t, p.Err(), netsync.Misbehaved, "more than a client holds")
}

func TestAServerThatFloodsIsReadAtAFixedPace(t *testing.T) {
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, perfect)
	g.Settle()
	var message []byte
	p.Link.ToClient.Watch = func(data []byte, reliable bool) {
		if reliable && message == nil {
			message = append(message, data...)
		}
	}
	game.EmitChat(w, ecs.None, game.Chat{Text: "again"})
	g.Run(time.Second)

	chats := collect[game.Chat](p)
	for range 10_000 {
		check(t, p.Link.ServerEnd.SendMessage(message))
	}
	if p.Update(g.Network.Now()); len(*chats) != 256 {
		t.Errorf("one Update read %d messages", len(*chats))
	}
	if g.Run(time.Second); len(*chats) != 10_000 || p.Err() != nil {
		t.Errorf("%d arrived in the end: %v", len(*chats), p.Err())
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
