package demo

import (
	"fmt"
	"iter"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// snapshot is the entities of the newest tick that is recorded, by slot.
type snapshot struct {
	entities  []recordedEntity
	slotOf    map[ecs.Entity]int
	firstFree int // no slot below it is free
}

type recordedEntity struct {
	entityType
	name ecs.Entity
	// words has its head, and then each component's. Fields that are not replicated have their kind's values.
	words   []uint64
	refs    []int // the words that name entities
	present bool
	hidden  bool
}

// take makes the snapshot that of a frame. A slot stays empty for the tick in which its entity goes.
func (s *snapshot) take(frame *feed.Frame, hidden []ecs.Entity) error {
	for slot := range s.entities {
		e := &s.entities[slot]
		if !e.present && e.name != ecs.None {
			delete(s.slotOf, e.name)
			e.name = ecs.None
			s.firstFree = min(s.firstFree, slot)
		}
		e.present = false
		e.hidden = false
	}
	for e := range frame.Entities {
		s.entity(e.Name).take(frame, e)
	}
	if len(s.entities) > MaxEntities {
		return fmt.Errorf("there are %d entities, and the limit is %d", len(s.entities), MaxEntities)
	}
	for _, name := range hidden {
		if slot, ok := s.slotOf[name]; ok {
			s.entities[slot].hidden = true
		}
	}
	for slot := range s.entities {
		if e := &s.entities[slot]; e.present {
			for _, i := range e.refs {
				e.words[i] = s.refer(ecs.Entity(e.words[i]), false)
			}
		}
	}
	return nil
}

// take leaves a float that has a step as its count of steps, which is smaller to store.
func (e *recordedEntity) take(frame *feed.Frame, from feed.Entity) {
	p := frame.Protocol
	values := from.Version.Values()
	shape := p.Shape(from.Version.Shape())
	e.entityType = entityType{Kind: shape.Kind, Resources: shape.KindIndex == layout.Resources, Components: shape.Components}
	e.present = true
	e.refs = e.refs[:0]
	e.words = append(e.words[:0], wire.FromBool(from.Avatar)|uint64(from.Lag)<<1, uint64(values[layout.TeleportLane]))
	for _, id := range shape.Components {
		e.words = append(e.words, p.Template(shape, id)...)
	}
	for i, at := range wordsOfLanes(p, shape) {
		lane := &shape.Lanes[i]
		value := values[i]
		if !from.Level.Sees(lane.Level) {
			value = p.Quantise(lane, p.Template(shape, lane.Component)[lane.Word])
		}
		switch lane.Form {
		case layout.Fixed:
			e.words[at] = uint64(value)
		case layout.Ref:
			e.words[at] = uint64(frame.Resolve(value))
			e.refs = append(e.refs, at)
		default:
			e.words[at] = p.Restore(lane, value)
		}
	}
	for i := range shape.Arrays {
		if a := &shape.Arrays[i]; from.Level.Sees(a.Level) {
			copy(wordsOfArray(p, shape, a, e.words), a.InArrays(from.Arrays))
		}
	}
}

// wordsOfArray returns an array's part of a recorded entity's words.
func wordsOfArray(p *layout.Protocol, shape *layout.Shape, a *layout.ShapeArray, words []uint64) []uint64 {
	first := headWords
	for _, id := range shape.Components[:slices.Index(shape.Components, a.Component)] {
		first += p.Components[id].Words
	}
	return a.InComponent(words[first:])
}

// wordsOfLanes yields each lane of a shape's components, and its place among a recorded entity's words.
func wordsOfLanes(p *layout.Protocol, shape *layout.Shape) iter.Seq2[int, int] {
	return func(yield func(lane, word int) bool) {
		first := headWords
		parts := shape.Parts
		for _, id := range shape.Components {
			if len(parts) > 0 && parts[0].Component == id {
				for _, i := range parts[0].Lanes {
					if !yield(i, first+shape.Lanes[i].Word) {
						return
					}
				}
				parts = parts[1:]
			}
			first += p.Components[id].Words
		}
	}
}

// entity returns the one of a name, which it gives a slot if it is new.
func (s *snapshot) entity(name ecs.Entity) *recordedEntity {
	if slot, ok := s.slotOf[name]; ok {
		return &s.entities[slot]
	}
	for s.firstFree < len(s.entities) && s.entities[s.firstFree].name != ecs.None {
		s.firstFree++
	}
	if s.firstFree == len(s.entities) {
		s.entities = append(s.entities, recordedEntity{})
	}
	s.slotOf[name] = s.firstFree
	s.entities[s.firstFree].name = name
	return &s.entities[s.firstFree]
}

// refer returns an entity's slot plus one, or 0 if it is not there. An event may name one that has just gone.
func (s *snapshot) refer(name ecs.Entity, orJustGone bool) uint64 {
	if slot, ok := s.slotOf[name]; ok && (orJustGone || s.entities[slot].present) {
		return uint64(slot) + 1
	}
	return 0
}

// events returns a tick's events with slots in place of names.
func (s *snapshot) events(named []feed.Event) ([]event, error) {
	if len(named) > maxEvents {
		return nil, fmt.Errorf("a tick has %d events, and the limit is %d", len(named), maxEvents)
	}
	var events []event
	for _, e := range named {
		words := slices.Clone(e.Words)
		for _, i := range e.Record.Refs {
			words[i] = s.refer(ecs.Entity(words[i]), true)
		}
		events = append(events, event{ID: e.Record.ID, Subject: ecs.Entity(s.refer(e.Subject, true)), Words: words})
	}
	return events, nil
}
