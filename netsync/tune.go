package netsync

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// tuningNotice is how far ahead clients hear of new values, so that they can switch on the same step.
const tuningNotice = 500 * ecs.Millisecond

// tuning is new values for every kind, from a tick on. A client that predicts switches before step.
type tuning struct {
	tick, step int64
	values     []uint64
}

// Tune changes the kinds' values, as [ecs.Raw.SetValues] does, on the server and
// on its clients. They switch on the same tick, half a second from now, so that
// prediction does not slip. A world given to ChangeWorld has its own values.
func (s *Server) Tune(values []uint64) error {
	if want := len(s.world.Raw().Values()); len(values) != want {
		return fmt.Errorf("netsync: got %d words of values, but the schema has %d", len(values), want)
	}
	if err := writeValues(new(bitio.Writer), values); err != nil {
		return err
	}
	// The coming tick may have begun, so it is never that one.
	notice := max(int64(tuningNotice)*int64(s.timeline.Rate)/1000, 1)
	t := tuning{tick: s.world.Tick() + 1 + notice, values: slices.Clone(values)}
	s.tunings = withTuning(s.tunings, t)
	for _, p := range s.peers {
		if p.link != nil {
			p.sendTuning(t)
		}
	}
	return nil
}

// withTuning appends a tuning, in place of any for the same tick.
func withTuning(tunings []tuning, t tuning) []tuning {
	return append(slices.DeleteFunc(tunings, func(earlier tuning) bool { return earlier.tick == t.tick }), t)
}

// applyTunings comes first in a tick.
func (s *Server) applyTunings() {
	for len(s.tunings) > 0 && s.tunings[0].tick <= s.world.Tick()+1 {
		s.tuned = s.tunings[0]
		s.tunings = slices.Delete(s.tunings, 0, 1)
		tell(s.world, acts.Act{Kind: acts.Tuned, Words: s.tuned.values})
		_ = s.world.Raw().SetValues(s.tuned.values) // Tune checked them
		s.protocol.Retune()
	}
}

func (p *Peer) sendTuning(t tuning) {
	s := p.server
	w := startMessage(&s.message, tuningMessage)
	w.Int(t.tick)
	w.Int(p.input.next + s.timeline.Steps(t.tick-1) - s.timeline.Steps(s.stepsRunUntil))
	_ = writeValues(w, t.values) // Tune checked them
	p.sendMessage(w, &s.bytes)
}

func (c *Client) readValues(r *bitio.Reader) []uint64 {
	values := c.world.Raw().Values()
	for i := range values {
		values[i] = r.Uint()
	}
	return values
}

func (c *Client) readTuning(r *bitio.Reader) {
	const mostWaiting = 8 // each has all the values, so a later one makes up for one that is dropped
	if t := (tuning{r.Int(), r.Int(), c.readValues(r)}); !r.Failed() {
		c.tunings = withTuning(c.tunings[max(len(c.tunings)+1-mostWaiting, 0):], t)
	}
}

// applyTunings switches values once a tick is shown, or once a step is about to be predicted.
func (c *Client) applyTunings(due func(tuning) bool) {
	for len(c.tunings) > 0 && due(c.tunings[0]) {
		c.restore()
		_ = c.world.Raw().SetValues(c.tunings[0].values) // readValues read as many as there are
		c.protocol.Retune()
		for _, f := range c.predictor.forecasts {
			if f.stepped {
				c.protocol.Gather(f.shape, f.entity, f.words)
			}
		}
		// Until then the server's state is from before the switch.
		c.predictor.tunedAt = c.tunings[0].tick
		c.tunings = c.tunings[1:]
		for _, s := range c.mirror.slots {
			for r := s.holder; r != nil; r = r.earlier {
				if r.entity != ecs.None {
					r.outdated = true
					c.mirror.activate(r)
				}
			}
		}
	}
}
