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
	e := v.View.shown[slot]
	at := s.index.store.States[e.Index()].Position
	s.index.store.CorrectPosition(e.Index(), &at)
	return s.index.lagOf(v, e, at)
}

// Lag returns the lag that an entity's rule gives it for a viewer at this moment.
// It needs no view and no frame of a pause, so a journal's replay has the same.
func (x *Index) Lag(v *Viewer, e ecs.Entity) session.Lag {
	if x.longestLag == 0 || !x.store.Live(e) || x.Owner(e) == v {
		return 0
	}
	x.Aim(v)
	state := x.store.States[e.Index()]
	x.store.Place(&state)
	return x.lagOf(v, e, state.Position)
}

// lagOf is for a live entity that the viewer does not own, and its position if it has one.
func (x *Index) lagOf(v *Viewer, e ecs.Entity, at mgl32.Vec3) session.Lag {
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
	if rule.farLag == rule.nearLag || !(reach > 0) || !v.Placed || !state.Placed {
		return rule.nearLag
	}
	half := float64(reach / 2)
	part := (distance(at, v.Position) - half) / half
	if !(part > 0) {
		return rule.nearLag
	}
	return rule.nearLag + session.Lag(min(part, 1)*float64(rule.farLag-rule.nearLag))
}

// distance is the same on every machine, since its products are exact.
func distance(a, b mgl32.Vec3) float64 {
	var square float64
	for _, length := range a.Sub(b) {
		square += float64(float64(length) * float64(length))
	}
	return math.Sqrt(square)
}
