package capture

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Event is one that was emitted since the last frame.
type Event struct {
	Record  *layout.Record
	Subject ecs.Entity
	Step    int64      // that made it an effect, if one did
	Kept    *KeptEvent // if it is reliable, and may have an audience
	// Directed says that the game named its recipients, so it is for no feed.
	Directed bool
	first    int // of its values
}

// KeptEvent is a reliable event that outlasts its frame. It has the server's own
// handles, so that it can be sent on any connection. All of its audience share it.
type KeptEvent struct {
	Record *layout.Record
	Epoch  int
	// Entities is its subject, and then one for each of the record's Refs.
	Entities []ecs.Entity
	Fields   []byte // written with none for each entity
}

// AddEvent quantises an event, and returns its index in Events. If it is reliable, keep makes it outlast its frame.
func (s *Store) AddEvent(id int, subject ecs.Entity, words []uint64, step int64, keep bool) int {
	e := Event{Record: s.Protocol.Events[id], Subject: subject, Step: step, first: len(s.eventValues)}
	var err error
	s.eventValues, err = e.Record.Quantise(s.eventValues, words)
	if err != nil {
		s.config.Warn("an event has a value past its bounds or capacity, and is sent limited or cut", e.Record.Name)
	}
	if keep && e.Record.Reliable {
		e.Kept = s.keep(&e)
	}
	s.Events = append(s.Events, e)
	return len(s.Events) - 1
}

// EventValues lends an event's values.
func (s *Store) EventValues(e *Event) []int64 { return s.eventValues[e.first:][:len(e.Record.Lanes)] }

func (s *Store) keep(e *Event) *KeptEvent {
	kept := &KeptEvent{Record: e.Record, Epoch: s.Epoch, Entities: []ecs.Entity{e.Subject}}
	values := slices.Clone(s.EventValues(e))
	e.Record.Translate(values, func(entity ecs.Entity) int64 {
		kept.Entities = append(kept.Entities, entity)
		return 0
	})
	s.writer.Reset()
	e.Record.Write(&s.writer, values, nil)
	kept.Fields = s.writer.Append(nil)
	return kept
}
