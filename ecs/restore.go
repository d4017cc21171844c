package ecs

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// CanRestore returns the error that [Raw.Restore] would for any snapshot: the world is in a tick, or in use.
func (r Raw) CanRestore() error {
	if r.w.midTick() {
		return snapshot.ErrMidTick
	}
	for _, observer := range r.w.observers {
		if observer.Holder != "" {
			return fmt.Errorf("%w by %s; load into a new world, and give that to Server.ChangeWorld", snapshot.ErrInUse, observer.Holder)
		}
	}
	return nil
}

// Restore replaces the world's entities, clock, random source and kinds' values.
// It checks the snapshot first, and after an error the world is as it was.
//
// Hooks from [OnRemove] run for the entities that go, and what they change is
// discarded. Hooks from [OnAdd] run once all the new ones are there. Of the
// components' own methods, only OnCreate runs, and only for those that a shape lists as added.
func (r Raw) Restore(s *snapshot.World) error {
	w := r.w
	if err := r.CanRestore(); err != nil {
		return err
	}
	packers := w.packers()
	checked, err := w.checkSnapshot(s, packers)
	if err != nil {
		return err
	}
	shapes := w.restoreShapes(s.Shapes, checked.members)

	w.holds++
	defer w.release()
	w.discardEntities()
	// Both have been checked.
	_ = w.Raw().SetValues(s.Values)
	_ = w.source.UnmarshalBinary(s.Random)
	w.restores++
	w.tick = s.Tick
	w.rate = s.Rate
	w.free = make([]Entity, 0, s.Free.Len)
	w.retired = nil
	for e := range s.Free.All {
		w.recycle(Entity(e))
	}
	w.slots = checked.slots
	w.reserveRows(shapes, checked.rows)
	for row := range s.Rows.All {
		e := Entity(row.Entity)
		shape := shapes[row.Shape]
		w.slots[e.Index()].shape = shape.id
		packers.unpack(shape.table, w.addRow(shape.table, e), row.Words())
		if shape.table.holdsResources() {
			w.root = e
		} else {
			w.living++
		}
	}
	w.reindex()
	w.timers = checked.timers
	w.reserveTimers(s, checked.rows)
	w.rules = make(map[Entity]EntityRule, s.Rules.Len)
	for rule := range s.Rules.All {
		w.rules[Entity(rule.Entity)] = restoreRule(rule)
	}
	for row := range s.Rows.All {
		w.resume(Entity(row.Entity), s.Shapes[row.Shape].Added, s.Start)
	}
	return nil
}

func restoreRule(rule snapshot.Rule) EntityRule {
	return EntityRule{
		Interest: rule.Interest, Priority: rule.Priority, Filtered: rule.Filtered,
		SendRate: rule.Rates.SendRate, FarSendRate: rule.Rates.FarSendRate, Far: rule.Rates.Far,
	}
}

// Restores counts the calls of [Raw.Restore], so that an index of the world can tell when it is out of date.
func (r Raw) Restores() int { return r.w.restores }

func (w *World) restoreShapes(saved []snapshot.Shape, members []mask) []*shape {
	// One copy of the order of the tables then does for all the new ones.
	w.ordered = slices.Clone(w.ordered)
	w.orderUnshared = true
	shapes := make([]*shape, len(saved))
	for i, shape := range saved {
		if shape.Resources {
			shapes[i] = w.rootShape()
		} else {
			shapes[i] = w.shapeOf(w.byKind.get(uint64(shape.Kind)), members[i])
		}
	}
	w.orderUnshared = false
	return shapes
}

// reserveRows gives each table its size in one step. rows is by shape.
func (w *World) reserveRows(shapes []*shape, rows []int) {
	byTable := make([]int, len(w.tables))
	for i, s := range shapes {
		byTable[s.table.id] += rows[i]
	}
	for _, t := range w.ordered {
		w.reserve(t, byTable[t.id])
	}
}

// reserveTimers makes room for the thinkers that a restore starts. rows is by shape.
func (w *World) reserveTimers(s *snapshot.World, rows []int) {
	starting := 0
	for i, shape := range s.Shapes {
		for _, id := range shape.Components {
			for _, th := range w.components[id].thinkers {
				if th.startsOnResume(shape.Added, s.Start) {
					starting += rows[i]
				}
			}
		}
	}
	if starting > 0 {
		w.timers.heap = slices.Grow(w.timers.heap, starting)
		w.timers.first = slices.Grow(w.timers.first, len(w.slots)-len(w.timers.first))
	}
}

func (th *thinker) startsOnResume(added []int, start []snapshot.ThinkerID) bool {
	id := snapshot.ThinkerID{Component: th.component.id, Thinker: th.order}
	return th.period != nil && (slices.Contains(added, id.Component) || slices.Contains(start, id))
}

// discardEntities leaves the world without even the resources' entity, whose
// row stays where it is for the next one.
func (w *World) discardEntities() {
	var gone []Entity
	for _, t := range w.ordered {
		if t.holdsResources() {
			continue
		}
		for row, e := range t.entities {
			if len(w.observers) > 0 {
				gone = append(gone, e)
			}
			w.slots[e.Index()].generation = 0
			for _, c := range slices.Backward(t.components) {
				for _, hook := range c.onRemove[c.ownRemove:] {
					hook(t.at(c, uint32(row)), Context{w, e})
				}
			}
		}
	}
	for _, t := range w.ordered {
		t.entities = t.entities[:0]
		t.version++
	}
	for _, e := range gone {
		w.slots[e.Index()].vacate()
		w.observe(e)
	}
	for _, l := range w.queued {
		l.mailbox.deliver(w, None) // which empties the mailbox
	}
	clear(w.postponed.components)
	w.deferred = deferred{staging: w.staging[:0], future: map[Entity]*shape{}}
	w.living = 0
	w.pending = false
}

// resume is [World.created] for an entity that has been put back.
func (w *World) resume(e Entity, added []int, start []snapshot.ThinkerID) {
	w.observe(e)
	t := w.tables[w.slots[e.Index()].table]
	row := w.slots[e.Index()].row
	if !t.creates {
		return
	}
	for _, c := range t.components {
		for _, th := range c.thinkers {
			if th.startsOnResume(added, start) && w.timers.find(e, th) == nil {
				w.setTimer(e, timing{thinker: th, mode: declaredPeriod, from: w.Now()})
			}
		}
		hooks := c.onCreate
		if !slices.Contains(added, c.id) {
			hooks = hooks[c.ownCreate:]
		}
		for _, hook := range hooks {
			hook(t.at(c, row), Context{w, e})
		}
	}
}
