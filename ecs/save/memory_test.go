package save_test

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// chunk is a large plain component.
type chunk struct {
	Cells [5000]struct {
		Height float32
		Solid  bool
	}
}

func allocatedBy(work func()) int {
	var start, end runtime.MemStats
	runtime.ReadMemStats(&start)
	work()
	runtime.ReadMemStats(&end)
	return int(end.TotalAlloc - start.TotalAlloc)
}

func wantAtMost(t *testing.T, what string, times int, data []byte, work func()) {
	t.Helper()
	if got := allocatedBy(work); got > times*len(data) {
		t.Errorf("%s allocates %.1f times the save's %d bytes, want at most %d", what, float64(got)/float64(len(data)), len(data), times)
	}
}

func fileOf(format uint32, schema, world []byte) []byte {
	data := stored.AppendHeader(nil, magic, format)
	for _, section := range [][]byte{nil, schema, world} {
		data = stored.AppendSection(data, section)
	}
	return data
}

// inFirstFormat returns the save of a world of the schema before, as format 1 has it.
func inFirstFormat(t *testing.T, w *ecs.World) []byte {
	_, schema, _ := sectionsOf(t, goldenBytes(t))
	_, _, world := sectionsOf(t, marshal(t, w))
	const clockBytes = 1 + 1 + 1 + 20 // the tick, the rate and the random source
	converted := append([]byte(nil), world[:clockBytes]...)
	for _, word := range w.Raw().Model().Values() {
		converted = binary.AppendUvarint(converted, word)
	}
	return fileOf(1, schema, append(converted, world[clockBytes:len(world)-1]...)) // without the count of rules
}

// smallEntities lose a value, a thinker or all that they have when they migrate.
func smallEntities(t *testing.T) *ecs.World {
	w := ecs.NewWorld(before.Schema)
	kinds := []ecs.Kind{before.KindCrate, before.KindWall, before.KindTower, before.KindGhost}
	e := ecs.None
	for i := range 40_000 {
		life := before.Life{MaxHealth: 100 * w.Rand().Float32(), Lost: int16(i), Friend: e}
		e = spawn(t, w, kinds[i%len(kinds)], ecs.With(life))
		before.ClockRing.Once(w, e, ecs.Hour)
		if bag := ecs.Get[before.Bag](w, e); bag != nil {
			bag.At = mgl32.Vec2{w.Rand().Float32(), w.Rand().Float32()}
			bag.Mood = before.MoodBored
			bag.Slots.Append(before.Slot{Item: before.KindGhost})
		}
	}
	return w
}

func largeEntities(t *testing.T) *ecs.World {
	w := ecs.NewWorld(before.Schema)
	for range 20 {
		cells := &ecs.Get[chunk](w, spawn(t, w, before.KindWall, ecs.With(chunk{}))).Cells
		for i := range cells {
			cells[i].Height = w.Rand().Float32()
			cells[i].Solid = i%3 == 0
		}
	}
	return w
}

// loadingCost returns all that a load allocates, and what stays, in multiples of the save's size.
func loadingCost(t *testing.T, data []byte, w *ecs.World) (allocated, kept float64) {
	var start, end runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&start)
	s, err := save.Parse(data)
	must(t, err)
	_, err = s.LoadWithLosses(w)
	must(t, err)
	runtime.GC()
	runtime.ReadMemStats(&end)
	runtime.KeepAlive(w)
	size := float64(len(data))
	return float64(end.TotalAlloc-start.TotalAlloc) / size, (float64(end.HeapAlloc) - float64(start.HeapAlloc)) / size
}

func TestLoadingTakesAtMostSixTimesTheSave(t *testing.T) {
	for name, w := range map[string]*ecs.World{"small": smallEntities(t), "large": largeEntities(t)} {
		data := marshal(t, w)
		wantAtMost(t, "saving "+name+" entities", 3, data, func() { marshal(t, w) })
		for format, data := range map[int][]byte{1: inFirstFormat(t, w), 2: data} {
			for _, schema := range []*ecs.Schema{before.Schema, after.Schema} {
				migrates := schema == after.Schema
				loaded := ecs.NewWorld(schema)
				ecs.NewAccess[chunk](loaded)
				what := fmt.Sprintf("loading %s entities from format %d (migrating: %v)", name, format, migrates)
				allocated, world := loadingCost(t, data, loaded)
				t.Logf("%s allocates %.1f times the save, of which the world keeps %.1f", what, allocated, world)
				most := 6.0
				if migrates && name == "small" {
					most = world + 1.5 // the later schema adds so much that the world alone takes five times
				}
				if allocated > most {
					t.Errorf("%s allocates more than %.1f times the save", what, most)
				}
				equal(t, what+": the same hash", loaded.Hash() == w.Hash(), !migrates)
			}
		}
	}
}

func TestARefusedLoadTakesLittleAndChangesNothing(t *testing.T) {
	data := marshal(t, smallEntities(t))
	w := ecs.NewWorld(after.Schema)
	spawn(t, w, after.KindWall)
	hash := w.Hash()
	wantAtMost(t, "finding the losses", 2, data, func() {
		s, err := save.Parse(data)
		must(t, err)
		equal(t, "refused", s.Load(w) != nil, true)
	})
	equal(t, "hash", w.Hash(), hash)
}

func TestASaveDoesNotDependOnTheBytesThatItWasParsedFrom(t *testing.T) {
	w := busyWorld(t)
	step(w, 20)
	data := marshal(t, w)
	s, err := save.Parse(data)
	must(t, err)
	clear(data)
	loaded := busyWorld(t)
	must(t, s.Load(loaded))
	equal(t, "hash", loaded.Hash(), w.Hash())
}

func TestFalseCountsAllocateLittle(t *testing.T) {
	const count = 200_000
	format, schema, empty := sectionsOf(t, marshal(t, ecs.NewWorld(nil)))
	start := string(empty[:len(empty)-5]) // up to the counts of shapes, entities, free handles, thinkers and rules
	const oneShape, noMore = "\x01\x00\x00\x00", "\x00\x00\x00"
	counted := func(count int, item string) string {
		return string(binary.AppendUvarint(nil, uint64(count))) + strings.Repeat(item, count)
	}
	for name, c := range map[string]struct {
		world string
		times int
	}{
		"entities that are not there": {oneShape + counted(count, "\x00"), 2},
		// These two are as dense as a true save of entities with no values, and get as far as the world's slots.
		"one handle, again and again": {oneShape + counted(count, "\x01\x01\x00") + noMore, 7},
		"one free handle, likewise":   {"\x00\x00" + counted(count, "\x01\x01") + noMore[1:], 10},
	} {
		data := fileOf(uint32(format), schema, []byte(start+c.world))
		w := ecs.NewWorld(nil)
		wantAtMost(t, name, c.times, data, func() {
			s, err := save.Parse(data)
			if err == nil {
				err = s.Load(w)
			}
			equal(t, name+": refused", err != nil, true)
		})
	}
}

func TestASchemaOfEmptyItemsAllocatesLittle(t *testing.T) {
	const count = 100_000
	for _, item := range []string{`{},`, `0,`, `null,`, `"values",`} {
		data := fileOf(1, []byte(`{"components": [{"name": "\"values", "FIELDS": [`+strings.Repeat(item, count)+`{}]}]}`), nil)
		wantAtMost(t, "a list of "+item, 1, data, func() {
			_, err := save.Parse(data)
			equal(t, "refused", err != nil, true)
		})
	}
}

func TestADenseSchemaAllocatesInProportion(t *testing.T) {
	tags := &model.Schema{}
	var all []int
	for id := range 100 {
		tags.Components = append(tags.Components, model.Component{Name: fmt.Sprint(id)})
		all = append(all, id)
	}
	for id := range uint32(1000) {
		tags.Kinds = append(tags.Kinds, model.Kind{ID: id + 1, Name: fmt.Sprint(id), Components: all})
	}
	_, _, world := sectionsOf(t, marshal(t, ecs.NewWorld(nil)))
	for name, data := range map[string][]byte{
		"kinds of many tags": fileOf(2, tags.Encode(), world),
		"empty values":       fileOf(2, (&model.Schema{Enums: []model.Enum{{Name: "E", Values: make([]string, 100_000)}}}).Encode(), world),
		"empty fields":       fileOf(2, (&model.Schema{Events: []model.Record{{Name: "E", Fields: make([]model.Field, 20_000)}}}).Encode(), world),
		"empty kinds":        fileOf(2, (&model.Schema{Kinds: make([]model.Kind, 20_000)}).Encode(), world),
		"short JSON fields":  fileOf(1, []byte(`{"events": [{"fields": [`+strings.Repeat(`{"name":"A"},`, 20_000)+`{}]}]}`), world),
	} {
		w := ecs.NewWorld(nil)
		wantAtMost(t, name, 120, data, func() {
			if s, err := save.Parse(data); err == nil {
				must(t, s.Load(w))
			}
		})
	}
}
