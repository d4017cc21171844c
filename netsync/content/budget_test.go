package content_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/content"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const budget = 100_000 // the default

func links() (all []nettest.Conditions) {
	for _, bandwidth := range []int{5_000, 16_000, 50_000, 0} {
		for _, loss := range []float64{0, 0.05} {
			all = append(all, nettest.Conditions{RoundTrip: 100 * time.Millisecond, Bandwidth: bandwidth, Loss: loss, Queue: 10 * time.Second})
		}
	}
	all = append(all, nettest.Conditions{RoundTrip: 100 * time.Millisecond, Bandwidth: 50_000, Queue: 30 * time.Millisecond})
	all = append(all, nettest.Conditions{RoundTrip: 400 * time.Millisecond, Jitter: 40 * time.Millisecond})
	return all
}

func describe(link nettest.Conditions) string {
	return fmt.Sprint(link.Bandwidth, "Bps,", link.RoundTrip, ",loss", link.Loss, ",queue", link.Queue)
}

func capacity(link nettest.Conditions) int {
	if link.Bandwidth == 0 {
		return budget
	}
	return link.Bandwidth
}

// bustle has some entities jump about, and says the time on each tick in a reliable event.
func bustle(t testing.TB, w *ecs.World, entities int) {
	for range entities {
		_, err := w.Spawn(game.KindRocket)
		check(t, err)
	}
	all := ecs.NewQuery[struct{ Body []game.Body }](w)
	w.AddSystem("bustle", func(tick ecs.Tick) {
		for table := range all.Tables() {
			for i := range table.Body {
				table.Body[i].Position = mgl32.Vec3{w.Rand().Float32(), w.Rand().Float32(), w.Rand().Float32()}.Mul(1e4)
			}
		}
		if tick.Number%3 == 0 {
			game.EmitChat(w, ecs.None, game.Chat{Text: strconv.Itoa(int(tick.Now))})
		}
	})
}

// delays is how old a player's view was in each frame, and each reliable event when it was shown.
type delays struct{ view, events []ecs.Duration }

func watch(g *nettest.Game, p *player) *delays {
	d := new(delays)
	p.OnFrame = func() {
		p.content.Wait()
		d.view = append(d.view, g.Server.World().Now().Sub(p.Now()))
	}
	netsync.OnEvent(p.Client, func(_ ecs.Entity, chat game.Chat) {
		said, _ := strconv.Atoi(chat.Text)
		d.events = append(d.events, g.Server.World().Now().Sub(ecs.Time(said)))
	})
	return d
}

// figures is the mean and the worst of each, in milliseconds.
type figures struct{ view, worstView, event, worstEvent int }

func (d *delays) take() figures {
	mean := func(all []ecs.Duration) (sum int) {
		for _, delay := range all {
			sum += int(delay)
		}
		return sum / len(all)
	}
	f := figures{mean(d.view), int(slices.Max(d.view)), mean(d.events), int(slices.Max(d.events))}
	*d = delays{}
	return f
}

func TestAWaitingClientGetsWhatItsLinkAndBudgetAllow(t *testing.T) {
	skipIfShort(t)
	b := bundle(t, files{"map": noise(1, 3_100_000)})
	for _, link := range links() {
		t.Run(describe(link), func(t *testing.T) {
			g := serve(t, nil)
			check(t, content.Name(g.Server.World(), b))
			p := connect(t, g, content.Config{}, link)
			g.Run(30 * time.Second)
			perSecond := int(p.Stats().Received / 30)
			t.Logf("%d B/s", perSecond)
			if p.Err() != nil || perSecond < capacity(link)*7/10 || perSecond > budget {
				t.Errorf("%d B/s: %v", perSecond, p.Err())
			}
		})
	}
}

func TestAPrefetchLeavesTheGameFresh(t *testing.T) {
	skipIfShort(t)
	b := bundle(t, files{"map": noise(1, 3_100_000)})
	for _, link := range links() {
		t.Run(describe(link), func(t *testing.T) {
			g := serve(t, nil)
			bustle(t, g.Server.World(), 15)
			p := connect(t, g, content.Config{}, link)
			d := watch(g, p)
			g.Run(5 * time.Second)
			d.take()
			before := p.Stats().Received
			g.Run(30 * time.Second)
			alone := d.take()
			ofGame := p.Stats().Received - before

			content.Prefetch(g.Server.World(), b)
			before = p.Stats().Received
			g.Run(30 * time.Second)
			beside := d.take()
			all := int(p.Stats().Received-before) / 30
			fetched := all - int(ofGame/30)
			t.Logf("%d B/s beside %d; delays alone %+v, and beside it %+v", fetched, ofGame/30, alone, beside)
			if p.Err() != nil || all > budget || fetched < capacity(link)/5 {
				t.Errorf("%d B/s of %d: %v", fetched, all, p.Err())
			}
			if beside.view > alone.view+50 || beside.worstView > alone.worstView+200 || beside.event > alone.event+50 {
				t.Error("the game is held up")
			}
		})
	}
}

func TestAPrefetchAtAHighTickRate(t *testing.T) {
	skipIfShort(t)
	g := nettest.NewGame(t, ecs.NewWorld(game.Schema, ecs.Rate(60)), netsync.ServerConfig{})
	bustle(t, g.Server.World(), 5)
	p := connect(t, g, content.Config{}, nettest.Conditions{RoundTrip: 60 * time.Millisecond, Bandwidth: 50_000, Queue: time.Second})
	d := watch(g, p)
	g.Run(2 * time.Second)
	d.take()
	g.Run(5 * time.Second)
	alone := d.take()
	content.Prefetch(g.Server.World(), bundle(t, files{"map": noise(1, 1_000_000)}))
	g.Run(20 * time.Second)
	beside := d.take()
	_, next := p.content.Progress()
	t.Logf("%d B/s; delays alone %+v, and beside it %+v", next.Done/20, alone, beside)
	if next.Done < 200_000 || beside.view > alone.view+50 || beside.worstView > alone.worstView+200 {
		t.Error("the download starves, or the game is held up")
	}
}

func TestNeitherAPrefetchNorAFullViewStarves(t *testing.T) {
	skipIfShort(t)
	for _, bandwidth := range []int{0, 16_000} {
		g := serve(t, nil)
		bustle(t, g.Server.World(), 1500)
		content.Prefetch(g.Server.World(), bundle(t, files{"map": noise(1, 1_000_000)}))
		link := nettest.Conditions{RoundTrip: 100 * time.Millisecond, Bandwidth: bandwidth}
		p := connect(t, g, content.Config{}, link)
		d := watch(g, p)
		g.Run(10 * time.Second)
		d.take()
		g.Run(10 * time.Second)
		_, next := p.content.Progress()
		all := p.Stats().Received
		delays := d.take()
		t.Logf("%d of %d bytes: %+v", next.Done, all, delays)
		if next.Done < all/12 || next.Done > all/4 || all > 20*budget || delays.worstView > 700 {
			t.Errorf("on a link of %d B/s, the download had %d of %d bytes: %+v", bandwidth, next.Done, all, delays)
		}
	}
}
