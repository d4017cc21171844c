package netsync

import (
	"fmt"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// receive does all that comes before a tick.
func (s *Server) receive() {
	if s.next != nil {
		s.changeWorld()
	}
	const leastPeers = 32
	s.share(len(s.peers), leastPeers, (*sender).receiveDatagrams)
	s.receiveMessages()
	s.removeDeparted()
	s.shakeAllHands()
	for _, p := range s.peers {
		if p.link != nil {
			p.sendPace()
		}
	}
}

func (s *Server) receiveMessages() {
	// Hooks may close the server, so this loop allows for the list changing.
	for i := 0; i < len(s.peers); i++ {
		if p := s.peers[i]; p.link != nil {
			if why := p.receive(); why != nil {
				p.disconnect(*why)
			}
		}
	}
}

func (p *Peer) enter() {
	if onEnter := p.server.config.OnEnter; onEnter != nil {
		onEnter(p)
	}
}

// connect starts a link, and tells the client whether its reliable channel goes on.
func (p *Peer) connect(h *handshake, resumed bool) {
	s := p.server
	p.link = &link{
		conn: h.conn, number: h.number, book: s.noCodes, pace: session.Normal,
		commandCredit: commandBurst, commandsTold: p.channel.Received(), budget: session.NewBudget(s.clock.Now()),
	}
	p.bound = p.channel.Acknowledged()
	w := startMessage(&s.message, welcomeMessage)
	w.Bool(resumed)
	w.Int(p.channel.Received())
	p.sendMessage(w, &s.bytes)
	p.sendPace()
	p.input.resume()
	p.sendWorld()
}

// sendWorld starts the client afresh. It gets no frames until it answers.
func (p *Peer) sendWorld() {
	s, l := p.server, p.link
	l.ready = false
	l.views = views{slotOf: map[ecs.Entity]int32{}}
	l.startedAt = s.frame
	l.heard = s.clock.Now()
	l.restartLog(s.frame, s.tick)
	l.clearEvents()

	w := startMessage(&s.message, worldMessage)
	w.Small(s.timeline.Rate)
	w.Small(s.depth)
	for _, n := range [...]int64{int64(s.epoch), l.nextNumber, s.frame, s.tick, p.input.next} {
		w.Int(n)
	}
	w.Copy(&s.kindValues, 0, s.kindValues.Len())
	p.sendMessage(w, &s.bytes)
	if s.tuned.values != nil {
		p.sendTuning(s.tuned)
	}
	for _, t := range s.tunings {
		p.sendTuning(t)
	}
}

// sendPace tells the client of a new speed, or of a pause's start or end.
func (p *Peer) sendPace() {
	s, pace := p.server, p.server.clock.Pace()
	if pace == p.link.pace {
		return
	}
	p.link.pace = pace
	p.input.notePaceChange(p.stats.Ping, pace.Speed)
	w := startMessage(&s.message, paceMessage)
	w.Bits(math.Float64bits(pace.Speed), 64)
	w.Bool(pace.Paused)
	p.sendMessage(w, &s.bytes)
}

// keepAlive sends something to each client that has had nothing for a while.
func (s *Server) keepAlive() {
	for _, p := range s.peers {
		if p.link != nil && s.clock.Now()-p.link.spoke >= keepAlive {
			p.sendMessage(startMessage(&s.message, aliveMessage), &s.bytes)
		}
	}
}

// receiveDatagrams takes some clients' acknowledgements and input. These run no hooks, so they are read in parallel.
func (w *sender) receiveDatagrams(first, end int) {
	for _, p := range w.peers[first:end] {
		l := p.link
		if l == nil {
			continue
		}
		for read := 0; l.failure == nil && read < readsAtOnce; read++ {
			data, ok := l.conn.ReceiveDatagram()
			if !ok {
				break
			}
			p.stats.Received += int64(len(data))
			l.failure = p.readDatagram(data, &w.current)
		}
		if l.reportIsNew {
			l.reportIsNew = false
			l.budget.Acknowledge(w.clock.Now(), w.turn, l.report)
		}
	}
}

// receive reads a client's messages, and returns why it must go if it must.
func (p *Peer) receive() *Disconnect {
	s, l := p.server, p.link
	closed := l.conn.Closed() // first, so that what came before it is read
	l.commandCredit = min(l.commandCredit+commandsPerSecond*s.turn.Seconds(), commandBurst)
	if closed != nil || s.door.closed != nil { // these are its last, so they need not wait
		l.commandCredit = readsAtOnce
	}
	drained := false
	for l.commandCredit >= 1 {
		data, ok := l.conn.ReceiveMessage()
		if !ok {
			drained = true
			break
		}
		l.commandCredit--
		p.stats.Received += int64(len(data))
		if why := p.readMessage(data); why != nil || p.link == nil {
			return why
		}
	}
	if ping := l.conn.RoundTrip(); ping != p.stats.Ping {
		p.tell(acts.Act{Kind: acts.Pinged, Number: int64(ping)})
		p.stats.Ping = ping
	}

	timedOut := s.clock.Now()-l.heard > s.config.Timeout
	switch {
	case closed != nil && (drained || timedOut):
		return closed
	case timedOut:
		return &Disconnect{Lost, "it timed out"}
	}
	p.confirmCommands()
	return l.failure
}

// confirmCommands tells the client how many have run.
func (p *Peer) confirmCommands() {
	s, l := p.server, p.link
	if l.commandsTold != p.channel.Received() {
		l.commandsTold = p.channel.Received()
		w := startMessage(&s.message, commandsRunMessage)
		w.Int(l.commandsTold)
		p.sendMessage(w, &s.bytes)
	}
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
			l.ready = true
			l.heard = p.server.clock.Now()
			l.debt = 0 // all has arrived
		}
	case t == bookHeldMessage && l.offered != nil:
		l.book, l.offered = l.offered, nil
		l.bookNumber++
	case t == commandMessage:
		l.heard = p.server.clock.Now() // on a narrow link, commands may leave no room for acknowledgements
		return p.runCommand(&r)
	case t == goodbyeMessage:
		l.goodbye = readGoodbye(&r)
		if !p.channel.Acknowledge(l.goodbye.received) {
			r.Fail()
		}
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

// close ends the session in an orderly way: the reason follows the reliable events that wait.
func (p *Peer) close(why Disconnect) {
	s := p.server
	if p.link != nil {
		s.addressWaitingEvents()
		s.serialSender(p).queueEvents()
		p.sendMessage(goodbye{p.channel.Queued(), p.channel.Received()}.write(&s.message), &s.bytes)
		p.flushEvents(unlimited)
		if p.link.failure == nil && p.link.conn.Closed() == nil {
			p.channel.Abandon() // from here on it is the client that can tell if any is missing
		}
	}
	p.disconnect(why)
	p.ended = why
}

// disconnect ends the connection. The session ends later, in removeDeparted.
func (p *Peer) disconnect(why Disconnect) {
	p.seemsConnected = false
	l := p.link
	if l == nil {
		return
	}
	p.tell(acts.Act{Kind: acts.Disconnected})
	p.ended = why.cleaned()
	p.endedAt = p.server.clock.Now()
	l.conn.Close(p.ended)
	p.link = nil
	if len(l.views.slots) > 0 {
		former := l.views
		p.former = &former
	}
	if l.goodbye != nil {
		p.giveUp(l.goodbye.missing(p.channel.Received()), "its last commands did not arrive in time")
	}
}

// giveUp tells the game of commands or reliable events that will never be confirmed.
func (p *Peer) giveUp(count int, why string) {
	if count > 0 {
		p.stats.Undelivered += int64(count)
		p.server.logs.warn(fmt.Sprint(count, " reliable messages may not have arrived"), p.key, why)
	}
}

// mayReturn reports whether a client without a link still has its session.
func (p *Peer) mayReturn() bool {
	return p.ended.Cause == Lost && !p.overflowed && p.server.clock.Now()-p.endedAt <= p.server.config.Linger
}

func (s *Server) removeDeparted() {
	for _, p := range s.peers {
		if p.overflowed && (p.link != nil || p.ended.Cause == Lost) {
			why := Disconnect{Lost, "it stopped reading, and more reliable events wait for it than a session holds"}
			p.disconnect(why)
			p.ended = why
		}
	}
	departed := func(p *Peer) bool { return p.link == nil && !p.replayed && !p.mayReturn() }
	for i := slices.IndexFunc(s.peers, departed); i >= 0; i = slices.IndexFunc(s.peers, departed) {
		s.remove(i)
	}
}

func (s *Server) remove(i int) {
	p := s.peers[i]
	p.tell(acts.Act{Kind: acts.Left, Number: int64(p.ended.Cause), Text: p.ended.Text})
	s.peers = slices.Delete(s.peers, i, i+1)
	delete(s.byKey, p.key)
	s.logs.info("client left", p.key, p.ended.Error())
	if unconfirmed := p.channel.Abandon(); p.ended.Cause == Left {
		p.stats.Undelivered += int64(unconfirmed) // it chose to miss them, which needs no warning
	} else {
		p.giveUp(unconfirmed, p.ended.Error())
	}
	p.former, p.learner, p.events = nil, nil, nil
	defer p.abandonEntities()
	if s.config.OnLeave != nil {
		s.config.OnLeave(p, p.ended)
	}
}
