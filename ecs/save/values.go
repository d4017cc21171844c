package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/stored"
)

// keepTuning puts each value that was tuned in the saved world into values,
// unless it has changed there too, which is the later word on it.
func (m *migration) keepTuning(values []uint64) {
	oldStarts, _ := m.save.schema.ValueStarts()
	starts, _ := m.schema.ValueStarts()
	for key, oldStart := range oldStarts {
		c := &m.mapping.Components[key.Component]
		untuned, tuned := m.save.untuned[oldStart:][:c.Old.Words], m.save.world.Values[oldStart:][:c.Old.Words]
		kind, kindStays := m.kind(key.Kind)
		start, stays := starts[stored.ValueKey{Kind: kind, Component: c.ID}]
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
