package quicnet

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestGameOverQUIC(t *testing.T) {
	checkLeaks(t)
	const crates = 2000 // many datagrams' worth
	world, player, banned := ecs.NewWorld(testgame.Schema), NewIdentity(), NewIdentity()
	for range crates {
		_, err := testgame.SpawnCrate(world, testgame.CrateArgs{})
		must(t, err)
	}
	var said []string
	var left []netsync.Cause
	server, err := netsync.NewServer(world, netsync.ServerConfig{
		Timeout: time.Hour, // its clock counts ticks, and these come fast
		OnJoin: func(p *netsync.Peer) error {
			if address := p.Address(); !address.Addr().IsLoopback() || address.Port() == 0 {
				t.Errorf("a client is at %v", address)
			}
			if p.Key() == banned.Key() {
				return errors.New("you are banned")
			}
			return nil
		},
		OnLeave: func(_ *netsync.Peer, why netsync.Disconnect) { left = append(left, why.Cause) },
	})
	must(t, err)
	netsync.OnCommand(server, func(_ *netsync.Peer, say testgame.Say) { said = append(said, say.Text) })
	s := serve(t)

	var clients []*netsync.Client
	join := func(identity Identity) *netsync.Client {
		conn, err := s.dial(t, identity, TrustKey(s.identity.Key()))
		must(t, err)
		server.Accept(s.accept(t))
		client, err := netsync.NewClient(testgame.Schema, conn, netsync.ClientConfig{Immediate: true})
		must(t, err)
		clients = append(clients, client)
		return client
	}
	playUntil := func(what string, happened func() bool) {
		t.Helper()
		await(t, what, func() bool {
			server.Step()
			time.Sleep(10 * time.Millisecond)
			for _, client := range clients {
				client.Update(time.Now())
			}
			return happened()
		})
	}

	first, refused, seen := join(player), join(banned), 0
	first.OnEnter(func(e ecs.Entity) {
		if ecs.Get[testgame.Health](first.World(), e) != nil {
			seen++
		}
	})
	must(t, netsync.Send(first, testgame.Say{Text: "hello"}))
	playUntil("the world, a command and a refusal", func() bool { return seen == crates && len(said) > 0 && refused.Err() != nil })
	wantError(t, refused.Err(), "refused: you are banned")

	second := join(player)
	playUntil("the same key to take over", func() bool { return second.Joined() && first.Err() != nil })
	second.Close()
	playUntil("the player to leave", func() bool { return len(left) > 0 })
	if !errors.Is(first.Err(), netsync.Disconnect{Cause: netsync.Replaced}) || left[0] != netsync.Left || said[0] != "hello" {
		t.Errorf("the first client ended with %v; the server heard %q and saw %v", first.Err(), said, left)
	}
}

func TestLoginOverQUIC(t *testing.T) {
	checkLeaks(t)
	token, greeting := strings.Repeat("t", 16<<10), strings.Repeat("g", 1024)
	waiting := make(chan context.Context, 1)
	server, err := netsync.NewServer(ecs.NewWorld(testgame.Schema), netsync.ServerConfig{
		Timeout: time.Hour, LoginTimeout: time.Hour, // its clock counts ticks, and these come fast
		Login: func(ctx context.Context, l netsync.Login) (netsync.Account, error) {
			if l.Token == token && l.Greeting == greeting && l.Address.Addr().IsLoopback() {
				return netsync.Account{ID: "ann"}, nil
			}
			waiting <- ctx
			<-ctx.Done()
			return netsync.Account{}, ctx.Err()
		},
	})
	must(t, err)
	s := serve(t)
	join := func(token string, until func(*netsync.Client) bool) *netsync.Client {
		serverEnd, clientEnd := s.connect(t)
		server.Accept(serverEnd)
		client, err := netsync.NewClient(testgame.Schema, clientEnd, netsync.ClientConfig{Token: token, Greeting: greeting})
		must(t, err)
		await(t, "a login", func() bool {
			server.Step()
			client.Update(time.Now())
			return until(client)
		})
		return client
	}

	first := join(token, (*netsync.Client).Joined)
	join(token, func(second *netsync.Client) bool {
		first.Update(time.Now())
		return second.Joined() && errors.Is(first.Err(), netsync.Disconnect{Cause: netsync.Replaced})
	})
	join("slow", func(*netsync.Client) bool { return len(waiting) > 0 }).Close()
	ctx := <-waiting
	await(t, "the check to end with its client", func() bool {
		server.Step()
		return ctx.Err() != nil
	})
	server.Close("")
}
