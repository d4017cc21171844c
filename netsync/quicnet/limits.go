package quicnet

import (
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
)

// application names this package's framing in the TLS handshake.
const application = "chitin/1"

const (
	// What has arrived waits for its reader. Beyond these the oldest datagram
	// goes, and messages stay with the sender.
	heldDatagrams    = 256
	heldMessages     = 256
	heldMessageBytes = 256 << 10 // and the one message that crosses the limit

	closingTime = time.Second // for queued messages to leave
	maxText     = 900         // bytes of a reason, so that it fits one packet

	attemptDelay = 250 * time.Millisecond // between a name's addresses, as RFC 8305 advises

	// With this many handshakes under way, a client must first prove its address.
	// quic-go drops most of a burst of such requests, so an honest crowd must fit below it.
	busyHandshakes = 512
	maxHandshakes  = 2048

	maxIdentityFile = 16 << 10
	maxServersFile  = 1 << 20
	maxKeysFile     = 16 << 20
	maxNote         = 1000 // bytes, beside a key
)

func linkConfig() *quic.Config {
	const firstWindow = 128 << 10
	return &quic.Config{
		EnableDatagrams: true,
		// Every QUIC path carries this size, and it holds a netsync.MaxDatagramBytes.
		InitialPacketSize:       1200,
		DisablePathMTUDiscovery: true,

		MaxIncomingStreams:             -1,
		MaxIncomingUniStreams:          1,
		InitialStreamReceiveWindow:     firstWindow,
		InitialConnectionReceiveWindow: firstWindow,
		MaxStreamReceiveWindow:         netsync.MaxMessageBytes,
		MaxConnectionReceiveWindow:     netsync.MaxMessageBytes,

		HandshakeIdleTimeout: 10 * time.Second,
		MaxIdleTimeout:       30 * time.Second,
		KeepAlivePeriod:      5 * time.Second,
	}
}
