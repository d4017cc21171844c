package demo

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/tap"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// cast is the entities of the newest tick, by slot.
type cast struct {
	members []member
	slotOf  map[ecs.Entity]int
	vacant  int // no slot below it is free
	events  []tap.Event
}

type member struct {
	tap.Entity // whose Words have their head, and its slots in place of names
	present    bool
	hidden     bool
}

// take makes the cast that of a tick. A slot stays empty for the tick in which its entity goes.
func (c *cast) take(tick *tap.Tick) error {
	for slot := range c.members {
		m := &c.members[slot]
		if !m.present && m.Name != ecs.None {
			delete(c.slotOf, m.Name)
			m.Name, c.vacant = ecs.None, min(c.vacant, slot)
		}
		m.present, m.hidden = false, false
	}
	for e := range tick.Entities {
		m := c.member(e.Name)
		m.Shape, m.present, m.Refs = e.Shape, true, append(m.Refs[:0], e.Refs...)
		m.Words = append(append(m.Words[:0], wire.FromBool(e.Avatar), uint64(e.Teleports)), e.Words...)
	}
	if len(c.members) > MaxEntities {
		return fmt.Errorf("there are %d entities, and the limit is %d", len(c.members), MaxEntities)
	}
	if len(tick.Events) > maxEvents {
		return fmt.Errorf("a tick has %d events, and the limit is %d", len(tick.Events), maxEvents)
	}
	for _, name := range tick.Hidden {
		if slot, ok := c.slotOf[name]; ok {
			c.members[slot].hidden = true
		}
	}

	for slot := range c.members {
		if m := &c.members[slot]; m.present {
			for _, i := range m.Refs {
				m.Words[headWords+i] = c.refer(m.Words[headWords+i], false)
			}
		}
	}
	c.events = c.events[:0]
	for _, e := range tick.Events {
		e.Subject, e.Words = ecs.Entity(c.refer(uint64(e.Subject), true)), slices.Clone(e.Words)
		for _, i := range e.Refs {
			e.Words[i] = c.refer(e.Words[i], true)
		}
		c.events = append(c.events, e)
	}
	return nil
}

func (c *cast) member(name ecs.Entity) *member {
	slot, ok := c.slotOf[name]
	if !ok {
		for c.vacant < len(c.members) && c.members[c.vacant].Name != ecs.None {
			c.vacant++
		}
		if slot = c.vacant; slot == len(c.members) {
			c.members = append(c.members, member{})
		}
		c.members[slot].Name, c.slotOf[name] = name, slot
	}
	return &c.members[slot]
}

// refer returns an entity's slot plus one, or 0 if it is not there. An event may name one that has just gone.
func (c *cast) refer(name uint64, orJustGone bool) uint64 {
	if slot, ok := c.slotOf[ecs.Entity(name)]; ok && (orJustGone || c.members[slot].present) {
		return uint64(slot) + 1
	}
	return 0
}

// write writes the rest of a frame, which changes the state to the cast and values given.
func (s *state) write(w *bitio.Writer, c *cast, values []uint64, events []tap.Event) error {
	writeWords(w, values, s.values)
	copy(s.values, values)
	last, most := -1, s.words
	for slot := range c.members {
		m, was := &c.members[slot], entity{}
		if slot < len(s.slots) {
			was = s.slots[slot]
		}
		stays := m.present && was.shape != nil && was.shape.is(m.Shape)
		if stays && slices.Equal(was.words, m.Words) || !m.present && was.shape == nil {
			continue
		}
		w.Small(slot - last)
		switch last = slot; {
		case stays:
			w.Small(changed)
			writeWords(w, m.Words, was.words)
			copy(was.words, m.Words)
		case m.present:
			s.writeEntity(w, slot, m)
		case m.hidden:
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

func (s *state) writeEntity(w *bitio.Writer, slot int, m *member) {
	key := shapeKey(m.Shape)
	number, known := s.numbers[key]
	if known {
		w.Small(firstShape + number)
	} else {
		w.Small(newShape)
		writeShape(w, m.Shape)
		number = len(s.shapes)
		s.numbers[key] = number
		s.addShape(m.Shape, len(m.Words))
	}
	sh := s.shapes[number]
	writeWords(w, m.Words, sh.last)
	copy(sh.last, m.Words)
	s.put(slot, sh)
}

func shapeKey(sh tap.Shape) string {
	var w bitio.Writer
	writeShape(&w, sh)
	return string(w.Append(nil))
}

func (sh *shape) is(other tap.Shape) bool {
	return sh.Kind == other.Kind && sh.Resources == other.Resources && slices.Equal(sh.Components, other.Components)
}
