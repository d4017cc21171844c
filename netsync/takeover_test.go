package netsync_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/bags"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// takeovers has clients that keep taking two accounts from each other, with calls under way.
type takeovers struct {
	*nettest.Game
	t       *testing.T
	random  *rand.Rand
	players []*nettest.Player

	held    atomic.Int32 // accounts that have not been released
	runs    map[int32]int
	answers map[int32]int // by call
	later   []func()
}

func newTakeovers(t *testing.T, seed uint64) *takeovers {
	g := &takeovers{t: t, random: rand.New(rand.NewPCG(seed, 0)), runs: map[int32]int{}, answers: map[int32]int{}}
	g.Game = nettest.NewGame(t, ecs.NewWorld(bags.Schema), netsync.ServerConfig{Log: quiet, Login: g.login, OnEnter: g.enter})
	netsync.OnCallLater(g.Server, func(_ *netsync.Peer, c bags.Craft, answer func(bags.CraftReply, error)) {
		g.runs[c.Number]++
		g.later = append(g.later, func() { answer(bags.CraftReply{Note: fmt.Sprint(c.Number)}, nil) })
	})
	return g
}

func (g *takeovers) login(_ context.Context, l netsync.Login) (netsync.Account, error) {
	g.held.Add(1)
	var released atomic.Bool
	return netsync.Account{ID: l.Token, Release: func() {
		g.held.Add(-1)
		if released.Swap(true) {
			g.t.Error("an account was released twice")
		}
	}}, nil
}

// enter gives the account a safe that only its group may look into.
func (g *takeovers) enter(p *netsync.Peer) {
	w := p.Server().World()
	safe := place(g.t, w, bags.KindSafe)
	ecs.Get[bags.Purse](w, safe).Coins = 7
	p.SetAvatar(safe)
	group := p.Server().Group(p.Account().ID)
	group.Add(p)
	group.Subscribe(safe)
}

func (g *takeovers) call(p *nettest.Player) {
	number := int32(len(g.answers))
	err := netsync.Call(p.Client, bags.Craft{Number: number}, func(reply bags.CraftReply, err error) {
		g.answers[number]++
		if err == nil && reply.Note != fmt.Sprint(number) {
			g.t.Errorf("call %d got the reply to %s", number, reply.Note)
		}
	})
	if err == nil {
		g.answers[number] = 0
	}
}

func (g *takeovers) answerAll() {
	for _, answer := range g.later {
		answer()
	}
	g.later = nil
}

func (g *takeovers) act() {
	token := fmt.Sprint("account", g.random.IntN(2))
	if len(g.players) < 5 {
		g.players = append(g.players, g.Connect(netsync.ClientConfig{Token: token}, awful))
	}
	switch p := g.players[g.random.IntN(len(g.players))]; g.random.IntN(16) {
	case 0:
		check(g.t, p.SetToken(token))
		p.Reconnect()
	case 1, 2, 3:
		p.Reconnect()
	case 4:
		p.Link.Cut(time.Second)
	case 5:
		g.Loop.SetPaused(!g.Loop.Paused())
	case 6:
		check(g.t, g.Server.ChangeWorld(ecs.NewWorld(bags.Schema)))
	case 7, 8:
		g.answerAll()
	default:
		for _, each := range g.players {
			g.call(each)
		}
	}
	g.Run(time.Duration(g.random.IntN(300)) * time.Millisecond)
}

func TestTakeoversMixNothingUp(t *testing.T) {
	for seed := range uint64(8) {
		g := newTakeovers(t, seed)
		for range 100 {
			g.act()
		}
		g.Run(3 * time.Second)
		last := g.Join(netsync.ClientConfig{Token: "account0"}, clean)
		g.Run(3 * time.Second)
		g.Settle()
		if purse := ecs.Get[bags.Purse](last.World(), last.Avatar()); purse == nil || purse.Coins != 7 || len(g.Server.Peers()) > 2 {
			t.Errorf("seed %d: the last client sees %v, among %d peers", seed, purse, len(g.Server.Peers()))
		}

		g.Connect(netsync.ClientConfig{Token: "account1"}, perfect)
		g.Tick()
		g.Server.Close("")
		g.Server.WaitForLogins()
		for _, p := range g.players {
			p.Close()
		}
		g.Run(time.Second)
		for number, count := range g.answers {
			if count != 1 || g.runs[number] > 1 {
				t.Errorf("seed %d: call %d ran %d times, and had %d answers", seed, number, g.runs[number], count)
			}
		}
		if g.held.Load() != 0 || len(g.runs) == 0 {
			t.Errorf("seed %d: %d accounts are still held, and %d calls ran", seed, g.held.Load(), len(g.runs))
		}
	}
}
