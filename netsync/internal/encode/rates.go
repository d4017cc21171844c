package encode

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// slotRate is a slot's send rate, as of its last record. Slots have them only in a world whose rules do.
type slotRate struct {
	holder ecs.Entity
	turn   int64 // the frame before which changes wait
	// Records state the lag until one from the frame announced is acknowledged. eased is how far the client has got toward it.
	announced int64
	eased     float32
	lag       session.Lag
	// A change of these does not wait.
	shape     *layout.Shape
	teleports int64
}

// holdBack takes the records whose turn has yet to come off the due ones.
func (e *Encoder) holdBack() {
	if !e.selection.HasRates() {
		return
	}
	s := e.stream
	memory.Extend(&s.rates, len(s.states))
	for i := range e.due {
		prefetch.Value(&s.rates[e.due[i].slot])
	}
	kept := e.due[:0]
	for i := range e.due {
		if slot := e.due[i].slot; s.rates[slot].turn <= e.store.Frame || !e.waits(slot) {
			kept = append(kept, e.due[i])
		}
	}
	e.due = kept
}

// waits reports whether a record may wait for its turn. One that was lost may not, since it went out only once.
func (e *Encoder) waits(slot int32) bool {
	s := e.stream
	rate := &s.rates[slot]
	state := &s.states[slot]
	lost := state.acked < state.lastSent && state.lastSent <= s.acked.Frame
	if state.status != visible || state.acked == 0 || lost || s.reparentedSince(slot, state.lastSent) {
		return false
	}
	versions := e.store.Versions(state.versions)
	return versions.Shape.Seen[state.level] == rate.shape && versions.Values[layout.TeleportLane] == rate.teleports
}

// writeLag comes before a record, and states its entity's lag if the client may not know that.
func (e *Encoder) writeLag(slot int32) {
	if len(e.stream.rates) > 0 {
		e.takeTurn(int(slot))
	}
}

func (e *Encoder) takeTurn(slot int) {
	s := e.stream
	if !s.inView(slot) {
		return
	}
	state := &s.states[slot]
	rate := &s.rates[slot]
	e.updateLag(slot, state, rate)
	if rate.announced > state.acked {
		e.writeHead(packet.RestartForm, int(rate.lag)+1)
	}

	// The records move apart only as the client falls back, so that it always has the next to draw toward.
	interval := 1 + int(min(float64(rate.eased), e.store.Timeline.LagFrames(rate.lag)))
	if state.acked == 0 { // what enters together takes different turns
		interval = 1 + slot%interval
	}
	rate.turn = e.store.Frame + int64(interval)
	versions := e.store.Versions(state.versions)
	rate.shape = versions.Shape.Seen[state.level]
	rate.teleports = versions.Values[layout.TeleportLane]
}

// updateLag follows the client, which eases toward a new lag unless the entity is new to it or at rest.
func (e *Encoder) updateLag(slot int, state *slotState, rate *slotRate) {
	timeline := &e.store.Timeline
	frame := e.store.Frame
	lag := e.selection.Lag(slot)
	atOnce := false
	if holder := e.stream.view.Holder(slot); holder != rate.holder {
		*rate = slotRate{holder: holder}
		atOnce = state.lastSent == 0
	}
	if state.lastSent != 0 {
		passed := float64(frame - state.lastSent)
		rate.eased = float32(session.EaseLag(float64(rate.eased), timeline.LagFrames(rate.lag), passed))
		atOnce = passed > float64(2*timeline.Rate) // which outlasts any lag, and the client's delay
	}
	if atOnce {
		rate.eased = float32(timeline.LagFrames(lag))
	}
	if lag != rate.lag {
		rate.lag = lag
		rate.announced = frame
	}
}
