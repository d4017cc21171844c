package demo

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// write writes the rest of a frame, which changes the state to the snapshot and values given.
func (s *state) write(w *bitio.Writer, next *snapshot, values []uint64, events []event) error {
	writeWords(w, values, s.values)
	copy(s.values, values)
	last := -1
	most := s.words
	for slot := range next.entities {
		e := &next.entities[slot]
		var was entity
		if slot < len(s.slots) {
			was = s.slots[slot]
		}
		stays := e.present && was.shape != nil && was.shape.is(e.entityType)
		if stays && slices.Equal(was.words, e.words) || !e.present && was.shape == nil {
			continue
		}
		w.Small(slot - last)
		last = slot
		switch {
		case stays:
			w.Small(changed)
			writeWords(w, e.words, was.words)
			copy(was.words, e.words)
		case e.present:
			s.writeEntity(w, slot, e)
		case e.hidden:
			w.Small(left)
			s.put(slot, nil)
		default:
			w.Small(died)
			s.put(slot, nil)
		}
		most = max(most, s.words)
	}
	w.Small(0)

	w.Small(len(events))
	for _, e := range events {
		w.Small(e.ID)
		w.Small(int(e.Subject))
		writeWords(w, e.Words, nil)
		most += len(e.Words)
	}
	if most > maxWords || len(s.shapes) > maxShapes {
		return fmt.Errorf("a tick has %d words in %d shapes, and the limits are %d and %d", most, len(s.shapes), maxWords, maxShapes)
	}
	return nil
}

func (s *state) writeEntity(w *bitio.Writer, slot int, e *recordedEntity) {
	key := shapeKey(e.entityType)
	number, known := s.numbers[key]
	if known {
		w.Small(firstShape + number)
	} else {
		w.Small(newShape)
		writeShape(w, e.entityType)
		number = len(s.shapes)
		s.numbers[key] = number
		s.addShape(e.entityType, len(e.words))
	}
	sh := s.shapes[number]
	writeWords(w, e.words, sh.last)
	copy(sh.last, e.words)
	s.put(slot, sh)
}

func shapeKey(sh entityType) string {
	var w bitio.Writer
	writeShape(&w, sh)
	return string(w.Append(nil))
}

func (sh *shape) is(other entityType) bool {
	return sh.Kind == other.Kind && sh.Resources == other.Resources && slices.Equal(sh.Components, other.Components)
}
