package netsync_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// tab is a client that can be suspended, and its server's end.
type tab struct {
	netsync.Conn
	hidden bool

	game   *nettest.Game
	link   *nettest.Link
	client *netsync.Client
	peer   *netsync.Peer
}

func (t *tab) Suspended() bool { return t.hidden }

func (t *tab) play(length time.Duration) {
	for range length / (20 * time.Millisecond) {
		t.client.Update(t.game.Network.Now())
		t.game.Run(20 * time.Millisecond)
	}
}

func hiddenTab(t *testing.T) *tab {
	g, _ := newMatch(t, nil)
	hidden := &tab{game: g, link: g.Network.Connect(clean)}
	hidden.Conn = hidden.link.ServerEnd
	g.Server.Accept(hidden)
	var err error
	hidden.client, err = netsync.NewClient(game.Schema, hidden.link.ClientEnd, netsync.ClientConfig{})
	check(t, err)
	hidden.play(time.Second)
	hidden.peer = g.Server.Peers()[0]
	hidden.hidden = true
	g.Run(20 * time.Minute)
	if hidden.peer.Connected() || hidden.Closed() != nil || len(g.Server.Peers()) != 1 {
		t.Fatalf("connected: %v; closed: %v; %d peers", hidden.peer.Connected(), hidden.Closed(), len(g.Server.Peers()))
	}
	return hidden
}

func TestASuspendedClientComesBackToItsPlace(t *testing.T) {
	tab := hiddenTab(t)
	heard := ""
	netsync.OnEvent(tab.client, func(_ ecs.Entity, chat game.Chat) { heard += chat.Text })
	game.EmitChat(tab.game.Server.World(), ecs.None, game.Chat{Text: "there you are"})
	tab.hidden = false
	tab.play(time.Second)
	wantCause(t, tab.client.Err(), netsync.Lost, "")

	serverEnd, clientEnd := netsync.Pipe(tab.Key())
	tab.game.Server.Accept(serverEnd)
	tab.client.Reconnect(clientEnd)
	tab.play(time.Second)
	if !tab.peer.Connected() || tab.client.Avatar() == ecs.None || heard != "there you are" {
		t.Errorf("connected: %v; it heard %q", tab.peer.Connected(), heard)
	}
}

func TestASuspensionEnds(t *testing.T) {
	for name, test := range map[string]struct {
		end   func(*tab)
		stays time.Duration
		told  netsync.Cause
	}{
		"after half an hour": {func(*tab) {}, 11*time.Minute + 10*time.Second, netsync.Lost},
		"as its tab closes":  {func(t *tab) { t.hidden = false }, time.Minute, netsync.Lost},
		"not with its link":  {func(t *tab) { t.link.ClientEnd.Close(netsync.Disconnect{}) }, 11*time.Minute + 10*time.Second, netsync.Lost},
		"as it leaves":       {func(t *tab) { t.link.ClientEnd.Close(netsync.Disconnect{Cause: netsync.Left}) }, 0, netsync.Left},
		"by a kick":          {func(t *tab) { t.peer.Kick("idle") }, 0, netsync.Kicked},
		"with the server":    {func(t *tab) { t.game.Server.Close("") }, 0, netsync.Shutdown},
	} {
		tab := hiddenTab(t)
		test.end(tab)
		var stayed time.Duration
		for ; len(tab.game.Server.Peers()) > 0 && stayed < time.Hour; stayed += time.Second {
			tab.game.Run(time.Second)
		}
		if told := tab.Closed(); (stayed-test.stays).Abs() > 2*time.Second || told == nil || told.Cause != test.told {
			t.Errorf("%s: it stayed for %v, and was told %v", name, stayed, told)
		}
	}
}
