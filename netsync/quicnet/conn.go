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
	messages      *inbox
	sentDatagrams atomic.Bool
	closing       chan struct{} // closed once this end has queued its farewell

	mutex                       sync.Mutex
	unsentBatch                 datagramBatch
	unsentRecords               []byte
	backlog                     int       // bytes of records, with those being written
	deadline                    time.Time // for closing
	batchWaiting, recordWaiting signal
}

// signal wakes one goroutine, and never blocks the one that raises it.
type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) wait(ctx context.Context) bool {
	select {
	case <-s:
		return true
	case <-ctx.Done():
		return false
	}
}

type datagramBatch struct {
	data []byte
	ends []int
}

func (b *datagramBatch) reset() {
	b.data = b.data[:0]
	b.ends = b.ends[:0]
}

func newConn(link *quic.Conn) *conn {
	key, _ := peerKey(link.ConnectionState().TLS) // the handshake fails without one
	return &conn{
		link: link, key: key,
		poll: newImpatient(), messages: newInbox(), closing: make(chan struct{}),
		batchWaiting: make(signal, 1), recordWaiting: make(signal, 1),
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
	_ = c.link.CloseWithError(quic.ApplicationErrorCode(why.Cause), shortened(why.Text)) // always nil
}

func (c *conn) Close(why netsync.Disconnect) { c.closeWithin(closingTime, why) }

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
	why.Text = strings.TrimSpace(why.Text[:min(len(why.Text), maxText-len(warning))] + warning)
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
	b := &c.unsentBatch
	if len(b.data) >= c.keptBytes {
		b.reset()
	}
	for _, datagram := range batch {
		b.data = append(b.data, datagram...)
		b.ends = append(b.ends, len(b.data))
	}
	c.mutex.Unlock()
	c.batchWaiting.raise()
}

func (c *conn) sendBatches(ctx context.Context) {
	var batch datagramBatch
	for c.batchWaiting.wait(ctx) {
		batch.reset()
		c.mutex.Lock()
		batch, c.unsentBatch = c.unsentBatch, batch
		c.mutex.Unlock()
		start := 0
		for _, end := range batch.ends {
			_ = c.link.SendDatagram(batch.data[start:end]) // one that fails is one that was lost
			start = end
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
	c.recordWaiting.raise()
}

func (c *conn) writeRecords(ctx context.Context, workers *sync.WaitGroup) error {
	stream, err := c.link.OpenUniStreamSync(ctx)
	if err != nil {
		return err
	}
	workers.Go(func() { c.announceClosing(ctx) })
	for c.recordWaiting.wait(ctx) {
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
			c.messages.expectLastMessages()
		}
	})
	r := bufio.NewReader(stream)
	for {
		c.messages.waitForRoom(ctx) // once the link has ended, only what r holds is left
		message, err := readMessage(r)
		if err != nil {
			return err
		}
		c.messages.put(message)
	}
}

func (c *conn) ReceiveMessage() ([]byte, bool) { return c.messages.take() }
