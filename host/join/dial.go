//go:build !js

package join

import (
	"cmp"
	"context"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// QUIC resends a handshake ever more slowly, so a new one finds a server that has just come back sooner.
const attemptTime = 3 * time.Second

// PageServer returns the web address of the server that the page plays on, or "" outside a browser.
func PageServer() string { return "" }

func (f Folder) dial(ctx context.Context, identity quicnet.Identity, to Destination, key netsync.Key) (netsync.Conn, error) {
	trust := quicnet.TrustOnFirstUse(f.Path("known_servers"))
	if to.Key != "" {
		trust = quicnet.TrustKey(key)
	}
	return quicnet.Dial(ctx, WithPort(cmp.Or(to.Address, "127.0.0.1"), DefaultPort), quicnet.DialConfig{Identity: identity, Trust: trust})
}
