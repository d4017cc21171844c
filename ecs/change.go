package ecs

import (
	"errors"
	"fmt"
)

// ErrNoEntity means that a handle names no living entity.
var ErrNoEntity = errors.New("ecs: no such entity")

// Spawn makes an entity of a kind and returns its handle at once. An Init may
// set any parameter or state, and may add components. With [NoKind] the entity
// has only those that are added. Leaving an open parameter unset is an error.
func (w *World) Spawn(kind Kind, inits ...Init) (Entity, error) {
	w.mustBeSerial()
	k := w.byKind.get(uint64(kind))
	if k == nil {
		return None, unknownKindError("spawn", kind)
	}
	staged := len(w.staging)
	d := w.startDraft(k.shape, false)
	for _, init := range inits {
		init(d)
	}
	if d.tracking || d.overflow.component != nil {
		if err := d.finish(&mask{}); err != nil {
			w.staging = w.staging[:staged]
			return None, fmt.Errorf("ecs: spawn %s: %w", k.name, err)
		}
	}
	e := w.newEntity(d.shape)
	if t := d.shape.table; !w.deferring() && !t.creates && len(w.observers) == 0 && !w.forgetIsDue() {
		// Nothing else would happen in a flush.
		row := w.addRow(t, e)
		for i := range t.cells {
			c := &t.cells[i]
			copyValue(c.at(row), untyped(&w.staging[d.row+c.offset]), c.size)
		}
		w.staging = w.staging[:staged]
		return e, nil
	}
	w.queueSpawn(e, d)
	w.settle()
	return e, nil
}

func unknownKindError(call string, kind Kind) error {
	return fmt.Errorf("ecs: %s: this world has no kind %#x", call, uint32(kind))
}

func (w *World) spawnDraft(d *Draft) Entity {
	e := w.newEntity(d.shape)
	w.queueSpawn(e, d)
	return e
}

func (w *World) queueSpawn(e Entity, d *Draft) {
	w.spawns = append(w.spawns, spawn{e, d.row})
	w.pending = true
}

// newEntity returns the handle of an entity that is alive, and yet to be created.
func (w *World) newEntity(s *shape) Entity {
	w.living++
	last := len(w.free) - 1
	if last < 0 {
		w.slots = append(w.slots, slot{generation: 1, row: uint32(len(w.spawns)), shape: s.id})
		return handle(uint32(len(w.slots)-1), 1)
	}
	e := w.free[last]
	w.free = w.free[:last]
	w.slots[e.Index()] = slot{generation: e.generation(), row: uint32(len(w.spawns)), shape: s.id}
	return e
}

// Despawn ends an entity. Its handle is dead at once, so only the first of
// several callers gets true. A running query still visits its row.
func (w *World) Despawn(e Entity) bool {
	w.mustBeSerial()
	s := w.slotOf(e)
	if s == nil || e == w.root || w.isProtected(e) {
		return false
	}
	s.generation = 0
	w.living--
	if !w.deferring() {
		if t := w.tables[s.table]; w.endsUnnoticed(t) {
			w.dropEntity(t, s, e)
			return true
		}
	}
	w.dying = append(w.dying, e)
	w.pending = true
	w.settle()
	return true
}

// Add gives an entity a T, with its defaults, requirements, handlers and
// thinkers, and then applies the inits. Components that it has already keep
// every value that no Init sets.
func Add[T any](w *World, e Entity, inits ...Init) error { return w.add(e, componentOf[T](w), inits) }

func (w *World) add(e Entity, c *component, inits []Init) error {
	from, err := w.futureShape(e)
	if err != nil {
		return err
	}
	if c.resource {
		return fmt.Errorf("ecs: add %s: it is a resource", c.name)
	}
	if err := w.reshape(e, from, w.shapeWith(from, c), inits); err != nil {
		return fmt.Errorf("ecs: add %s: %w", c.name, err)
	}
	return nil
}

// Remove takes away an entity's T, if it has one. It is an error if another of
// its components requires T, or T is mandatory.
func Remove[T any](w *World, e Entity) error { return w.remove(e, componentOf[T](w)) }

func (w *World) remove(e Entity, c *component) error {
	from, err := w.futureShape(e)
	if err != nil {
		return err
	}
	if !from.table.mask.has(c.id) {
		return nil
	}
	if c.mandatory {
		return fmt.Errorf("ecs: remove %s: it is mandatory", c.name)
	}
	var rest mask
	for _, other := range from.table.components {
		if other == c {
			continue
		}
		if other.needs.has(c.id) {
			return fmt.Errorf("ecs: remove %s: %s needs it", c.name, other.name)
		}
		rest.add(other.id)
	}
	return w.reshape(e, from, w.shapeOf(from.kind, rest), nil)
}

// Become changes an entity's kind, and keeps its handle. Components that both
// kinds have keep their state, and those added to the entity stay. A parameter
// takes the new kind's value, unless the entity had its own in place of the old
// kind's. The inits apply last.
func (w *World) Become(e Entity, kind Kind, inits ...Init) error {
	from, err := w.futureShape(e)
	if err != nil {
		return err
	}
	k := w.byKind.get(uint64(kind))
	if k == nil {
		return unknownKindError("become", kind)
	}
	members := k.shape.table.mask
	for _, c := range from.table.components {
		if !from.kind.shape.table.mask.has(c.id) {
			members.merge(c.needs)
		}
	}
	if err := w.reshape(e, from, w.shapeOf(k, members), inits); err != nil {
		return fmt.Errorf("ecs: become %s: %w", k.name, err)
	}
	return nil
}

// futureShape is futureOf for an entity that may be changed.
func (w *World) futureShape(e Entity) (*shape, error) {
	w.mustBeSerial()
	if !w.Alive(e) || e == w.root {
		return nil, ErrNoEntity
	}
	return w.futureOf(e), nil
}

// futureOf returns the shape that an entity will have once waiting changes are made.
func (w *World) futureOf(e Entity) *shape {
	if future := w.future[e]; future != nil {
		return future
	}
	return w.shapes[w.slots[e.Index()].shape]
}

func (w *World) reshape(e Entity, from, to *shape, inits []Init) error {
	staged := len(w.staging)
	d := w.startDraft(to, true)
	for _, init := range inits {
		init(d)
	}
	if err := d.finish(&from.table.mask); err != nil {
		w.staging = w.staging[:staged]
		return err
	}
	first := len(w.givenFields)
	w.givenFields = append(w.givenFields, d.given...)
	w.changes = append(w.changes, change{entity: e, to: d.shape, row: d.row, given: w.givenFields[first:]})
	w.future[e] = d.shape
	w.pending = true
	w.settle()
	return nil
}
