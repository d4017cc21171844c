// Package control is what a host and its clients tell each other beside the game, on the same connection.
// Each message is a zero byte, which none of netsync's starts with, and then JSON.
package control

import (
	"encoding/json"
	"net/netip"

	"github.com/chitin-ecs/chitin/netsync"
)

// The limits of a client's text, and the sizes of the messages that hold it however JSON escapes it.
const (
	MaxChatBytes = 250
	MaxLineBytes = 4 << 10 // for the console

	PlayerMessageBytes = 2 << 10
	AdminMessageBytes  = 32 << 10
)

// Message has one field set. A reader skips one that it does not know.
type Message struct {
	// From a client. Hello is first, and a client that sends none is sent no messages.
	Hello    *Hello    `json:"hello,omitempty"`
	Say      string    `json:"say,omitempty"`
	Shout    string    `json:"shout,omitempty"`
	CallVote *CallVote `json:"callVote,omitempty"`
	Vote     *bool     `json:"vote,omitempty"`
	Line     string    `json:"line,omitempty"` // for the console

	TooLong bool `json:"-"`

	// From a server.
	Room   string    `json:"room,omitempty"` // that the client has been sent to
	Text   string    `json:"text,omitempty"`
	Output *string   `json:"output,omitempty"` // of the console
	Done   *bool     `json:"done,omitempty"`   // whether a Line had no mistake
	Stay   string    `json:"stay,omitempty"`   // why a move has failed
	Next   *NextStep `json:"next,omitempty"`   // just before it closes the connection
}

// Hello says what a client has come for.
type Hello struct {
	Room     string `json:"room,omitempty"`
	Password string `json:"password,omitempty"`
	Ticket   string `json:"ticket,omitempty"`
	// Line, if set, is for the console, and the client joins no room.
	Line string `json:"line,omitempty"`
}

// CallVote proposes something.
type CallVote struct {
	What     string `json:"what"`
	Argument string `json:"argument,omitempty"`
}

// NextStep tells a client where to connect next. With nothing set, that is the same place a little later.
type NextStep struct {
	// Home is wherever the client began, as this place will not take it again.
	Home bool `json:"home,omitempty"`
	// Address, Web and Key are empty for a room of the same server.
	Address string `json:"address,omitempty"`
	Web     string `json:"web,omitempty"`
	Key     string `json:"key,omitempty"`
	Room    string `json:"room,omitempty"`
	Ticket  string `json:"ticket,omitempty"`
}

// Conn hides control messages from netsync.
type Conn struct {
	netsync.Conn
	// OnMessage runs within ReceiveMessage, for each control message. It returns false to stop the reading for now.
	OnMessage func(Message) bool

	// MaxBytes, if set, is the size past which a message is not decoded. It then arrives with only TooLong set.
	MaxBytes int

	first    []byte // the game's, which ReadFirst has taken
	hasFirst bool
	broken   bool
}

// Send is lost if the other end has stopped reading, which ends the connection soon enough.
func (c *Conn) Send(m Message) {
	data, _ := json.Marshal(m) // it has only text and flags
	_ = c.SendMessage(append([]byte{0}, data...))
}

// ReadFirst reports whether a client's first message has come. The hello is nil if that is the game's.
func (c *Conn) ReadFirst() (hello *Hello, arrived bool) {
	data, arrived := c.Conn.ReceiveMessage()
	if !arrived {
		return nil, false
	}
	if isControl(data) {
		return c.decode(data).Hello, true
	}
	c.first = data
	c.hasFirst = true
	return nil, true
}

// ReceiveMessage returns the game's next.
func (c *Conn) ReceiveMessage() ([]byte, bool) {
	if c.hasFirst {
		c.hasFirst = false
		return c.first, true
	}
	for {
		data, ok := c.Conn.ReceiveMessage()
		if !ok || !isControl(data) {
			return data, ok
		}
		m := c.decode(data)
		if c.broken || !c.OnMessage(m) {
			return nil, false
		}
	}
}

// RemoteAddress implements [netsync.Addresser].
func (c *Conn) RemoteAddress() netip.AddrPort {
	if addresser, ok := c.Conn.(netsync.Addresser); ok {
		address := addresser.RemoteAddress()
		return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
	}
	return netip.AddrPort{}
}

// Suspended implements [netsync.Suspender].
func (c *Conn) Suspended() bool {
	suspender, ok := c.Conn.(netsync.Suspender)
	return ok && suspender.Suspended()
}

func isControl(data []byte) bool { return len(data) > 0 && data[0] == 0 }

func (c *Conn) decode(data []byte) (m Message) {
	if c.MaxBytes > 0 && len(data) > c.MaxBytes {
		return Message{TooLong: true}
	}
	if json.Unmarshal(data[1:], &m) != nil {
		c.Close(netsync.Disconnect{Cause: netsync.Misbehaved, Text: "a control message is malformed"})
		c.broken = true
		return Message{}
	}
	return m
}
