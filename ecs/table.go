package ecs

import (
	"slices"
	"strings"
)

// table is one of arche's archetypes: the entities with one set of components.
// Its first rows are in use, and the rest are spare. Handing a row back to arche
// and asking for it again would be a third of the cost of a despawn and spawn.
type table struct {
	entities []Entity // with as much capacity as storage has
	cells    []cell
	version  uint64 // changes with the rows
	// unstarted counts the last rows, whose creation hooks are yet to run.
	unstarted int

	id         uint32
	mask       mask
	components []*component // in order of construction
	byName     []*component
	sortKey    string
	offsets    []int // by component id, within a staged row
	rowSize    int
	storage    storage
	// creates and removes say whether anything must run when a row comes or goes.
	creates, removes bool
	related          []*relatedComponent
	unchecked        mask // those of them that it has lent since their last look-up
}

// cell is a column that takes up memory.
type cell struct {
	column    pointer
	size      uintptr
	offset    int // within a staged row
	component *component
}

func (c *cell) at(row uint32) pointer { return rowOf(c.column, row, c.size) }

// nowhere is the id of the table of entities that are not yet created.
const nowhere = 0

func (w *World) tableOf(m mask) *table {
	if t := w.byMask[m]; t != nil {
		return t
	}
	t := w.layOut(m)
	t.id = w.newTableID()
	t.byName = slices.SortedStableFunc(slices.Values(t.components), func(a, b *component) int {
		return strings.Compare(a.qualified, b.qualified)
	})
	var key strings.Builder
	for _, c := range t.byName {
		key.WriteString(c.qualified)
		key.WriteByte(0)
	}
	t.sortKey = key.String()
	for _, message := range w.messages {
		message.setRoute(t)
	}
	t.noteHooks()

	w.tables[t.id] = t
	w.byMask[m] = t
	w.tablesVersion++
	at, _ := slices.BinarySearchFunc(w.ordered, t, func(a, b *table) int { return strings.Compare(a.sortKey, b.sortKey) })
	if !w.orderUnshared {
		w.ordered = slices.Clip(w.ordered) // a loop may be ranging over the old order
	}
	w.ordered = slices.Insert(w.ordered, at, t)
	return t
}

// layOut returns a table that the world does not list, which is enough to stage a row.
func (w *World) layOut(m mask) *table {
	t := &table{mask: m, offsets: make([]int, len(w.components))}
	for _, c := range w.components {
		if !m.has(c.id) {
			continue
		}
		t.components = append(t.components, c)
		if c.related != nil {
			t.related = append(t.related, c.related)
		}
		if c.size > 0 {
			t.offsets[c.id] = t.rowSize
			t.cells = append(t.cells, cell{size: c.size, offset: t.rowSize, component: c})
			t.rowSize += int(c.size+7) &^ 7
		}
	}
	t.rowSize = max(t.rowSize, 8)
	return t
}

func (t *table) noteHooks() {
	for _, c := range t.components {
		t.creates = t.creates || len(c.onCreate)+len(c.thinkers) > 0 || c.related != nil
		t.removes = t.removes || len(c.onRemove)+len(c.thinkers) > 0 || c.related != nil
	}
}

func (t *table) holdsResources() bool { return len(t.components) > 0 && t.components[0].resource }

// cut returns a component's bytes within a staged row.
func (t *table) cut(row []byte, c *component) []byte { return row[t.offsets[c.id]:][:c.size] }

// at returns a component in a row of the table.
func (t *table) at(c *component, row uint32) pointer { return rowOf(c.columns[t.id], row, c.size) }

// addRow gives an entity the next row, which the caller must fill.
func (w *World) addRow(t *table, e Entity) (row uint32) {
	w.reserve(t, 1)
	s := &w.slots[e.Index()]
	s.table = t.id
	s.row = uint32(len(t.entities))
	t.entities = append(t.entities, e)
	t.version++
	return s.row
}

// reserve makes room for more rows.
func (w *World) reserve(t *table, more int) {
	if len(t.entities)+more > cap(t.entities) {
		w.grow(t, more)
	}
}

// grow enlarges a table's storage, and follows the columns to where storage puts them.
func (w *World) grow(t *table, more int) {
	t.storage = w.storage.enlarge(t, len(t.entities)+more)
	t.entities = append(make([]Entity, 0, t.storage.rows), t.entities...)
	t.version++
	for _, c := range t.components {
		c.columns[t.id] = untyped(t) // any address does for a component of no size
	}
	for i := range t.cells {
		c := &t.cells[i]
		c.column = t.storage.column(c.component)
		c.component.columns[t.id] = c.column
	}
	for _, m := range w.messages {
		for d := m.routes[t.id]; d != nil; d = d.next {
			if d.component != nil { // a probe has none
				d.column = d.component.columns[t.id]
			}
		}
	}
}

// dropRow moves the last row into the gap.
func (w *World) dropRow(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	if row != last {
		for i := range t.cells {
			c := &t.cells[i]
			copyValue(c.at(row), c.at(last), c.size)
		}
		t.entities[row] = t.entities[last]
		w.slots[t.entities[row].Index()].row = row
	}
	t.entities = t.entities[:last]
	t.version++
}

// moveRow takes an entity to another table, with the components that both have.
func (w *World) moveRow(e Entity, to *table) {
	old := w.slots[e.Index()]
	from := w.tables[old.table]
	row := w.addRow(to, e)
	for i := range to.cells {
		if c := &to.cells[i]; from.mask.has(c.component.id) {
			copyValue(c.at(row), from.at(c.component, old.row), c.size)
		}
	}
	w.dropRow(from, old.row)
}
