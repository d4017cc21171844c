package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// receive does all that comes before a tick.
func (s *Server) receive(paused bool) {
	s.clock += s.period()
	if s.next != nil {
		s.tellCarried(s.next.world)
		s.enter(s.next)
	}
	const leastPeers = 32
	s.paused = paused
	s.share(len(s.peers), leastPeers, (*sender).receiveDatagrams)
	// Hooks may close the server, so these loops allow for the lists changing.
	for i := 0; i < len(s.peers); i++ {
		if p := s.peers[i]; p.link != nil {
			if why := p.receive(); why != nil {
				p.disconnect(*why)
			}
		}
	}
	s.removeDeparted()

	s.openDoor()
	waiting := s.handshakes
	s.handshakes = nil
	for _, h := range waiting {
		joined, refusal := s.shakeHands(h)
		if refusal != nil {
			why := refusal.cleaned()
			h.conn.Close(why)
			s.log("client refused", h.conn.Key(), why.Error())
		} else if !joined {
			s.handshakes = append(s.handshakes, h)
		}
	}
}

func (p *Peer) enter() {
	if onEnter := p.server.config.OnEnter; onEnter != nil {
		onEnter(p)
	}
}

func (p *Peer) connect(h *handshake) {
	p.link = &link{conn: h.conn, number: h.number, book: p.server.noCodes, commandCredit: commandBurst * p.server.timeline.rate}
	p.sendWorld()
}

// sendWorld starts the client afresh. It gets no frames until it answers.
func (p *Peer) sendWorld() {
	s, l := p.server, p.link
	l.ready, l.views, l.sent = false, views{slotOf: map[ecs.Entity]int32{}}, [sentFrames]sentFrame{}
	l.newestAcked, l.heard = 0, s.clock
	p.input.restart()

	w := startMessage(&s.message, worldMessage)
	w.Small(s.timeline.rate)
	for _, n := range [...]int64{int64(s.epoch), s.timeline.offset, s.frame, p.input.next} {
		w.Int(n)
	}
	w.Copy(&s.kindValues, 0, s.kindValues.Len())
	p.sendMessage(w, &s.bytes)
	for _, t := range s.tunings {
		p.sendTuning(t)
	}
	l.allowance = 0
}

// receiveDatagrams takes some clients' acknowledgements and input. These run no hooks, so they are read in parallel.
func (w *sender) receiveDatagrams(first, end int) {
	for _, p := range w.peers[first:end] {
		l := p.link
		for read := 0; l != nil && l.failure == nil && read < readsAtOnce; read++ {
			data, ok := l.conn.ReceiveDatagram()
			if !ok {
				break
			}
			p.stats.Received += int64(len(data))
			l.failure = p.readDatagram(data, &w.current)
			if w.paused { // otherwise only acknowledging something new counts
				l.heard = w.clock
			}
		}
	}
}

// receive reads a client's messages, and returns why it must go if it must.
func (p *Peer) receive() *Disconnect {
	s, l := p.server, p.link
	rate := s.timeline.rate
	l.commandCredit = min(l.commandCredit+commandsPerSecond, commandBurst*rate)
	for ; l.commandCredit >= rate; l.commandCredit -= rate {
		data, ok := l.conn.ReceiveMessage()
		if !ok {
			break
		}
		p.stats.Received += int64(len(data))
		if why := p.readMessage(data); why != nil || p.link == nil {
			return why
		}
	}
	if ping := l.conn.RoundTrip(); ping != p.stats.Ping {
		p.tell(acts.Act{Kind: acts.Pinged, Number: int64(ping)})
		p.stats.Ping = ping
	}
	switch {
	case l.conn.Closed() != nil:
		return l.conn.Closed()
	case s.clock-l.heard > s.config.Timeout:
		return &Disconnect{Lost, "it timed out"}
	}
	return l.failure
}

func (p *Peer) readMessage(data []byte) *Disconnect {
	if len(data) > maxCommand {
		return misbehaved("it sent a message of %d bytes", len(data))
	}
	l := p.link
	r, t := openMessage(data)
	switch {
	case t == readyMessage:
		if r.Int() == int64(p.server.epoch) && !l.ready {
			l.ready, l.heard = true, p.server.clock
		}
	case t == bookHeldMessage && l.offered != nil:
		l.book, l.offered = l.offered, nil
		l.bookNumber++
	case t == commandMessage:
		return p.runCommand(&r)
	default:
		r.Fail()
	}
	return malformed(&r, "message")
}

func malformed(r *bitio.Reader, what string) *Disconnect {
	if r.Failed() || r.Left() > 0 {
		return misbehaved("it sent a malformed %s", what)
	}
	return nil
}

// disconnect ends the connection. The session ends later, in removeDeparted.
func (p *Peer) disconnect(why Disconnect) {
	if p.seemsConnected = false; p.link != nil {
		p.tell(acts.Act{Kind: acts.Disconnected})
		p.ended, p.endedAt = why.cleaned(), p.server.clock
		p.link.conn.Close(p.ended)
		p.link = nil
	}
}

func (s *Server) removeDeparted() {
	departed := func(p *Peer) bool {
		return p.link == nil && !p.replayed && (p.ended.Cause != Lost || s.clock-p.endedAt > s.config.Linger)
	}
	for i := slices.IndexFunc(s.peers, departed); i >= 0; i = slices.IndexFunc(s.peers, departed) {
		s.remove(i)
	}
}

func (s *Server) remove(i int) {
	p := s.peers[i]
	p.tell(acts.Act{Kind: acts.Left, Number: int64(p.ended.Cause), Text: p.ended.Text})
	s.peers = slices.Delete(s.peers, i, i+1)
	delete(s.byKey, p.key)
	s.log("client left", p.key, p.ended.Error())
	if s.config.OnLeave != nil {
		s.config.OnLeave(p, p.ended)
	}
	p.abandonEntities()
}

func (p *Peer) abandonEntities() {
	p.server.world.Despawn(p.avatar)
	p.dropUnowned(ecs.None)
	for _, e := range p.owned {
		p.server.SetOwner(e, nil)
	}
	p.gone, p.owned = true, nil
}
