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

// kind is a linked [KindDecl].
type kind struct {
	shape     *shape
	id        Kind
	name      string
	qualified string
	was       string
	extends   *kind
	uses      []Use // its own, then amendments
	tuned     map[*component][]uint64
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

// fillTemplate lets each source of values overwrite the weaker ones.
func (w *World) fillTemplate(s *shape) {
	t := s.table
	d := &Draft{world: w, shape: s, row: w.stage(make([]byte, t.rowSize)), tracking: true}
	for _, c := range t.components {
		for _, use := range c.defaults {
			d.use(c, use)
		}
		d.overwrite(c, c.tuned)
	}
	for _, c := range t.components {
		d.useAll(c.requires)
	}
	if own := s.kind.shape; own == s {
		d.useKind(s.kind)
		for _, c := range t.components {
			d.overwrite(c, s.kind.tuned[c])
		}
	} else {
		d.copyFrom(own)
	}

	s.open = nil
	for _, c := range t.components {
		for i := range c.fields {
			if ref := (fieldRef{c, i}); c.fields[i].Parameter && !d.wasGiven(ref) {
				s.open = append(s.open, ref)
			}
		}
	}
	s.template = slices.Clone(w.staging[d.row:][:t.rowSize])
	w.staging = w.staging[:d.row]
}

func (d *Draft) bytes(c *component) []byte { return d.shape.table.cut(d.world.staging[d.row:], c) }

func (d *Draft) useKind(k *kind) {
	if k.extends != nil {
		d.useKind(k.extends)
	}
	d.useAll(k.uses)
}

func (d *Draft) useAll(uses []Use) {
	for _, use := range uses {
		if c := d.world.named(use.Component); d.shape.table.mask.has(c.id) {
			d.use(c, use)
		}
	}
}

func (d *Draft) use(c *component, use Use) {
	for _, name := range use.Open {
		ref := fieldRef{c, c.field(name)}
		d.given = slices.DeleteFunc(d.given, func(given fieldRef) bool { return given == ref })
		words := c.wordsOf(nil, startOf(d.bytes(c)))
		clear(c.cutField(words, ref.field))
		d.overwrite(c, words)
	}
	if use.Values != nil {
		use.Values(d)
	}
}

func (d *Draft) overwrite(c *component, words []uint64) {
	if len(words) > 0 {
		c.unpack(startOf(d.bytes(c)), words)
	}
}

// copyFrom takes the values, and the open parameters, of the components that a shape has too.
func (d *Draft) copyFrom(from *shape) {
	d.given = slices.DeleteFunc(d.given, func(given fieldRef) bool { return from.table.mask.has(given.component.id) })
	for _, c := range from.table.components {
		if !d.shape.table.mask.has(c.id) {
			continue
		}
		copy(d.bytes(c), from.table.cut(from.template, c))
		for i := range c.fields {
			if ref := (fieldRef{c, i}); !slices.Contains(from.open, ref) {
				d.given = append(d.given, ref)
			}
		}
	}
}

// wordsOf packs a value, reusing buffer.
func (c *component) wordsOf(buffer []uint64, value pointer) []uint64 {
	words := slices.Grow(buffer[:0], c.words())[:c.words()]
	if len(words) > 0 {
		c.pack(value, words)
	}
	return words
}

func (c *component) cutField(words []uint64, field int) []uint64 {
	return words[c.starts[field]:c.starts[field+1]]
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
