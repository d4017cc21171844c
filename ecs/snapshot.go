package ecs

import (
	"errors"
	"slices"
)

// Snapshot is all that [World.Hash] covers, and the kinds' values, as plain data.
type Snapshot struct {
	Tick   int64
	Rate   int
	Random []byte
	Values []uint64 // as [Raw.Values] gives them
	Shapes []Shape
	Rows   []Row    // each table's in their order
	Free   []Entity // the next handle of each unused index; the last is used first
	Timers []Timer
	// Start lists thinkers that [Raw.Restore] starts wherever they are not running.
	Start []ThinkerID
}

// Shape is a kind together with a set of components.
type Shape struct {
	Kind       Kind
	Resources  bool  // whether it is that of the entity that carries them
	Components []int // in rising order, so plain ones are last
	// Template has the words of each component in turn, as an entity starts with them.
	Template []uint64
	Open     []FieldID // parameters that have no value there
	// Added lists components that [Raw.Restore] creates, where it only puts back the others.
	Added []int
}

// Row is one entity.
type Row struct {
	Entity Entity
	Shape  int      // in [Snapshot.Shapes]
	Words  []uint64 // laid out as the shape's Template
}

// FieldID is a component's id and the index of one of its fields.
type FieldID struct{ Component, Field int }

// ThinkerID is a component's id and the index of one of its thinkers.
type ThinkerID struct{ Component, Thinker int }

// Timer is a running thinker.
type Timer struct {
	Entity Entity
	ThinkerID
	Mode      uint8 // 1 runs once, 2 at the declared period, 3 at Period
	Period    Duration
	From, Due Time
}

// ErrMidTick means that a world was saved or loaded at some other time than between ticks.
var ErrMidTick = errors.New("ecs: the world is in the middle of a system, handler, query or batch")

func (w *World) midTick() bool { return w.holds|w.sendDepth != 0 || w.parallel }

// Snapshot copies the world. It is an error but between ticks.
func (r Raw) Snapshot() (*Snapshot, error) {
	w := r.w
	if w.midTick() {
		return nil, ErrMidTick
	}
	s := &Snapshot{Tick: w.tick, Rate: w.rate, Values: r.Values(), Free: slices.Clone(w.free), Rows: make([]Row, 0, w.living+1)}
	s.Random, _ = w.source.MarshalBinary() // it cannot fail

	packers, listed := w.packers(), make([]int, len(w.shapes)) // one more than the index in s.Shapes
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
			s.Rows = append(s.Rows, Row{e, listed[id] - 1, own})
		}
	}
	for _, t := range slices.SortedFunc(slices.Values(w.timers.heap), compareTimers) {
		id := ThinkerID{t.thinker.component.id, t.thinker.order}
		s.Timers = append(s.Timers, Timer{t.entity, id, uint8(t.mode), t.period, t.from, t.due})
	}
	return s, nil
}

// Complete returns the shape of one of the world's kinds with these of the
// schema's components and all that they require, or else that of its resources.
func (r Raw) Complete(kind Kind, components []int, resources bool) Shape {
	w := r.w
	if resources {
		if w.root == None {
			return Shape{Resources: true}
		}
		return w.packers().describe(w.rootShape())
	}
	var members mask
	for _, id := range components {
		members.merge(w.components[id].needs)
	}
	return w.packers().describe(w.shapeOf(w.byKind.get(uint64(kind)), members))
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
			all[id] = packer{c.words(), c.pack, c.unpack}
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

func (all packers) describe(s *shape) Shape {
	t := s.table
	described := Shape{Kind: s.kind.id, Resources: t.holdsResources(), Template: make([]uint64, all.words(t))}
	all.pack(t, described.Template, func(c *component) pointer { return startOf(t.cut(s.template, c)) })
	for _, c := range t.components {
		described.Components = append(described.Components, c.id)
	}
	for _, ref := range s.open {
		described.Open = append(described.Open, FieldID{ref.component.id, ref.field})
	}
	return described
}
