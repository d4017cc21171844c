package encode

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// chest spawns one with a note of a length.
func (f *fixture) chest(length int) (ecs.Entity, *game.Bag) {
	e := f.spawn(game.KindChest)
	bag := ecs.Get[game.Bag](f.world, e)
	bag.Note.Set(strings.Repeat("0123456789", length/10))
	return e, bag
}

func (f *fixture) wantBag(e ecs.Entity, want *game.Bag) {
	f.t.Helper()
	got := ecs.Get[game.Bag](f.replica.World, f.mirrored(e))
	if got == nil {
		f.t.Fatal("the mirror has no bag")
	}
	if got.Note != want.Note || got.Count != want.Count || got.Secret != want.Secret {
		f.t.Errorf("the mirror has count %d, secret %d and a note of %d bytes", got.Count, got.Secret, len(got.Note.String()))
	}
}

func TestAnEntityGoesWholeOnceAndThenOnlyItsChanges(t *testing.T) {
	f := newFixture(t, nil)
	e, bag := f.chest(500)
	fresh := f.run(1)
	f.wantBag(e, bag)
	still := f.run(1)
	bag.Count = 7
	delta := f.run(1)
	f.wantBag(e, bag)
	if still >= delta || delta > fresh/10 {
		t.Errorf("it took %d bytes fresh, %d unchanged and %d changed", fresh, still, delta)
	}
}

func TestALostChangeIsSentAgain(t *testing.T) {
	f := newFixture(t, nil)
	e, bag := f.chest(0)
	f.run(1)
	bag.Count = 7
	f.lose(5)
	f.wantBag(e, &game.Bag{})
	f.run(2)
	f.wantBag(e, bag)
}

func TestALargeEntityIsChainedAcrossDatagramsThatArriveInAnyOrder(t *testing.T) {
	f := newFixture(t, nil)
	e, bag := f.chest(3000)
	f.send()
	if len(f.conn.datagrams) < 3 {
		t.Fatalf("it took %d datagrams", len(f.conn.datagrams))
	}
	slices.Reverse(f.conn.datagrams)
	f.deliver()
	f.wantBag(e, bag)
}

func TestAnOwnersFieldComesAndGoesWithOwnership(t *testing.T) {
	f := newFixture(t, nil)
	e, bag := f.chest(0)
	bag.Secret = 42
	for _, c := range []struct {
		owner  *interest.Viewer
		secret int64
	}{{nil, 0}, {&f.viewer, 42}, {nil, 0}} {
		f.index.SetOwner(e, c.owner)
		f.run(1)
		f.wantBag(e, &game.Bag{Secret: c.secret})
	}
}

func TestARemovalSaysWhyAndHoldsItsSlotUntilItIsAcknowledged(t *testing.T) {
	for _, dies := range []bool{false, true} {
		shown := true
		f := newFixture(t, map[ecs.Kind]interest.Rule{game.KindCrate: {Filter: func(interest.Client, ecs.Entity) bool { return shown }}})
		var left []bool
		f.replica.Hooks.OnLeave = append(f.replica.Hooks.OnLeave, func(_ ecs.Entity, died bool) { left = append(left, died) })
		e := f.spawn(game.KindCrate)
		f.run(1)
		shown = false
		if dies {
			f.world.Despawn(e)
		}
		f.lose(3)
		if f.client.Reference(e) == 0 {
			t.Error("the slot is free before the client has heard")
		}
		f.run(3)
		if !slices.Equal(left, []bool{dies}) || f.client.Reference(e) != 0 {
			t.Errorf("died %v: the client heard %v, and the reference is %d", dies, left, f.client.Reference(e))
		}
	}
}

func TestATightBudgetFavoursPriorityAndStarvesNothing(t *testing.T) {
	const budget, seconds, each = 3000, 2, 40
	const burst = budget / 10 // what a quiet link may have saved at the start
	f := newFixture(t, map[ecs.Kind]interest.Rule{game.KindRocket: {Priority: 8}})
	f.client.Budget = budget
	var all []ecs.Entity
	for range each {
		all = append(all, f.spawn(game.KindCrate), f.spawn(game.KindRocket))
	}
	bytes := 0
	current := map[ecs.Kind]int{}
	for range seconds * rate {
		for _, e := range all {
			ecs.Get[game.Body](f.world, e).Position[0] += 100 * f.world.Rand().Float32()
		}
		bytes += f.run(1)
		for _, e := range all {
			if slot, _ := f.viewer.View.Slot(e); !f.client.Unsent(slot) {
				current[f.world.KindOf(e)]++
			}
		}
	}
	if bytes > seconds*budget+burst || current[game.KindRocket] < 2*current[game.KindCrate] {
		t.Errorf("%d bytes held %d rockets and %d crates", bytes, current[game.KindRocket], current[game.KindCrate])
	}
	if slices.ContainsFunc(all, func(e ecs.Entity) bool { return f.mirrored(e) == ecs.None }) {
		t.Error("an entity never arrived")
	}
}

func TestAReliableEventBringsASubjectThatNoDatagramDid(t *testing.T) {
	f := newFixture(t, nil)
	var counts []uint64
	chat := ecs.CodecOf[game.Chat](f.world, model.EventRecord).ID
	f.replica.Hooks.OnEvent[chat] = append(f.replica.Hooks.OnEvent[chat], func(subject ecs.Entity, _ []uint64) {
		if bag := ecs.Get[game.Bag](f.replica.World, subject); bag != nil {
			counts = append(counts, bag.Count)
		}
	})
	e, bag := f.chest(0)
	bag.Count = 7
	game.EmitChat(f.world, e, game.Chat{Text: "hi"})
	f.lose(1)
	f.world.Despawn(e)
	f.run(4)
	if !slices.Equal(counts, []uint64{7}) || f.replica.Len() != 1 {
		t.Errorf("its hook saw the counts %v, and the mirror has %d entities with the resources", counts, f.replica.Len())
	}
}

func TestAnAcknowledgementOfWhatWasNeverSentIsAViolation(t *testing.T) {
	for name, c := range map[string]struct {
		number, parts uint64
		events        int64
	}{"frame": {9, 1, 0}, "datagram": {0, 3, 0}, "event": {0, 1, 1}} {
		var w bitio.Writer
		w.Small(1)
		w.Bits(c.number, 16)
		w.Uint(c.parts - 1)
		w.Bool(true)
		w.Bits(0, packet.DeliveredBits+8)
		w.Int(c.events)
		r := bitio.NewReader(w.Append(nil))
		var violation packet.Violation
		if err := newFixture(t, nil).client.ReadAcks(&r, true); !errors.As(err, &violation) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAReplicasFeedHasEachFrameOnceAndTheLastWhenItStops(t *testing.T) {
	f := newFixture(t, nil)
	var got []string
	stop := f.replica.Feed.Subscribe(func(frame *feed.Frame) {
		got = append(got, fmt.Sprintf("tick %d: %d entities, %d events", frame.Tick, len(slices.Collect(frame.Entities)), len(frame.Events)))
	})
	e := f.spawn(game.KindCrate)
	game.EmitFired(f.world, e, game.Fired{})
	f.run(1)
	f.world.Despawn(e)
	f.run(1)
	stop()
	f.run(1)
	want := []string{"tick 1: 1 entities, 0 events", "tick 2: 2 entities, 1 events", "tick 3: 1 entities, 0 events"}
	if !slices.Equal(got, want) {
		t.Errorf("the feed had %q, want %q", got, want)
	}
}

func TestAPanicInAFilterLeavesNoSlotThatTheEncoderLacks(t *testing.T) {
	f := newFixture(t, map[ecs.Kind]interest.Rule{game.KindCrate: {Filter: func(interest.Client, ecs.Entity) bool { panic("in a filter") }}})
	f.spawn(game.KindCrate)
	owned := f.spawn(game.KindPlayer)
	f.index.SetOwner(owned, &f.viewer)
	game.EmitPaid(f.world, owned, game.Paid{})
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the filter did not run")
			}
		}()
		f.send()
	}()
	f.encoder.FlushEvents(f.store, f.client, Unlimited)
	if len(f.conn.messages) != 1 {
		t.Errorf("the client was sent %d messages, want the event", len(f.conn.messages))
	}
}

func TestAnIdleWorkerKeepsNoWorldAlive(t *testing.T) {
	for name, work := range map[string]func(*fixture, *interest.Selector, *Encoder){
		"select": func(f *fixture, s *interest.Selector, _ *Encoder) { s.Select(f.index, &f.viewer) },
		"send": func(f *fixture, _ *interest.Selector, e *Encoder) {
			e.Send(f.store, f.client, f.selector.Select(f.index, &f.viewer), packet.InputState{})
		},
		"queue": func(f *fixture, _ *interest.Selector, e *Encoder) { e.QueueEvents(f.store, f.client) },
		"flush": func(f *fixture, _ *interest.Selector, e *Encoder) { e.FlushEvents(f.store, f.client, Unlimited) },
	} {
		selector := new(interest.Selector)
		encoder := new(Encoder)
		f := newFixture(t, nil)
		f.spawn(game.KindCrate)
		f.send()
		work(f, selector, encoder)
		world := weak.Make(f.world)
		runtime.GC()
		if world.Value() != nil {
			t.Errorf("%s: the world is still reachable", name)
		}
		runtime.KeepAlive(selector)
		runtime.KeepAlive(encoder)
	}
}
