package demo

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// state is the state that a frame changes, in the schema that it was recorded
// with. An entity is known by its slot, and a reference is a slot plus one.
type state struct {
	values  []uint64
	shapes  []*shape
	numbers map[string]int // a recorder's index of shapes, by shapeKey
	slots   []entity
	words   int // held in all
}

// entityType is a kind with a set of components, which are in ascending order.
type entityType struct {
	Kind       ecs.Kind
	Resources  bool
	Components []int
}

// event is one of the schema's events. Its entities are slots plus one.
type event struct {
	ID      int
	Subject ecs.Entity
	Words   []uint64
}

type shape struct {
	entityType
	// last is the entity that last took this shape, as it was then. The next is written against it.
	last []uint64
	// plan is a player's, once planned. It is nil if the entities are dropped.
	plan    *model.Plan
	planned bool
}

// entity has no shape where the slot is empty.
type entity struct {
	shape *shape
	words []uint64
}

func (s *state) reset(values int) {
	clear(s.slots)
	*s = state{values: make([]uint64, values), numbers: map[string]int{}, slots: s.slots[:0], words: values}
}

func (s *state) addShape(of entityType, words int) *shape {
	s.shapes = append(s.shapes, &shape{entityType: of, last: make([]uint64, words)})
	s.words += words
	return s.shapes[len(s.shapes)-1]
}

// put fills a slot with a copy of a shape's last entity, or with nil empties it.
func (s *state) put(slot int, sh *shape) {
	if missing := slot + 1 - len(s.slots); missing > 0 {
		s.slots = append(s.slots, make([]entity, missing)...)
	}
	e := &s.slots[slot]
	s.words -= len(e.words)
	*e = entity{}
	if sh != nil {
		*e = entity{sh, slices.Clone(sh.last)}
		s.words += len(sh.last)
	}
}

// delta is what one frame changed.
type delta struct {
	tuned   bool
	changes []change
	events  []event
}

type change struct {
	slot int
	died bool
}

// read applies the rest of a frame.
func (s *state) read(r *bitio.Reader, schema *model.Schema, d *delta) {
	*d = delta{tuned: readWords(r, s.values), changes: d.changes[:0]}
	for slot := -1; ; {
		gap := r.Small(MaxEntities - 1 - slot)
		if gap == 0 {
			break
		}
		slot += gap
		what := r.Small(firstShape + len(s.shapes) - 1)
		s.readSlot(r, schema, slot, what)
		if s.words > maxWords {
			r.Fail()
		}
		d.changes = append(d.changes, change{slot, what == died})
	}

	words := s.words
	for range r.Small(maxEvents) {
		e := event{ID: r.Small(len(schema.Events) - 1), Subject: ecs.Entity(r.Small(MaxEntities))}
		if r.Failed() {
			return
		}
		e.Words = make([]uint64, schema.Events[e.ID].Words)
		words += len(e.Words)
		if words > maxWords {
			r.Fail()
		}
		readWords(r, e.Words)
		d.events = append(d.events, e)
	}
}

func (s *state) readSlot(r *bitio.Reader, schema *model.Schema, slot, what int) {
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

func writeShape(w *bitio.Writer, sh entityType) {
	w.Bool(sh.Resources)
	w.Bits(uint64(sh.Kind), 32)
	last := -1
	for _, id := range sh.Components {
		w.Small(id - last)
		last = id
	}
	w.Small(0)
}

func (s *state) readShape(r *bitio.Reader, schema *model.Schema) *shape {
	sh := entityType{Resources: r.Bool(), Kind: ecs.Kind(r.Bits(32))}
	words := headWords
	for id := -1; ; {
		gap := r.Small(len(schema.Components) - 1 - id)
		if gap == 0 {
			break
		}
		id += gap
		if schema.Components[id].Resource != sh.Resources {
			r.Fail()
		}
		sh.Components = append(sh.Components, id)
		words += schema.Components[id].Words
	}
	declared := !sh.Resources && schema.Kind(uint32(sh.Kind)) != nil
	if sh.Kind != ecs.NoKind && !declared || len(s.shapes) == maxShapes {
		r.Fail()
		return nil
	}
	return s.addShape(sh, words)
}
