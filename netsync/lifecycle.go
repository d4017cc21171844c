package netsync

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// connect starts a link, and tells the client whether its reliable channel goes on.
func (p *Peer) connect(h *handshake, resumed bool) {
	s := p.server
	p.conn = h.conn
	p.connNumber = h.number
	p.address = h.address
	p.schema = h.schema
	p.link = session.NewLink(transport{h.conn}, &s.clock, &p.session.Traffic, resumed, p.session.Received())
	p.tellVersion()
	if s.protocol.HasAnswers {
		p.link.Send(packet.AppendLinger(nil, s.config.Linger))
	}
	p.encoding.Connect(p.link, s.learners.Empty())
	p.tellPace()
	p.steps.Resume()
	p.sendWorld()
}

func (p *Peer) tellPace() {
	p.link.TellSendRate(p.sendRate, p.connNumber)
	if p.link.TellPace() {
		p.steps.NotePaceChange(p.session.Traffic.Ping, p.server.clock.Pace().Speed)
	}
}

// sendWorld starts the client afresh. It gets no frames until it answers.
func (p *Peer) sendWorld() {
	s := p.server
	store := p.server.store
	p.startedAt = store.Frame
	p.link.Hear()
	p.offerContent(s.namedContent())
	first := packet.FrameID{Number: p.encoding.StartWorld(store), Frame: store.Frame, Tick: store.Tick}
	message := packet.World{FrameID: first, Rate: store.Timeline.Rate, Depth: store.Depth, Epoch: int64(store.Epoch), Step: p.steps.Next(), Values: p.valuesFor(s.firstValues)}
	p.link.Send(message.Append(nil))
	if s.tuned.Values != nil {
		p.sendTuning(s.tuned)
	}
	for _, t := range s.tunings {
		p.sendTuning(t)
	}
}

func (p *Peer) enter() {
	if onEnter := p.server.config.OnEnter; onEnter != nil {
		onEnter(p)
	}
}

// close ends the session in an orderly way: the reason follows the answers and reliable events that wait.
func (p *Peer) close(why Disconnect) {
	p.server.collectAnswers()
	if s := p.server; p.link != nil {
		s.index.AddressPending()
		s.encoder().QueueEvents(s.store, p.encoding)
		s.encoder().FlushAnswers(s.store, p.encoding)
		p.link.SayGoodbye(session.Goodbye{Queued: p.session.Queued(), Received: p.session.Received()})
		p.flushEvents(encode.Unlimited)
		if p.link.Failure() == nil && p.conn.Closed() == nil {
			p.session.Abandon() // from here on it is the client that can tell if any is missing
		}
	}
	p.disconnect(why)
	p.ended = why
}

// disconnect ends the connection. The session ends later, in removeDeparted.
func (p *Peer) disconnect(why Disconnect) {
	p.endSuspension(why.cleaned())
	link := p.link
	if link == nil {
		p.connected = false // as one from a journal may seem to be
		return
	}
	p.apply(session.Action{Kind: session.Disconnected})
	p.ended = why.cleaned()
	p.endedAt = p.server.clock.Now()
	p.silentFrom = p.server.clock.WithSkipped() - link.Silence()
	if !p.holdIfSuspended() {
		p.conn.Close(p.ended)
	}
	p.conn = nil
	p.link = nil
	p.download = nil
	p.waiting = nil // it sends them again if it returns
	if view := p.encoding.Disconnect(); len(view.Shown()) > 0 {
		p.formerView = view
	}
	if link.Goodbye != nil {
		p.giveUp(link.Goodbye.Missing(p.session.Received()), "its last commands did not arrive in time")
	}
}

// giveUp tells the game of commands or reliable events that will never be confirmed.
func (p *Peer) giveUp(count int, why string) {
	if count > 0 {
		p.session.Traffic.Undelivered += int64(count)
		p.server.logs.warn(fmt.Sprint(count, " reliable messages may not have arrived"), p.logged(), why)
	}
}

// mayReturn reports whether a client without a link still has its session.
func (p *Peer) mayReturn() bool {
	return p.ended.Cause == Lost && !p.encoding.Overflowed() && p.server.clock.Now()-p.endedAt <= p.server.config.Linger
}

func (s *Server) removeDeparted() {
	for _, p := range s.peers {
		if p.suspended != nil {
			p.followSuspension()
		}
		if p.encoding.Overflowed() && (p.link != nil || p.ended.Cause == Lost) {
			why := Disconnect{Lost, "it stopped reading, and more reliable events wait for it than a session holds"}
			p.disconnect(why)
			p.ended = why
		}
	}
	departed := func(p *Peer) bool { return p.link == nil && !p.recorded && !p.mayReturn() }
	for i := slices.IndexFunc(s.peers, departed); i >= 0; i = slices.IndexFunc(s.peers, departed) {
		p := s.peers[i]
		p.apply(session.Action{Kind: session.Left, Number: int64(p.ended.Cause), Text: p.ended.Text})
	}
}

// leave ends the session, and runs OnLeave.
func (p *Peer) leave() {
	s := p.server
	s.peers = slices.DeleteFunc(s.peers, func(other *Peer) bool { return other == p })
	s.leaveAudience(p)
	delete(s.byKey, p.key)
	delete(s.byAccount, p.account.ID)
	s.commands.limiters.Keep(p.limiterKey(), p.limiter, s.clock.WithSkipped())
	s.logs.info("client left", p.logged(), p.ended.Error())
	if unconfirmed := p.session.Abandon(); p.ended.Cause == Left {
		p.session.Traffic.Undelivered += int64(unconfirmed) // it chose to miss them, which needs no warning
	} else {
		p.giveUp(unconfirmed, p.ended.Error())
	}
	p.endSuspension(p.ended)
	p.formerView = nil
	p.encoding.Release()
	defer p.account.release()
	defer p.abandonEntities()
	if s.config.OnLeave != nil {
		s.config.OnLeave(p, p.ended)
	}
}

// abandonEntities despawns a client's avatar, and leaves what else it owns with no owner. It leaves its groups too.
func (p *Peer) abandonEntities() {
	p.gone = true
	p.server.world.Despawn(p.viewer.Avatar)
	p.server.index.Disown(&p.viewer)
	p.server.index.LeaveGroups(&p.viewer)
}
