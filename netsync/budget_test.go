package netsync_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// scatter gives a world more to send than any of these links takes, and a line of chat in each second.
func scatter(t testing.TB, w *ecs.World, rockets int) (said *int) {
	for range rockets {
		spawn(t, w, game.KindRocket, 0)
	}
	said = new(int)
	bodies := ecs.NewQuery[struct{ Body []game.Body }](w)
	w.AddSystem("scatter", func(tick ecs.Tick) {
		for table := range bodies.Tables() {
			for i := range table.Body {
				table.Body[i].Position = mgl32.Vec3{w.Rand().Float32(), w.Rand().Float32(), w.Rand().Float32()}.Mul(1e4)
			}
		}
		if tick.Number%int64(w.Rate()) == 0 {
			*said++
			game.EmitChat(w, ecs.None, game.Chat{Text: strings.Repeat("x", 100)})
		}
	})
	return said
}

// watchAge runs for a while, and returns how old the player's view was in each frame, in order, and the bytes that it got in a second.
func watchAge(g *nettest.Game, p *nettest.Player, d time.Duration) (ages []ecs.Duration, perSecond int) {
	before := p.Stats().Received
	p.OnFrame = func() { ages = append(ages, g.Server.World().Now().Sub(p.Now())) }
	g.Run(d)
	slices.Sort(ages)
	return ages, int(float64(p.Stats().Received-before) / d.Seconds())
}

func TestTheBudgetFollowsTheLink(t *testing.T) {
	type link struct {
		rate, bandwidth int
		loss            float64
		queue           time.Duration
	}
	var links []link
	for _, bandwidth := range []int{5_000, 16_000, 50_000, 100_000} {
		links = append(links, link{10, bandwidth, 0, 0}, link{10, bandwidth, 0.05, 0}, link{10, bandwidth, 0.05, 10 * time.Second})
	}
	links = append(links, link{10, 50_000, 0, 30 * time.Millisecond}, link{60, 16_000, 0.05, time.Second}, link{240, 5_000, 0.05, time.Second})
	for _, c := range sampled(links) {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			g, w := newGame(t, netsync.ServerConfig{}, ecs.Rate(c.rate))
			p := g.Join(watching, nettest.Conditions{RoundTrip: 100 * time.Millisecond, Loss: c.loss, Bandwidth: c.bandwidth, Queue: c.queue})
			p.FrameRate = 30
			chats, said := collect[game.Chat](p), scatter(t, w, 15_000/c.rate)
			g.Run(10 * time.Second)
			ages, perSecond := watchAge(g, p, 20*time.Second)
			median, worst := ages[len(ages)/2], ages[len(ages)-1]
			t.Logf("the view is %v old, and at worst %v; %d B/s; loss %.2f", median, worst, perSecond, p.Stats().Loss)
			least := c.bandwidth / 2
			if c.queue != 0 { // a tick's datagrams leave together, so only a queue's worth of them get through
				least = min(least, int(float64(c.bandwidth*c.rate)*c.queue.Seconds()))
			}
			oldest := 700 * ecs.Millisecond
			if c.bandwidth <= 5_000 { // where one full datagram takes a quarter of a second
				oldest = 900 * ecs.Millisecond
			}
			if p.Err() != nil || worst > oldest || *said-len(*chats) > 1 || perSecond < least {
				t.Errorf("%d of %d lines of chat: %v", len(*chats), *said, p.Err())
			}
			if arrived := count[game.Body](p.World()); arrived != count[game.Body](w) {
				t.Errorf("only %d entities ever arrived", arrived)
			}
		})
	}
}

func TestTheBudgetFollowsALinkThatChanges(t *testing.T) {
	if testing.Short() {
		t.Skip("it encodes megabytes")
	}
	g, w := newGame(t, netsync.ServerConfig{})
	p := g.Join(watching, clean)
	p.FrameRate = 30
	scatter(t, w, 1500)
	for _, c := range []struct {
		link  nettest.Conditions
		least int
	}{
		{clean, 95_000},
		{nettest.Conditions{RoundTrip: tick, Bandwidth: 10_000, Queue: time.Minute}, 6_000},
		{clean, 95_000},
		{nettest.Conditions{RoundTrip: 500 * time.Millisecond}, 95_000},
		{nettest.Conditions{RoundTrip: tick, Jitter: 40 * time.Millisecond, Loss: 0.05}, 85_000},
		{nettest.Conditions{RoundTrip: tick, Loss: 0.25}, 60_000},
	} {
		p.Link.Conditions = c.link
		g.Run(15 * time.Second)
		ages, perSecond := watchAge(g, p, 5*time.Second)
		if worst := ages[len(ages)-1]; p.Err() != nil || worst > 700*ecs.Millisecond || perSecond < c.least || perSecond > 102_000 {
			t.Errorf("on %+v the view is up to %v old, at %d B/s: %v", c.link, worst, perSecond, p.Err())
		}
	}
}

func TestTheBudgetFindsTheLinkFromReliableEventsAlone(t *testing.T) {
	for _, c := range []struct {
		link  nettest.Conditions
		least int // events of 1 kB in 20 s
	}{
		{nettest.Conditions{RoundTrip: tick, Bandwidth: 5000}, 65},
		{nettest.Conditions{RoundTrip: tick, Bandwidth: 12000}, 175},
		{nettest.Conditions{RoundTrip: tick, Bandwidth: 14000}, 210},
		{nettest.Conditions{RoundTrip: tick, Bandwidth: 16000}, 240},
		{nettest.Conditions{RoundTrip: 4 * tick, Loss: 0.05}, 1400},
	} {
		g, w := newGame(t, netsync.ServerConfig{})
		p := g.Join(watching, c.link)
		heard := collect[game.Chat](p)
		g.Run(time.Second)
		for range 2000 {
			game.EmitChat(w, ecs.None, game.Chat{Text: strings.Repeat("é", 500)})
		}
		g.Run(8 * time.Second)
		ages, _ := watchAge(g, p, 12*time.Second)
		if oldest := slices.Max(ages); oldest > 700*ecs.Millisecond || len(*heard) < c.least {
			t.Errorf("on %+v, %d events arrive and the view is up to %v old", c.link, len(*heard), oldest)
		}
	}
}

func TestEntitiesAndBothSortsOfEventShareAShortBudget(t *testing.T) {
	for _, rate := range []int{10, 60} {
		g, w := newGame(t, netsync.ServerConfig{Budget: 5000}, ecs.Rate(rate))
		p := g.Join(immediate, clean)
		chats, impacts, changes := collect[game.Chat](p), collect[game.Impact](p), 0
		netsync.OnChange(p.Client, func(ecs.Entity, *game.Body, *game.Body) { changes++ })
		scatter(t, w, 200)
		w.AddSystem("flood", func(ecs.Tick) {
			game.EmitChat(w, ecs.None, game.Chat{Text: strings.Repeat("x", 1000)})
			for range 100 {
				game.EmitImpact(w, ecs.None, game.Impact{At: mgl32.Vec3{100, 100, 100}})
			}
		})
		g.Run(20 * time.Second)
		// A third of the 100 kB each, less the headers: at about 1,000, 9 and 9 bytes apiece.
		stats := p.Peer().Stats()
		if len(*chats) < 25 || len(*impacts) < 2500 || changes < 2500 || stats.Sent > 105_000 || stats.DroppedEvents == 0 {
			t.Errorf("at %d Hz: %d lines of chat, %d impacts and %d changes, with %+v", rate, len(*chats), len(*impacts), changes, stats)
		}
	}
}

func TestLossDoesNotCountReorderingOrCopies(t *testing.T) {
	for _, rate := range []int{10, 120} {
		g, _ := newGame(t, netsync.ServerConfig{}, ecs.Rate(rate))
		p := g.Join(watching, nettest.Conditions{RoundTrip: tick, Jitter: 40 * time.Millisecond, Reordering: 0.3, Duplication: 0.3})
		g.Run(30 * time.Second)
		if client, server := p.Stats().Loss, p.Peer().Stats().Loss; client != 0 || server != 0 {
			t.Errorf("at %d Hz the client counts a loss of %v, and the server %v", rate, client, server)
		}
	}
}
