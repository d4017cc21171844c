package interest

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	game "github.com/chitin-ecs/chitin/internal/testgame"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

const radius = 100

type connected bool

func (c connected) Connected() bool { return bool(c) }

// fixture is an index that follows a world.
type fixture struct {
	*Index
	t        testing.TB
	pool     workers.Pool
	selector Selector
	viewers  []*Viewer
	watched  map[heldSlot]capture.VersionsID
}

func team(w *ecs.World, e ecs.Entity) (int, bool) {
	if side := ecs.Get[game.Side](w, e); side != nil {
		return int(side.Team), true
	}
	return 0, false
}

func source[V any](read func(*ecs.World, ecs.Entity) (V, bool)) capture.Source[V] {
	return capture.Source[V]{Entity: read, Rows: func(w *ecs.World, table ecs.RawTable, rows []int32, into []V) (has bool) {
		for i, row := range rows {
			into[i], has = read(w, table.Entities()[row])
		}
		return has
	}}
}

func newFixture(t testing.TB, rules map[ecs.Kind]Rule) *fixture {
	return newFixtureWith(t, Config{Rules: rules, Radius: radius})
}

func newFixtureWith(t testing.TB, config Config) *fixture {
	return newFixtureOf(t, game.Schema, config)
}

func newFixtureOf(t testing.TB, schema *ecs.Schema, config Config) *fixture {
	w := ecs.NewWorld(schema)
	warn := func(what, about string) { t.Error(what, about) }
	place := source(position)
	place.Component, _ = ecs.ComponentID[game.Body](w)
	place.Copied = func(column []byte, row int) mgl32.Vec3 { return ecs.RawRow[game.Body](column, row).Position }
	side := source(team)
	side.Component, _ = ecs.ComponentID[game.Side](w)
	store := capture.New(w, layout.New(w), capture.Config{Position: place, Team: side, Warn: warn})
	config.Position = position
	config.Warn = warn
	f := &fixture{t: t, Index: NewIndex(w, store, config), watched: map[heldSlot]capture.VersionsID{}}
	store.Start(1, 1, f.Index)
	w.Raw().Observe(ecs.Observer{
		Changed: func(e ecs.Entity) {
			f.AddressPending()
			store.NoteChange(e)
			f.NoteParents(e)
		},
		Reparented: f.Reparent,
		Emitted: func(record *model.Record, subject ecs.Entity, words []uint64) {
			f.Address(store.AddEvent(record.ID, subject, words, 0, true), f.viewers, nil)
		},
	})
	return f
}

func (f *fixture) viewer(x float32, team int) *Viewer {
	viewpoint := Viewpoint{Team: team, Position: mgl32.Vec3{x}, Radius: radius, Placed: true, Ranged: f.config.Radius > 0}
	v := &Viewer{Client: connected(true), Viewpoint: viewpoint, View: NewView()}
	f.viewers = append(f.viewers, v)
	return v
}

func (f *fixture) spawn(kind ecs.Kind, x float32, team uint8) ecs.Entity {
	e, err := f.world.Spawn(kind, game.BodyValues{Position: ecs.Some(mgl32.Vec3{x})}.Apply, game.SideValues{Team: ecs.Some(team)}.Apply)
	if err != nil {
		f.t.Fatal(err)
	}
	return e
}

// frame captures one, and selects for each viewer.
func (f *fixture) frame() (last Selection) {
	if err := f.world.Raw().SettleRelations(); err != nil {
		f.t.Fatal(err)
	}
	for _, v := range f.viewers {
		f.Aim(v)
	}
	f.store.Capture(&f.pool, f.RegionAround(f.viewers))
	f.Update(&f.pool)
	for _, v := range f.viewers {
		last = f.selector.Select(f.Index, v)
		f.watch(v.View, last)
	}
	f.store.EndFrame(f.store.Frame)
	f.EndFrame()
	return last
}

// watch has the store keep versions of what is in view, as an encoder does.
func (f *fixture) watch(view *View, selection Selection) {
	for _, slot := range selection.Left {
		f.store.Unwatch(f.watched[heldSlot{view, slot}])
		delete(f.watched, heldSlot{view, slot})
	}
	for _, slot := range selection.Entered {
		if f.watched[heldSlot{view, slot}] == 0 {
			f.watched[heldSlot{view, slot}] = f.store.Watch(view.shown[slot].Index(), new(capture.Scratch))
		}
	}
}

type heldSlot struct {
	view *View
	slot int32
}

// hidden stands for the level of an entity that is not in view.
const hidden = layout.Levels

// wantLevels checks how much each viewer sees of an entity in the next frame.
func (f *fixture) wantLevels(e ecs.Entity, want ...layout.Level) {
	f.t.Helper()
	f.frame()
	var got []layout.Level
	for _, v := range f.viewers {
		level, seen := v.View.Level(e)
		if !seen {
			level = hidden
		}
		got = append(got, level)
	}
	if !slices.Equal(got, want) {
		f.t.Errorf("the viewers have the levels %v, want %v", got, want)
	}
}

func position(w *ecs.World, e ecs.Entity) (mgl32.Vec3, bool) {
	if body := ecs.Get[game.Body](w, e); body != nil {
		return body.Position, true
	}
	return mgl32.Vec3{}, false
}
