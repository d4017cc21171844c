package netsync

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

// Moment is a recent time that a player saw. It holds for the tick in which it was given.
type Moment struct {
	world  *ecs.World
	server *Server // nil if the moment is what the world holds now
	frame  float64
}

// moment limits a client's claim about what it saw to what the server allows.
func (s *Server) moment(view int64) Moment {
	reach := min(math.Round(s.config.MaxRewind.Seconds()*float64(s.timeline.rate)*viewsPerFrame)/viewsPerFrame, history.Most-1)
	frame := min(max(float64(view)/viewsPerFrame, float64(s.frame)-reach), float64(s.frame))
	return Moment{s.world, s, frame}
}

// Age returns how far the moment lies before the world's present state.
func (m Moment) Age() ecs.Duration {
	if m.server == nil {
		return 0
	}
	return ecs.Duration(math.Ceil((float64(m.server.frame) - m.frame) * 1000 / float64(m.server.timeline.rate)))
}

// Rewind returns a living entity's T as a client drew it at a moment, or false
// if it had none then. Fields that are not replicated have their present values.
// On a client and for a puppet it returns the T that the world holds.
func Rewind[T any](m Moment, e ecs.Entity) (value T, ok bool) {
	id, declared := ecs.ComponentID[T](m.world)
	now := ecs.Get[T](m.world, e)
	switch {
	case now == nil:
		return value, false
	case m.server == nil || !declared:
		return *now, true
	}
	words, ok := m.server.rewind(e, id, m.frame)
	if !ok {
		return value, false
	}
	return ecs.Unpacked[T](m.world, words), true
}

func (s *Server) rewind(e ecs.Entity, component int, frame float64) ([]uint64, bool) {
	index, tracked := s.find(e)
	if !tracked {
		return nil, false
	}
	h, whole := &s.records[index].history, int64(frame)
	i := h.Find(whole)
	if i < 0 {
		return nil, false
	}
	version := h.At(i)
	shape := s.protocol.Shape(version.Shape())
	if !shape.Has(component) {
		return nil, false
	}
	s.words = s.protocol.RestoreAll(s.words, shape, version.Values())
	if i+1 < h.Len() && h.At(i+1).Frame() == whole+1 {
		s.protocol.MixVersions(s.words, version, h.At(i+1), float32(frame-float64(whole)))
	}
	return s.protocol.Overlay(shape, component, e, s.words), true
}
