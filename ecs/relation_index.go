package ecs

import (
	"sync"

	"github.com/chitin-ecs/chitin/internal/model"
)

// relations indexes a world's relation fields by their targets. The fields are the truth: the
// index is no part of a hash or a save, and no order that it gives depends on its history.
type relations struct {
	components []*relatedComponent
	parents    []*relationField // in the schema's order
	// mutex lets goroutines that only read the world, as a server's filters do, call Get and look up.
	mutex   sync.Mutex
	orphans orphans
	cycles  cycleSearch
	onCycle []func(*CycleError)
}

// relatedComponent is a component that has relation fields.
type relatedComponent struct {
	*component
	fields []*relationField
	tables []*table // that have it, in the world's order
	known  uint64   // the world's tablesVersion that tables is for
	loans
}

// relationField is one field, and for each target a linked list of the entities that name it.
type relationField struct {
	component *relatedComponent
	index     int
	offset    uintptr
	// binds says that the field's entity dies with its target, as it does not in a mirror.
	binds bool
	first map[Entity]uint32
	pages []*[edgesPerPage]edge // by entity index; nil where none has named anything
	moves []move                // since relations were last settled, if it binds
}

// edge is an entity's place in its target's list. Its neighbours are entity indexes, or 0.
type edge struct {
	target         Entity
	previous, next uint32
	move           uint32 // one more than its place in moves, or 0
}

// move is an entity whose parent has changed, and the one that it had.
type move struct{ entity, from Entity }

func (w *World) addRelations(c *component) {
	related := &relatedComponent{component: c}
	for i := range c.fields {
		relation := c.fields[i].Relation
		if relation == model.Unrelated {
			continue
		}
		f := &relationField{component: related, index: i, offset: c.fieldOffset(i), first: map[Entity]uint32{}}
		related.fields = append(related.fields, f)
		if relation == model.Parent {
			f.binds = !w.mirror
			w.relations.parents = append(w.relations.parents, f)
		}
	}
	if len(related.fields) > 0 {
		c.related = related
		c.unwatched = make([]pointer, len(c.columns))
		w.relations.components = append(w.relations.components, related)
	}
}

// in returns the field within a value of its component.
func (f *relationField) in(value pointer) *Entity { return typed[Entity](past(value, f.offset)) }

func (f *relationField) name() string {
	return f.component.name + "." + f.component.component.fields[f.index].Name
}

// edge returns the edge of an entity index, or nil if it has never named anything.
func (f *relationField) edge(i uint32) *edge {
	if page := int(i / edgesPerPage); page < len(f.pages) && f.pages[page] != nil {
		return &f.pages[page][i%edgesPerPage]
	}
	return nil
}

// indexed returns the target under which an entity is listed.
func (f *relationField) indexed(e Entity) Entity {
	if ed := f.edge(uint32(e)); ed != nil {
		return ed.target
	}
	return None
}

// relist takes an entity from one target's list to that of another.
func (f *relationField) relist(e, target Entity) {
	i := uint32(e)
	if f.edge(i) == nil {
		page := int(i / edgesPerPage)
		f.pages = append(f.pages, make([]*[edgesPerPage]edge, max(page+1-len(f.pages), 0))...)
		f.pages[page] = new([edgesPerPage]edge)
	}
	ed := f.edge(i)
	if f.binds && f.moveOf(e) == nil {
		f.moves = append(f.moves, move{e, ed.target})
		ed.move = uint32(len(f.moves))
	}
	if ed.target != None {
		f.unlink(ed)
	}
	*ed = edge{target: target, move: ed.move}
	if target == None {
		return
	}
	ed.next = f.first[target]
	if ed.next != 0 {
		f.edge(ed.next).previous = i
	}
	f.first[target] = i
}

func (f *relationField) unlink(ed *edge) {
	if ed.next != 0 {
		f.edge(ed.next).previous = ed.previous
	}
	switch {
	case ed.previous != 0:
		f.edge(ed.previous).next = ed.next
	case ed.next != 0:
		f.first[ed.target] = ed.next
	default:
		delete(f.first, ed.target)
	}
}

// moveOf returns an entity's entry in moves, or nil. An edge may still have the number of an older entry.
func (f *relationField) moveOf(e Entity) *move {
	if ed := f.edge(uint32(e)); ed != nil && ed.move > 0 && int(ed.move) <= len(f.moves) && f.moves[ed.move-1].entity == e {
		return &f.moves[ed.move-1]
	}
	return nil
}

// indexEntity brings the index up to date for the entity that has an index now, if it has the component.
func (w *World) indexEntity(c *relatedComponent, index uint32) {
	s := &w.slots[index]
	if c.columns[s.table] == nil {
		return
	}
	t := w.tables[s.table]
	e := t.entities[s.row]
	for _, f := range c.fields {
		if target := *f.in(t.at(c.component, s.row)); target != f.indexed(e) {
			f.relist(e, target)
		}
	}
}

// indexTable is [World.indexEntity] for each row.
func (c *relatedComponent) indexTable(t *table) {
	column := c.columns[t.id]
	for _, f := range c.fields {
		for row, e := range t.entities {
			if target := *f.in(rowOf(column, uint32(row), c.size)); target != f.indexed(e) {
				f.relist(e, target)
			}
		}
	}
}

// indexAll compares every field with the index, which finds even a write that no loan announced.
func (w *World) indexAll() {
	for _, c := range w.relations.components {
		for _, t := range w.tablesWith(c) {
			c.indexTable(t)
		}
		c.forgetUnchecked()
	}
}

func (w *World) tablesWith(c *relatedComponent) []*table {
	if c.known != w.tablesVersion {
		c.known = w.tablesVersion
		clear(c.tables)
		c.tables = c.tables[:0]
		for _, t := range w.ordered {
			if t.mask.has(c.id) {
				c.tables = append(c.tables, t)
			}
		}
	}
	return c.tables
}

// unindex takes an entity that is losing the component out of the index.
func (c *relatedComponent) unindex(e Entity) {
	for _, f := range c.fields {
		if f.indexed(e) != None {
			f.relist(e, None)
		}
	}
}

// reindex makes the index afresh, for a world whose entities have all been replaced.
func (w *World) reindex() {
	for _, c := range w.relations.components {
		for _, f := range c.fields {
			f.first = map[Entity]uint32{}
			f.pages = nil
		}
		c.lent.clear()
		clear(c.recent[:])
	}
	w.indexAll()
	for _, f := range w.relations.parents {
		f.moves = nil
	}
}
