package session

import (
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Hello is what a client says of itself.
type Hello struct {
	Greeting, Token string
	Version         int // of the game
	// Schema is the client's, encoded, if it is not the server's.
	HasOtherSchema bool
	Schema         string
	// resumes is the id of the session that it has, or 0, and starts that of a new one if the server lacks that.
	resumes, starts uint64
	received        int64 // reliable events
}

// ForgetSession makes it the hello of a client that has no session to resume.
func (h *Hello) ForgetSession() { h.resumes = 0 }

// Handshake is a server's end of a connection whose client has not joined yet.
type Handshake struct {
	conn    Transport
	started time.Duration
	spoke   time.Duration
	asked   *Hello // of a client that has been asked for its schema
}

// NewHandshake returns one that starts now.
func NewHandshake(conn Transport, now time.Duration) Handshake {
	return Handshake{conn: conn, started: now, spoke: now}
}

// Age returns how long it has gone on.
func (h *Handshake) Age(now time.Duration) time.Duration { return now - h.started }

// KeepAlive tells a client that waits for its welcome that the server is still there, if it has been a while.
func (h *Handshake) KeepAlive(now time.Duration) error {
	if now-h.spoke < KeepAlive {
		return nil
	}
	h.spoke = now
	return h.conn.SendMessage(packet.Start(new(bitio.Writer), packet.AliveMessage).Append(nil))
}

// Read takes the client's next message, and returns its hello. If it has another
// schema than the server, it is first asked to describe that. Until then both results are nil.
func (h *Handshake) Read(message []byte, fingerprint uint64) (*Hello, error) {
	r, t := packet.Open(message)
	if h.asked != nil && t == packet.DescriptionMessage {
		h.asked.Schema = r.Text()
		return h.asked, packet.Malformed(&r, "handshake")
	}
	expected := h.asked == nil && t == packet.HelloMessage
	if version := r.Uint(); expected && !r.Failed() && version != packet.Version {
		return nil, packet.Mismatch(fmt.Sprintf("the server speaks version %d of the protocol, and the client %d", packet.Version, version))
	}
	schema := r.Bits(64)
	hello := &Hello{Greeting: r.Text(), resumes: r.Bits(64), starts: r.Bits(64), received: r.Int(), Token: r.Text(), Version: int(r.Int())}
	if !expected || r.Failed() || len(hello.Greeting) > packet.MaxGreetingBytes || len(hello.Token) > packet.MaxTokenBytes {
		return nil, packet.Violation("its handshake is malformed")
	}
	if schema == fingerprint {
		return hello, nil
	}
	hello.HasOtherSchema = true
	h.asked = hello
	if h.conn.SendMessage(packet.Start(new(bitio.Writer), packet.DescribeMessage).Append(nil)) != nil {
		return nil, packet.Stall("it stopped reading")
	}
	return nil, nil
}

// Session is a server's end of all that outlasts a client's connections. T is a reliable event.
type Session[T any] struct {
	Channel[T]
	Traffic Traffic
	id      uint64 // the client's name for it
}

// Start makes it a new client's.
func (s *Session[T]) Start(hello *Hello) { s.id = hello.starts }

// Contradicts reports whether a hello claims this session, with a count of events that cannot be so.
func (s *Session[T]) Contradicts(hello *Hello) bool {
	return hello.resumes == s.id && !s.canResume(hello.received)
}

// Supersedes reports whether a hello asks to resume another session than this one.
func (s *Session[T]) Supersedes(hello *Hello) bool {
	return hello.resumes != 0 && hello.resumes != s.id && hello.starts != s.id
}

// Continuation says what a new connection does to a session.
type Continuation int

// The continuations.
const (
	Resumed   Continuation = iota
	Repeated               // the client starts it again, as the first welcome was lost
	Restarted              // another client has it
)

// Reconnect goes on with a hello that does not contradict the session. lost is how many events a restart gives up.
func (s *Session[T]) Reconnect(hello *Hello) (how Continuation, lost int) {
	switch {
	case hello.resumes == s.id:
		s.resume(hello.received)
		return Resumed, 0
	case hello.starts == s.id && s.canResume(0):
		s.resume(0)
		return Repeated, 0
	}
	s.Start(hello)
	return Restarted, s.restart()
}
