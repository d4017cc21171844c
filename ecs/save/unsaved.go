package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// span is a run of words.
type span struct{ start, end int }

// savedSpans returns, for each shape, which of its entities' words are in the file.
func (s *Save) savedSpans(shapes []snapshot.Shape) [][]span {
	declared := make([][]span, len(s.schema.Components))
	for id, c := range s.schema.Components {
		for _, f := range c.Fields {
			if !c.Transient && !f.Transient {
				declared[id] = appendSpan(declared[id], f.Start, f.Start+f.Words)
			}
		}
	}
	spans := make([][]span, len(shapes))
	for i, shape := range shapes {
		start := 0
		for _, id := range shape.Components {
			end := start + s.wordsOf(id)
			if id >= len(declared) {
				spans[i] = appendSpan(spans[i], start, end)
			} else {
				for _, saved := range declared[id] {
					spans[i] = appendSpan(spans[i], start+saved.start, start+saved.end)
				}
			}
			start = end
		}
	}
	return spans
}

func appendSpan(spans []span, start, end int) []span {
	switch last := len(spans) - 1; {
	case start == end:
	case last >= 0 && spans[last].end == start:
		spans[last].end = end
	default:
		spans = append(spans, span{start, end})
	}
	return spans
}

// savingAll returns a schema without any `save: false`.
func savingAll(schema *model.Schema) *model.Schema {
	all := *schema
	all.Kinds = slices.Clone(all.Kinds)
	for i := range all.Kinds {
		all.Kinds[i].Transient = false
	}
	all.Components = slices.Clone(all.Components)
	for id := range all.Components {
		c := &all.Components[id]
		c.Transient = false
		c.Fields = slices.Clone(c.Fields)
		for i := range c.Fields {
			c.Fields[i].Transient = false
		}
	}
	return &all
}

// leaveOutUnsaved takes from a world the entities of unsaved kinds, their descendants, and unsaved components' thinkers.
func leaveOutUnsaved(world *snapshot.World, schema *model.Schema) {
	unsaved := make([]bool, len(world.Shapes))
	for i, shape := range world.Shapes {
		kind := schema.Kind(shape.Kind)
		unsaved[i] = kind != nil && kind.Transient
	}
	if slices.Contains(unsaved, true) {
		gone := newEntitySet(world)
		for row := range world.Rows.All {
			if unsaved[row.Shape] {
				gone.add(row.Entity)
			}
		}
		children := childrenIn(world, schema)
		for row := range world.Rows.All {
			if unsaved[row.Shape] {
				children.addDescendants(gone, row.Entity)
			}
		}
		gone.removeFrom(world)
	}
	if slices.ContainsFunc(schema.Components, func(c model.Component) bool { return c.Transient && len(c.Thinkers) > 0 }) {
		world.Timers = filter(world.Timers, func(t snapshot.Timer) bool { return !schema.Components[t.Component].Transient })
	}
}
