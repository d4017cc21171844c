package ecs

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// SpawnMany makes count entities of a kind, as that many calls of [World.Spawn] in a
// [World.Batch] would, but several times faster. The inits run once and apply to all of them,
// and must give every open parameter a value. After an error, none is spawned.
//
// fill, unless it is nil, then gets their columns, to give each its own values before any hook
// runs. View is as for a [Query], and a component that it requires is added if need be.
// fill may use the world, but must not keep the slices.
func SpawnMany[View any](w *World, kind Kind, count int, fill func(rows View), inits ...Init) error {
	w.mustBeSerial()
	layout := layoutOf[View](w)
	group, err := w.stageGroup(kind, count, layout, inits)
	if err != nil || count == 0 {
		return err
	}
	w.holds++
	defer w.release()
	if fill != nil {
		var rows View
		setView(&rows, layout, group.table, group.entities, group.column)
		fill(rows)
	}
	return nil
}

// DespawnAll calls [World.Despawn] for each row that a loop would visit, in that order, but several
// times faster. It returns how many of them were still alive.
func (q *Query[View]) DespawnAll() int {
	w := q.world
	w.mustBeSerial()
	before := w.living
	matches := q.match()
	for i := range matches {
		w.despawnRows(matches[i].table)
	}
	count := before - w.living
	w.settle()
	return count
}

func (w *World) despawnRows(t *table) {
	if w.refusesDespawn != nil {
		w.despawnUnprotectedRows(t)
		return
	}
	slots := w.slots
	dying := slices.Grow(w.dying, len(t.entities))
	for _, e := range t.entities {
		if s := &slots[e.Index()]; s.generation != 0 {
			s.generation = 0
			dying = append(dying, e)
		}
	}
	w.living -= len(dying) - len(w.dying)
	w.dying = dying
	w.pending = w.pending || len(dying) > 0
}

func (w *World) despawnUnprotectedRows(t *table) {
	w.holds++ // until the caller settles
	for _, e := range t.entities {
		w.Despawn(e)
	}
	w.holds--
}

// spawnGroup is the entities of one call of [SpawnMany], staged as columns.
type spawnGroup struct {
	table    *table
	entities []Entity
	columns  []byte // in the order of a staged row
	first    uint32 // how many entities the earlier groups have
}

func (g spawnGroup) end() uint32 { return g.first + uint32(len(g.entities)) }

func (g spawnGroup) column(c *component) pointer {
	return startOf(g.columns[g.table.offsets[c.id]*len(g.entities):])
}

func (w *World) stageGroup(kind Kind, count int, layout *viewLayout, inits []Init) (spawnGroup, error) {
	k := w.byKind.get(uint64(kind))
	if k == nil {
		return spawnGroup{}, unknownKindError("spawn", kind)
	}
	if count < 0 || count > math.MaxInt32-len(w.slots) {
		return spawnGroup{}, fmt.Errorf("ecs: spawn %s: a world has no room for a count of %d", k.name, count)
	}
	staged := len(w.staging)
	defer func() { w.staging = w.staging[:staged] }()
	d := w.startDraft(k.shape, false)
	if err := d.fitView(layout, inits); err != nil {
		return spawnGroup{}, fmt.Errorf("ecs: spawn %s: %w", k.name, err)
	}
	if count == 0 {
		return spawnGroup{}, nil
	}

	t := d.shape.table
	group := spawnGroup{table: t, entities: allot(&w.groupEntities, count), columns: allot(&w.groupColumns, count*t.rowSize)}
	for _, c := range t.cells {
		repeat(bytesAt(group.column(c.component), c.size*uintptr(count)), d.bytes(c.component))
	}
	if last := len(w.groups) - 1; last >= 0 {
		group.first = w.groups[last].end()
	}
	w.newEntities(group.entities, d.shape, group.first)
	w.spawns = append(w.spawns, spawn{entity: None, at: len(w.groups)})
	w.groups = append(w.groups, group)
	w.pending = true
	return group, nil
}

// fitView completes a draft with the components that a view requires.
func (d *Draft) fitView(layout *viewLayout, inits []Init) error {
	for _, column := range layout.columns {
		if c := column.component; c != nil && layout.required.has(c.id) && !d.shape.table.mask.has(c.id) {
			d.grow(c)
		}
	}
	for _, init := range inits {
		init(d)
	}
	if !layout.matches(d.shape.table) {
		return errors.New("it has a component that the view excludes")
	}
	return d.finish(&mask{})
}

// allot takes items from the end of a buffer. Unlike append, it never moves those that it gave out before.
func allot[T any](buffer *[]T, count int) []T {
	if count > cap(*buffer)-len(*buffer) {
		*buffer = make([]T, 0, max(count, 2*cap(*buffer)))
	}
	first := len(*buffer)
	*buffer = (*buffer)[:first+count]
	return (*buffer)[first:]
}

func repeat(column, value []byte) {
	for filled := copy(column, value); filled < len(column); filled *= 2 {
		copy(column[filled:], column[:filled])
	}
}

// newEntities is [World.newEntity] for each item.
func (w *World) newEntities(entities []Entity, s *shape, firstRow uint32) {
	reused := min(len(entities), len(w.free))
	kept := len(w.free) - reused
	slots := slices.Grow(w.slots, len(entities)-reused)
	for i, e := range w.free[kept:] {
		at := reused - 1 - i
		entities[at] = e
		slots[e.Index()] = slot{generation: e.generation(), row: firstRow + uint32(at), shape: s.id}
	}
	for i := reused; i < len(entities); i++ {
		entities[i] = handle(uint32(len(slots)), 1)
		slots = append(slots, slot{generation: 1, row: firstRow + uint32(i), shape: s.id})
	}
	w.slots = slots
	w.free = w.free[:kept]
	w.living += len(entities)
}
