package agones

import "time"

// observation is how the server and its GameServer stand at one moment.
type observation struct {
	at            time.Time
	state         state
	lastAllocated string
	occupied      bool
	canBeReady    bool // it is healthy, and not draining
}

// lifecycle decides when to ask for another state. It goes by the state that Agones gives, as allocators change that too.
type lifecycle struct {
	timing timing

	lastAllocated string
	// lastOccupied is zero if nobody has come for the present allocation.
	lastOccupied time.Time
	// pending is a call that the sidecar has accepted, and whose effect has not been seen.
	pending   call
	pendingAt time.Time
}

// next returns the call to make, if any. Report its success to accepted.
func (l *lifecycle) next(o observation) call {
	l.observe(o)
	wanted := l.wanted(o)
	if wanted == l.pending {
		return noCall // a second Ready could undo an allocation that followed the first
	}
	return wanted
}

func (l *lifecycle) sawPeople(at time.Time) { l.lastOccupied = at }

func (l *lifecycle) accepted(c call, at time.Time) {
	l.pending = c
	l.pendingAt = at
}

func (l *lifecycle) observe(o observation) {
	allocatedAnew := o.lastAllocated != l.lastAllocated
	l.lastAllocated = o.lastAllocated
	askedForIt := l.pending == callAllocate
	if !o.occupied && !askedForIt && (allocatedAnew || o.state != stateAllocated) {
		l.lastOccupied = time.Time{}
	}
	if allocatedAnew || o.at.Sub(l.pendingAt) > l.timing.settle {
		l.pending = noCall
	}
}

func (l *lifecycle) wanted(o observation) call {
	switch o.state {
	case stateStarting, stateScheduled:
		if o.canBeReady {
			return callReady
		}
	case stateReady, stateReserved:
		if o.occupied {
			return callAllocate
		}
	case stateAllocated:
		if o.canBeReady && !o.occupied && !l.lastOccupied.IsZero() && o.at.Sub(l.lastOccupied) > l.timing.idle {
			return callReady
		}
	}
	return noCall
}
