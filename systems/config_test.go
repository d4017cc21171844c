package systems_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
	"github.com/chitin-ecs/chitin/systems"
	"github.com/chitin-ecs/chitin/systems/internal/arena"
)

func TestServerConfigKeepsTheGamesSources(t *testing.T) {
	s := newScene(t, 10, hall)
	g := nettest.NewGame(t, s.w, systems.ServerConfig(s.w, netsync.ServerConfig{
		Position: netsync.From(func(t *components.Transform) vec { return vec{t.Position.X(), 0, 100} }),
		Team:     netsync.From(func(*arena.Log) int { return 42 }),
		Radius:   100,
		OnEnter: func(p *netsync.Peer) {
			p.SetAvatar(s.spawn(arena.KindDummy, vec{0, 0, 100}))
			p.SetTeam(42)
		},
	}))
	e := s.spawn(arena.KindDummy, vec{50, 3000, 100})
	p := g.Join(netsync.ClientConfig{}, nettest.Conditions{})
	g.Settle()
	equal(s, "what the client gets of an entity that is near and friendly only by those", p.Peer().Knows(e), ecs.Teammates)
}
