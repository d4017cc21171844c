package webnet_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// match is a host with a good player, who must notice nothing.
type match struct {
	*host.Server
	place
	t    *testing.T
	over transport
	good *player
}

type player struct {
	*join.Session
	identity quicnet.Identity
	conn     netsync.Conn
}

func newMatch(t *testing.T, over transport, commands ...string) *match {
	server, err := host.New(host.Game{
		Name: "test", Schema: testgame.Schema,
		NewWorld: func(m *host.Match) (*ecs.World, error) { return ecs.NewWorld(testgame.Schema, m.Options...), nil },
	}, host.Config{Listen: "127.0.0.1:0", Web: host.WebConfig{Listen: "127.0.0.1:0"}, Commands: commands})
	must(t, err)
	done := make(chan error)
	go func() { done <- errors.Join(server.Run(t.Context()), server.Close("")) }()
	t.Cleanup(func() { must(t, <-done) })
	udp, key := server.Address()
	m := &match{Server: server, place: place{udp.String(), server.WebURL(), key}, t: t, over: over}
	m.good = m.connect(quicnet.NewIdentity(), "right")
	m.awaitJoin(m.good)
	return m
}

func (m *match) connect(identity quicnet.Identity, password string) *player {
	p := &player{identity: identity, conn: m.over.dial(m.t, m.place, identity)}
	dial := func(context.Context, join.Destination) (netsync.Conn, error) { return p.conn, nil }
	var err error
	p.Session, err = join.Dial(m.t.Context(), join.Config{Schema: testgame.Schema, Dialer: dial, Password: password, Patience: -1})
	must(m.t, err)
	return p
}

func (m *match) playUntil(what string, done func() bool) {
	m.t.Helper()
	await(m.t, what, func() bool {
		must(m.t, m.good.Update(time.Now()))
		return done()
	})
}

func (m *match) awaitJoin(p *player) *player {
	m.t.Helper()
	m.playUntil("a join", func() bool {
		must(m.t, p.Update(time.Now()))
		return p.Client.Joined()
	})
	return p
}

func (m *match) wantEnd(p *player, cause netsync.Cause, text string) {
	m.t.Helper()
	var err error
	m.playUntil("its end", func() bool {
		err = p.Update(time.Now())
		return err != nil
	})
	if why, _ := errors.AsType[netsync.Disconnect](err); why.Cause != cause || !strings.Contains(why.Text, text) {
		m.t.Errorf("it ended with %q, want %v and %q", err, cause, text)
	}
}

func TestABadClientIsDroppedWithAReason(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		m := newMatch(t, over)
		for want, mischief := range map[string]func(*player){
			"malformed datagram":           func(p *player) { p.conn.SendDatagrams([][]byte{{0, 0, 0, 0, 0, 0, 7}}) },
			"malformed message":            func(p *player) { must(t, p.conn.SendMessage([]byte("GET / HTTP/1.1"))) },
			"message of 100000 bytes":      func(p *player) { must(t, p.conn.SendMessage([]byte(strings.Repeat("x", 100_000)))) },
			"control message is malformed": func(p *player) { must(t, p.conn.SendMessage([]byte("\x00{"))) },
			"too many control messages": func(p *player) {
				for range 200 {
					must(t, p.Say("again"))
				}
			},
		} {
			bad := m.awaitJoin(m.connect(quicnet.NewIdentity(), ""))
			mischief(bad)
			m.wantEnd(bad, netsync.Misbehaved, want)
		}
	})
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		m := newMatch(t, over)
		bad := m.awaitJoin(m.connect(quicnet.NewIdentity(), ""))
		room := m.Rooms()[0]
		room.Post(func() {
			for _, p := range room.Net().Peers() {
				if p.Key() == bad.identity.Key() {
					avatar, _ := testgame.SpawnPlayer(room.World(), testgame.PlayerArgs{}) // it has no arguments to be wrong
					p.SetAvatar(avatar)
					for range 300_000 {
						testgame.EmitPaid(room.World(), avatar, testgame.Paid{})
					}
				}
			}
		})
		m.playUntil("its end", func() bool { return bad.conn.Closed() != nil })
		wantEnding(t, bad.conn, netsync.Lost, "stopped reading")
	})
}

func TestLimitsAndBansApply(t *testing.T) {
	forEachTransport(t, func(t *testing.T, over transport) {
		m := newMatch(t, over, "+set", "maxclients", "2", "+set", "password", "right")
		m.wantEnd(m.connect(quicnet.NewIdentity(), "wrong"), netsync.Refused, "password is wrong")

		identity := quicnet.NewIdentity()
		first := m.awaitJoin(m.connect(identity, "right"))
		m.wantEnd(m.connect(quicnet.NewIdentity(), "right"), netsync.Refused, "full")
		second := m.awaitJoin(m.connect(identity, "right"))
		m.wantEnd(first, netsync.Replaced, "")

		must(t, m.Queue("ban "+identity.String()+" for camping"))
		m.wantEnd(second, netsync.Kicked, "for camping")
		m.wantEnd(m.connect(identity, "right"), netsync.Refused, "for camping")

		must(t, m.Queue("ban 127.0.0.0/8 too near"))
		wantEnding(t, m.good.conn, netsync.Kicked, "too near")
		wantEnding(t, m.connect(quicnet.NewIdentity(), "right").conn, netsync.Refused, "too near")
	})
}
