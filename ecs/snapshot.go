package ecs

import (
	"errors"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

func (w *World) midTick() bool { return w.deferring() || w.parallel }

// Snapshot describes the world, until that next changes. It is an error but between ticks.
// A cycle of parents that the next tick would undo is undone in it already, so that it can be restored.
func (r Raw) Snapshot() (*snapshot.World, error) {
	w := r.w
	if w.midTick() {
		return nil, snapshot.ErrMidTick
	}
	if slices.ContainsFunc(w.components[:len(w.model.Components)], func(c *component) bool { return !c.declared }) {
		return nil, errors.New("the mirror has components from a server of another version")
	}
	w.indexAll()
	undone, _ := w.findNewCycles()
	return w.describeContents(w.snapshotHeader(), undone), nil
}

func (w *World) snapshotHeader() snapshot.World {
	s := snapshot.World{Tick: w.tick, Rate: w.rate, Values: w.Raw().Values()}
	s.Random, _ = w.source.MarshalBinary() // it cannot fail
	return s
}

// describeContents also serves the world of a [Frozen], which must hold all that it reads.
func (w *World) describeContents(s snapshot.World, undone map[parentField]Entity) *snapshot.World {
	s.Shapes, s.Rows = w.snapshotRows(undone)
	s.Free = snapshot.List[uint64]{Len: len(w.retired) + len(w.free), All: w.yieldFree}
	s.Timers = snapshot.List[snapshot.Timer]{Len: len(w.timers.heap), All: w.yieldTimers}
	s.Rules = snapshot.List[snapshot.Rule]{Len: len(w.rules), All: w.yieldRules}
	return &s
}

func (w *World) snapshotRows(undone map[parentField]Entity) (shapes []snapshot.Shape, rows snapshot.List[snapshot.Row]) {
	packers := w.packers()
	listed := make([]int, len(w.shapes)) // one more than the index in shapes
	for _, t := range w.ordered {
		rows.Len += len(t.entities)
		for _, e := range t.entities {
			if id := w.slots[e.Index()].shape; listed[id] == 0 {
				shapes = append(shapes, packers.describe(w.shapes[id]))
				listed[id] = len(shapes)
			}
		}
	}
	rows.All = func(yield func(snapshot.Row) bool) {
		var words []uint64
		var at slot
		pack := func() []uint64 {
			t := w.tables[at.table]
			words = snapshot.Resize(words, len(shapes[listed[at.shape]-1].Template))
			packers.pack(t, words, func(c *component) pointer { return t.at(c, at.row) })
			if len(undone) > 0 {
				w.undoInWords(undone, t.entities[at.row], shapes[listed[at.shape]-1], words)
			}
			return words
		}
		for _, t := range w.ordered {
			for _, e := range t.entities {
				at = w.slots[e.Index()]
				if !yield(snapshot.Row{Entity: uint64(e), Shape: listed[at.shape] - 1, Words: pack}) {
					return
				}
			}
		}
	}
	return shapes, rows
}

func (w *World) undoInWords(undone map[parentField]Entity, e Entity, shape snapshot.Shape, words []uint64) {
	for _, at := range snapshot.ParentFields(w.model, shape) {
		if parent, ok := undone[parentField{e, w.parentFieldAt(at.FieldRef)}]; ok {
			words[at.Word] = uint64(parent)
		}
	}
}

func (w *World) yieldFree(yield func(uint64) bool) {
	for _, handles := range [][]Entity{w.retired, w.free} {
		for _, e := range handles {
			if !yield(uint64(e)) {
				return
			}
		}
	}
}

func (w *World) yieldTimers(yield func(snapshot.Timer) bool) {
	sorted := slices.Clone(w.timers.heap)
	slices.SortFunc(sorted, compareTimers)
	for _, t := range sorted {
		if !yield(w.describeTimer(t)) {
			return
		}
	}
}

func (w *World) describeTimer(t *timer) snapshot.Timer {
	th := w.thinkers[t.thinker]
	return snapshot.Timer{
		Entity: uint64(t.entity), ThinkerID: snapshot.ThinkerID{Component: th.component.id, Thinker: th.order},
		Mode: uint8(t.mode), Period: int64(t.period), From: int64(t.from), Due: int64(t.due),
	}
}

func (w *World) yieldRules(yield func(snapshot.Rule) bool) {
	for _, t := range w.ordered {
		for _, e := range t.entities {
			if rule, ok := w.Raw().Rule(e); ok && !yield(describeRule(e, rule)) {
				return
			}
		}
	}
}

func describeRule(e Entity, rule EntityRule) snapshot.Rule {
	rates := snapshot.Rates{SendRate: rule.SendRate, FarSendRate: rule.FarSendRate, Far: rule.Far}
	return snapshot.Rule{Entity: uint64(e), Interest: rule.Interest, Priority: rule.Priority, Filtered: rule.Filtered, Rates: rates}
}

func (w *World) rootShape() *shape { return w.shapes[w.slots[w.root.Index()].shape] }

// packer converts a component to and from words, whether or not it is plain.
type packer struct {
	words        int
	pack, unpack wordsFunc
}

// packers has one for each component id.
type packers []packer

func (w *World) packers() packers {
	all := make(packers, len(w.components))
	for id, c := range w.components {
		if c.declared {
			all[id] = packer{c.wordCount, c.pack, c.unpack}
		} else {
			leaves := leavesOf(c.goType)
			all[id] = packer{leaves.words(), leaves.pack, leaves.unpack}
		}
	}
	return all
}

func (all packers) words(t *table) (words int) {
	for _, c := range t.components {
		words += all[c.id].words
	}
	return words
}

func (all packers) pack(t *table, words []uint64, value func(*component) pointer) {
	for _, c := range t.components {
		if p := &all[c.id]; p.words > 0 {
			p.pack(value(c), words[:p.words])
			words = words[p.words:]
		}
	}
}

func (all packers) unpack(t *table, row uint32, words []uint64) {
	for _, c := range t.components {
		if p := &all[c.id]; p.words > 0 {
			p.unpack(t.at(c, row), words[:p.words])
			words = words[p.words:]
		}
	}
}

func (all packers) describe(s *shape) snapshot.Shape {
	t := s.table
	described := snapshot.Shape{Kind: uint32(s.kind.id), Resources: t.holdsResources(), Template: make([]uint64, all.words(t))}
	all.pack(t, described.Template, func(c *component) pointer { return startOf(t.cut(s.template, c)) })
	for _, c := range t.components {
		described.Components = append(described.Components, c.id)
	}
	for _, ref := range s.open {
		described.Open = append(described.Open, model.FieldRef{Component: ref.component.id, Field: ref.field})
	}
	return described
}
