package netsync

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"
	"unicode"

	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Key identifies one end of a connection. With QUIC it is an Ed25519 public key.
type Key [32]byte

func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Conn is one end of a connection. No method blocks, and what is sent is copied.
// Its owner calls it from one goroutine at a time. No message of this package starts
// with a zero byte, so a Conn that wraps another can mark its own messages with one.
type Conn interface {
	// Key identifies the other end, which the transport vouches for.
	Key() Key
	// SendDatagrams sends a batch, which may be lost, repeated or reordered. It
	// may replace an earlier batch that has not left yet.
	SendDatagrams(batch [][]byte)
	// SendMessage sends reliably and in order. It fails once [MaxQueuedBytes] bytes wait.
	SendMessage(message []byte) error
	// ReceiveDatagram and ReceiveMessage return the next that has arrived, if
	// any. It holds until the same method is called again.
	ReceiveDatagram() ([]byte, bool)
	ReceiveMessage() ([]byte, bool)
	// RoundTrip estimates the time there and back.
	RoundTrip() time.Duration
	// Close ends the connection and tells the other end why.
	Close(why Disconnect)
	// Closed returns why the connection ended, or nil while it is open.
	Closed() *Disconnect
}

// Addresser is a [Conn] that knows where its other end is.
type Addresser interface {
	RemoteAddress() netip.AddrPort
}

func addressOf(conn Conn) netip.AddrPort {
	addresser, ok := conn.(Addresser)
	if !ok {
		return netip.AddrPort{}
	}
	address := addresser.RemoteAddress()
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}

// Suspender is a server's end of a [Conn] whose client may be stopped for a while, as in a hidden tab. Such a client is lost like
// any other, but its [ServerConfig.Linger] starts only once it is no longer suspended, or after half an hour. The server goes on asking after Closed.
type Suspender interface {
	Suspended() bool
}

func isSuspended(conn Conn) bool {
	suspender, ok := conn.(Suspender)
	return ok && suspender.Suspended()
}

// ErrBacklog is the error of a [Conn] whose other end has [MaxQueuedBytes] bytes waiting.
var ErrBacklog = errors.New("netsync: too many messages wait to be read")

// Cause says what ended a connection.
type Cause uint8

// The causes.
const (
	Lost       Cause = iota // the link failed or fell silent
	Left                    // the client closed it
	Shutdown                // the server closed
	Refused                 // by ServerConfig.Login or OnJoin
	Full                    // the server has its most clients
	Mismatch                // the two sides' versions cannot play together
	Kicked                  // by Peer.Kick
	Replaced                // another connection has the same key or account
	Misbehaved              // one side broke the protocol or a limit
	Moved                   // by Peer.Move, to another server
)

func (c Cause) String() string {
	names := [...]string{
		"connection lost", "the client left", "the server shut down", "refused", "the server is full",
		"incompatible", "kicked", "connected from elsewhere", "protocol error", "moved",
	}
	if int(c) < len(names) {
		return names[c]
	}
	return fmt.Sprintf("cause %d", c)
}

// Disconnect is why a connection ended. As a server or client reports it, the
// text is short and printable, whoever wrote it.
type Disconnect struct {
	Cause Cause
	Text  string
}

func (d Disconnect) Error() string {
	if d.Text == "" {
		return d.Cause.String()
	}
	return d.Cause.String() + ": " + d.Text
}

func (d Disconnect) cleaned() Disconnect {
	d.Text = printable(d.Text)
	return d
}

// printable returns a reason as the other side may be given it.
func printable(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
	return strings.ToValidUTF8(text[:min(len(text), packet.MaxReasonBytes)], "")
}

// disconnectFor returns the reason to give for an error from one of the parts.
func disconnectFor(err error) Disconnect {
	if why, ok := errors.AsType[Disconnect](err); ok {
		return why
	}
	if _, ok := errors.AsType[packet.Violation](err); ok {
		return Disconnect{Misbehaved, err.Error()}
	}
	if _, ok := errors.AsType[layout.Mismatch](err); ok {
		return Disconnect{Mismatch, updateAdvice + " (" + err.Error() + ")"}
	}
	return Disconnect{Lost, err.Error()}
}

// transport is a connection as a session sees it.
type transport struct{ Conn }

func (t transport) IsClosed() bool { return t.Closed() != nil }

// Stats are one connection's figures, as its own end sees them.
type Stats struct {
	Ping time.Duration
	// Loss is the recent share of the server's datagrams that never arrived.
	Loss float32
	// Sent and Received count bytes of datagrams and messages, without the transport's own.
	Sent, Received int64
	// Corrections counts the times that the client's prediction was wrong.
	Corrections int64
	// LateInputs counts the steps that had not arrived when the server was ready for them.
	LateInputs int64
	// Undelivered counts the commands and reliable events that were given up, since the session
	// ended or started again before they were confirmed. Some of them may have arrived.
	Undelivered int64
	// LimitedCommands counts those that were past their limits, and RefusedCommands those
	// that the server answered with another error.
	LimitedCommands, RefusedCommands int64
	// DroppedEvents counts, on the server, the unreliable events that did not fit the budget.
	DroppedEvents int64
}

func statsOf(t session.Traffic) Stats {
	return Stats{
		Ping: t.Ping, Loss: t.Loss, Sent: t.Sent, Received: t.Received, Undelivered: t.Undelivered,
		LimitedCommands: t.Limited, RefusedCommands: t.Refused,
	}
}
