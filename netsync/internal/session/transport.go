package session

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Transport is what a session needs of a connection. No method blocks.
type Transport interface {
	SendDatagrams(batch [][]byte)
	SendMessage(message []byte) error
	ReceiveDatagram() ([]byte, bool)
	ReceiveMessage() ([]byte, bool)
	IsClosed() bool
}

// Traffic is a session's figures, across its connections.
type Traffic struct {
	Sent, Received   int64 // bytes
	Ping             time.Duration
	Loss             float32
	Undelivered      int64
	Limited, Refused int64 // commands
}

// CountAnswer counts a command that the server has answered with an error.
func (t *Traffic) CountAnswer(outcome packet.Outcome) {
	switch outcome {
	case packet.Limited:
		t.Limited++
	case packet.Refused, packet.Unhandled, packet.Failed:
		t.Refused++
	}
}

const (
	// ReadsAtOnce is the most datagrams, and messages, that one side reads at a time. The rest wait.
	ReadsAtOnce = 256
	// KeepAlive is the longest that either side stays silent.
	KeepAlive = 250 * time.Millisecond
)
