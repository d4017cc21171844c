package quicnet

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// conn is a [netsync.Conn]. Its methods only touch queues, and a goroutine for
// each queue makes the calls into quic-go that can block.
type conn struct {
	link   *quic.Conn
	key    netsync.Key
	closed atomic.Pointer[netsync.Disconnect]
	// keptBytes is the size below which a batch that has not left is added to, and not replaced.
	keptBytes int

	poll          impatient
	messages      *conns.Inbox
	sentDatagrams atomic.Bool
	closing       chan struct{} // closed once this end has queued its farewell

	mutex                       sync.Mutex
	unsentBatch                 conns.Batch
	unsentRecords               []byte
	backlog                     int       // bytes of records, with those being written
	deadline                    time.Time // for closing
	batchWaiting, recordWaiting conns.Signal
}

func newConn(link *quic.Conn) *conn {
	key, _ := peerKey(link.ConnectionState().TLS) // the handshake fails without one
	return &conn{
		link: link, key: key,
		poll: newImpatient(), messages: conns.NewInbox(heldMessageBytes), closing: make(chan struct{}),
		batchWaiting: conns.NewSignal(), recordWaiting: conns.NewSignal(),
	}
}

// run serves the connection until it has ended.
func (c *conn) run() {
	ctx := c.link.Context()
	var workers sync.WaitGroup
	workers.Go(func() { c.sendBatches(ctx) })
	workers.Go(func() {
		// Only the reader reports the end, once it has queued all that arrived.
		if why := reasonOf(c.writeRecords(ctx, &workers)); why.Cause == netsync.Misbehaved {
			c.closeLink(why)
		}
	})
	// Closing in answer to a farewell tells the other end that all has arrived.
	c.end(reasonOf(c.receiveMessages(ctx, &workers)))
	workers.Wait()
}

// end closes the link now, with the first reason that was given.
func (c *conn) end(why netsync.Disconnect) {
	c.closed.CompareAndSwap(nil, &why)
	c.closeLink(*c.closed.Load())
}

func (c *conn) closeLink(why netsync.Disconnect) {
	_ = c.link.CloseWithError(quic.ApplicationErrorCode(why.Cause), conns.Shortened(why.Text)) // always nil
}

func (c *conn) Close(why netsync.Disconnect) { c.closeWithin(conns.ClosingTime, why) }

// closeWithin gives the queued messages a time to arrive. A later call can shorten it.
func (c *conn) closeWithin(limit time.Duration, why netsync.Disconnect) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed.CompareAndSwap(nil, &why) {
		c.queueRecords(appendFarewell(c.unsentRecords, why))
		close(c.closing)
	}
	if c.deadline.IsZero() || time.Until(c.deadline) > limit {
		c.deadline = time.Now().Add(limit)
		timer := time.AfterFunc(limit, c.stopWaiting)
		context.AfterFunc(c.link.Context(), func() { timer.Stop() })
	}
}

// stopWaiting closes the link before the farewell is answered. Only an end that never read the farewell sees this text.
func (c *conn) stopWaiting() {
	const warning = " (the last messages may not have arrived)"
	why := *c.Closed()
	why.Text = strings.TrimSpace(why.Text[:min(len(why.Text), conns.MaxText-len(warning))] + warning)
	c.closeLink(why)
}

func (c *conn) Closed() *netsync.Disconnect { return c.closed.Load() }
func (c *conn) Key() netsync.Key            { return c.key }
func (c *conn) RoundTrip() time.Duration    { return c.link.ConnectionStats().SmoothedRTT }

// RemoteAddress implements [netsync.Addresser].
func (c *conn) RemoteAddress() netip.AddrPort { return c.link.RemoteAddr().(*net.UDPAddr).AddrPort() }

func (c *conn) SendDatagrams(batch [][]byte) {
	if len(batch) == 0 || c.Closed() != nil {
		return
	}
	c.sentDatagrams.Store(true)
	c.mutex.Lock()
	c.unsentBatch.Replace(batch, c.keptBytes)
	c.mutex.Unlock()
	c.batchWaiting.Raise()
}

func (c *conn) sendBatches(ctx context.Context) {
	var batch conns.Batch
	for c.batchWaiting.Wait(ctx) {
		batch.Reset()
		c.mutex.Lock()
		batch, c.unsentBatch = c.unsentBatch, batch
		c.mutex.Unlock()
		for datagram := range batch.All() {
			_ = c.link.SendDatagram(datagram) // one that fails is one that was lost
		}
	}
}

// ReceiveDatagram takes from quic-go's own queue, so no goroutine wakes for each. That queue keeps
// the oldest when it is full, which it never is for a server that ticks.
func (c *conn) ReceiveDatagram() ([]byte, bool) {
	for {
		c.poll.waited = false
		datagram, err := c.link.ReceiveDatagram(&c.poll)
		if err != nil || len(datagram) <= netsync.MaxDatagramBytes {
			return datagram, err == nil
		}
	}
}

func (c *conn) SendMessage(message []byte) error {
	if len(message) > netsync.MaxMessageBytes {
		return fmt.Errorf("quicnet: a message of %d bytes is over the limit of %d", len(message), netsync.MaxMessageBytes)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.Closed() != nil {
		return nil // lost, like one sent a moment earlier
	}
	if c.backlog+len(message) >= netsync.MaxQueuedBytes {
		return netsync.ErrBacklog
	}
	c.queueRecords(appendMessage(c.unsentRecords, message))
	return nil
}

// queueRecords takes unsentRecords with more appended. The caller holds the mutex.
func (c *conn) queueRecords(records []byte) {
	c.backlog += len(records) - len(c.unsentRecords)
	c.unsentRecords = records
	c.recordWaiting.Raise()
}

func (c *conn) writeRecords(ctx context.Context, workers *sync.WaitGroup) error {
	stream, err := c.link.OpenUniStreamSync(ctx)
	if err != nil {
		return err
	}
	workers.Go(func() { c.announceClosing(ctx) })
	for c.recordWaiting.Wait(ctx) {
		c.mutex.Lock()
		records := c.unsentRecords
		c.unsentRecords = nil
		c.mutex.Unlock()
		// In pieces, so that the backlog falls as they leave.
		for piece := range slices.Chunk(records, 32<<10) {
			if _, err := stream.Write(piece); err != nil {
				return err
			}
			c.mutex.Lock()
			c.backlog -= len(piece)
			c.mutex.Unlock()
		}
	}
	return ctx.Err()
}

// announceClosing tells a reader that has fallen behind to take the rest now, as quic-go
// discards what is unread when the link closes. Flow control cannot hold up an empty stream.
func (c *conn) announceClosing(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-c.closing:
		if notice, err := c.link.OpenUniStream(); err == nil {
			_ = notice.Close() // it fails only with the link
		}
	}
}

func (c *conn) receiveMessages(ctx context.Context, workers *sync.WaitGroup) error {
	stream, err := c.link.AcceptUniStream(context.Background()) // it ends with the link, and says why
	if err != nil {
		return err
	}
	workers.Go(func() {
		if _, err := c.link.AcceptUniStream(ctx); err == nil {
			c.messages.SetLimit(lastMessageBytes)
		}
	})
	r := bufio.NewReader(stream)
	for {
		c.messages.WaitForRoom(ctx) // once the link has ended, only what r holds is left
		message, err := readMessage(r)
		if err != nil {
			return err
		}
		c.messages.Put(message)
	}
}

func (c *conn) ReceiveMessage() ([]byte, bool) { return c.messages.Take() }
