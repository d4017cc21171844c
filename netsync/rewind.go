package netsync

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Moment is a recent time that a player saw. It holds for the tick in which it was given.
type Moment struct {
	world  *ecs.World
	server *Server // nil if the moment is what the world holds now
	// tick is the moment, and present the last tick before it was given.
	tick, present float64
}

// limitView limits a client's claim about what it saw to what the server allows. The
// client's delay is real time, so a faster world allows more ticks, as far as they are kept.
func (s *Server) limitView(view int64, speed float64) int64 {
	reach := min(s.rewind*max(speed, 1), float64(s.depth-1)-math.Ceil(s.timeline.StepTicks()))
	return min(max(view, s.tick*viewsPerTick-int64(math.Round(reach*viewsPerTick))), s.tick*viewsPerTick)
}

func (s *Server) moment(view int64) Moment {
	return Moment{world: s.world, server: s, tick: float64(view) / viewsPerTick, present: float64(s.tick)}
}

// Age returns how far the moment lies before the world's present state.
func (m Moment) Age() ecs.Duration {
	if m.server == nil {
		return 0
	}
	return ecs.Duration(math.Ceil((m.present - m.tick) * 1000 / float64(m.server.timeline.Rate)))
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
	words, ok := m.server.drawnAt(e, id, m.tick)
	if !ok {
		return value, false
	}
	return ecs.Unpacked[T](m.world, words), true
}

// drawnAt returns a component's words as a client draws them at a tick.
func (s *Server) drawnAt(e ecs.Entity, component int, tick float64) ([]uint64, bool) {
	index, tracked := s.find(e)
	if !tracked {
		return nil, false
	}
	h, whole := &s.records[index].history, int64(tick)
	i := h.Find(s.timeline.Frame(whole))
	if i < 0 {
		return nil, false
	}
	version := h.At(i)
	shape := s.protocol.Shape(version.Shape())
	if !shape.Has(component) {
		return nil, false
	}

	from, toward, part := whole, whole+1, tick-float64(whole)
	if layout.Stepped(version.Values()[layout.TeleportLane]) {
		from, toward, part = s.stepsAround(tick - s.timeline.StepTicks())
	}
	s.words = s.protocol.RestoreAll(s.words, shape, version.Values())
	first := h.At(max(h.Find(s.timeline.Frame(from)), 0))
	if !continues(first, version) {
		return s.protocol.Overlay(shape, component, e, s.words), true
	}
	s.protocol.TakeBlended(s.words, first, layout.Owner)
	s.protocol.MixVersions(s.words, first, h.At(max(h.Find(s.timeline.Frame(min(toward, s.tick))), 0)), layout.Owner, float32(part))
	return s.protocol.Overlay(shape, component, e, s.words), true
}

// stepsAround returns the ticks that hold the results of the steps before and after a time, and how far it is between.
func (s *Server) stepsAround(tick float64) (from, toward int64, part float64) {
	stepped := func(tick int64) float64 { return float64(tick) - s.timeline.SinceStep(tick) }
	from = int64(max(tick, 0))
	for stepped(from+1) <= tick {
		from++
	}
	return from, from + 1, max(tick-stepped(from), 0) / max(stepped(from+1)-stepped(from), 1e-9)
}
