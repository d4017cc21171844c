package demo_test

import (
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAClientsDemoPlaysLowRatesSteadily(t *testing.T) {
	const speed, frame = 20, time.Second / 60
	for _, sendRate := range []int{0, 20} {
		w := ecs.NewWorld(game.Schema, ecs.Rate(50))
		crate := spawn(t, w, game.KindCrate)
		w.AddSystem("move", func(tick ecs.Tick) { ecs.Get[game.Body](w, crate).Position[0] += speed * tick.Seconds() })
		g := nettest.NewGame(t, w, netsync.ServerConfig{SendRate: sendRate, Rules: map[ecs.Kind]netsync.Rule{game.KindCrate: {SendRate: 4}}})
		p := g.Join(netsync.ClientConfig{}, nettest.Conditions{RoundTrip: tick})
		g.Run(time.Second)
		end := filmClient(t, p)
		g.Run(6 * time.Second)

		v := end()
		v.show(time.Second)
		v.wait(time.Second / 4)
		v.wait(time.Second / 4)
		place := func() float32 { return ecs.Get[game.Body](v.world, entities(v.world)[0]).Position[0] }
		equal(t, "the avatar", v.Client().Avatar(), ecs.None)
		for v.Position() < v.Length()-frame {
			before := place()
			v.wait(frame)
			if pace := (place() - before) * 60 / speed; pace < 0.95 || pace > 1.05 {
				t.Fatalf("at %v of a demo with the send rate %d, a crate has %v of its speed", v.Position(), sendRate, pace)
			}
		}
	}
}
