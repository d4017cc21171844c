package netsync

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

var tooManyHandshakes = Disconnect{Full, "too many clients are connecting at once"}

// handshake is a connection whose client has not joined yet.
type handshake struct {
	session.Handshake
	conn        Conn
	address     netip.AddrPort
	number      int // in the order of arrival
	hello       *session.Hello
	description *description // while that waits to be compared
	schema      *otherSchema // nil if the client has the server's
}

func (s *Server) startHandshakes() {
	a := &s.arrivals
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, conn := range a.waiting {
		a.count++
		s.handshakes = append(s.handshakes, &handshake{Handshake: session.NewHandshake(transport{conn}, s.clock.Now()), conn: conn, address: addressOf(conn), number: a.count})
	}
	a.waiting = nil
}

// advanceHandshakes moves each on. One that is over is off the list before any hook runs.
func (s *Server) advanceHandshakes() {
	s.startHandshakes()
	s.schemas.startTurn()
	for range len(s.handshakes) {
		if len(s.handshakes) == 0 { // a hook closed the server
			return
		}
		h := s.handshakes[0]
		s.handshakes = s.handshakes[1:]
		hello, err := s.readHello(h)
		switch {
		case err != nil:
			s.refuse(h, err)
		case hello == nil:
			s.handshakes = append(s.handshakes, h)
		case s.config.Login != nil:
			s.queueLogin(h)
		default:
			if hello.Token != "" {
				s.logs.warnOnce("a client sent a token, and with no ServerConfig.Login nothing checks it", "")
			}
			s.finishHandshake(h, Account{})
		}
	}
}

// finishHandshake admits or refuses a client whose login, if it needs one, has been accepted.
func (s *Server) finishHandshake(h *handshake, account Account) {
	defer func() { account.release() }() // unless a new session has taken it
	if err := s.admit(h, &account); err != nil {
		s.refuse(h, err)
	}
}

func (s *Server) refuse(h *handshake, err error) {
	why := disconnectFor(err).cleaned()
	h.conn.Close(why)
	s.logs.info("client refused", h.logged(), why.Error())
}

// readHello returns neither a hello nor an error while the handshake goes on.
func (s *Server) readHello(h *handshake) (*session.Hello, error) {
	var data []byte
	var ok bool
	if h.hello == nil {
		data, ok = h.conn.ReceiveMessage()
	}
	switch {
	case s.arrivals.closed != nil:
		return nil, *s.arrivals.closed
	case h.conn.Closed() != nil:
		return nil, *h.conn.Closed()
	case !ok && len(s.handshakes) >= maxHandshakes:
		return nil, tooManyHandshakes
	case !ok && h.Age(s.clock.Now()) > s.config.Timeout:
		return nil, Disconnect{Lost, "the handshake timed out"}
	case ok:
		var err error
		h.hello, err = h.Read(data, s.fingerprint)
		if err != nil {
			return nil, err
		}
	}
	if h.hello == nil {
		return nil, nil
	}
	return s.checkVersion(h)
}

// admit gives a client a session. A new one takes over the account's Release.
func (s *Server) admit(h *handshake, account *Account) error {
	hello := h.hello
	if h.schema != nil && h.schema.refusal != "" { // only now, as it tells of the server's schema
		s.logs.warn("a client of another version is refused", h.logged(), printable(h.schema.refusal))
		return s.incompatible(h.schema.refusal)
	}
	if p := s.byKey[h.conn.Key()]; p.hasSession() && p.account.ID != account.ID {
		if p.hasNewerLink(h) {
			return Disconnect{Cause: Replaced}
		}
		p.close(Disconnect{Replaced, "its key has logged in to another account"})
		hello.ForgetSession()
	}
	s.removeDeparted()
	if p := cmp.Or(s.byAccount[account.ID], s.byKey[h.conn.Key()]); p != nil {
		return p.readmit(h)
	}
	if len(s.peers) >= s.config.MaxClients {
		return Disconnect{Full, fmt.Sprintf("it has room for %d", s.config.MaxClients)}
	}
	p := s.newPeer(h.conn.Key(), hello.Greeting)
	p.account = *account
	p.address = h.address
	if err := s.askToJoin(p); err != nil {
		p.abandonEntities()
		return err
	}
	s.audience = append(s.audience, &p.viewer)
	p.apply(session.Action{Kind: session.Joined, Text: p.greeting, Account: p.recordedAccount(), State: p.recordedState(s.world)})
	account.Release = nil
	p.session.Start(hello)
	p.limiter = s.commands.limiters.Take(p.limiterKey())
	p.connect(h, false)
	s.logs.info("client joined", p.logged(), p.describeAccount())
	p.enter()
	return nil
}

// askToJoin runs OnJoin, whose reliable events reach the client if it is admitted.
func (s *Server) askToJoin(p *Peer) error {
	if s.config.OnJoin != nil {
		s.audience = append(s.audience, &p.viewer)
		defer s.leaveAudience(p)
		if err := s.config.OnJoin(p); err != nil {
			return Disconnect{Refused, err.Error()}
		}
	}
	switch {
	case p.ended.Cause == Kicked:
		return p.ended
	case s.arrivals.closed != nil:
		return *s.arrivals.closed
	}
	return nil
}

func (s *Server) leaveAudience(p *Peer) {
	s.audience = slices.DeleteFunc(s.audience, func(v *interest.Viewer) bool { return v == &p.viewer })
}

// hasSession reports whether there is a client, and it is connected or may yet reconnect.
func (p *Peer) hasSession() bool { return p != nil && (p.link != nil || p.mayReturn()) }

// hasNewerLink reports whether a connection's hello, or the check of its login, has been overtaken.
func (p *Peer) hasNewerLink(h *handshake) bool { return p.link != nil && p.connNumber > h.number }

// readmit gives a client's session to its new connection.
func (p *Peer) readmit(h *handshake) error {
	hello := h.hello
	s := p.server
	key := h.conn.Key()
	// A client that was replaced while its link was down has not been told, and must not undo that by reconnecting.
	superseded := key != p.key && p.session.Supersedes(hello)
	if p.recorded || superseded || p.hasNewerLink(h) || p.session.Contradicts(hello) {
		return Disconnect{Cause: Replaced}
	}
	p.disconnect(Disconnect{Cause: Replaced})
	if key != p.key {
		p.apply(session.Action{Kind: session.Rekeyed, Text: string(key[:])})
	}
	how, lost := p.session.Reconnect(hello)
	if how == session.Restarted {
		p.giveUp(lost, "another client with its key or account took its place")
		p.formerView = nil
		p.sessions++
		p.encoding.ForgetAnswers()
		p.limiter.Restart()
	}
	p.limiter.NoteSilence(p.silentFrom, s.clock.WithSkipped())
	if hello.Greeting != p.greeting {
		s.logs.warn("a client came back with another greeting, and keeps its first", p.logged(), "OnJoin runs only for a new session")
	}
	p.apply(session.Action{Kind: session.Reconnected, Text: p.greeting})
	p.connect(h, how == session.Resumed)
	s.logs.info("client reconnected", p.logged(), p.describeAccount())
	return nil
}

func (s *Server) newPeer(key Key, greeting string) *Peer {
	p := &Peer{server: s, key: key, greeting: greeting, steps: predict.NewQueue(int64(s.world.Now()) / int64(StepDuration))}
	s.peersMade++
	p.viewer = interest.Viewer{Client: p, Number: s.peersMade, Viewpoint: interest.Viewpoint{Radius: min(s.config.Radius, largestRadius), Ranged: s.config.Radius > 0}}
	p.encoding = encode.NewClient(&p.viewer, &p.session, s.config.Budget)
	p.SetSendRate(s.config.SendRate)
	return p
}
