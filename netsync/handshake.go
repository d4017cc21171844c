package netsync

import (
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/acts"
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
		s.handshakes = append(s.handshakes, &handshake{conn: conn, number: s.arrivals, started: s.clock})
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
	return true, s.admit(h, greeting)
}

func (s *Server) admit(h *handshake, greeting string) *Disconnect {
	conn := h.conn
	if p := s.byKey[conn.Key()]; p != nil && (p.link != nil || p.ended.Cause == Lost) {
		if p.link != nil && p.link.number > h.number { // this hello was held up on a link that the client has left
			return &Disconnect{Cause: Replaced}
		}
		p.disconnect(Disconnect{Cause: Replaced})
		p.greeting = greeting
		p.tell(acts.Act{Kind: acts.Reconnected, Text: greeting})
		p.connect(h)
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
	p.connect(h)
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
