package netsync

var errSuspended = Disconnect{Lost, "it was suspended"}

// followSuspension holds back the linger of a client that is stopped. One that runs again is made to reconnect, and so starts afresh.
func (p *Peer) followSuspension() {
	now := p.server.clock.Now()
	p.endedAt = now
	closed := p.suspended.Closed()
	if closed != nil && closed.Cause == Left {
		p.ended = closed.cleaned()
	}
	if closed != nil || !isSuspended(p.suspended) || now-p.suspendedAt > maxSuspension {
		p.endSuspension(errSuspended)
	}
}

func (p *Peer) endSuspension(why Disconnect) {
	if p.suspended != nil {
		p.suspended.Close(why)
		p.suspended = nil
	}
}
