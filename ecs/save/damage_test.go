package save_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	after "github.com/chitin-ecs/chitin/ecs/save/internal/after"
	before "github.com/chitin-ecs/chitin/ecs/save/internal/before"
	"github.com/chitin-ecs/chitin/internal/stored"
)

const (
	magic       = "\x89CHSAVE\n"
	headerBytes = 12
)

func goldenBytes(t testing.TB) []byte {
	data, err := os.ReadFile(goldenFile)
	must(t, err)
	return data
}

func TestEveryCutAndEveryChangedByteIsNamed(t *testing.T) {
	data := goldenBytes(t)
	check := func(what string, data []byte, want error) {
		if _, err := save.Parse(data); !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %v", what, err, want)
		}
	}
	for i := range data {
		check(fmt.Sprint("cut at ", i), data[:i], save.ErrTruncated)
		changed, want := slices.Clone(data), save.ErrCorrupt
		changed[i] ^= 0x10
		if i < 8 {
			want = save.ErrForeign
		} else if i < headerBytes {
			want = save.ErrNewer
		}
		check(fmt.Sprint("change at ", i), changed, want)
	}
	check("more after the end", append(data, 0), save.ErrCorrupt)
}

// sectionsOf returns a save's format, schema and world.
func sectionsOf(t testing.TB, data []byte) (format uint8, schema, world []byte) {
	var sections [3][]byte
	format = data[len(magic)]
	data = data[headerBytes:]
	for i := range sections {
		var err error
		sections[i], data, err = stored.CutSection(data)
		must(t, err)
	}
	return format, sections[1], sections[2]
}

// tryLoading gives the sections good checksums. The save must then be refused
// with the world untouched, or give a world that runs and saves.
func tryLoading(t *testing.T, format uint8, schema, world []byte) (loads int) {
	data := stored.AppendHeader(nil, magic, uint32(format))
	for _, section := range [][]byte{nil, schema, world} {
		data = stored.AppendSection(data, section)
	}
	s, err := save.Parse(data)
	if err != nil {
		return 0
	}
	hooks := [2]save.Option{save.Migrate(nil), save.Migrate(meddle)}
	for _, w := range []*ecs.World{ecs.NewWorld(before.Schema), ecs.NewWorld(after.Schema), busyWorld(t)} {
		untouched := marshal(t, w)
		if _, err := s.LoadWithLosses(w, hooks[crc32.ChecksumIEEE(world)%2]); err != nil {
			equal(t, "untouched after "+err.Error(), bytes.Equal(marshal(t, w), untouched), true)
			continue
		}
		for table := range ecs.NewQuery[struct{ Trail []trail }](w).Tables() {
			_ = fmt.Sprint(table.Trail) // which would panic at a length beyond the capacity
		}
		w.Step()
		marshal(t, w)
		loads++
	}
	return loads
}

// meddle takes entities down each of a hook's paths.
func meddle(m *save.Migrant) error {
	switch {
	case m.IsResources():
	case m.Entity().Index()%3 == 0:
		m.Despawn()
	case m.Has("Bag.label"):
		m.Take("Bag.label").Text()
		m.Set(func(*ecs.Draft) {})
	}
	return nil
}

func seedSaves(t testing.TB) [][]byte {
	w := busyWorld(t, ecs.Seed(3))
	spawn(t, w, ecs.NoKind, ecs.With(trail{Seen: true}))
	step(w, 8)
	return [][]byte{goldenBytes(t), marshal(t, w)}
}

func TestDamageBehindGoodChecksumsIsHarmless(t *testing.T) {
	random, loads := rand.New(rand.NewPCG(1, 1)), 0
	for _, data := range seedSaves(t) {
		format, schema, world := sectionsOf(t, data)
		for range 400 {
			changed := slices.Clone(world)
			changed[len(world)-1-random.IntN(min(len(world), 600))] = byte(random.IntN(12))
			loads += tryLoading(t, format, schema, changed)
		}
	}
	if loads < 100 {
		t.Errorf("only %d loads got past the checks, which tests too little", loads)
	}
}

func FuzzLoad(f *testing.F) {
	for _, data := range seedSaves(f) {
		format, schema, world := sectionsOf(f, data)
		f.Add(format, schema, world)
	}
	f.Fuzz(func(t *testing.T, format uint8, schema, world []byte) { tryLoading(t, format, schema, world) })
}
