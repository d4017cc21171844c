package netsync

import (
	"fmt"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// handshake is a connection whose client has not joined yet.
type handshake struct {
	conn    Conn
	started time.Duration
	asked   bool // for its schema, which differs
}

// receive does all that comes before a tick.
func (s *Server) receive(paused bool) {
	s.clock += s.period()
	if s.next != nil {
		s.tellCarried(s.next.world)
		s.enter(s.next)
	}
	// Hooks may close the server, so these loops allow for the lists changing.
	for i := 0; i < len(s.peers); i++ {
		if p := s.peers[i]; p.link != nil {
			if why := p.receive(paused); why != nil {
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

func (s *Server) openDoor() {
	s.door.Lock()
	defer s.door.Unlock()
	for _, conn := range s.door.arrived {
		s.handshakes = append(s.handshakes, &handshake{conn: conn, started: s.clock})
	}
	s.door.arrived = nil
}

func (s *Server) shakeHands(h *handshake) (joined bool, refusal *Disconnect) {
	data, ok := h.conn.ReceiveMessage()
	switch {
	case s.door.closed != nil: // only this goroutine writes it
		return false, s.door.closed
	case h.conn.Closed() != nil:
		return false, h.conn.Closed()
	case !ok && len(s.handshakes) >= maxHandshakes:
		return false, &Disconnect{Full, "too many clients are connecting at once"}
	case !ok && s.clock-h.started > s.config.Timeout:
		return false, &Disconnect{Lost, "the handshake timed out"}
	case !ok:
		return false, nil
	}

	r, t := openMessage(data)
	if h.asked && t == descriptionMessage {
		return false, &Disconnect{Mismatch, "the schemas differ: " + layout.Differences(s.description, r.Text())}
	}
	version := r.Uint()
	if !h.asked && t == helloMessage && !r.Failed() && version != protocolVersion {
		return false, &Disconnect{Mismatch, fmt.Sprintf("the server speaks version %d of the protocol, and the client %d", protocolVersion, version)}
	}
	schema, greeting := r.Bits(64), r.Text()
	if h.asked || t != helloMessage || r.Failed() || len(greeting) > maxGreeting {
		return false, misbehaved("its handshake is malformed")
	}
	if schema != s.fingerprint {
		if h.asked = true; h.conn.SendMessage(startMessage(&s.message, describeMessage).Append(nil)) != nil {
			return false, &Disconnect{Mismatch, "the schemas differ"}
		}
		return false, nil
	}
	return true, s.admit(h.conn, greeting)
}

func (s *Server) admit(conn Conn, greeting string) *Disconnect {
	if p := s.byKey[conn.Key()]; p != nil && (p.link != nil || p.ended.Cause == Lost) {
		p.disconnect(Disconnect{Cause: Replaced})
		p.greeting = greeting
		p.tell(acts.Act{Kind: acts.Reconnected, Text: greeting})
		p.connect(conn)
		s.log("client reconnected", p.key, "")
		return nil
	}
	s.removeDeparted()
	if len(s.peers) >= s.config.MaxClients {
		return &Disconnect{Full, fmt.Sprintf("it has room for %d", s.config.MaxClients)}
	}
	p := s.newPeer(conn.Key(), greeting)
	refusal := s.door.closed
	if s.config.OnJoin != nil {
		if err := s.config.OnJoin(p); err != nil {
			refusal = &Disconnect{Refused, err.Error()}
		} else if refusal = s.door.closed; p.ended.Cause == Kicked {
			refusal = &p.ended
		}
	}
	if refusal != nil {
		p.abandonEntities()
		return refusal
	}
	s.peers, s.byKey[p.key] = append(s.peers, p), p
	p.tell(acts.Act{Kind: acts.Joined, Text: greeting})
	p.connect(conn)
	s.log("client joined", p.key, "")
	p.enter()
	return nil
}

func (s *Server) newPeer(key Key, greeting string) *Peer {
	p := &Peer{server: s, key: key, greeting: greeting, budget: s.config.Budget}
	p.SetRadius(s.config.Radius)
	p.input.newest = int64(s.world.Now()) / int64(StepDuration)
	return p
}

func (p *Peer) enter() {
	if onEnter := p.server.config.OnEnter; onEnter != nil {
		onEnter(p)
	}
}

func (p *Peer) connect(conn Conn) {
	p.link = &link{conn: conn, book: p.server.noCodes, commandCredit: commandBurst * p.server.timeline.rate}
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

// receive reads what a client sent, and returns why it must go if it must.
func (p *Peer) receive(paused bool) *Disconnect {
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
	for range readsAtOnce {
		data, ok := l.conn.ReceiveDatagram()
		if !ok {
			break
		}
		p.stats.Received += int64(len(data))
		if why := p.readDatagram(data); why != nil {
			return why
		}
		if paused { // otherwise only acknowledging something new counts
			l.heard = s.clock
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
