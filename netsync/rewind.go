package netsync

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Moment is a recent time that a player saw. It holds for the tick in which it was given.
type Moment struct {
	world *ecs.World
	store *capture.Store // nil if the moment is what the world holds now
	peer  *Peer          // who saw it
	// tick is the moment, and present the last tick before it was given.
	tick, present float64
}

func (p *Peer) moment(view int64) Moment {
	s := p.server
	return Moment{world: s.world, store: s.store, peer: p, tick: float64(view) / session.ViewsPerTick, present: float64(s.store.Tick)}
}

// Age returns how far the moment lies before the world's present state.
func (m Moment) Age() ecs.Duration {
	if m.store == nil {
		return 0
	}
	return m.since(m.tick)
}

// MaxAge returns how far back [Rewind] may look for any entity. That is beyond Age if a rule has a send rate.
func (m Moment) MaxAge() ecs.Duration {
	if m.store == nil {
		return 0
	}
	return m.since(m.tick - m.store.Timeline.LagFrames(m.peer.server.index.LongestLag()))
}

func (m Moment) since(tick float64) ecs.Duration {
	return ecs.Duration(math.Ceil((m.present - tick) * 1000 / float64(m.store.Timeline.Rate)))
}

// tickOf returns the time at which the player saw an entity's component, which is earlier if that has a low send rate.
func (m Moment) tickOf(e ecs.Entity, component int) float64 {
	lag := m.peer.server.index.Lag(&m.peer.viewer, e)
	if lag == 0 {
		return m.tick
	}
	return m.store.Lagged(e, component, m.tick, m.store.Timeline.LagFrames(lag))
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
	case m.store == nil || !declared:
		return *now, true
	case m.world.Raw().IsDerived(e, id):
		return rewindDerived[T](m, e)
	}
	words, ok := m.store.DrawnAt(e, id, m.tickOf(e, id))
	if !ok {
		return value, false
	}
	return ecs.Unpacked[T](m.world, words), true
}

func rewindDerived[T any](m Moment, e ecs.Entity) (value T, ok bool) {
	past := &m.peer.server.past
	past.Moment = m
	then := ecs.DerivedFrom[T](m.world, past, m.tick*1000/float64(m.store.Timeline.Rate), e)
	if then == nil {
		return value, false
	}
	return *then, true
}

// drawnPast is a moment as an [ecs.History]. The server keeps one, so that a rewind allocates nothing.
type drawnPast struct{ Moment }

func (p *drawnPast) Words(e ecs.Entity, component int) ([]uint64, bool) {
	return p.store.DrawnAt(e, component, p.tickOf(e, component))
}

// Controls reports whether an entity is the client's avatar, or was given to [Peer.Control]. The client draws those ahead of the rest.
func (p *Peer) Controls(e ecs.Entity) bool { return slices.Contains(p.viewer.Predicted(), e) }
