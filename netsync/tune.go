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

// tuning is new values for every kind, from a frame on. A client that predicts switches before step.
type tuning struct {
	frame, step int64
	values      []uint64
}

// Tune changes the kinds' values, as [ecs.Raw.SetValues] does, on the server and
// on its clients. They switch on the same tick, half a second from now, so that
// prediction does not slip. A world given to ChangeWorld has its own values.
func (s *Server) Tune(values []uint64) error {
	if want := len(s.world.Raw().Values()); len(values) != want {
		return fmt.Errorf("netsync: got %d words of values, but the schema has %d", len(values), want)
	}
	t := tuning{frame: s.frame + 1 + int64(tuningNotice)*int64(s.timeline.rate)/1000, values: slices.Clone(values)}
	s.tunings = append(s.tunings, t)
	for _, p := range s.peers {
		if p.link != nil {
			p.sendTuning(t)
		}
	}
	return nil
}

// applyTunings comes first in a tick. The last one applied stays listed, for those who join later.
func (s *Server) applyTunings() {
	for i := len(s.tunings) - 1; i >= 0; i-- {
		if s.tunings[i].frame == s.frame+1 {
			tell(s.world, acts.Act{Kind: acts.Tuned, Words: s.tunings[i].values})
			_ = s.world.Raw().SetValues(s.tunings[i].values) // Tune checked them
			s.tunings = slices.Delete(s.tunings, 0, i)
			return
		}
	}
}

func (p *Peer) sendTuning(t tuning) {
	s, q := p.server, &p.input
	wait := s.timeline.milliseconds(t.frame-1) - s.timeline.milliseconds(s.frame)
	w := startMessage(&s.message, tuningMessage)
	w.Int(t.frame)
	w.Int(q.next + (int64(q.pace)+wait)/int64(StepDuration))
	for _, word := range t.values {
		w.Uint(word)
	}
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
	const mostWaiting = 8
	if t := (tuning{r.Int(), r.Int(), c.readValues(r)}); !r.Failed() {
		c.tunings = append(c.tunings[max(len(c.tunings)+1-mostWaiting, 0):], t)
	}
}

// applyTunings switches values once a frame is shown, or once a step is about to be predicted.
func (c *Client) applyTunings(due func(tuning) bool) {
	for len(c.tunings) > 0 && due(c.tunings[0]) {
		c.restore()
		_ = c.world.Raw().SetValues(c.tunings[0].values) // readValues read as many as there are
		for _, f := range c.predictor.forecasts {
			if f.stepped {
				c.protocol.Gather(f.shape, f.entity, f.words)
			}
		}
		// Until then the server's word is from before the switch.
		c.predictor.tunedAt, c.tunings = c.tunings[0].frame, c.tunings[1:]
		for _, r := range c.mirror.byEntity { // whose replicated parameters are the server's to change
			r.blended = true
			c.mirror.activate(r)
		}
	}
}
