package ecs

// Game code marks no change. So a component that has relation fields notes which of its rows it lends for
// writing, and a look-up first compares those with the index. A query lends whole tables, but only as its
// loop starts and ends, so look-ups inside the loop compare them once between them.

// loans lists the rows of a component that game code may have written, by entity index.
type loans struct {
	unchecked indexSet // lent since the last look-up
	lent      indexSet // lent in this system, which may write them again after a look-up
	// recent has the latest loans, or zeros. Every look-up checks them.
	recent [recentLoans]uint32
	latest int
	// uncheckedTables have been lent whole since the last look-up.
	uncheckedTables []*table
}

// indexSet is a set of entity indexes that costs only its members to list and to empty.
type indexSet struct {
	members []uint32
	bits    []uint64
}

func (s *indexSet) add(i uint32) {
	word := int(i / 64)
	if word >= len(s.bits) {
		s.bits = append(s.bits, make([]uint64, word+1-len(s.bits))...)
	}
	if s.bits[word]>>(i%64)&1 == 0 {
		s.bits[word] |= 1 << (i % 64)
		s.members = append(s.members, i)
	}
}

func (s *indexSet) clear() {
	for _, i := range s.members {
		s.bits[i/64] = 0
	}
	s.members = s.members[:0]
}

// lend returns the component of the entity in a slot, or nil, and notes that the caller may write it.
func (w *World) lend(c *relatedComponent, index uint32) pointer {
	s := &w.slots[index]
	column := c.columns[s.table]
	if column == nil {
		return nil
	}
	if !w.parallel { // in which Get only reads
		w.relations.mutex.Lock()
		c.noteLoan(index)
		w.relations.mutex.Unlock()
	}
	return rowOf(column, s.row, c.size)
}

func (l *loans) noteLoan(index uint32) {
	l.unchecked.add(index)
	l.lent.add(index)
	if l.recent[l.latest] != index {
		l.latest = (l.latest + 1) % recentLoans
		l.recent[l.latest] = index
	}
}

// lendingHook notes the loan of a component to a hook, if it has relation fields. It does so after the call too, so that
// the hook's writes count however many other rows it borrows. lendingHandler and lendingThinker are alike.
func (w *World) lendingHook(c *component, hook hookFunc) hookFunc {
	if c.related == nil {
		return hook
	}
	return func(value pointer, ctx Context) {
		w.lend(c.related, uint32(ctx.Entity))
		hook(value, ctx)
		w.lend(c.related, uint32(ctx.Entity))
	}
}

func (w *World) lendingHandler(c *component, handler handlerFunc) handlerFunc {
	if c.related == nil {
		return handler
	}
	return func(value pointer, ctx Context, message pointer) {
		w.lend(c.related, uint32(ctx.Entity))
		handler(value, ctx, message)
		w.lend(c.related, uint32(ctx.Entity))
	}
}

func (w *World) lendingThinker(c *component, think thinkFunc) thinkFunc {
	if c.related == nil {
		return think
	}
	return func(value pointer, ctx Context, elapsed Duration) {
		w.lend(c.related, uint32(ctx.Entity))
		think(value, ctx, elapsed)
		w.lend(c.related, uint32(ctx.Entity))
	}
}

// lendTable notes the loan of a table's column, if it has one.
func (c *relatedComponent) lendTable(t *table) {
	if len(t.entities) > 0 && t.mask.has(c.id) && !t.unchecked.has(c.id) {
		t.unchecked.add(c.id)
		c.uncheckedTables = append(c.uncheckedTables, t)
	}
}

// noteWritten notes that the world itself writes an entity's component, or has it derived.
func (c *component) noteWritten(e Entity) {
	if c.related != nil {
		c.related.unchecked.add(uint32(e))
	}
}

// noteWritten is that for some entities' rows in a table.
func (t *table) noteWritten(entities ...Entity) {
	for _, c := range t.related {
		for _, e := range entities {
			c.noteWritten(e)
		}
	}
}

// catchUp indexes the rows that a component has lent.
func (w *World) catchUp(c *relatedComponent) {
	for _, t := range c.uncheckedTables {
		c.indexTable(t)
	}
	for _, i := range c.unchecked.members {
		w.indexEntity(c, i)
	}
	c.forgetUnchecked()
	if c.resource { // whose pointer is good for ever
		w.indexEntity(c, uint32(w.root))
	}
	for _, i := range &c.recent {
		if i != 0 {
			w.indexEntity(c, i)
		}
	}
}

func (c *relatedComponent) forgetUnchecked() {
	for _, t := range c.uncheckedTables {
		t.unchecked.remove(c.id)
	}
	clear(c.uncheckedTables)
	c.uncheckedTables = c.uncheckedTables[:0]
	c.unchecked.clear()
}

// endLoans follows a system, and has the next look-up check all the rows that it borrowed one by one.
func (w *World) endLoans() {
	for _, c := range w.relations.components {
		if len(c.lent.members) == 0 {
			continue
		}
		for _, i := range c.lent.members {
			c.unchecked.add(i)
		}
		c.lent.clear()
		clear(c.recent[:])
	}
}
