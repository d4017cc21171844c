package webnet

import (
	"context"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// conn is a [netsync.Conn]. Its methods only touch queues, and goroutines make the calls that can block.
//
// The stream is always read, since a browser cannot hold back a WebSocket, and datagrams and
// pongs must not wait behind messages. So a sender counts its messages until it is given credit for them.
type conn struct {
	link    link
	key     netsync.Key
	address netip.AddrPort // of a client
	// keptBytes is the size below which a batch that has not left is added to, and not replaced.
	keptBytes int

	closed                   atomic.Pointer[netsync.Disconnect]
	linked                   context.Context // ends with the link
	unlink                   func()
	messages                 *conns.Inbox
	sentDatagrams, hidden    atomic.Bool
	frozen                   *atomic.Bool // which a beacon may set after the link has ended
	streamWork, datagramWork conns.Signal

	mutex   sync.Mutex
	records []byte // that wait to be written
	// streamBatch waits for the stream, and linkBatch for the link's own datagrams.
	streamBatch, linkBatch conns.Batch
	backlog                int // the cost of the messages that the other end has not read
	credit                 int // the cost of those that this end has, and has not reported
	owesPong               bool
	pinger                 pinger
	arrived                []arrivedDatagram
	deadline               time.Time // for closing
}

type arrivedDatagram struct {
	data []byte
	at   time.Time
}

func newConn(l link, other peer) *conn {
	c := &conn{link: l, key: other.key, frozen: &atomic.Bool{}, messages: conns.NewInbox(heldMessageBytes), streamWork: conns.NewSignal(), datagramWork: conns.NewSignal()}
	c.linked, c.unlink = context.WithCancel(context.Background())
	c.pinger.add(other.roundTrip)
	return c
}

// run serves the connection until it has ended.
func (c *conn) run() {
	var workers sync.WaitGroup
	workers.Go(c.writeStream)
	if c.link.datagrams != nil {
		workers.Go(c.sendDatagrams)
		workers.Go(c.receiveDatagrams)
	} else {
		workers.Go(c.keepAlive)
	}
	c.readStream()
	// Closing in answer to a farewell tells the other end that all has arrived.
	c.link.close()
	c.unlink()
	workers.Wait()
}

func (c *conn) Close(why netsync.Disconnect) { c.closeWithin(conns.ClosingTime, why) }

// closeWithin gives the queued messages a time to arrive. A later call can shorten it.
func (c *conn) closeWithin(limit time.Duration, why netsync.Disconnect) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed.CompareAndSwap(nil, &why) {
		c.records = appendFarewell(c.records, why)
		c.streamWork.Raise()
	}
	if c.deadline.IsZero() || time.Until(c.deadline) > limit {
		c.deadline = time.Now().Add(limit)
		timer := time.AfterFunc(limit, c.link.close)
		context.AfterFunc(c.linked, func() { timer.Stop() })
	}
}

// HangUp is for quicnet.HangUp.
func (c *conn) HangUp() {
	c.closeWithin(conns.HangUpTime, netsync.Disconnect{Cause: netsync.Left})
	<-c.linked.Done()
}

func (c *conn) Closed() *netsync.Disconnect { return c.closed.Load() }
func (c *conn) Key() netsync.Key            { return c.key }

// RemoteAddress implements [netsync.Addresser].
func (c *conn) RemoteAddress() netip.AddrPort { return c.address }

// Suspended implements [netsync.Suspender]. A hidden tab whose link ends has been closed, unless it says that it is frozen.
func (c *conn) Suspended() bool { return c.frozen.Load() || c.hidden.Load() && c.Closed() == nil }

// setHidden tells the server whether this client's timers may have stopped.
func (c *conn) setHidden(hidden bool) {
	state := []byte{0}
	if hidden {
		state[0] = 1
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.records = appendRecord(c.records, suspendRecord, state)
	c.streamWork.Raise()
}

func (c *conn) RoundTrip() time.Duration {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.pinger.roundTrip
}

func (c *conn) SendDatagrams(batch [][]byte) {
	if len(batch) == 0 || c.Closed() != nil {
		return
	}
	c.sentDatagrams.Store(true)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.link.datagrams == nil {
		c.streamBatch.Replace(batch, c.keptBytes)
	} else {
		c.linkBatch.Replace(batch, c.keptBytes)
		c.datagramWork.Raise()
	}
	c.streamWork.Raise() // at least for a ping
}

// ReceiveDatagram skips those that have gone stale, as they do in a hidden tab.
func (c *conn) ReceiveDatagram() ([]byte, bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for len(c.arrived) > 0 {
		oldest := c.dropOldest()
		if time.Since(oldest.at) < staleTime {
			return oldest.data, true
		}
	}
	return nil, false
}

// dropOldest needs the mutex.
func (c *conn) dropOldest() arrivedDatagram {
	oldest := c.arrived[0]
	c.arrived[0] = arrivedDatagram{}
	c.arrived = c.arrived[1:]
	return oldest
}

func costOf(message []byte) int { return len(message) + 1 }

func (c *conn) SendMessage(message []byte) error {
	if len(message) > netsync.MaxMessageBytes {
		return fmt.Errorf("webnet: a message of %d bytes is over the limit of %d", len(message), netsync.MaxMessageBytes)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Closed() != nil {
		return nil // lost, like one sent a moment earlier
	}
	// The records count too, as credit can be given for what was never read.
	if max(c.backlog, len(c.records))+len(message) >= netsync.MaxQueuedBytes {
		return netsync.ErrBacklog
	}
	c.backlog += costOf(message)
	c.records = appendRecord(c.records, messageRecord, message)
	c.streamWork.Raise()
	return nil
}

func (c *conn) ReceiveMessage() ([]byte, bool) {
	message, ok := c.messages.Take()
	if !ok {
		return nil, false
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.credit += costOf(message)
	if c.credit >= creditBytes {
		c.streamWork.Raise()
	}
	return message, true
}
