package interest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Rates says how often an entity's changes are sent, in a second. 0 is no limit.
type Rates struct {
	SendRate, FarSendRate int
	// Far is the distance from which FarSendRate holds, or 0 for the viewer's radius. The rate falls from half of it.
	Far float32
}

func (r Rates) isSet() bool { return r.SendRate > 0 || r.FarSendRate > 0 }

// noteRates follows each rule that comes into use.
func (x *Index) noteRates(r Rates) {
	for _, rate := range [...]int{r.SendRate, r.FarSendRate} {
		if rate > 0 && (x.lowestRate == 0 || rate < x.lowestRate) {
			x.lowestRate = rate
		}
	}
	if r.FarSendRate > 0 && (x.config.Position == nil || !(r.Far > 0) && x.config.Radius == 0) {
		x.config.Warn("a rule's FarSendRate does nothing without ServerConfig.Position, and its own Far or a Radius", "")
	}
}

// HasRates reports whether any entity of the world may have a send rate.
func (s *Selection) HasRates() bool { return s.index.lowestRate > 0 }

// LongestLag returns one that no entity's is beyond.
func (x *Index) LongestLag() session.Lag { return x.store.Timeline.LagAt(x.lowestRate) }

// Lag returns that of an entity in view.
func (s *Selection) Lag(slot int) session.Lag {
	return s.index.Lag(s.viewer, s.viewer.View.shown[slot])
}

// Lag returns the lag that an entity's rule gives it for a viewer, as of the last frame.
// It needs no view, so a journal's replay has the same.
func (x *Index) Lag(v *Viewer, e ecs.Entity) session.Lag {
	if x.lowestRate == 0 || !x.store.Live(e) {
		return 0
	}
	about := x.factsAt(e.Index())
	rates := about.rule.Rates
	if !rates.isSet() || about.Owner == v || e == v.Followed {
		return 0
	}
	near := x.store.Timeline.LagAt(rates.SendRate)
	far := x.store.Timeline.LagAt(rates.FarSendRate)
	reach := rates.Far
	if !(reach > 0) && v.Ranged {
		reach = v.Radius
	}
	from, placed := x.capturedViewpoint(v)
	if far <= near || !(reach > 0) || !placed || !about.Placed {
		return near
	}
	part := 2*(distance(about.Position, from)/float64(reach)) - 1
	if !(part > 0) {
		return near
	}
	return near + session.Lag(min(part, 1)*float64(far-near))
}

// capturedViewpoint is where a viewer saw from in the last frame. Its own position may have moved since, for an event.
func (x *Index) capturedViewpoint(v *Viewer) (mgl32.Vec3, bool) {
	if i, ok := x.store.Find(x.target(v)); ok && x.store.States[i].Placed {
		return x.store.States[i].Position, true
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
