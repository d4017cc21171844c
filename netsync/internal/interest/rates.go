package interest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Rates says how often an entity's changes are sent, in a second. 0 is no limit.
type Rates struct {
	SendRate, FarSendRate int
	// Far is the distance from which FarSendRate holds, or 0 for the viewer's radius. The rate falls from half of it.
	Far float32
}

// noteRates follows each rule that comes into use, and gives it its lags.
func (x *Index) noteRates(r *Rule) {
	if r.SendRate == 0 && r.FarSendRate == 0 {
		return
	}
	timeline := session.Timeline{Rate: x.world.Rate()}
	r.nearLag = timeline.LagAt(r.SendRate)
	r.farLag = max(timeline.LagAt(r.FarSendRate), r.nearLag)
	x.longestLag = max(x.longestLag, r.farLag)
	if r.FarSendRate > 0 && (x.config.Position == nil || !(r.Far > 0) && x.config.Radius == 0) {
		x.config.Warn("a rule's FarSendRate does nothing without ServerConfig.Position, and its own Far or a Radius", "")
	}
}

// LongestLag returns one that no entity's is beyond.
func (x *Index) LongestLag() session.Lag { return x.longestLag }

// HasRates reports whether any entity of the world may have a lag.
func (s *Selection) HasRates() bool { return s.index.longestLag > 0 }

// Lag returns that of an entity in view.
func (s *Selection) Lag(slot int) session.Lag {
	v := s.viewer
	if v.View.Terms(slot).Level == layout.Owner {
		return 0
	}
	return s.index.lagOf(v, v.View.shown[slot], v.Position, v.Placed)
}

// Lag returns the lag that an entity's rule gave it for a viewer in the last frame.
// It needs no view, so a journal's replay has the same.
func (x *Index) Lag(v *Viewer, e ecs.Entity) session.Lag {
	if x.longestLag == 0 || !x.store.Live(e) || x.Owner(e) == v {
		return 0
	}
	from, placed := x.capturedViewpoint(v)
	return x.lagOf(v, e, from, placed)
}

// lagOf is for a live entity that the viewer does not own, and the place that it sees from, if it has one.
func (x *Index) lagOf(v *Viewer, e ecs.Entity, from mgl32.Vec3, placed bool) session.Lag {
	if e == v.Followed {
		return 0
	}
	state := &x.store.States[e.Index()]
	rule := x.kindRules[state.Kind]
	if x.policies.ruled.Has(e.Index()) {
		rule = x.policies.at(e.Index()).rule
	}
	reach := rule.Far
	if !(reach > 0) && v.Ranged {
		reach = v.Radius
	}
	if rule.farLag == rule.nearLag || !(reach > 0) || !placed || !state.Placed {
		return rule.nearLag
	}
	half := float64(reach / 2)
	at := state.Position
	x.store.CorrectPosition(e.Index(), &at)
	part := (distance(at, from) - half) / half
	if !(part > 0) {
		return rule.nearLag
	}
	return rule.nearLag + session.Lag(min(part, 1)*float64(rule.farLag-rule.nearLag))
}

// capturedViewpoint is where a viewer saw from in the last frame. Its own position may have moved since, for an event.
func (x *Index) capturedViewpoint(v *Viewer) (mgl32.Vec3, bool) {
	if i, ok := x.store.Find(x.target(v)); ok && x.store.States[i].Placed {
		return x.factsAt(i).Position, true
	}
	return v.Position, v.Placed
}

// distance is the same on every machine, since its products are exact.
func distance(a, b mgl32.Vec3) float64 {
	var square float64
	for _, length := range a.Sub(b) {
		square += float64(length) * float64(length)
	}
	return math.Sqrt(square)
}
