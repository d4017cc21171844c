package webnet

import (
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

// The paths under a server's web address.
const (
	offerPath        = "/chitin/offer"
	frozenPath       = "/chitin/frozen"
	webSocketPath    = "/chitin/websocket"
	webTransportPath = "/chitin/webtransport"
)

const (
	handshakeTime = 10 * time.Second
	// headStart is what WebTransport has over WebSocket, since it copes better with loss.
	headStart       = 300 * time.Millisecond
	maxAddressBytes = 300
	maxOfferBytes   = 4 << 10

	// Beyond these, the oldest datagram that has arrived goes.
	heldDatagrams = 256
	staleTime     = 2 * time.Second

	// heldMessageBytes is more than an end that keeps to its credit can have sent.
	heldMessageBytes = netsync.MaxQueuedBytes + netsync.MaxMessageBytes
	creditBytes      = 64 << 10 // of messages that have been read, before the sender is told
	writeBytes       = 32 << 10 // at a time

	// A ping goes with other traffic, and more often where that is datagrams on the stream.
	pingPeriod       = 500 * time.Millisecond
	streamPingPeriod = 100 * time.Millisecond
	keepAlivePeriod  = 20 * time.Second
	// maxQueueDelay is how late a pong may be before datagrams are kept off the stream.
	maxQueueDelay = 250 * time.Millisecond
)
