package nettest

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

const (
	longestReordering = 300 * time.Millisecond
	mostDatagrams     = 256 // that have arrived, beyond which the oldest are dropped
	defaultQueue      = 200 * time.Millisecond
	mostResends       = 8
)

// Direction is one way of a [Link], for faults at an exact moment.
type Direction struct {
	// Watch, if set, sees all that is handed over to send, whether or not it arrives.
	Watch func(data []byte, reliable bool)

	network *Network
	link    *Link
	random  *rand.Rand

	datagrams, messages []flight
	lent                []byte // the last datagram received
	spare               [][]byte
	queued              int // bytes of messages
	lastMessage         time.Duration
	closed              *netsync.Disconnect
	closedAt            time.Duration

	busyUntil time.Duration // with what is queued
	cutUntil  time.Duration
	drops     int
	delay     time.Duration
}

type flight struct {
	data    []byte
	arrival time.Duration
}

// Cut loses the datagrams, and any notice of closing, that are sent in the coming
// time. Messages wait until it is over.
func (d *Direction) Cut(length time.Duration) { d.cutUntil = d.network.elapsed + length }

// DropNext loses the datagrams of the next sends. A server sends once in each tick.
func (d *Direction) DropNext(sends int) { d.drops = sends }

// DelayNext holds up the datagrams of the next send, so that later ones overtake them.
func (d *Direction) DelayNext(by time.Duration) { d.delay = by }

func (d *Direction) chance(p float64) bool { return p > 0 && d.random.Float64() < p }

func (d *Direction) transit() time.Duration {
	transit := d.link.RoundTrip / 2
	if jitter := d.link.Jitter; jitter > 0 {
		transit += time.Duration(d.random.Int64N(int64(2*jitter))) - jitter
	}
	return max(transit, 0)
}

func (d *Direction) sendDatagrams(batch [][]byte) {
	now := d.network.elapsed
	lost := d.drops > 0 || now < d.cutUntil
	delay := d.delay
	d.drops = max(d.drops-1, 0)
	d.delay = 0
	for _, datagram := range batch {
		if d.Watch != nil {
			d.Watch(datagram, false)
		}
		if lost || len(datagram) > netsync.MaxDatagramBytes || d.chance(d.link.Loss) || d.queueIsFull() {
			continue
		}
		start := d.transmit(len(datagram)) + delay
		d.launch(datagram, start)
		if d.chance(d.link.Duplication) {
			d.launch(datagram, start)
		}
	}
	for len(d.datagrams) > mostDatagrams && d.datagrams[mostDatagrams].arrival <= now {
		d.datagrams = slices.Delete(d.datagrams, 0, 1)
	}
}

func (d *Direction) queueIsFull() bool {
	return d.link.Bandwidth > 0 && d.busyUntil-d.network.elapsed > cmp.Or(d.link.Queue, defaultQueue)
}

// transmit queues some bytes, and returns when the last of them leaves.
func (d *Direction) transmit(size int) time.Duration {
	if d.link.Bandwidth <= 0 {
		return d.network.elapsed
	}
	size += session.PacketOverhead * (1 + size/(netsync.MaxDatagramBytes+1))
	d.busyUntil = max(d.busyUntil, d.network.elapsed) + time.Duration(size)*time.Second/time.Duration(d.link.Bandwidth)
	return d.busyUntil
}

func (d *Direction) launch(datagram []byte, start time.Duration) {
	var buffer []byte
	if last := len(d.spare) - 1; last >= 0 {
		buffer = d.spare[last]
		d.spare = d.spare[:last]
	}
	f := flight{append(buffer[:0], datagram...), start + d.transit()}
	if d.chance(d.link.Reordering) {
		f.arrival += time.Duration(d.random.Int64N(int64(longestReordering)))
	}
	i := len(d.datagrams)
	for i > 0 && d.datagrams[i-1].arrival > f.arrival {
		i--
	}
	d.datagrams = slices.Insert(d.datagrams, i, f)
}

func (d *Direction) sendMessage(message []byte) error {
	if len(message) > netsync.MaxMessageBytes || d.queued+len(d.messages)+len(message) > netsync.MaxQueuedBytes {
		return netsync.ErrBacklog
	}
	if d.Watch != nil {
		d.Watch(message, true)
	}
	arrival := max(d.transmit(len(message)), d.cutUntil) + d.transit()
	for resends := 0; resends < mostResends && d.chance(d.link.Loss); resends++ {
		arrival += d.link.RoundTrip
	}
	d.lastMessage = max(d.lastMessage, arrival)
	d.queued += len(message)
	d.messages = append(d.messages, flight{bytes.Clone(message), d.lastMessage})
	return nil
}

func (d *Direction) sendClose(why netsync.Disconnect) {
	if now := d.network.elapsed; now >= d.cutUntil {
		d.closed = &why
		d.closedAt = max(d.lastMessage, now+d.transit())
	}
}

func (d *Direction) receiveDatagram() ([]byte, bool) {
	if len(d.datagrams) == 0 || d.datagrams[0].arrival > d.network.elapsed {
		return nil, false
	}
	if d.lent != nil {
		d.spare = append(d.spare, d.lent)
	}
	d.lent = d.datagrams[0].data
	d.datagrams = slices.Delete(d.datagrams, 0, 1)
	return d.lent, true
}

func (d *Direction) receiveMessage() ([]byte, bool) {
	if len(d.messages) == 0 || d.messages[0].arrival > d.network.elapsed {
		return nil, false
	}
	message := d.messages[0].data
	d.messages[0] = flight{}
	d.messages = d.messages[1:]
	d.queued -= len(message)
	return message, true
}
