package join

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/internal/control"
	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const (
	defaultPatience = time.Minute
	maxTextBytes    = 16 << 10
)

// Destination is a server, and a room of it.
type Destination struct {
	// Address is a host, with a port unless that is [DefaultPort]. See [WithPort]. In a browser it is
	// a web address, such as https://play.example.org. Empty is this machine, or the server of the page.
	Address string `json:"address"`
	// Web, if set, is what a browser dials in its place.
	Web string `json:"web,omitempty"`
	// Key, if set, is the one that the server must have, as [netsync.Key.String] writes it.
	Key string `json:"key,omitempty"`
	// Room is empty for any that has a place.
	Room string `json:"room,omitempty"`
	// Ticket holds a place in that room for one player, for half a minute.
	Ticket string `json:"ticket,omitempty"`
}

// Config sets up a [Session].
type Config struct {
	Schema *ecs.Schema
	// Client's Greeting is the player's name, which anyone can see.
	Client netsync.ClientConfig

	// Folder has the player's key. Dialer, if set, is used in its place.
	Folder Folder
	Dialer Dialer

	// To is where to start. Find, if set, says so in its place, as [Directory.Find] can.
	// A session starts there again if the room that it was in is gone.
	To   Destination
	Find func(context.Context) (Destination, error)
	// Password goes only to the server that the session starts on.
	Password string

	// Patience is how long the session tries to get back in. The default is a minute. Below zero, it only follows moves.
	Patience time.Duration
	// OnText gets the server's notices and chat, and OnOutput what its console answers. Each text is one printable line.
	OnText, OnOutput func(text string)
	// OnArrive runs at the end of an Update in which the session has got into a room: the first, the next, or the same one again.
	OnArrive func(Destination)
	// OnMoveFailed hears that the server has tried to move the player to another room, and why it could not.
	OnMoveFailed func(reason string)
}

// Session is a client that stays with its player. It is for one goroutine at a time.
type Session struct {
	// Client is the same for the whole session. Its OnWorld hooks run after each move, and OnUndelivered tells of commands that one lost.
	Client *netsync.Client

	config Config
	conn   *control.Conn
	at     Destination
	home   netsync.Key // the server that gets the password
	next   *control.NextStep
	joined bool // ever
	way    *comeback
	err    error

	arrived bool // on the present connection
}

// Dial connects to a server, and returns a session that has started to join. Once it has returned, ctx does not matter.
func Dial(ctx context.Context, config Config) (*Session, error) {
	if config.Dialer == nil {
		identity, err := config.Folder.Identity()
		if err != nil {
			return nil, err
		}
		config.Dialer = config.Folder.Dialer(identity)
	}
	config.Patience = cmp.Or(config.Patience, defaultPatience)
	first := config.dialHome(ctx)
	if first.err != nil {
		return nil, first.err
	}
	s := &Session{config: config, home: first.conn.Key()}
	var err error
	s.Client, err = netsync.NewClient(config.Schema, s.greet(first), config.Client)
	if err != nil {
		quicnet.HangUp(first.conn)
		return nil, err
	}
	s.Client.OnWorld(func() { s.joined = true }) // the connection may end within the same Update
	return s, nil
}

// greet makes a connection the present one.
func (s *Session) greet(d dialled) netsync.Conn {
	s.conn = &control.Conn{Conn: d.conn, OnMessage: s.receive}
	s.at = d.to
	s.next = nil
	s.arrived = false
	hello := &control.Hello{Room: d.to.Room, Ticket: d.to.Ticket}
	if d.conn.Key() == s.home {
		hello.Password = s.config.Password
	}
	s.conn.Send(control.Message{Hello: hello})
	return s.conn
}

func (s *Session) receive(m control.Message) bool {
	switch {
	case m.Room != "":
		s.at.Room = m.Room
	case m.Next != nil:
		s.next = m.Next
	case m.Stay != "" && s.config.OnMoveFailed != nil:
		s.config.OnMoveFailed(plain.Line(m.Stay, maxTextBytes))
	case m.Text != "" && s.config.OnText != nil:
		s.config.OnText(plain.Line(m.Text, maxTextBytes))
	case m.Output != nil && s.config.OnOutput != nil:
		s.config.OnOutput(plain.Line(*m.Output, maxTextBytes))
	}
	return true
}

// Update is [netsync.Client.Update], and also goes where the server sends the player. It never blocks.
// Its error says why the session is over for good. Until then, [netsync.Client.Err] may come and go.
func (s *Session) Update(now time.Time) error {
	s.Client.Update(now)
	if s.err != nil {
		return s.err
	}
	why, ended := errors.AsType[netsync.Disconnect](s.Client.Err())
	switch {
	case ended:
		s.err = s.comeBack(why, now)
	case s.Client.Joined():
		s.way = nil
		s.at.Ticket = ""
		s.noteArrival()
	}
	if s.err != nil {
		s.way.cancel()
		s.way = nil
	}
	return s.err
}

func (s *Session) noteArrival() {
	isNews := !s.arrived
	s.arrived = true
	if isNews && s.config.OnArrive != nil {
		s.config.OnArrive(s.at)
	}
}

// Interrupted returns why the session is on its way to a room, or false if it is not.
func (s *Session) Interrupted() (netsync.Disconnect, bool) {
	if s.way == nil {
		return netsync.Disconnect{}, false
	}
	return s.way.why, true
}

// Where returns the server and the room that the session is in, or was last on its way to.
func (s *Session) Where() Destination { return s.at }

// Close leaves for good, and waits up to a second for the server to hear.
func (s *Session) Close() {
	s.way.cancel()
	s.way = nil
	s.Client.Close()
	s.err = cmp.Or(s.err, s.Client.Err())
	quicnet.HangUp(s.conn.Conn)
}

// Say chats to the room, for a game with no chat of its own.
func (s *Session) Say(text string) error {
	return s.send(control.Message{Say: text}, text, control.MaxChatBytes)
}

// Shout chats to every room of the server, and of its fleet.
func (s *Session) Shout(text string) error {
	return s.send(control.Message{Shout: text}, text, control.MaxChatBytes)
}

// CallVote proposes something to the room, such as "kick" and a name. The server's answer to "" lists what it allows.
func (s *Session) CallVote(what, argument string) error {
	return s.send(control.Message{CallVote: &control.CallVote{What: what, Argument: argument}}, what+argument, control.MaxChatBytes)
}

// Vote answers the room's present vote.
func (s *Session) Vote(yes bool) error { return s.send(control.Message{Vote: &yes}, "", 0) }

// Administer runs a line on the server's console, if the player's key is an administrator's.
func (s *Session) Administer(line string) error {
	return s.send(control.Message{Line: line}, line, control.MaxLineBytes)
}

func (s *Session) send(m control.Message, text string, most int) error {
	switch {
	case !s.Client.Joined():
		return errors.New("you are not in a room")
	case len(text) > most:
		return fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), most)
	}
	s.conn.Send(m)
	return nil
}
