package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// valueKey is a component's values in a kind, or its defaults with [ecs.NoKind].
type valueKey struct {
	kind      ecs.Kind
	component int
}

// valueStarts returns where each is in [ecs.Raw.Values], and how many words there are.
func valueStarts(s *stored.Schema) (starts map[valueKey]int64, words int64) {
	starts = map[valueKey]int64{}
	add := func(kind ecs.Kind, id int) {
		starts[valueKey{kind, id}] = words
		words += int64(s.Components[id].Words)
	}
	for id := range s.Components {
		add(ecs.NoKind, id)
	}
	for _, k := range s.Kinds {
		for _, id := range k.Components {
			add(k.Kind, id)
		}
	}
	return starts, words
}

// keepTuning puts each value that was tuned in the saved world into values,
// unless it has changed there too, which is the later word on it.
func (m *migration) keepTuning(values []uint64) {
	oldStarts, _ := valueStarts(m.save.schema)
	starts, _ := valueStarts(m.schema)
	for key, oldStart := range oldStarts {
		c := &m.mapping.Components[key.component]
		untuned, tuned := m.save.untuned[oldStart:][:c.Old.Words], m.save.world.Values[oldStart:][:c.Old.Words]
		kind, kindStays := m.kind(key.kind)
		start, stays := starts[valueKey{kind, c.ID}]
		if !kindStays || !stays || slices.Equal(untuned, tuned) {
			continue
		}
		now := values[start:][:c.New.Words]
		for i := range c.Fields {
			f := &c.Fields[i]
			if f.New == nil || slices.Equal(f.Old.Cut(untuned), f.Old.Cut(tuned)) {
				continue
			}
			before, after, fits := slices.Clone(now), slices.Clone(now), true
			for _, pair := range [][2][]uint64{{untuned, before}, {tuned, after}} {
				f.Convert(pair[0], pair[1], func(string, string) { fits = false })
			}
			if fits && slices.Equal(before, now) {
				copy(now, after)
			}
		}
	}
}
