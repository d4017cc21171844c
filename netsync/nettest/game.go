package nettest

import (
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// patience is how much virtual time a Game gives anything that it waits for.
const patience = 30 * time.Second

// T is the part of [testing.TB] that a [Game] reports to.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Game is a server and its players on a [Network].
type Game struct {
	Server *netsync.Server
	// Loop runs the server, and can pause it.
	Loop *ecs.Loop
	// Network may be replaced before anyone joins, for another seed.
	Network *Network
	// SlowLogins lets time pass while [netsync.ServerConfig.Login] runs, for a test that holds a check up. Otherwise
	// the game waits for each, so it takes one tick, and runs repeat exactly.
	SlowLogins bool

	t                  T
	players            []*Player
	lastTurn, nextTurn time.Duration // of the server
	frames             int           // ticks, and turns in a pause
}

// Player is a client of a [Game].
type Player struct {
	*netsync.Client
	Link *Link
	// FrameRate is the calls to Update in a second. It starts at 60.
	FrameRate int
	// OnFrame, if set, runs before each Update, to look at the world and set input.
	OnFrame func()

	game      *Game
	peer      *netsync.Peer
	nextFrame time.Duration
}

// NewGame starts a server for a world.
func NewGame(t T, w *ecs.World, config netsync.ServerConfig) *Game {
	t.Helper()
	server, err := netsync.NewServer(w, config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return Drive(t, server, ecs.NewLoop(server))
}

// Drive is NewGame for a program that makes its own server, and the loop that steps it.
func Drive(t T, server *netsync.Server, loop *ecs.Loop) *Game {
	g := &Game{Server: server, Loop: loop, Network: NewNetwork(1), t: t}
	g.nextTurn = loop.UntilNext()
	return g
}

// tickLength returns the real time between ticks.
func (g *Game) tickLength() time.Duration {
	length := time.Second / time.Duration(g.Server.Rate())
	if g.Loop.Paused() {
		return length
	}
	return time.Duration(float64(length) / g.Loop.Speed())
}

// Connect adds a player, who starts to join. No time passes, so hooks added now miss nothing.
func (g *Game) Connect(config netsync.ClientConfig, conditions Conditions) *Player {
	g.t.Helper()
	return g.ConnectWith(g.Server.World().Raw().Schema(), config, conditions)
}

// ConnectWith is Connect for a client of another version.
func (g *Game) ConnectWith(schema *ecs.Schema, config netsync.ClientConfig, conditions Conditions) *Player {
	g.t.Helper()
	link := g.Network.Connect(conditions)
	client, err := netsync.NewClient(schema, link.ClientEnd, config)
	if err != nil {
		g.t.Fatalf("%v", err)
	}
	g.Server.Accept(link.ServerEnd)
	p := &Player{Client: client, Link: link, FrameRate: 60, game: g, nextFrame: g.Network.elapsed}
	g.players = append(g.players, p)
	return p
}

// Join is Connect, and then runs until the player has been admitted.
func (g *Game) Join(config netsync.ClientConfig, conditions Conditions) *Player {
	g.t.Helper()
	return g.JoinWith(g.Server.World().Raw().Schema(), config, conditions)
}

// JoinWith is Join for a client of another version.
func (g *Game) JoinWith(schema *ecs.Schema, config netsync.ClientConfig, conditions Conditions) *Player {
	g.t.Helper()
	p := g.ConnectWith(schema, config, conditions)
	g.RunUntil(func() bool { return p.Joined() || p.Err() != nil })
	if p.Err() != nil {
		g.t.Fatalf("joining: %v", p.Err())
	}
	return p
}

// Run lets time pass, in which the server ticks and the players have their frames.
func (g *Game) Run(d time.Duration) {
	end := g.Network.elapsed + d
	for g.next(end) {
	}
}

// RunUntil runs until done, which it asks after each tick and frame. It fails the test after 30 virtual seconds.
func (g *Game) RunUntil(done func() bool) {
	g.t.Helper()
	for end := g.Network.elapsed + patience; !done(); {
		if !g.next(end) {
			g.t.Fatalf("still waiting after %v", patience)
			return
		}
	}
}

// Tick runs until the server has had its next tick, or in a pause its next turn, and stops there.
func (g *Game) Tick() {
	for before := g.frames; g.frames == before; {
		g.next(g.nextTurn)
	}
}

// Settle runs until every connected player shows exactly what the server holds
// for it, as [netsync.Verify] judges. It fails the test, naming a difference, if
// that takes 30 virtual seconds, as it will if something in view keeps changing.
func (g *Game) Settle() {
	g.t.Helper()
	for end := g.Network.elapsed + patience; ; {
		g.Tick()
		g.Run(g.tickLength() - 1)
		err := g.verify()
		if err == nil {
			return
		}
		if g.Network.elapsed > end {
			g.t.Fatalf("after %v: %v", patience, err)
			return
		}
	}
}

func (g *Game) verify() error {
	for i, p := range g.players {
		switch peer := p.Peer(); {
		case p.Err() != nil:
		case peer == nil:
			return fmt.Errorf("player %d has not joined", i+1)
		default:
			if err := netsync.Verify(peer, p.Client); err != nil {
				return fmt.Errorf("player %d: %w", i+1, err)
			}
		}
	}
	return nil
}

// Stall freezes the server for the coming time, as a long pause of its machine would.
func (g *Game) Stall(d time.Duration) { g.nextTurn = max(g.nextTurn, g.Network.elapsed+d) }

// next runs the next tick or frame. If none is due by end, it moves the clock there and returns false.
func (g *Game) next(end time.Duration) bool {
	due := g.nextTurn
	player := (*Player)(nil)
	for _, p := range g.players {
		if p.nextFrame < due {
			due = p.nextFrame
			player = p
		}
	}
	g.Network.Advance(min(due, end) - g.Network.elapsed)
	if due > end {
		return false
	}
	if now := g.Network.elapsed; player == nil {
		paused := g.Loop.Paused()
		if g.Loop.Advance(now-g.lastTurn) > 0 || paused {
			g.frames++
		}
		if !g.SlowLogins {
			g.Server.WaitForLogins()
		}
		g.lastTurn = now
		g.nextTurn = max(g.nextTurn, now+g.Loop.UntilNext())
	} else {
		player.nextFrame = now + time.Second/time.Duration(max(player.FrameRate, 1))
		if player.OnFrame != nil {
			player.OnFrame()
		}
		player.Update(g.Network.Now())
	}
	return true
}

// Peer returns the player as the server sees it, or nil if it has not been admitted yet.
func (p *Player) Peer() *netsync.Peer {
	if p.peer == nil || !p.peer.Connected() {
		for _, peer := range p.game.Server.Peers() {
			if peer.Key() == p.Link.ServerEnd.Key() {
				p.peer = peer
			}
		}
	}
	return p.peer
}

// Mirrored returns the player's entity for one of the server's, or [ecs.None] if it does not have it.
func (p *Player) Mirrored(e ecs.Entity) ecs.Entity {
	if p.Peer() == nil {
		return ecs.None
	}
	return netsync.Mirrored(p.peer, p.Client, e)
}

// Stall freezes the player for the coming time.
func (p *Player) Stall(d time.Duration) { p.nextFrame = max(p.nextFrame, p.game.Network.elapsed+d) }

// Leave closes the player's client, and takes it out of the game.
func (p *Player) Leave() {
	p.Close()
	p.game.players = slices.DeleteFunc(p.game.players, func(other *Player) bool { return other == p })
}

// Reconnect joins again with the same key, over a new link with the same conditions and address.
func (p *Player) Reconnect() {
	address := p.Link.Address
	p.Link = p.game.Network.ConnectAs(p.Link.ServerEnd.Key(), p.Link.Conditions)
	p.Link.Address = address
	p.Client.Reconnect(p.Link.ClientEnd)
	p.game.Server.Accept(p.Link.ServerEnd)
}
