package ecs

import (
	"container/heap"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// maxTick keeps a time in milliseconds, with the longest period added, from wrapping.
const maxTick = 1 << 50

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
	members, err := w.checkSnapshot(s, packers)
	if err != nil {
		return err
	}
	shapes := make([]*shape, len(s.Shapes))
	for i, shape := range s.Shapes {
		if shape.Resources {
			shapes[i] = w.rootShape()
		} else {
			shapes[i] = w.shapeOf(w.byKind.get(uint64(shape.Kind)), members[i])
		}
	}

	w.holds++
	defer w.release()
	w.discardEntities()
	// Both have been checked.
	_ = w.Raw().SetValues(s.Values)
	_ = w.source.UnmarshalBinary(s.Random)
	w.tick = s.Tick
	w.rate = s.Rate
	w.free = nil
	w.retired = nil
	for _, e := range s.Free {
		w.recycle(Entity(e))
	}
	w.slots = make([]slot, 1+len(s.Rows)+len(s.Free))
	for _, row := range s.Rows {
		e := Entity(row.Entity)
		shape := shapes[row.Shape]
		w.slots[e.Index()] = slot{generation: e.generation(), shape: shape.id}
		packers.unpack(shape.table, w.addRow(shape.table, e), row.Words)
		if shape.table.holdsResources() {
			w.root = e
		} else {
			w.living++
		}
	}
	w.timers.first = make([]*timer, len(w.slots))
	for _, t := range s.Timers {
		first := &w.timers.first[Entity(t.Entity).Index()]
		order := timing{w.components[t.Component].thinkers[t.Thinker], timerMode(t.Mode), Duration(t.Period), Time(t.From)}
		*first = &timer{due: Time(t.Due), entity: Entity(t.Entity), timing: order, next: *first}
		heap.Push(&w.timers, *first)
	}
	for _, rule := range s.Rules {
		w.rules[Entity(rule.Entity)] = EntityRule{Interest: rule.Interest, Priority: rule.Priority, Filtered: rule.Filtered}
	}
	for _, row := range s.Rows {
		w.resume(Entity(row.Entity), s.Shapes[row.Shape].Added, s.Start)
	}
	return nil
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
			gone = append(gone, e)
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
		w.slots[e.Index()].table = nowhere
		w.observe(e)
	}
	for _, l := range w.queued {
		l.mailbox.deliver(w, None) // which empties the mailbox
	}
	clear(w.rules)
	clear(w.postponed.components)
	w.deferred = deferred{staging: w.staging[:0], future: map[Entity]*shape{}}
	w.timers = timers{}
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
		isNew := slices.Contains(added, c.id)
		for _, th := range c.thinkers {
			starts := isNew || slices.Contains(start, snapshot.ThinkerID{Component: c.id, Thinker: th.order})
			if starts && th.period != nil && w.timers.find(e, th) == nil {
				w.setTimer(e, timing{thinker: th, mode: declaredPeriod, from: w.Now()})
			}
		}
		hooks := c.onCreate
		if !isNew {
			hooks = hooks[c.ownCreate:]
		}
		for _, hook := range hooks {
			hook(t.at(c, row), Context{w, e})
		}
	}
}

// checkSnapshot returns each shape's components.
func (w *World) checkSnapshot(s *snapshot.World, packers packers) ([]mask, error) {
	switch {
	case s.Rate < 1 || s.Rate > MaxRate || s.Tick < -maxTick || s.Tick > maxTick:
		return nil, fmt.Errorf("ecs: no world is at tick %d with a rate of %d", s.Tick, s.Rate)
	case new(rand.PCG).UnmarshalBinary(s.Random) != nil:
		return nil, errors.New("ecs: the random source's state is malformed")
	case len(s.Values) != len(w.Raw().Values()):
		return nil, errors.New("ecs: the kinds' values do not fit the schema")
	}
	members := make([]mask, len(s.Shapes))
	words := make([]int, len(s.Shapes))
	for i, shape := range s.Shapes {
		for _, id := range shape.Components {
			if id < 0 || id >= len(w.components) || members[i].has(id) || w.components[id].resource != shape.Resources {
				return nil, fmt.Errorf("ecs: shape %d cannot have component %d", i, id)
			}
			members[i].add(id)
			words[i] += packers[id].words
		}
		if w.byKind.get(uint64(shape.Kind)) == nil || shape.Resources && (w.root == None || members[i] != w.rootShape().table.mask) {
			return nil, fmt.Errorf("ecs: shape %d is not of this schema", i)
		}
	}

	holders, err := holdersOf(s)
	if err != nil {
		return nil, err
	}
	roots := 0
	for _, row := range s.Rows {
		if row.Shape < 0 || row.Shape >= len(s.Shapes) || len(row.Words) != words[row.Shape] {
			return nil, fmt.Errorf("ecs: entity %v does not fit its shape", Entity(row.Entity))
		}
		if s.Shapes[row.Shape].Resources {
			roots++
		}
	}
	if w.root != None && roots != 1 {
		return nil, fmt.Errorf("ecs: %d entities carry the resources", roots)
	}
	for _, rule := range s.Rules {
		if !holds(holders, rule.Entity) {
			return nil, fmt.Errorf("ecs: there is a rule for %v, which does not exist", Entity(rule.Entity))
		}
	}
	return members, w.checkTimers(s, holders, members)
}

// holdersOf returns the row that has each index, and checks that every other index is free, once.
func holdersOf(s *snapshot.World) ([]*snapshot.Row, error) {
	holders := make([]*snapshot.Row, 1+len(s.Rows)+len(s.Free))
	unused := &snapshot.Row{}
	holders[0] = unused
	claim := func(e Entity, holder *snapshot.Row) error {
		if uint64(uint32(e)) >= uint64(len(holders)) || holders[e.Index()] != nil || e.generation() == 0 && holder != unused {
			return fmt.Errorf("ecs: the handle %v is repeated or out of range", e)
		}
		holders[e.Index()] = holder
		return nil
	}
	for i := range s.Rows {
		if err := claim(Entity(s.Rows[i].Entity), &s.Rows[i]); err != nil {
			return nil, err
		}
	}
	for _, e := range s.Free {
		if err := claim(Entity(e), unused); err != nil {
			return nil, err
		}
	}
	return holders, nil
}

// holds reports whether one of the rows has a handle.
func holds(holders []*snapshot.Row, entity uint64) bool {
	index := uint64(uint32(entity))
	return Entity(entity) != None && index < uint64(len(holders)) && holders[index].Entity == entity
}

func (w *World) checkTimers(s *snapshot.World, holders []*snapshot.Row, members []mask) error {
	now := s.Tick * 1000 / int64(s.Rate)
	seen := make(map[snapshot.Timer]bool, len(s.Timers))
	for _, t := range s.Timers {
		e := Entity(t.Entity)
		key := snapshot.Timer{Entity: t.Entity, ThinkerID: t.ThinkerID}
		owned := holds(holders, t.Entity) &&
			uint(t.Component) < uint(len(w.components)) && members[holders[e.Index()].Shape].has(t.Component) &&
			uint(t.Thinker) < uint(len(w.components[t.Component].thinkers))
		// One that was due long ago would run without end to catch up.
		if mode := timerMode(t.Mode); !owned || seen[key] || mode == stopped || mode > givenPeriod || t.Due <= now {
			return fmt.Errorf("ecs: entity %v has a thinker that cannot be running", e)
		}
		seen[key] = true
	}
	return nil
}
