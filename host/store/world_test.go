package store_test

import (
	"bytes"
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// padding is a note that makes a world need that many parts.
func padding(parts int, fill byte) []byte { return bytes.Repeat([]byte{fill}, parts<<20) }

func TestALoginDoesNotWaitForALargeWorld(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{
			zone:   store.Config{Note: func(*ecs.World) []byte { return padding(12, 1) }},
			server: netsync.ServerConfig{LoginTimeout: time.Hour},
		})
		g.SlowLogins = true
		var parts atomic.Int32
		slowLink := func() {
			parts.Add(1)
			if g.zone.Status().Held == 0 {
				time.Sleep(time.Second / 2)
			}
		}
		faults.onPart.Store(&slowLink)
		stored := g.zone.Checkpoint()
		g.await("the first part", func() bool { return parts.Load() > 0 })
		g.Connect(netsync.ClientConfig{Token: "ann"}, nettest.Conditions{})
		g.await("the login", func() bool { return g.zone.Status().Held == 1 })
		equal(t, "the checkpoint came first", isClosed(stored), false)
		g.await("the checkpoint", func() bool { return isClosed(stored) })
	})
}

func TestAWorldThatIsHalfWrittenDoesNotCount(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		var note []byte
		s := setup{zone: store.Config{Note: func(*ecs.World) []byte { return note }, Lease: shortLease}}
		g := start(t, db, s)
		for round, parts := range []int{2, 3, 1, 0} {
			want := padding(parts, byte(round))
			note = want
			g.checkpoint()

			note = padding(3, 0xff)
			var written atomic.Int32
			failAtTheThird := func() { faults.down.Store(written.Add(1) == 3) }
			faults.onPart.Store(&failAtTheThird)
			g.zone.Checkpoint()
			g.await("the failure", faults.down.Load)
			_ = g.zone.Close(cancelled()) // as in a crash
			faults.onPart.Store(nil)
			faults.down.Store(false)

			g = start(t, db, s)
			equal(t, "the last whole one is loaded", bytes.Equal(g.zone.Note(), want), true)
		}
	})
}

func cancelled() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}
