package ecs

import (
	"cmp"
	"fmt"
	"slices"
)

// Template returns the words that a component starts with in a kind: its
// defaults, if the kind does not have it.
func (r Raw) Template(of Kind, componentID int) []uint64 {
	w, c := r.w, r.w.components[componentID]
	if k := w.byKind.get(uint64(of)); k != nil && k.shape.table.mask.has(c.id) {
		return c.wordsOf(nil, startOf(k.shape.table.cut(k.shape.template, c)))
	}
	// A table of its own, which the world never learns of.
	alone := &table{components: []*component{c}, offsets: make([]int, c.id+1), rowSize: int(c.size)&^7 + 8}
	alone.mask.add(c.id)
	s := &shape{table: alone}
	s.kind = &kind{shape: s}
	w.fillTemplate(s)
	return c.wordsOf(nil, startOf(s.template))
}

// ShapeTemplate returns the words that a component starts with in an entity of a
// kind with exactly these of the schema's components, which must include it: what
// [Raw.Place] would give a new one. For a resource, it is what the world starts with.
func (r Raw) ShapeTemplate(kind Kind, components []int, component int) []uint64 {
	w := r.w
	c := w.components[component]
	var s *shape
	if c.resource {
		s = w.rootShape()
	} else {
		var members mask
		members.add(component)
		for _, id := range components {
			members.add(id)
		}
		s = w.peekShape(cmp.Or(w.byKind.get(uint64(kind)), w.noKind), members)
	}
	return c.wordsOf(nil, startOf(s.table.cut(s.template, c)))
}

// Values returns every component's defaults and then every kind's values, for [Raw.SetValues].
func (r Raw) Values() (words []uint64) {
	for id := range len(r.w.byName) {
		words = append(words, r.Template(NoKind, id)...)
	}
	for _, k := range r.w.kinds {
		for _, c := range k.shape.table.components {
			words = append(words, r.Template(k.id, c.id)...)
		}
	}
	return words
}

// SetValues takes the values of a world whose schema has the same structure.
// Living entities follow wherever a parameter has their kind's old value.
func (r Raw) SetValues(words []uint64) error {
	w := r.w
	if want := len(r.Values()); len(words) != want {
		return fmt.Errorf("ecs: got %d words of values, but the schema has %d", len(words), want)
	}
	take := func(c *component) (taken []uint64) {
		taken, words = slices.Clone(words[:c.words()]), words[c.words():]
		return taken
	}
	for _, c := range w.components[:len(w.byName)] {
		c.tuned = take(c)
	}
	for _, k := range w.kinds {
		k.tuned = map[*component][]uint64{}
		for _, c := range k.shape.table.components {
			k.tuned[c] = take(c)
		}
	}

	old := make([]shape, len(w.shapes))
	for i, s := range w.shapes { // a kind's own shape comes before its others
		if s != nil {
			old[i] = *s
			w.fillTemplate(s)
		}
	}
	for _, t := range w.ordered {
		for row, e := range t.entities {
			id := w.slots[e.Index()].shape
			for _, c := range t.components {
				w.follow(c, t.at(c, uint32(row)), &old[id], w.shapes[id])
			}
		}
	}
	return nil
}
