package ecs

import "iter"

// RawTable is the entities that share a set of components. A table that the world
// has forgotten never equals another.
type RawTable struct{ t *table }

// Tables yields every table, the resources' and empty ones too.
func (r Raw) Tables() iter.Seq[RawTable] {
	return func(yield func(RawTable) bool) {
		for _, t := range r.w.ordered {
			if !yield(RawTable{t}) {
				return
			}
		}
	}
}

// ID is a small number that stays the table's until [Observer.Forgot] is called.
func (t RawTable) ID() int { return int(t.t.id) }

// Components returns the schema's components in the table.
func (t RawTable) Components() []int { return t.t.appendDeclared(nil) }

// Has reports whether the table has a component.
func (t RawTable) Has(component int) bool { return t.t.mask.has(component) }

// Entities returns the handle in each row.
func (t RawTable) Entities() []Entity { return t.t.entities }

// Row returns where an entity is, or false if it is despawned or not yet created.
func (r Raw) Row(e Entity) (table RawTable, row int, ok bool) {
	if s := r.w.slotOf(e); s != nil && s.table != nowhere {
		return RawTable{r.w.tables[s.table]}, int(s.row), true
	}
	return RawTable{}, 0, false
}

// Size returns the bytes of one of a component's rows.
func (r Raw) Size(component int) int { return int(r.w.components[component].size) }

// Column returns the memory of one of the table's components.
func (r Raw) Column(t RawTable, component int) []byte {
	c := r.w.components[component]
	return bytesAt(c.columns[t.t.id], c.size*uintptr(len(t.t.entities)))
}

// PackRow is [Raw.Pack] for a row of a copy of a [Raw.Column]. The copy must start at a multiple of 8 bytes.
func (r Raw) PackRow(component int, column []byte, row int, words []uint64) {
	c := r.w.components[component]
	c.pack(startOf(column[row*int(c.size):][:c.size]), words)
}

// RawColumn returns the T in each of a table's rows, or nil if it has none.
func RawColumn[T any](w *World, t RawTable) []T {
	c := w.byType.get(keyOf[T]())
	if c == nil || c.columns[t.t.id] == nil {
		return nil
	}
	return typedRows[T](c.columns[t.t.id], len(t.t.entities))
}

// RawRow returns the T in a row of a copy of a [Raw.Column] of T, as for [Raw.PackRow].
func RawRow[T any](column []byte, row int) *T { return typedRow[T](startOf(column), uint32(row)) }
