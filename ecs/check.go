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

// checkedSnapshot is what checking a snapshot builds. A restore gives the slots and timers
// to the world, so the check costs no memory of its own for each entity.
type checkedSnapshot struct {
	members []mask // by the snapshot's shapes
	rows    []int  // likewise
	slots   []slot // each has a generation, and a shape among the snapshot's
	timers  timers
}

// checkSnapshot does not change the world.
func (w *World) checkSnapshot(s *snapshot.World, packers packers) (*checkedSnapshot, error) {
	if err := checkClock(s); err != nil {
		return nil, err
	}
	switch {
	case new(rand.PCG).UnmarshalBinary(s.Random) != nil:
		return nil, errors.New("ecs: the random source's state is malformed")
	case int64(len(s.Values)) != w.model.ValueWords():
		return nil, errors.New("ecs: the kinds' values do not fit the schema")
	}
	if w.root == None {
		return w.checkEntities(s, packers, 0)
	}
	return w.checkEntities(s, packers, 1)
}

func checkClock(s *snapshot.World) error {
	if s.Rate < 1 || s.Rate > MaxRate || s.Tick < -maxTick || s.Tick > maxTick {
		return fmt.Errorf("ecs: no world is at tick %d with a rate of %d", s.Tick, s.Rate)
	}
	return nil
}

// checkEntities also checks how many of them carry the resources.
func (w *World) checkEntities(s *snapshot.World, packers packers, wantRoots int) (*checkedSnapshot, error) {
	c := &checkedSnapshot{members: make([]mask, len(s.Shapes)), rows: make([]int, len(s.Shapes))}
	if err := c.checkShapes(w, s.Shapes, packers); err != nil {
		return nil, err
	}
	if err := c.checkHandles(s); err != nil {
		return nil, err
	}
	roots := 0
	for i, shape := range s.Shapes {
		if shape.Resources {
			roots += c.rows[i]
		}
	}
	if roots != wantRoots {
		return nil, fmt.Errorf("ecs: %d entities carry the resources", roots)
	}
	for rule := range s.Rules.All {
		if !c.holds(Entity(rule.Entity)) {
			return nil, fmt.Errorf("ecs: there is a rule for %v, which does not exist", Entity(rule.Entity))
		}
	}
	if err := c.checkParents(w, s); err != nil {
		return nil, err
	}
	return c, c.checkTimers(w, s)
}

// checkParents returns a [*CycleError] if some entities are their own ancestors.
func (c *checkedSnapshot) checkParents(w *World, s *snapshot.World) (err error) {
	byShape := make([][]snapshot.ParentField, len(s.Shapes))
	for i, shape := range s.Shapes {
		byShape[i] = snapshot.ParentFields(w.model, shape)
	}
	if !slices.ContainsFunc(byShape, func(fields []snapshot.ParentField) bool { return len(fields) > 0 }) {
		return nil
	}
	var search cycleSearch
	parents := map[parentField]Entity{}
	for row := range s.Rows.All {
		if len(byShape[row.Shape]) == 0 {
			continue
		}
		words := row.Words()
		for _, at := range byShape[row.Shape] {
			if parent := Entity(words[at.Word]); c.holds(parent) {
				parents[parentField{Entity(row.Entity), w.parentFieldAt(at.FieldRef)}] = parent
				search.roots = append(search.roots, Entity(row.Entity))
			}
		}
	}
	search.run(len(c.slots), len(w.relations.parents), func(at parentField) Entity { return parents[at] }, func(cycle []parentField) bool {
		err = w.describeCycle(cycle, func(e Entity) Kind { return Kind(s.Shapes[c.slots[e.Index()].shape].Kind) })
		return false
	})
	return err
}

func (c *checkedSnapshot) checkShapes(w *World, shapes []snapshot.Shape, packers packers) error {
	for i, shape := range shapes {
		members := &c.members[i]
		words := 0
		for _, id := range shape.Components {
			if id < 0 || id >= len(w.components) || members.has(id) || w.components[id].resource != shape.Resources {
				return fmt.Errorf("ecs: shape %d cannot have component %d", i, id)
			}
			members.add(id)
			words += packers[id].words
		}
		known := w.byKind.get(uint64(shape.Kind)) != nil && len(shape.Template) == words
		if !known || shape.Resources && (w.root == None || *members != w.rootShape().table.mask) {
			return fmt.Errorf("ecs: shape %d is not of this schema", i)
		}
	}
	return nil
}

// checkHandles makes the slots, and checks that each index has one row or is free, once.
func (c *checkedSnapshot) checkHandles(s *snapshot.World) error {
	c.slots = make([]slot, 1+s.Rows.Len+s.Free.Len)
	unclaimed := func(e Entity) bool {
		return uint32(e) > 0 && uint64(uint32(e)) < uint64(len(c.slots)) && c.slots[e.Index()] == slot{}
	}
	for row := range s.Rows.All {
		e := Entity(row.Entity)
		if !unclaimed(e) || e.generation() == 0 {
			return handleError(e)
		}
		if row.Shape < 0 || row.Shape >= len(s.Shapes) {
			return fmt.Errorf("ecs: entity %v has no shape", e)
		}
		c.slots[e.Index()] = slot{generation: e.generation(), shape: uint32(row.Shape)}
		c.rows[row.Shape]++
	}
	for next := range s.Free.All {
		e := Entity(next)
		if !unclaimed(e) {
			return handleError(e)
		}
		c.slots[e.Index()].vacate()
	}
	return nil
}

func handleError(e Entity) error {
	return fmt.Errorf("ecs: the handle %v is repeated or out of range", e)
}

// holds reports whether one of the rows has a handle.
func (c *checkedSnapshot) holds(e Entity) bool {
	return e.generation() != 0 && uint64(uint32(e)) < uint64(len(c.slots)) && c.slots[e.Index()].generation == e.generation()
}

// thinkerOf returns the thinker that a timer names, or nil if its entity has none such.
func (c *checkedSnapshot) thinkerOf(w *World, t snapshot.Timer) *thinker {
	e := Entity(t.Entity)
	if !c.holds(e) || uint(t.Component) >= uint(len(w.components)) || !c.members[c.slots[e.Index()].shape].has(t.Component) {
		return nil
	}
	if thinkers := w.components[t.Component].thinkers; uint(t.Thinker) < uint(len(thinkers)) {
		return thinkers[t.Thinker]
	}
	return nil
}

// checkTimers makes the timers.
func (c *checkedSnapshot) checkTimers(w *World, s *snapshot.World) error {
	if s.Timers.Len == 0 {
		return nil
	}
	now := s.Tick * 1000 / int64(s.Rate)
	ts := &c.timers
	ts.first = make([]*timer, len(c.slots))
	ts.heap = make([]*timer, 0, s.Timers.Len)
	for t := range s.Timers.All {
		e := Entity(t.Entity)
		th := c.thinkerOf(w, t)
		mode := timerMode(t.Mode)
		// One that was due long ago would run without end to catch up.
		if th == nil || ts.find(e, th) != nil || mode == stopped || mode > givenPeriod || t.Due <= now {
			return fmt.Errorf("ecs: entity %v has a thinker that cannot be running", e)
		}
		first := &ts.first[e.Index()]
		*first = &timer{due: Time(t.Due), from: Time(t.From), period: Duration(t.Period), entity: e, thinker: th.id, mode: mode, next: *first}
		heap.Push(ts, *first)
	}
	return nil
}
