package netsync

import (
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/acts"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// handshake is a connection whose client has not joined yet.
type handshake struct {
	conn    Conn
	number  int // in the order of arrival
	started time.Duration
	asked   bool // for its schema, which differs
}

func (s *Server) openDoor() {
	s.door.Lock()
	defer s.door.Unlock()
	for _, conn := range s.door.arrived {
		s.arrivals++
		s.handshakes = append(s.handshakes, &handshake{conn: conn, number: s.arrivals, started: s.clock.Now()})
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
	case !ok && s.clock.Now()-h.started > s.config.Timeout:
		return false, &Disconnect{Lost, "the handshake timed out"}
	case !ok:
		return false, nil
	}

	r, t := openMessage(data)
	if h.asked && t == descriptionMessage {
		return false, s.explainMismatch(h, r.Text())
	}
	version := r.Uint()
	if !h.asked && t == helloMessage && !r.Failed() && version != protocolVersion {
		return false, &Disconnect{Mismatch, fmt.Sprintf("the server speaks version %d of the protocol, and the client %d", protocolVersion, version)}
	}
	schema := r.Bits(64)
	hello := hello{greeting: r.Text(), resumes: r.Bits(64), starts: r.Bits(64), received: r.Int()}
	if h.asked || t != helloMessage || r.Failed() || len(hello.greeting) > maxGreeting {
		return false, misbehaved("its handshake is malformed")
	}
	if schema != s.fingerprint {
		if h.asked = true; h.conn.SendMessage(startMessage(&s.message, describeMessage).Append(nil)) != nil {
			return false, &Disconnect{Mismatch, "the schemas differ"}
		}
		return false, nil
	}
	return true, s.admit(h, hello)
}

// hello is what a client says of itself.
type hello struct {
	greeting string
	// resumes is the id of the session that it has, or 0, and starts that of a new one if the server lacks that.
	resumes, starts uint64
	received        int64 // reliable events
}

func (s *Server) explainMismatch(h *handshake, encoded string) *Disconnect {
	refusal, logged := layout.ExplainMismatch(s.world.Raw().Model(), []byte(encoded))
	s.logs.warn("a client's schema differs", h.conn.Key(), Disconnect{Text: logged}.cleaned().Text)
	return &Disconnect{Mismatch, refusal}
}

// shakeAllHands moves each handshake on. One that is over is off the list before any hook runs.
func (s *Server) shakeAllHands() {
	s.openDoor()
	for range len(s.handshakes) {
		if len(s.handshakes) == 0 { // a hook closed the server
			return
		}
		h := s.handshakes[0]
		s.handshakes = s.handshakes[1:]
		joined, refusal := s.shakeHands(h)
		if refusal != nil {
			why := refusal.cleaned()
			h.conn.Close(why)
			s.logs.info("client refused", h.conn.Key(), why.Error())
		} else if !joined {
			s.handshakes = append(s.handshakes, h)
		}
	}
}

func (s *Server) admit(h *handshake, hello hello) *Disconnect {
	conn := h.conn
	if p := s.byKey[conn.Key()]; p != nil && (p.link != nil || p.mayReturn()) {
		return p.readmit(h, hello)
	}
	s.removeDeparted()
	if len(s.peers) >= s.config.MaxClients {
		return &Disconnect{Full, fmt.Sprintf("it has room for %d", s.config.MaxClients)}
	}
	p := s.newPeer(conn.Key(), hello.greeting)
	refusal := s.door.closed
	if s.config.OnJoin != nil {
		if err := s.askToJoin(p); err != nil {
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
	p.tell(acts.Act{Kind: acts.Joined, Text: p.greeting})
	p.sessionID = hello.starts
	p.connect(h, false)
	s.logs.info("client joined", p.key, "")
	p.enter()
	return nil
}

func (s *Server) askToJoin(p *Peer) error {
	s.joining = p
	defer func() { s.joining = nil }()
	return s.config.OnJoin(p)
}

// readmit gives a client's session to its new connection.
func (p *Peer) readmit(h *handshake, hello hello) *Disconnect {
	s := p.server
	resumed := hello.resumes == p.sessionID
	// A hello may have been held up on a link that the client has left.
	if p.link != nil && p.link.number > h.number || resumed && !p.channel.CanResume(hello.received) {
		return &Disconnect{Cause: Replaced}
	}
	p.disconnect(Disconnect{Cause: Replaced})
	switch {
	case resumed:
		p.channel.Resume(hello.received)
	case hello.starts == p.sessionID && p.channel.CanResume(0): // the first welcome was lost
		p.channel.Resume(0)
	default:
		p.giveUp(p.channel.Restart(), "another client with its key took its place")
		p.sessionID = hello.starts
		p.former = nil
	}
	if hello.greeting != p.greeting {
		s.logs.warn("a client came back with another greeting, and keeps its first", p.key, "OnJoin runs only for a new session")
	}
	p.tell(acts.Act{Kind: acts.Reconnected, Text: p.greeting})
	p.connect(h, resumed)
	s.logs.info("client reconnected", p.key, "")
	return nil
}

func (s *Server) newPeer(key Key, greeting string) *Peer {
	p := &Peer{server: s, key: key, greeting: greeting, budget: s.config.Budget}
	p.viewer = interest.Viewer{Radius: min(s.config.Radius, largestRadius), Ranged: s.config.Radius > 0}
	p.input.newest = int64(s.world.Now()) / int64(StepDuration)
	return p
}
