package store_test

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestTheGamePlaysOnWhileTheDatabaseIsDown(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		item := spawnItem(t, g.world(), 1, g.chest())
		g.checkpoint()
		faults.down.Store(true)
		g.give(item, ann)
		g.leave(p)
		g.await("the error", func() bool { return errors.Is(g.zone.Status().Err, errDown) })
		equal(t, "unstored", g.zone.Status().Unstored, 1)
		contains(t, g.refusal("bob"), "cannot be loaded just now")

		p, ann = g.join("ann")
		equal(t, "the newest state", itemsIn(g.world()), "[1]")
		spawnItem(t, g.world(), 2, ann)
		g.leave(p)
		equal(t, "during the outage", storedItems(t, db), "ann:[] island:[1]")

		faults.down.Store(false)
		g.await("catching up", func() bool { return g.zone.Status().Held == 0 && strings.Contains(g.log.String(), "works again") })
		equal(t, "after it", storedItems(t, db), "ann:[1 2] island:[]")
		equal(t, "errors logged", strings.Count(g.log.String(), "nothing is being stored"), 1)
	})
}

func TestCommitsOfUnknownOutcomeDoNoHarm(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		faults.unknown.Store(true)
		g.leave(p)
		g.await("the commit", func() bool { return storedItems(t, db) == "ann:[1] island:[]" && g.zone.Status().Err != nil })
		contains(t, g.refusal("bob"), "cannot be loaded just now")

		p, ann = g.join("ann")
		for item := range g.world().Children(ann) {
			g.give(item, g.chest())
		}
		g.leave(p)
		faults.unknown.Store(false)
		g.await("both releases", func() bool { return heldCharacters(t, db) == 0 })
		equal(t, "stored", storedItems(t, db), "ann:[] island:[1]")
	})
}

func TestPostgresMayDropItsConnections(t *testing.T) {
	name := rand.Text()
	location := newPostgres(t)
	g := start(t, open(t, location+"&application_name="+name), setup{})
	_, ann := g.join("ann")
	spawnItem(t, g.world(), 1, ann)
	db := open(t, location)
	var dropped int
	must(t, db.DB().QueryRow(`SELECT COUNT(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name = $1`, name).Scan(&dropped))
	equal(t, "any were dropped", dropped > 0, true)
	g.checkpoint()
	equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
}

func TestCloseCanBeTriedAgain(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		faults.down.Store(true)
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		defer cancel()
		contains(t, g.zone.Close(ctx), "cannot write the last checkpoint")
		faults.down.Store(false)
		g.close()
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
	})
}

func TestARunningZoneCannotBeClaimed(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		g := start(t, open(t, location), setup{zone: store.Config{Lease: time.Minute, MinInterval: time.Millisecond, Interval: time.Millisecond}})
		second := open(t, location)
		refused := make(chan error, 1)
		go func() {
			_, err := second.Claim(t.Context(), "island", store.Config{})
			refused <- err
		}()
		g.await("the refusal", func() bool { return len(refused) > 0 })
		equal(t, "held", errors.Is(<-refused, store.ErrHeld), true)
		g.checkpoint()
	})
}

const shortLease = 40 * time.Millisecond

// cutOff returns a zone that has lost its database, after which its player has put item 1 in the chest.
func cutOff(t *testing.T, location string) (*game, *faults) {
	db, faults := openWithFaults(t, location)
	g := start(t, db, setup{zone: store.Config{Lease: shortLease}})
	_, ann := g.join("ann")
	item := spawnItem(t, g.world(), 1, ann)
	g.checkpoint()
	faults.down.Store(true)
	g.give(item, g.chest())
	return g, faults
}

func TestALeaseThatRanOutIsKeptIfNobodyTookIt(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		g, faults := cutOff(t, location)
		time.Sleep(2 * shortLease)
		faults.down.Store(false)
		g.checkpoint()
		equal(t, "stored", storedItems(t, open(t, location)), "ann:[] island:[1]")
	})
}

func TestAServerThatHasLostALeaseWritesNothing(t *testing.T) {
	for successor, want := range map[string]string{"island": "ann:[1 2] island:[]", "mainland": "ann:[1 2] island:[] mainland:[]"} {
		t.Run(successor, func(t *testing.T) {
			onEachDatabase(t, func(t *testing.T, location string) {
				old, faults := cutOff(t, location)
				db := open(t, location)
				g := start(t, db, setup{name: successor})
				_, ann := g.join("ann")
				spawnItem(t, g.world(), 2, ann)
				g.checkpoint()

				faults.down.Store(false)
				equal(t, "lost", errors.Is(old.zone.Run(t.Context(), old.Loop), store.ErrLeaseLost), true)
				equal(t, "status", errors.Is(old.zone.Status().Err, store.ErrLeaseLost), true)
				equal(t, "players", len(old.Server.Peers()), 0)
				equal(t, "stored", storedItems(t, db), want)
				g.checkpoint()
			})
		})
	}
}

func TestEachWriteChecksTheCharactersFence(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		item := spawnItem(t, g.world(), 1, ann)
		g.checkpoint()
		_, err := db.DB().Exec(`UPDATE chitin_characters SET fence = fence + 1`)
		must(t, err)
		g.give(item, g.chest())
		g.zone.Checkpoint()
		g.await("the server to close", func() bool { return p.Err() != nil })
		contains(t, p.Err(), "can no longer store")
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
	})
}

func TestATransfer(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		from := start(t, db, setup{})
		to := start(t, open(t, location), setup{name: "mainland", server: netsync.ServerConfig{LoginTimeout: time.Minute}})
		p, ann := from.join("ann")
		spawnItem(t, from.world(), 1, ann)

		freed, err := from.zone.Release(p.Peer())
		must(t, err)
		equal(t, "left", itemsIn(from.world()), "[]")
		from.await("the release", func() bool { return isClosed(freed) })
		must(t, p.Err())
		to.join("ann")
		equal(t, "arrived", itemsIn(to.world()), "[1]")
		from.leave(p)
		from.close()
		to.checkpoint()
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[] mainland:[]")
	})
}

func TestACharacterIsInOneZoneAtATime(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		t.Parallel() // as the login waits for three seconds
		db := open(t, location)
		first := start(t, db, setup{zone: store.Config{Lease: time.Minute}})
		first.join("ann")
		contains(t, start(t, db, setup{name: "mainland"}).refusal("ann"), "in use on another server")
		first.checkpoint()
	})
}

func TestAServerFrozenInATransactionHoldsACharacterOnlyForItsLease(t *testing.T) {
	db, err := store.Open(t.Context(), newPostgres(t))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	island := start(t, db, setup{zone: store.Config{Lease: time.Second}})
	island.join("ann")
	island.checkpoint()
	ctx, thaw := context.WithCancel(t.Context())
	defer thaw()
	frozen := make(chan struct{})
	result := make(chan error, 1)
	go func() { result <- island.zone.Freeze(ctx, frozen) }()
	<-frozen

	start(t, db, setup{name: "cave"}).join("ann")
	thaw()
	if <-result == nil {
		t.Error("its transaction has outlasted its lease")
	}
}
