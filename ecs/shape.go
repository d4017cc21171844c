package ecs

import "slices"

// shape is a kind together with a set of components, which may have more or
// fewer than the kind lists.
type shape struct {
	table    *table
	template []byte     // a staged row with the values that an entity starts with
	open     []fieldRef // parameters that have none
	id       uint32
	kind     *kind
	with     map[*component]*shape
}

type shapeKey struct {
	kind *kind
	mask mask
}

// kind is a kind in one world.
type kind struct {
	shape     *shape // of its own components
	id        Kind
	name      string
	qualified string
}

func (w *World) shapeOf(k *kind, m mask) *shape {
	s := w.byShape[shapeKey{k, m}]
	if s == nil {
		s = &shape{id: w.newShapeID(), kind: k, table: w.tableOf(m), with: map[*component]*shape{}}
		w.shapes[s.id] = s
		w.byShape[shapeKey{k, m}] = s
		if k.shape == nil {
			k.shape = s
		}
		w.fillTemplate(s)
	}
	return s
}

// peekShape is shapeOf for a caller that only reads the template: the world does not list a new one.
func (w *World) peekShape(k *kind, m mask) *shape {
	s := w.byShape[shapeKey{k, m}]
	if s == nil {
		s = &shape{kind: k, table: w.layOut(m)}
		w.fillTemplate(s)
	}
	return s
}

func (w *World) shapeWith(from *shape, c *component) *shape {
	to := from.with[c]
	if to == nil {
		m := from.table.mask
		m.merge(c.needs)
		to = w.shapeOf(from.kind, m)
		from.with[c] = to
	}
	return to
}

// fillTemplate gives a shape the values of the model, as tuned. Plain components start at zero.
func (w *World) fillTemplate(s *shape) {
	t := s.table
	template := w.tuned.Template(w.tuned.Kind(uint32(s.kind.id)), t.appendDeclared(nil))
	s.template = make([]byte, t.rowSize)
	for i, id := range template.Components {
		if c := w.components[id]; c.wordCount > 0 {
			c.unpack(startOf(t.cut(s.template, c)), template.Values[i])
		}
	}
	s.open = nil
	for _, ref := range template.Open {
		s.open = append(s.open, fieldRef{w.components[ref.Component], ref.Field})
	}
}

// wordsOf packs a value, reusing buffer.
func (c *component) wordsOf(buffer []uint64, value pointer) []uint64 {
	words := slices.Grow(buffer[:0], c.wordCount)[:c.wordCount]
	if len(words) > 0 {
		c.pack(value, words)
	}
	return words
}

func (c *component) cutField(words []uint64, field int) []uint64 {
	return c.fields[field].Cut(words)
}

// follow gives a component the new shape's value of each parameter that has the old shape's.
func (w *World) follow(c *component, value pointer, from, to *shape) {
	if len(c.fields) == 0 {
		return
	}
	now := c.wordsOf(w.scratchWords[0], value)
	old := c.wordsOf(w.scratchWords[1], startOf(from.table.cut(from.template, c)))
	next := c.wordsOf(w.scratchWords[2], startOf(to.table.cut(to.template, c)))
	w.scratchWords = [3][]uint64{now, old, next}
	for i := range c.fields {
		ref := fieldRef{c, i}
		follows := slices.Equal(c.cutField(now, i), c.cutField(old, i)) || slices.Contains(from.open, ref)
		if c.fields[i].Parameter && follows && !slices.Contains(to.open, ref) {
			copy(c.cutField(now, i), c.cutField(next, i))
		}
	}
	c.unpack(value, now)
}
