package quicnet

import (
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
)

// application names this package's framing in the TLS handshake.
const application = "chitin/1"

const (
	// What has arrived waits for its reader. Beyond these a client's oldest datagram
	// goes, and messages stay with the sender.
	heldDatagrams    = 256
	heldMessageBytes = 256 << 10 // and the one message that crosses the limit
	// A sender that closes has at most its own queue and a QUIC window left.
	lastMessageBytes = netsync.MaxQueuedBytes + 3*netsync.MaxMessageBytes
	idleInboxBytes   = 4 << 10 // of memory that an empty inbox keeps

	// A client whose frames come close together must not lose the first one's datagram, or the server would ask for more copies.
	keptInputBytes = 256

	// Queued messages have this long to arrive after Close, or less where a caller waits.
	closingTime = 5 * time.Second
	hangUpTime  = time.Second
	maxText     = 900 // bytes of a reason, so that it fits one packet

	probePeriod = 500 * time.Millisecond // of silence from the server
	probeBytes  = 24                     // of padding, which makes a packet of at least 48

	attemptDelay = 250 * time.Millisecond // between a name's addresses, as RFC 8305 advises

	// With this many handshakes under way, a client must first prove its address.
	// quic-go drops most of a burst of such requests, so an honest crowd must fit below it.
	busyHandshakes = 512
	maxHandshakes  = 2048
	// A netsync.Server has 1,024 places for clients that have not joined, and frees
	// that of a closed connection only at its next step. The difference is for those.
	maxPending = 768
	// A server that has read a hello may be slow to send the first datagram.
	// It waits for the client only if it has asked for another message this often.
	awaitedMisses = 4

	maxQueryBytes = 1500

	maxIdentityFile = 16 << 10
	maxServersFile  = 1 << 20
)

func linkConfig() *quic.Config {
	const firstWindow = 128 << 10
	return &quic.Config{
		EnableDatagrams: true,
		// Every QUIC path carries this size, and it holds a netsync.MaxDatagramBytes.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,

		MaxIncomingStreams:             -1,
		MaxIncomingUniStreams:          2, // the records, and the notice of closing
		InitialStreamReceiveWindow:     firstWindow,
		InitialConnectionReceiveWindow: firstWindow,
		MaxStreamReceiveWindow:         netsync.MaxMessageBytes,
		MaxConnectionReceiveWindow:     netsync.MaxMessageBytes,

		HandshakeIdleTimeout: 10 * time.Second,
		MaxIdleTimeout:       30 * time.Second,
		KeepAlivePeriod:      5 * time.Second,
	}
}
