package capture

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// View returns the last frame's tick as a view time.
func (s *Store) View() int64 { return s.Tick * session.ViewsPerTick }

// LimitView limits a view time to the past that may be rewound to. A client's
// delay is real time, so a faster world allows more ticks, as far as they are kept.
func (s *Store) LimitView(view int64, speed float64) int64 {
	reach := min(s.rewind*max(speed, 1), float64(s.Depth-1)-math.Ceil(s.Timeline.StepTicks()))
	return min(max(view, s.View()-int64(math.Round(reach*session.ViewsPerTick))), s.View())
}

// DrawnAt lends a component's words as a client draws them at a tick, or returns false if the entity had none then.
func (s *Store) DrawnAt(e ecs.Entity, component int, tick float64) ([]uint64, bool) {
	index, tracked := s.Find(e)
	if !tracked {
		return nil, false
	}
	h := s.History(index)
	whole := int64(tick)
	i := h.Find(s.Timeline.Frame(whole))
	if i < 0 {
		return nil, false
	}
	version := h.At(i)
	shape := s.Protocol.Shape(version.Shape())
	if !shape.Has(component) {
		return nil, false
	}

	from, toward := whole, whole+1
	part := tick - float64(whole)
	if layout.Stepped(version.Values()[layout.TeleportLane]) {
		from, toward, part = s.stepsAround(tick - s.Timeline.StepTicks())
	}
	s.words = s.Protocol.RestoreAll(s.words, shape, version.Values())
	if first := s.versionAt(h, from); layout.Continues(first, version) {
		s.Protocol.TakeBlended(s.words, first, layout.Owner)
		s.Protocol.MixVersions(s.words, first, s.versionAt(h, min(toward, s.Tick)), layout.Owner, float32(part))
	}
	return s.Protocol.Overlay(shape, component, e, s.words), true
}

// versionAt returns the version of a tick, or else the oldest.
func (s *Store) versionAt(h *history.History, tick int64) history.Version {
	return h.At(max(h.Find(s.Timeline.Frame(tick)), 0))
}

// stepsAround returns the ticks that hold the results of the steps before and after a time, and how far it is between.
func (s *Store) stepsAround(tick float64) (from, toward int64, part float64) {
	stepped := func(tick int64) float64 { return float64(tick) - s.Timeline.SinceStep(tick) }
	from = int64(max(tick, 0))
	for stepped(from+1) <= tick {
		from++
	}
	return from, from + 1, max(tick-stepped(from), 0) / max(stepped(from+1)-stepped(from), 1e-9)
}
