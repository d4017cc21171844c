package capture

import (
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// fixture is a store that follows a world, and the tracker of that store.
type fixture struct {
	*Store
	t        *testing.T
	pool     workers.Pool
	departed []ecs.Entity
	keepFrom int64
}

func (f *fixture) Track(int, ecs.Entity) {}
func (f *fixture) Retire(int)            {}
func (f *fixture) Depart(index int)      { f.departed = append(f.departed, f.States[index].Entity) }

func newFixture(t *testing.T) *fixture {
	w := ecs.NewWorld(game.Schema, ecs.Rate(25))
	f := &fixture{t: t, Store: New(w, layout.New(w), Config{HasSteps: true, Warn: func(what, about string) { t.Error(what, about) }})}
	f.Start(1, 1, f)
	f.KeepPast(1, 1)
	w.Raw().Observe(ecs.Observer{Changed: f.NoteChange, Emitted: func(record *model.Record, subject ecs.Entity, words []uint64) {
		f.AddEvent(record.ID, subject, words, 0, true)
	}})
	return f
}

func (f *fixture) tick() {
	f.EndFrame(f.keepFrom)
	f.world.Step()
	f.Capture(&f.pool, nil)
}

// spawn returns an entity that has been captured.
func (f *fixture) spawn(kind ecs.Kind) ecs.Entity {
	e, err := f.world.Spawn(kind)
	if err != nil {
		f.t.Fatal(err)
	}
	f.tick()
	return e
}

func (f *fixture) watch(e ecs.Entity) *Versions { return f.Versions(f.Watch(e.Index(), &f.scratch)) }

func (f *fixture) move(e ecs.Entity, x float32) { ecs.Get[game.Body](f.world, e).Position[0] = x }

func TestOnlyAChangeThatClientsWouldSeeMakesAVersion(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindCrate)
	versions := f.watch(e)
	first := f.Frame
	f.tick()
	f.move(e, 0.001) // less than a step
	ecs.Get[game.Health](f.world, e).Deaths++
	f.tick()
	if versions.newest != first || len(versions.undo) > 0 {
		t.Errorf("an entity that looks the same has the versions %+v", versions)
	}
	f.move(e, 1)
	f.tick()
	if versions.newest != f.Frame || len(versions.undo) != 2 {
		t.Errorf("after a move in one lane it has the versions %+v", versions)
	}
}

func TestAChangeCountsOnlyForTheLevelsThatSeeIt(t *testing.T) {
	for lowest, edit := range map[layout.Level]func(*game.Bag){
		layout.Public: func(b *game.Bag) { b.Open = true },
		layout.Team:   func(b *game.Bag) { b.Perks = game.PerksFast },
		layout.Owner:  func(b *game.Bag) { b.Secret = 1 },
	} {
		f := newFixture(t)
		e := f.spawn(game.KindChest)
		versions := f.watch(e)
		edit(ecs.Get[game.Bag](f.world, e))
		f.tick()
		for level := range layout.Levels {
			if changed := versions.Changed(level) == f.Frame; changed != level.Sees(lowest) {
				t.Errorf("a change at level %d counts for level %d: %v", lowest, level, changed)
			}
		}
	}
}

func TestAnEntityThatLosesItsIndexIsKeptUntilTheFrameEnds(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindCrate)
	f.world.Despawn(e)
	if _, tracked := f.Find(e); !tracked || f.Live(e) {
		t.Fatal("a dead entity must be tracked, and not live")
	}
	if next, err := f.world.Spawn(game.KindRocket); err != nil || next.Index() != e.Index() {
		t.Fatalf("%v did not take the index of %v: %v", next, e, err)
	}
	if state := f.Departed(e); state.Entity != e || !slices.Equal(f.departed, []ecs.Entity{e}) {
		t.Errorf("it departed as %+v, and the tracker heard of %v", state, f.departed)
	}
	f.EndFrame(0)
	if f.Departed(e).Located {
		t.Error("it outlasts the frame")
	}
}

func TestEventsLastForAFrameAndOnlyReliableOnesAreKept(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindCrate)
	game.EmitImpact(f.world, e, game.Impact{At: mgl32.Vec3{1.234}, Victim: e})
	game.EmitChat(f.world, e, game.Chat{Text: "hi"})
	if len(f.Events) != 2 || f.Events[0].Kept != nil || f.Events[1].Kept == nil {
		t.Fatalf("the events are %+v", f.Events)
	}
	impact := ecs.CodecOf[game.Impact](f.world, model.EventRecord).Value(f.Describe().Events[0].Words)
	if impact != (game.Impact{At: mgl32.Vec3{1.23}, Victim: e}) {
		t.Errorf("the feed has %+v", impact)
	}
	f.EndFrame(0)
	if len(f.Events) != 0 {
		t.Error("they outlast the frame")
	}
}

func TestAnEntityIsDrawnBetweenItsVersionsButNotAcrossATeleport(t *testing.T) {
	f := newFixture(t)
	e := f.spawn(game.KindRocket)
	f.move(e, 4)
	f.tick()
	f.move(e, 100)
	f.Teleport(e)
	f.tick()
	body := f.Shape(e.Index()).Components[0]
	for tick, want := range map[float64]float32{1: 0, 1.25: 1, 2: 4, 2.5: 4, 3: 100} {
		if words, ok := f.DrawnAt(e, body, tick); !ok || wire.Float(words[0]) != want {
			t.Errorf("at tick %v it is drawn as %v, want x = %v", tick, words, want)
		}
	}
	if _, ok := f.DrawnAt(e, body, 0.5); ok {
		t.Error("it is drawn before it existed")
	}
}

func TestAViewIsLimitedToTheLastSecond(t *testing.T) {
	f := newFixture(t)
	for range 40 {
		f.tick()
	}
	for tick, want := range map[int64]int64{0: 15, 30: 30, 99: 40} {
		if got := f.LimitView(tick*session.ViewsPerTick, 1); got != want*session.ViewsPerTick {
			t.Errorf("a view of tick %d becomes %d, want tick %d", tick, got, want)
		}
	}
}

// Goroutines that serve neighbours come to watch the same entity at once. The pool has no room for all that they might lose.
func TestARaceToWatchAnEntityLeavesOneSetOfVersions(t *testing.T) {
	const entities, goroutines = 1000, 8
	f := newFixture(t)
	var chests []ecs.Entity
	for range entities {
		e, _ := f.world.Spawn(game.KindChest)
		chests = append(chests, e)
	}
	f.tick()
	var all sync.WaitGroup
	for range goroutines {
		all.Go(func() {
			var scratch Scratch
			for _, e := range chests {
				f.Watch(e.Index(), &scratch)
			}
		})
	}
	all.Wait()
	if got := f.Watched(); got != entities {
		t.Errorf("%d entities have %d sets of versions", entities, got)
	}
}
