package quicnet

import (
	"context"
	"net"
	"time"

	"github.com/quic-go/quic-go"
)

// resetKey is the same after a restart, so that a server can tell the clients of
// its last run that their connections are gone (RFC 9000, section 10.3).
// The address is part of it, since servers with one key could be made to reset each other's clients.
func (i Identity) resetKey(address net.Addr) *quic.StatelessResetKey {
	return (*quic.StatelessResetKey)(i.Secret("stateless reset " + address.String()))
}

// probeSilence sends padding while nothing comes from the server. quic-go answers
// only packets of over 42 bytes with a reset, and a keep-alive, an acknowledgement
// or a small datagram makes a shorter one.
func (c *conn) probeSilence(ctx context.Context) {
	ticker := time.NewTicker(probePeriod)
	defer ticker.Stop()
	for {
		before := c.link.ConnectionStats().PacketsReceived
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if c.link.ConnectionStats().PacketsReceived == before {
			c.sendPadding()
		}
	}
}

func (c *conn) sendPadding() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.backlog == 0 && c.Closed() == nil {
		c.queueRecords(appendPadding(c.unsentRecords, probeBytes))
	}
}
