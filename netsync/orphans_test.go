package netsync_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestCommandsMoveBurnAndFailToLoopItems(t *testing.T) {
	for name, paused := range map[string]bool{"in play": false, "in a pause": true} {
		t.Run(name, func(t *testing.T) {
			w := ecs.NewWorld(hamlet.Schema)
			rock, _ := w.Spawn(hamlet.KindRock)
			bag, _ := w.Spawn(hamlet.KindItem, ecs.With(hamlet.Held{By: rock}))
			pouch, _ := w.Spawn(hamlet.KindItem)
			log := new(logLines)
			g := nettest.NewGame(t, w, netsync.ServerConfig{Log: log.logger()})
			netsync.OnCommand(g.Server, func(_ *netsync.Peer, put hamlet.Put) { ecs.Get[hamlet.Held](w, put.Item).By = put.Into })
			netsync.OnCommand(g.Server, func(_ *netsync.Peer, burn hamlet.Burn) { w.Despawn(burn.Item) })
			p := g.Join(watching, nettest.Conditions{RoundTrip: 100 * time.Millisecond, Loss: 0.2, Reordering: 0.2})
			g.Settle()
			g.Loop.SetPaused(paused)
			holds := func(when string, parent, child ecs.Entity) {
				t.Helper()
				g.Run(2 * time.Second)
				g.Settle()
				if got := slices.Collect(p.World().Children(p.Mirrored(parent))); len(got) != 1 || got[0] != p.Mirrored(child) {
					t.Errorf("%s, the client has the children %v, and should have %v", when, got, p.Mirrored(child))
				}
			}

			check(t, netsync.Send(p.Client, hamlet.Put{Item: p.Mirrored(pouch), Into: p.Mirrored(bag)}))
			holds("after a move", bag, pouch)
			check(t, netsync.Send(p.Client, hamlet.Put{Item: p.Mirrored(bag), Into: p.Mirrored(pouch)}))
			holds("after a cycle", rock, bag)
			if log.count("Item #3.1 (Held.by, undone) -> Item #4.1 (Held.by) -> #3.1") != 1 {
				t.Errorf("the log has:\n%s", log)
			}
			p.Reconnect()
			holds("after reconnecting", bag, pouch)

			check(t, netsync.Send(p.Client, hamlet.Burn{Item: p.Mirrored(rock)}))
			g.RunUntil(func() bool { return !w.Alive(rock) })
			if !paused {
				g.Tick()
			}
			if w.Len() != 0 {
				t.Errorf("%d entities outlive the frame in which their parent died", w.Len())
			}
			g.Settle()
		})
	}
}
