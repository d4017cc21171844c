package stored

import "github.com/chitin-ecs/chitin/ecs"

// ValueKey is a component's values in a kind, or its defaults with [ecs.NoKind].
type ValueKey struct {
	Kind      ecs.Kind
	Component int
}

// ValueStarts returns where each is in [ecs.Raw.Values], and how many words there are.
func (s *Schema) ValueStarts() (starts map[ValueKey]int64, words int64) {
	starts = map[ValueKey]int64{}
	add := func(kind ecs.Kind, id int) {
		starts[ValueKey{kind, id}] = words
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

// ConvertValues overwrites today's [ecs.Raw.Values] with each of the old ones
// that still has a place. Those that have none describe nothing that can exist now.
func (m *Mapping) ConvertValues(from, to []uint64) {
	oldStarts, _ := m.old.ValueStarts()
	starts, _ := m.now.ValueStarts()
	for key, oldStart := range oldStarts {
		c, kind := &m.Components[key.Component], ecs.NoKind
		if _, now := m.Kind(key.Kind); now != nil {
			kind = now.Kind
		} else if key.Kind != ecs.NoKind {
			continue
		}
		if start, stays := starts[ValueKey{kind, c.ID}]; stays {
			c.Convert(from[oldStart:][:c.Old.Words], to[start:][:c.New.Words], func(string, string) {})
		}
	}
}
