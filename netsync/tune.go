package netsync

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// tuningNotice is how far ahead clients hear of new values, so that they can switch on the same step.
const tuningNotice = 500 * ecs.Millisecond

// Tune changes the kinds' values, as [ecs.Raw.SetValues] does, on the server and
// on its clients. They switch on the same tick, half a second from now, so that
// prediction does not slip. A world given to ChangeWorld has its own values.
func (s *Server) Tune(values []uint64) error {
	if want := len(s.world.Raw().Values()); len(values) != want {
		return fmt.Errorf("netsync: got %d words of values, but the schema has %d", len(values), want)
	}
	if err := packet.CheckValues(values); err != nil {
		return fmt.Errorf("netsync: %w", err)
	}
	// The coming tick may have begun, so it is never that one.
	notice := max(int64(tuningNotice)*int64(s.store.Timeline.Rate)/1000, 1)
	t := packet.Tuning{Tick: s.world.Tick() + 1 + notice, Values: slices.Clone(values)}
	s.tunings = packet.AddTuning(s.tunings, t)
	for _, p := range s.peers {
		if p.link != nil {
			p.sendTuning(t)
		}
	}
	return nil
}

// applyTunings comes first in a tick.
func (s *Server) applyTunings() {
	for len(s.tunings) > 0 && s.tunings[0].Tick <= s.world.Tick()+1 {
		s.tuned = s.tunings[0]
		s.tunings = slices.Delete(s.tunings, 0, 1)
		announce(s.world, session.Action{Kind: session.Tuned, Words: s.tuned.Values})
		s.protocol.Tune(s.tuned.Values)
	}
}

func (p *Peer) sendTuning(t packet.Tuning) {
	timeline := &p.server.store.Timeline
	t.Step = p.steps.Next() + timeline.Steps(t.Tick-1) - timeline.Steps(p.server.stepsRunUntil)
	t.Values = p.valuesFor(t.Values)
	p.link.Send(t.Append(nil))
}
