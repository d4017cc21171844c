package session

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// pipe is a transport that reads back what it was sent.
type pipe struct {
	messages     [][]byte
	full, closed bool
}

func (p *pipe) SendDatagrams([][]byte)          {}
func (p *pipe) ReceiveDatagram() ([]byte, bool) { return nil, false }
func (p *pipe) IsClosed() bool                  { return p.closed }

func (p *pipe) SendMessage(message []byte) error {
	if p.full || p.closed {
		return errors.New("no room")
	}
	p.messages = append(p.messages, slices.Clone(message))
	return nil
}

func (p *pipe) ReceiveMessage() ([]byte, bool) {
	if len(p.messages) == 0 {
		return nil, false
	}
	message := p.messages[0]
	p.messages = p.messages[1:]
	return message, true
}

// expect takes the next message, and returns what follows its type.
func (p *pipe) expect(t *testing.T, want packet.MessageType) *bitio.Reader {
	t.Helper()
	message, ok := p.ReceiveMessage()
	r, got := packet.Open(message)
	if !ok || got != want {
		t.Fatalf("want a message of type %d, got %v", want, message)
	}
	return &r
}

const (
	fingerprint = 0xfeed
	tick        = 50 * time.Millisecond
)

// hello connects a client, and returns what a server reads of that.
func hello(t *testing.T, c *Client) (*Hello, *pipe) {
	t.Helper()
	conn := new(pipe)
	c.Connect(conn, fingerprint, "hi")
	message, _ := conn.ReceiveMessage()
	h := NewHandshake(conn, 0)
	said, err := h.Read(message, fingerprint)
	if said == nil {
		t.Fatalf("the hello was not accepted: %v", err)
	}
	return said, conn
}

// join returns a client that may send commands, and the server's end of its session.
func join(t *testing.T) (*Client, *Session[int], *pipe) {
	t.Helper()
	c := &Client{OnUndelivered: func(int) {}}
	s := new(Session[int])
	said, conn := hello(t, c)
	s.Start(said)
	NewLink(conn, new(Clock), &s.Traffic, false, 0)
	c.ReadWelcome(conn.expect(t, packet.WelcomeMessage))
	c.Open()
	return c, s, conn
}
