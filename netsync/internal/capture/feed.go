package capture

import (
	"github.com/chitin-ecs/chitin/netsync/internal/feed"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Describe returns the last frame, with the events that it has not ended.
func (s *Store) Describe() *feed.Frame {
	frame := &feed.Frame{
		Protocol: s.Protocol, Epoch: s.Epoch, Rate: s.Timeline.Rate, Tick: s.Tick,
		Values: s.world.Raw().Values(), Entities: s.newestVersions, Resolve: layout.SameHandle,
	}
	for i := range s.Events {
		e := &s.Events[i]
		if e.Directed {
			continue
		}
		words := e.Record.Restore(nil, s.EventValues(e), layout.SameHandle)
		frame.Events = append(frame.Events, feed.Event{Record: e.Record, Subject: e.Subject, Words: words})
	}
	return frame
}

func (s *Store) newestVersions(yield func(feed.Entity) bool) {
	for i := range s.States {
		if !s.States[i].Live {
			continue
		}
		shape, values := s.quantise(i, &s.scratch)
		version := s.past.versions[0].Reset(s.Frame, shape.ID, len(values))
		copy(version.Values(), values)
		if !yield(feed.Entity{Name: s.States[i].Entity, Version: version, Arrays: s.newestArrays(i, shape), Level: layout.Owner}) {
			return
		}
	}
}

func (s *Store) newestArrays(index int, shape *layout.Shape) []uint64 {
	r := &s.records[index]
	arrays := layout.Resize(&s.before.words, shape.ArrayWords)
	for i := 0; i < len(shape.Parts) && len(arrays) > 0; i++ {
		if part := &shape.Parts[i]; len(part.Arrays) > 0 {
			column := s.copies.pages[r.page].column(part.Component)
			s.gatherArrays(part, s.pack(&s.scratch, part.Component, column.bytes, int(r.row)), arrays)
		}
	}
	return arrays
}
