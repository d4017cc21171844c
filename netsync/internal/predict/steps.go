// Package predict holds steps of input on both sides. A server's [Queue] paces a client's steps. A client's
// [Predictor] makes them, runs them ahead of the server, and runs them again when it turns out wrong.
// It knows nothing of packets.
package predict

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const stepTime = session.StepMilliseconds * time.Millisecond

// The counts of steps are for normal speed, and grow with a higher one.
const (
	mostSteps     = 1024 // that either side holds, at any speed
	maxPending    = 128  // steps that a client runs ahead of the server's state, beside a round trip and two ticks
	repeats       = 7    // later datagrams that carry a step too, unless the server is known to hold it
	maxBacklog    = 12   // steps left after a tick, beyond which the server catches up
	startingSlack = 3    // steps kept queued against jitter, until the link is known
	// catchUp is how many steps the server waits for late input before it runs neutral ones, and makes up if they come.
	catchUp   = 10
	maxUpdate = 250 * time.Millisecond // of input for one update, unless a tick is longer
)

// step is one sample of a client's input.
type step struct {
	number  int64
	view    int64 // in ticks, times session.ViewsPerTick
	values  []int64
	outcome uint64 // a hash of what was predicted after it
	// withheld says that its update sent nothing, and probe that it was sent to find the server's tick.
	withheld, probe bool
}

// holds reports whether the step is the one of that number, and not another in its place.
func (s *step) holds(number int64) bool { return s.number == number && s.values != nil }

// stepRing holds a client's steps by their numbers. It grows only for a client that needs more.
type stepRing struct{ steps []step }

func (r *stepRing) at(number int64) *step {
	return &r.steps[uint64(number)&uint64(len(r.steps)-1)]
}

// reserve makes room for the steps from first to last.
func (r *stepRing) reserve(first, last int64) {
	size := ringSize(len(r.steps), last-first)
	if size == len(r.steps) {
		return
	}
	old := *r
	r.steps = make([]step, size)
	for _, s := range old.steps {
		if s.values != nil {
			*r.at(s.number) = s
		}
	}
}

// ringSize returns a power of two that is above a count, and at least the present size. The least
// keeps the step that a datagram's are based on for as long as any of them can be new.
func ringSize(size int, beyond int64) int {
	size = max(size, session.MostStepsAtOnce)
	for int64(size) <= beyond {
		size *= 2
	}
	return size
}
