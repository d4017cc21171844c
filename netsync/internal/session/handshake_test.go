package session

import (
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

func TestAClientWithAnotherSchemaIsAskedToDescribeIt(t *testing.T) {
	var c Client
	conn := new(pipe)
	c.Connect(conn, fingerprint+1, "")
	h := NewHandshake(conn, 0)
	message, _ := conn.ReceiveMessage()
	if said, err := h.Read(message, fingerprint); said != nil || err != nil {
		t.Fatalf("the handshake ended at once: %v, %v", said, err)
	}
	conn.expect(t, packet.DescribeMessage)
	w := c.Start(packet.DescriptionMessage)
	w.Text("more kinds")
	if said, err := h.Read(w.Append(nil), fingerprint); err != nil || said.Schema != "more kinds" {
		t.Errorf("it ended with %+v, %v", said, err)
	}
}

func TestABadHelloIsRefused(t *testing.T) {
	greet := func(greeting string) []byte {
		conn := new(pipe)
		new(Client).Connect(conn, fingerprint, greeting)
		return conn.messages[0]
	}
	longToken := new(pipe)
	(&Client{Token: strings.Repeat("a", packet.MaxTokenBytes+1)}).Connect(longToken, fingerprint, "")
	newer := packet.Start(new(bitio.Writer), packet.HelloMessage)
	newer.Uint(packet.Version + 1)
	for name, c := range map[string]struct {
		message []byte
		want    string
	}{
		"empty":           {nil, "malformed"},
		"cut short":       {greet("")[:12], "malformed"},
		"a long greeting": {greet(strings.Repeat("a", packet.MaxGreetingBytes+1)), "malformed"},
		"a long token":    {longToken.messages[0], "malformed"},
		"unasked":         {packet.Start(new(bitio.Writer), packet.DescriptionMessage).Append(nil), "malformed"},
		"another version": {newer.Append(nil), "version"},
	} {
		h := NewHandshake(new(pipe), 0)
		if _, err := h.Read(c.message, fingerprint); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func sendEvents(s *Session[int], count int) {
	for i := range count {
		s.Queue(i, 1)
		s.Send()
	}
}

func TestAClientThatReturnsGetsOnlyTheEventsThatItLacks(t *testing.T) {
	c, s, _ := join(t)
	sendEvents(s, 3)
	c.Channel.Receive()
	said, _ := hello(t, c)
	if how, lost := s.Reconnect(said); how != Resumed || lost != 0 || s.Waiting() != 2 {
		t.Errorf("continuation %d lost %d events, and %d wait", how, lost, s.Waiting())
	}
}

func TestALostWelcomeLosesNoEvents(t *testing.T) {
	var c Client
	var s Session[int]
	said, _ := hello(t, &c)
	s.Start(said)
	sendEvents(&s, 3)
	said, _ = hello(t, &c)
	if how, lost := s.Reconnect(said); how != Repeated || lost != 0 || s.Waiting() != 3 {
		t.Errorf("continuation %d lost %d events, and %d wait", how, lost, s.Waiting())
	}
}

func TestAnotherClientRestartsTheSession(t *testing.T) {
	_, s, _ := join(t)
	sendEvents(s, 3)
	said, _ := hello(t, new(Client))
	if how, lost := s.Reconnect(said); how != Restarted || lost != 3 {
		t.Errorf("continuation %d lost %d events", how, lost)
	}
}

func TestAHelloThatCountsUnsentEventsContradictsTheSession(t *testing.T) {
	c, s, _ := join(t)
	c.Channel.Receive()
	said, _ := hello(t, c)
	if !s.Contradicts(said) {
		t.Error("it may have an event that was never sent")
	}
	sendEvents(s, 1)
	if s.Contradicts(said) {
		t.Error("it may not have an event that was sent")
	}
}
