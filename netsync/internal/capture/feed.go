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
		if !yield(feed.Entity{Name: s.States[i].Entity, Version: version, Level: layout.Owner}) {
			return
		}
	}
}
