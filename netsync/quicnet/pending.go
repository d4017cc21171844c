package quicnet

import (
	"net/netip"
	"slices"

	"github.com/chitin-ecs/chitin/netsync"
)

// pendingConns are the accepted connections whose clients have not joined, oldest first.
// A [netsync.Server] has few places for them, and does not share those by address.
//
// Nobody is limited while there is room, so a crowd behind one address may use it all.
type pendingConns []pendingConn

type pendingConn struct {
	*conn
	source netip.Prefix
}

// add makes room, if it must, by closing the oldest silent connection of the source that has most.
func (p *pendingConns) add(c *conn, source netip.Prefix) {
	*p = slices.DeleteFunc(*p, func(c pendingConn) bool { return c.Closed() != nil || c.hasJoined() })
	if len(*p) >= maxPending {
		p.evict()
	}
	*p = append(*p, pendingConn{c, source})
}

func (p pendingConns) evict() {
	// The others wait for the server, which will soon deal with them.
	silent := slices.DeleteFunc(slices.Clone(p), func(c pendingConn) bool { return !c.messages.isAwaited() })
	if len(silent) < maxPending {
		return
	}
	counts := map[netip.Prefix]int{}
	for _, c := range silent {
		counts[c.source]++
	}
	oldest := slices.MaxFunc(silent, func(a, b pendingConn) int { return counts[a.source] - counts[b.source] })
	oldest.closeWithin(hangUpTime, netsync.Disconnect{Cause: netsync.Full, Text: "too many clients are connecting from your address"})
}

// hasJoined goes by what a server does only once its own handshake is over. A first
// message is not enough: after a hello with another schema, the server waits for a second.
func (c pendingConn) hasJoined() bool {
	return c.messages.takenCount() > 1 || c.sentDatagrams.Load()
}
