package nettest

import (
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
)

// Conditions describes a link. The zero value is a perfect one.
type Conditions struct {
	RoundTrip time.Duration
	// Jitter is the most that a packet is early or late, each way.
	Jitter time.Duration
	// Loss, Duplication and Reordering are each datagram's chances, from 0 to 1. A
	// reordered one is up to 300 ms late. A lost message comes again a round trip later.
	Loss, Duplication, Reordering float64
	// Bandwidth is the bytes in a second that each way carries, or 0 for no limit.
	// Each datagram, and each packet's worth of a message, counts 56 more for its headers.
	Bandwidth int
	// Queue is how long a datagram may wait for its turn, as in a router. One that would
	// wait longer is lost, and a message waits on. It is 200 ms unless set.
	Queue time.Duration
}

// Network is a virtual clock, and links that run on it.
type Network struct {
	seed    uint64
	links   uint64
	elapsed time.Duration
}

// NewNetwork returns a network whose chances follow from a seed.
func NewNetwork(seed uint64) *Network { return &Network{seed: seed} }

// Now returns the virtual time, for [netsync.Client.Update].
func (n *Network) Now() time.Time { return time.Unix(0, 0).Add(n.elapsed) }

// Advance lets time pass.
func (n *Network) Advance(d time.Duration) { n.elapsed += max(d, 0) }

// Link is one connection.
type Link struct {
	// Conditions may be changed at any time, for what is sent from then on.
	Conditions
	// Address is the client's. Each key from [Network.Connect] has its own. Change it before the server's next turn.
	Address netip.AddrPort
	// ServerEnd is for [netsync.Server.Accept], and ClientEnd for [netsync.NewClient].
	ServerEnd, ClientEnd netsync.Conn
	ToServer, ToClient   *Direction
}

// Connect returns a link for a client with a new key.
func (n *Network) Connect(conditions Conditions) *Link {
	var key netsync.Key
	binary.BigEndian.PutUint64(key[:], n.links+1)
	return n.ConnectAs(key, conditions)
}

// ConnectAs returns a link for the client with a key, as for a reconnection.
func (n *Network) ConnectAs(key netsync.Key, conditions Conditions) *Link {
	n.links++
	l := &Link{Conditions: conditions, Address: addressFor(key)}
	l.ToServer = &Direction{network: n, link: l, random: rand.New(rand.NewPCG(n.seed, 2*n.links))}
	l.ToClient = &Direction{network: n, link: l, random: rand.New(rand.NewPCG(n.seed, 2*n.links+1))}
	l.ServerEnd = &serverEnd{end{key: key, out: l.ToClient, in: l.ToServer}}
	l.ClientEnd = &end{out: l.ToServer, in: l.ToClient}
	return l
}

func addressFor(key netsync.Key) netip.AddrPort {
	const port = 50_000
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, key[5], key[6], key[7]}), port)
}

// Cut stops both directions for a time. See [Direction.Cut].
func (l *Link) Cut(d time.Duration) {
	l.ToServer.Cut(d)
	l.ToClient.Cut(d)
}

type end struct {
	key     netsync.Key
	in, out *Direction
	closed  *netsync.Disconnect
}

// serverEnd is a [netsync.Addresser] too.
type serverEnd struct{ end }

func (e *serverEnd) RemoteAddress() netip.AddrPort { return e.out.link.Address }

func (e *end) Key() netsync.Key         { return e.key }
func (e *end) RoundTrip() time.Duration { return e.out.link.RoundTrip }

func (e *end) SendDatagrams(batch [][]byte) {
	if e.closed == nil {
		e.out.sendDatagrams(batch)
	}
}

func (e *end) SendMessage(message []byte) error {
	if e.closed != nil {
		return *e.closed
	}
	return e.out.sendMessage(message)
}

func (e *end) ReceiveDatagram() ([]byte, bool) { return e.in.receiveDatagram() }
func (e *end) ReceiveMessage() ([]byte, bool)  { return e.in.receiveMessage() }

func (e *end) Close(why netsync.Disconnect) {
	if e.Closed() == nil {
		e.closed = &why
		e.out.sendClose(why)
	}
}

func (e *end) Closed() *netsync.Disconnect {
	if e.closed == nil && e.in.closedAt <= e.in.network.elapsed {
		e.closed = e.in.closed
	}
	return e.closed
}
