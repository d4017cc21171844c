package netsync

var errSuspended = Disconnect{Lost, "it was suspended"}

// holdIfSuspended keeps a lost client's connection, for as long as that may say that the client is only stopped.
func (p *Peer) holdIfSuspended() bool {
	_, isSuspender := p.conn.(Suspender)
	if !isSuspender || p.ended.Cause != Lost || p.ended != errSuspended && p.conn.Closed() == nil {
		return false
	}
	p.suspended = p.conn
	p.suspendedAt = p.endedAt
	return true
}

// followSuspension holds back the linger of a client that is stopped. One that runs again is made to reconnect, and so starts afresh.
func (p *Peer) followSuspension() {
	now := p.server.clock.Now()
	switch closed := p.suspended.Closed(); {
	case closed != nil && closed.Cause == Left:
		p.ended = closed.cleaned()
	case isSuspended(p.suspended) && now-p.suspendedAt <= maxSuspension:
		p.endedAt = now
	case closed == nil:
		p.suspended.Close(errSuspended)
	}
}

func (p *Peer) endSuspension(why Disconnect) {
	if p.suspended != nil {
		p.suspended.Close(why)
		p.suspended = nil
	}
}
