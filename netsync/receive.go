package netsync

import (
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// receive does all that comes before a tick's steps of input.
func (s *Server) receive() {
	if s.next != nil {
		s.changeWorld()
	}
	const leastPeers = 32
	s.share(len(s.peers), leastPeers, s.sending.readJob)
	s.receiveMessages()
	s.removeDeparted()
	s.advanceHandshakes()
	s.advanceLogins()
	for _, p := range s.peers {
		if p.link != nil {
			p.tellPace()
		}
	}
}

// readDatagrams takes some clients' acknowledgements and input. These run no hooks, so they are read in parallel.
func (s *Server) readDatagrams(worker, first, end int) {
	peers := s.peers[first:end]
	for i, p := range peers {
		prefetchForReading(peers[i+1:])
		if p.link == nil {
			continue
		}
		p.steps.StartReading(s.protocol.Input, s.clock.Pace().Paused)
		for range session.ReadsAtOnce {
			data, ok := p.link.ReceiveDatagram()
			if !ok {
				break
			}
			p.link.Fail(p.readDatagram(data, &s.sending.workers[worker].steps))
		}
		p.encoding.EndAcks(s.clock.TurnLength())
	}
}

// prefetchForReading sends for the memory of the clients that come next. Each stage follows the pointers that the one before has fetched.
func prefetchForReading(next []*Peer) {
	if len(next) < 4 {
		return
	}
	prefetch.Value(next[3])
	next[2].encoding.PrefetchForAcks(3)
	next[2].steps.Prefetch()
	prefetch.Value(next[2].link)
	next[1].encoding.PrefetchForAcks(2)
	next[0].encoding.PrefetchForAcks(1)
}

func (p *Peer) readDatagram(data []byte, steps *packet.StepReader) error {
	s := p.server
	r := bitio.NewReader(data)
	if r.Bool() {
		if err := p.encoding.ReadAcks(&r, s.protocol.HasReliableEvents); err != nil {
			return err
		}
	}
	if s.protocol.HasInput() {
		p.link.Uplink.Note(r.Bits(packet.SequenceBits))
		if r.Bool() {
			p.corrections = max(p.corrections, int64(r.Uint()))
		}
		steps.Read(&r, s.protocol.Input, s.store.View(), &p.steps)
	}
	return packet.Malformed(&r, "datagram")
}

func (s *Server) receiveMessages() {
	// Hooks may close the server, so this loop allows for the list changing.
	for i := 0; i < len(s.peers); i++ {
		if p := s.peers[i]; p.link != nil {
			if err := p.receiveMessages(); err != nil {
				p.disconnect(disconnectFor(err))
			}
		}
	}
}

// receiveMessages returns why the client must go, if it must.
func (p *Peer) receiveMessages() error {
	s := p.server
	link := p.link
	closed := p.conn.Closed() // first, so that what came before it is read
	ending := closed != nil || s.arrivals.closed != nil
	link.StartReading(ending)
	p.noteSilence()
	p.runDueCommands()
	for p.link != nil && link.MayRead() {
		data, ok := link.ReceiveMessage()
		if !ok {
			break
		}
		if err := p.readMessage(data); err != nil || p.link == nil {
			return err
		}
	}
	if ending || link.Goodbye != nil {
		p.runAllCommands()
	}
	if p.link == nil { // a handler closed it
		return nil
	}
	if ping := p.conn.RoundTrip(); ping != p.session.Traffic.Ping {
		p.apply(session.Action{Kind: session.Pinged, Number: int64(ping)})
	}

	drained := link.MayRead()
	timedOut := link.Silence() > s.config.Timeout
	switch {
	case closed != nil && (drained || timedOut):
		if closed.Cause == Mismatch {
			s.logs.warn("a client of another version has had to leave", p.logged(), printable(closed.Text))
		}
		return *closed
	case timedOut && isSuspended(p.conn):
		return errSuspended
	case timedOut:
		return packet.Stall("it timed out")
	}
	link.ConfirmCommands(p.session.Received())
	return link.Failure()
}

// noteSilence tells the client's limiter for how long its commands may have piled up.
func (p *Peer) noteSilence() {
	if s := p.server; s.protocol.HasLimits {
		now := s.clock.WithSkipped()
		p.limiter.NoteSilence(now-max(p.link.Silence(), s.clock.TurnLength()), now)
	}
}

func (p *Peer) readMessage(data []byte) error {
	if len(data) > packet.MaxCommandBytes {
		return packet.Violationf("it sent a message of %d bytes", len(data))
	}
	r, t := packet.Open(data)
	switch t {
	case packet.ReadyMessage:
		if r.Int() == int64(p.server.store.Epoch) && p.encoding.Ready() {
			p.link.Hear()
			p.link.Repay(p.link.Debt()) // all has arrived
		}
	case packet.TablesHeldMessage:
		if !p.encoding.TablesHeld() {
			r.Fail()
		}
	case packet.CommandMessage, packet.TimedCommandMessage:
		p.link.Hear() // on a narrow link, commands may leave no room for acknowledgements
		return p.readCommand(&r, t)
	case packet.AnswersTakenMessage:
		if news, ok := p.encoding.ConfirmAnswers(r.Int()); !ok {
			r.Fail()
		} else if news {
			p.link.ForgiveMost()
		}
	case packet.RequestMessage, packet.ReceiptMessage, packet.FetchedMessage:
		if err := p.readDownloadMessage(&r, t); err != nil {
			return err
		}
	case packet.GoodbyeMessage:
		p.link.Goodbye = session.ReadGoodbye(&r)
		if !p.session.Acknowledge(p.link.Goodbye.Received) {
			r.Fail()
		}
	default:
		r.Fail()
	}
	return packet.Malformed(&r, "message")
}
