package demo

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
)

// scene is the state that a frame changes, in the schema that it was recorded
// with. An entity is known by its slot, and a reference is a slot plus one.
type scene struct {
	values  []uint64
	shapes  []*shape
	numbers map[string]int // a recorder's index of shapes, by shapeKey
	slots   []entity
	words   int // held in all
}

type shape struct {
	tap.Shape
	// last is the entity that last took this shape, as it was then. The next is written against it.
	last []uint64
	plan *plan // a player's
}

// entity has no shape where the slot is empty.
type entity struct {
	shape *shape
	words []uint64
}

func (s *scene) reset(values int) {
	clear(s.slots)
	*s = scene{values: make([]uint64, values), numbers: map[string]int{}, slots: s.slots[:0], words: values}
}

func (s *scene) addShape(of tap.Shape, words int) *shape {
	s.shapes, s.words = append(s.shapes, &shape{Shape: of, last: make([]uint64, words)}), s.words+words
	return s.shapes[len(s.shapes)-1]
}

// put fills a slot with a copy of a shape's last entity, or with nil empties it.
func (s *scene) put(slot int, sh *shape) {
	if missing := slot + 1 - len(s.slots); missing > 0 {
		s.slots = append(s.slots, make([]entity, missing)...)
	}
	e := &s.slots[slot]
	s.words -= len(e.words)
	if *e = (entity{}); sh != nil {
		*e, s.words = entity{sh, slices.Clone(sh.last)}, s.words+len(sh.last)
	}
}

// news is what one frame changed.
type news struct {
	tuned   bool
	changes []change
	events  []tap.Event
}

type change struct {
	slot int
	died bool
}

// read applies the rest of a frame.
func (s *scene) read(r *bitio.Reader, schema *stored.Schema, n *news) {
	*n = news{tuned: readWords(r, s.values), changes: n.changes[:0]}
	for slot := -1; ; {
		gap := r.Small(MaxEntities - 1 - slot)
		if gap == 0 {
			break
		}
		slot += gap
		what := r.Small(firstShape + len(s.shapes) - 1)
		if s.readSlot(r, schema, slot, what); s.words > maxWords {
			r.Fail()
		}
		n.changes = append(n.changes, change{slot, what == died})
	}

	words := s.words
	for range r.Small(maxEvents) {
		e := tap.Event{ID: r.Small(len(schema.Events) - 1), Subject: ecs.Entity(r.Small(MaxEntities))}
		if r.Failed() {
			return
		}
		e.Words = make([]uint64, schema.Events[e.ID].Words)
		if words += len(e.Words); words > maxWords {
			r.Fail()
		}
		readWords(r, e.Words)
		n.events = append(n.events, e)
	}
}

func (s *scene) readSlot(r *bitio.Reader, schema *stored.Schema, slot, what int) {
	var was, now *shape
	if slot < len(s.slots) {
		was = s.slots[slot].shape
	}
	switch {
	case what == newShape:
		now = s.readShape(r, schema)
	case what >= firstShape:
		now = s.shapes[what-firstShape]
	}
	switch {
	case r.Failed(), was == nil && now == nil, was != nil && now != nil && was.Resources != now.Resources:
		r.Fail()
	case what == changed:
		readWords(r, s.slots[slot].words)
	case now == nil:
		s.put(slot, nil)
	default:
		readWords(r, now.last)
		s.put(slot, now)
	}
}

func writeShape(w *bitio.Writer, sh tap.Shape) {
	w.Bool(sh.Resources)
	w.Bits(uint64(sh.Kind), 32)
	last := -1
	for _, id := range sh.Components {
		w.Small(id - last)
		last = id
	}
	w.Small(0)
}

func (s *scene) readShape(r *bitio.Reader, schema *stored.Schema) *shape {
	sh, words := tap.Shape{Resources: r.Bool(), Kind: ecs.Kind(r.Bits(32))}, headWords
	for id := -1; ; {
		gap := r.Small(len(schema.Components) - 1 - id)
		if gap == 0 {
			break
		}
		id += gap
		if schema.Components[id].Resource != sh.Resources {
			r.Fail()
		}
		sh.Components, words = append(sh.Components, id), words+schema.Components[id].Words
	}
	declared := !sh.Resources && slices.ContainsFunc(schema.Kinds, func(k stored.Kind) bool { return k.Kind == sh.Kind })
	if sh.Kind != ecs.NoKind && !declared || len(s.shapes) == maxShapes {
		r.Fail()
		return nil
	}
	return s.addShape(sh, words)
}
