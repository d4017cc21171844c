package agones

import (
	"testing"
	"time"
)

// round is what the server sees at a second, and the call that it should then make.
type round struct {
	second             int
	state              state
	allocation         string
	occupied, draining bool
	want               call
}

func TestLifecycle(t *testing.T) {
	for name, rounds := range map[string][]round{
		"ready is not repeated while it is queued": {
			{second: 0, state: stateScheduled, want: callReady},
			{second: 2, state: stateScheduled},
			{second: 4, state: "RequestReady"},
			{second: 20, state: stateReady},
		},
		"a call that the sidecar lost is repeated": {
			{second: 0, state: stateScheduled, want: callReady},
			{second: 12, state: stateScheduled, want: callReady},
		},
		"people before ready": {
			{second: 0, state: stateScheduled, occupied: true, want: callReady},
			{second: 2, state: "RequestReady", occupied: true},
			{second: 4, state: stateReady, occupied: true, want: callAllocate},
		},
		"people in a reserved server": {
			{second: 0, state: stateReserved},
			{second: 2, state: stateReserved, occupied: true, want: callAllocate},
		},
		"the idle time starts again with each visit": {
			{second: 0, state: stateAllocated, allocation: "a", occupied: true},
			{second: 50, state: stateAllocated, allocation: "a"},
			{second: 52, state: stateAllocated, allocation: "a", occupied: true},
			{second: 110, state: stateAllocated, allocation: "a"},
			{second: 114, state: stateAllocated, allocation: "a", want: callReady},
		},
		"its own allocation lands after the visitor has left": {
			{second: 0, state: stateReady, occupied: true, want: callAllocate},
			{second: 2, state: stateReady},
			{second: 4, state: stateAllocated, allocation: "a"},
			{second: 62, state: stateAllocated, allocation: "a", want: callReady},
		},
		"allocated from outside while it idles": {
			{second: 0, state: stateReady, occupied: true, want: callAllocate},
			{second: 2, state: stateAllocated, allocation: "a"},
			{second: 4, state: stateAllocated, allocation: "b"},
			{second: 600, state: stateAllocated, allocation: "b"},
		},
		"allocated from outside before ready was seen": {
			{second: 0, state: stateAllocated, allocation: "a", occupied: true},
			{second: 62, state: stateAllocated, allocation: "a", want: callReady},
			{second: 64, state: stateAllocated, allocation: "b"},
			{second: 600, state: stateAllocated, allocation: "b"},
		},
		"draining": {
			{second: 0, state: stateScheduled, draining: true},
			{second: 2, state: stateReady, occupied: true, draining: true, want: callAllocate},
			{second: 4, state: stateAllocated, allocation: "a", draining: true},
			{second: 600, state: stateAllocated, allocation: "a", draining: true},
		},
		"states with no way out": {
			{second: 0, state: "Unhealthy", occupied: true},
			{second: 2, state: "Shutdown", occupied: true},
			{second: 600, state: "Shutdown"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := lifecycle{timing: standardTiming}
			for _, r := range rounds {
				at := time.Unix(int64(r.second), 0)
				if r.occupied {
					l.sawPeople(at)
				}
				got := l.next(observation{at: at, state: r.state, lastAllocated: r.allocation, occupied: r.occupied, canBeReady: !r.draining})
				if got != r.want {
					t.Fatalf("at second %d the call is %q, want %q", r.second, got, r.want)
				}
				if got != noCall {
					l.accepted(got, at)
				}
			}
		})
	}
}
