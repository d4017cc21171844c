package ecs

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

func (w *World) midTick() bool { return w.deferring() || w.parallel }

// Snapshot copies the world. It is an error but between ticks.
func (r Raw) Snapshot() (*snapshot.World, error) {
	w := r.w
	if w.midTick() {
		return nil, snapshot.ErrMidTick
	}
	s := &snapshot.World{Tick: w.tick, Rate: w.rate, Values: w.Raw().Values(), Rows: make([]snapshot.Row, 0, w.living+1)}
	s.Random, _ = w.source.MarshalBinary() // it cannot fail
	for _, e := range slices.Concat(w.retired, w.free) {
		s.Free = append(s.Free, uint64(e))
	}

	packers := w.packers()
	listed := make([]int, len(w.shapes)) // one more than the index in s.Shapes
	for _, t := range w.ordered {
		size := packers.words(t)
		words := make([]uint64, size*len(t.entities))
		for row, e := range t.entities {
			id := w.slots[e.Index()].shape
			if listed[id] == 0 {
				s.Shapes = append(s.Shapes, packers.describe(w.shapes[id]))
				listed[id] = len(s.Shapes)
			}
			own := words[row*size:][:size:size]
			packers.pack(t, own, func(c *component) pointer { return t.at(c, uint32(row)) })
			s.Rows = append(s.Rows, snapshot.Row{Entity: uint64(e), Shape: listed[id] - 1, Words: own})
			if rule, ok := w.Raw().Rule(e); ok {
				s.Rules = append(s.Rules, snapshot.Rule{Entity: uint64(e), Interest: rule.Interest, Priority: rule.Priority, Filtered: rule.Filtered})
			}
		}
	}
	for _, t := range slices.SortedFunc(slices.Values(w.timers.heap), compareTimers) {
		s.Timers = append(s.Timers, snapshot.Timer{
			Entity: uint64(t.entity), ThinkerID: snapshot.ThinkerID{Component: t.thinker.component.id, Thinker: t.thinker.order},
			Mode: uint8(t.mode), Period: int64(t.period), From: int64(t.from), Due: int64(t.due),
		})
	}
	return s, nil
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
			leaves, _ := leavesOf(c.goType)
			all[id] = packer{len(leaves), leaves.pack, leaves.unpack}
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
