package ecs

import (
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// SnapshotTree is [Raw.Snapshot] for one entity and its descendants, at a cost that
// follows their number. It has no random source, values or free handles.
// It also has the entities of each cycle that it undoes, as that may make them descendants again.
func (r Raw) SnapshotTree(root Entity) (*snapshot.World, error) {
	w := r.w
	if w.midTick() {
		return nil, snapshot.ErrMidTick
	}
	if !w.Alive(root) || root == w.root {
		return nil, ErrNoEntity
	}
	for _, f := range w.relations.parents {
		w.catchUp(f.component)
	}
	undone, _ := w.findNewCycles()
	roots := []Entity{root}
	for at := range undone {
		roots = append(roots, at.entity)
	}
	members := w.withDescendants(sortedByIndex(roots))
	packers := w.packers()
	s := &snapshot.World{Tick: w.tick, Rate: w.rate}
	listed := map[uint32]int{}
	var rows []snapshot.Row
	var timers []snapshot.Timer
	var rules []snapshot.Rule
	for _, e := range members {
		at := w.slots[e.Index()]
		index, ok := listed[at.shape]
		if !ok {
			index = len(s.Shapes)
			listed[at.shape] = index
			s.Shapes = append(s.Shapes, packers.describe(w.shapes[at.shape]))
		}
		t := w.tables[at.table]
		words := make([]uint64, len(s.Shapes[index].Template))
		packers.pack(t, words, func(c *component) pointer { return t.at(c, at.row) })
		if len(undone) > 0 {
			w.undoInWords(undone, e, s.Shapes[index], words)
		}
		rows = append(rows, snapshot.Row{Entity: uint64(e), Shape: index, Words: func() []uint64 { return words }})
		timers = w.appendTimersOf(timers, e)
		if rule, ok := r.Rule(e); ok {
			rules = append(rules, describeRule(e, rule))
		}
	}
	s.Rows = snapshot.ListOf(rows)
	s.Free = snapshot.ListOf[uint64](nil)
	s.Timers = snapshot.ListOf(timers)
	s.Rules = snapshot.ListOf(rules)
	return s, nil
}

func (w *World) withDescendants(members []Entity) []Entity {
	seen := map[Entity]bool{}
	for _, e := range members {
		seen[e] = true
	}
	for i := 0; i < len(members); i++ {
		for child := range w.Children(members[i]) {
			if !seen[child] {
				seen[child] = true
				members = append(members, child)
			}
		}
	}
	return members
}

func (w *World) appendTimersOf(timers []snapshot.Timer, e Entity) []snapshot.Timer {
	for _, c := range w.tables[w.slots[e.Index()].table].components {
		for _, th := range c.thinkers {
			if t := w.timers.find(e, th); t != nil {
				timers = append(timers, w.describeTimer(t))
			}
		}
	}
	return timers
}

// Tuned is [Raw.Model] with the values that tuning has left. It is another pointer after each [Raw.SetValues].
func (r Raw) Tuned() *model.Schema { return r.w.tuned }

// Insert adds a snapshot's entities to those that the world has, and returns their new handles by their
// indexes in it. References follow them, and any other becomes [None]. Times and thinkers move to this world's
// clock. Hooks and methods run as for [Raw.Restore]. After an error the world is as it was.
func (r Raw) Insert(s *snapshot.World) ([]Entity, error) {
	w := r.w
	if w.midTick() {
		return nil, snapshot.ErrMidTick
	}
	if err := checkClock(s); err != nil {
		return nil, err
	}
	packers := w.packers()
	checked, err := w.checkEntities(s, packers, 0)
	if err != nil {
		return nil, err
	}
	shapes := w.restoreShapes(s.Shapes, checked.members)

	w.holds++
	defer w.release()
	handles := make([]Entity, len(checked.slots))
	for row := range s.Rows.All {
		handles[Entity(row.Entity).Index()] = w.newEntity(shapes[row.Shape])
	}
	newHandle := func(old uint64) uint64 {
		if !checked.holds(Entity(old)) {
			return uint64(None)
		}
		return uint64(handles[Entity(old).Index()])
	}
	shift := int64(w.Now()) - s.Tick*1000/int64(s.Rate)
	mover := snapshot.NewMover(w.model, r.PlainComponents())
	var words []uint64
	for row := range s.Rows.All {
		e := Entity(newHandle(row.Entity))
		t := shapes[row.Shape].table
		words = append(words[:0], row.Words()...)
		mover.Move(&s.Shapes[row.Shape], words, newHandle, shift)
		packers.unpack(t, w.addRow(t, e), words)
		t.noteWritten(e)
	}
	for _, t := range checked.timers.heap {
		t.entity = Entity(newHandle(uint64(t.entity)))
		t.from += Time(shift)
		t.due = Time(min(int64(t.due), latestDue) + shift)
		w.timers.add(t)
	}
	for rule := range s.Rules.All {
		w.rules[Entity(newHandle(rule.Entity))] = restoreRule(rule)
	}
	for row := range s.Rows.All {
		w.resume(Entity(newHandle(row.Entity)), s.Shapes[row.Shape].Added, s.Start)
	}
	return handles, nil
}

// latestDue keeps a thinker from wrapping into the past as it moves to another clock.
const latestDue = 1 << 62
