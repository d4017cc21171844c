package ecs

import (
	"cmp"
	"fmt"
)

// Template returns the words that a component starts with in a kind: its
// defaults, if the kind does not have it.
func (r Raw) Template(of Kind, componentID int) []uint64 {
	w := r.w
	c := r.w.components[componentID]
	if k := w.byKind.get(uint64(of)); k != nil && k.shape.table.mask.has(c.id) {
		return c.wordsOf(nil, startOf(k.shape.table.cut(k.shape.template, c)))
	}
	if c.wordCount == 0 || !c.declared {
		return nil
	}
	// Tuned words may hold more than the component can.
	value := allocate(c.goType)
	c.unpack(value, w.tuned.Components[c.id].Defaults)
	return c.wordsOf(nil, value)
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
		members := maskOf(components)
		members.add(component)
		s = w.peekShape(cmp.Or(w.byKind.get(uint64(kind)), w.noKind), members)
	}
	return c.wordsOf(nil, startOf(s.table.cut(s.template, c)))
}

// Values returns every component's defaults and then every kind's values, for [Raw.SetValues].
func (r Raw) Values() []uint64 {
	w := r.w
	words := make([]uint64, w.model.ValueWords())
	rest := words
	for id := range w.model.Components {
		rest = rest[copy(rest, r.Template(NoKind, id)):]
	}
	for _, k := range w.kinds {
		for _, c := range k.shape.table.components {
			c.wordsOf(rest, startOf(k.shape.table.cut(k.shape.template, c)))
			rest = rest[c.wordCount:]
		}
	}
	return words
}

// SetValues takes the values of a world whose schema has the same structure.
// Living entities follow wherever a parameter has their kind's old value.
func (r Raw) SetValues(words []uint64) error {
	w := r.w
	tuned, err := w.model.WithValues(words)
	if err != nil {
		return fmt.Errorf("ecs: %w", err)
	}
	w.tuned = tuned

	old := make([]shape, len(w.shapes))
	for i, s := range w.shapes {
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
