package netsync_test

import (
	"slices"
	"testing"
	"time"

	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestNewsGoesOutTwiceAndAgainOnlyIfBothAreLost(t *testing.T) {
	// The acknowledgement of tick 2, which shows that 0 and 1 were lost, is back by tick 9.
	for lost, want := range [][]int{{0, 1}, {0, 1}, {0, 1, 9, 10}} {
		g, w := newGame(t, netsync.ServerConfig{})
		crate := spawn(t, w, game.KindCrate, 0)
		p := g.Join(watching, nettest.Conditions{RoundTrip: 650 * time.Millisecond})
		g.Run(5 * time.Second)
		sentInTick := func() int64 {
			peer := g.Server.Peers()[0]
			before := peer.Stats().Sent
			g.Run(tick)
			return peer.Stats().Sent - before
		}
		idle := sentInTick()

		body(w, crate).Position[0] = 1234.5
		p.Link.ToClient.DropNext(lost)
		var carried []int
		for i := range 30 {
			if sentInTick() > idle+1 { // a header that counts from further back may take a byte more
				carried = append(carried, i)
			}
		}
		if !slices.Equal(carried, want) {
			t.Errorf("with %d lost, the change went out on ticks %v, want %v", lost, carried, want)
		}
		g.Settle()
	}
}
