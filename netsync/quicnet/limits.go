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

	probePeriod = 500 * time.Millisecond // of silence from the server
	probeBytes  = 24                     // of padding, which makes a packet of at least 48

	attemptDelay = 250 * time.Millisecond // between a name's addresses, as RFC 8305 advises

	// With this many handshakes under way, a client must first prove its address.
	// quic-go drops most of a burst of such requests, so an honest crowd must fit below it.
	busyHandshakes = 512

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
