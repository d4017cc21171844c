package conns

import (
	"net/netip"
	"slices"

	"github.com/chitin-ecs/chitin/netsync"
)

// A netsync.Server has 1,024 places for clients that have not joined, and frees that of a closed
// connection only at its next step. What the transports' shares leave over is for those.
const (
	PendingOverQUIC = 768
	PendingOverWeb  = 192
)

// Pending holds the accepted connections whose clients have not joined, oldest first.
// A [netsync.Server] has few places for them, and does not share those by address.
//
// Nobody is limited while there is room, so a crowd behind one address may use it all.
type Pending struct {
	Places int
	all    []Newcomer
}

// Newcomer is a server's end of a connection.
type Newcomer struct {
	Conn          netsync.Conn
	Source        netip.Prefix
	Messages      *Inbox
	SentDatagrams func() bool
	// Evict closes the connection sooner than Close does.
	Evict func(netsync.Disconnect)
}

// Add makes room, if it must, by closing the oldest silent connection of the source that has most.
func (p *Pending) Add(c Newcomer) {
	p.all = slices.DeleteFunc(p.all, func(c Newcomer) bool { return c.Conn.Closed() != nil || c.hasJoined() })
	if len(p.all) >= p.Places {
		p.evict()
	}
	p.all = append(p.all, c)
}

func (p *Pending) evict() {
	// The others wait for the server, which will soon deal with them.
	silent := slices.DeleteFunc(slices.Clone(p.all), func(c Newcomer) bool { return !c.Messages.isAwaited() })
	if len(silent) < p.Places {
		return
	}
	counts := map[netip.Prefix]int{}
	for _, c := range silent {
		counts[c.Source]++
	}
	oldest := slices.MaxFunc(silent, func(a, b Newcomer) int { return counts[a.Source] - counts[b.Source] })
	oldest.Evict(netsync.Disconnect{Cause: netsync.Full, Text: "too many clients are connecting from your address"})
}

// hasJoined goes by what a server does only once its own handshake is over. A first
// message is not enough: after a hello with another schema, the server waits for a second.
func (c Newcomer) hasJoined() bool { return c.Messages.takenCount() > 1 || c.SentDatagrams() }
