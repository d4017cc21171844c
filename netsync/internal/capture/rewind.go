package capture

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// View returns the last frame's tick as a view time.
func (s *Store) View() int64 { return s.Tick * session.ViewsPerTick }

// LimitView limits a view time to the past that may be rewound to, and is kept.
func (s *Store) LimitView(view int64, speed float64) int64 {
	allowed := s.View() - int64(math.Round(s.reach(speed)*session.ViewsPerTick))
	kept := (s.past.oldest + int64(s.stepTicks())) * session.ViewsPerTick
	return min(max(view, allowed, kept), s.View())
}

// DrawnAt lends a component's words as a client draws them at a tick, or returns false if the entity had none then.
func (s *Store) DrawnAt(e ecs.Entity, component int, tick float64) ([]uint64, bool) {
	index, tracked := s.Find(e)
	if !tracked {
		return nil, false
	}
	whole := int64(tick)
	version := s.versionAt(&s.past.versions[0], index, component, whole)
	if version == nil {
		return nil, false
	}
	shape := s.Protocol.Shape(version.Shape())
	if !shape.Has(component) {
		return nil, false
	}
	s.past.words = s.Protocol.RestoreAll(s.past.words, shape, version.Values())
	if part := shape.Part(component); part != nil && len(part.Arrays) > 0 {
		s.past.words = slices.Grow(s.past.words, shape.ArrayWords)[:shape.Width()]
		s.gatherArrays(part, s.scratch.words, s.past.words[len(shape.Lanes):])
	}
	// near returns the version of another tick, or the first that the entity had.
	near := func(into *history.Version, other int64) history.Version {
		for ; other != whole; other++ {
			if found := s.versionAt(into, index, component, other); found != nil {
				return found
			}
		}
		return version
	}

	from, toward := whole, whole+1
	part := tick - float64(whole)
	if layout.Stepped(version.Values()[layout.TeleportLane]) {
		from, toward, part = s.stepsAround(tick - s.Timeline.StepTicks())
	}
	if first := near(&s.past.versions[1], from); layout.Continues(first, version) {
		s.Protocol.TakeBlended(s.past.words, first, layout.Owner)
		s.Protocol.MixVersions(s.past.words, first, near(&s.past.versions[2], min(toward, s.Tick)), layout.Owner, float32(part))
	}
	return s.Protocol.Overlay(shape, component, e, s.past.words), true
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

// Lagged returns the time at which a client draws a component that it draws some ticks later than a tick. That does not go
// back past the component's start or a teleport, nor past what any server at any speed may rewind to.
func (s *Store) Lagged(e ecs.Entity, component int, tick, lag float64) float64 {
	index, tracked := s.Find(e)
	if !tracked {
		return tick
	}
	oldest := float64(s.LimitView(0, session.Normal.Speed)) / session.ViewsPerTick
	lagged := max(tick-lag, min(tick, oldest))
	shown := s.placementAt(index, int64(tick))
	if shown.page == 0 || !s.Protocol.Shape(int(shown.shape)).Has(component) {
		return tick
	}
	for earlier := int64(tick) - 1; earlier >= int64(lagged); earlier-- {
		then := s.placementAt(index, earlier)
		jumped := layout.Teleports(int64(then.teleports)) != layout.Teleports(int64(shown.teleports))
		if then.page == 0 || jumped || !s.Protocol.Shape(int(then.shape)).Has(component) {
			return float64(earlier + 1)
		}
	}
	return lagged
}
