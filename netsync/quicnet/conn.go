package quicnet

import (
	"bufio"
	"context"
	"fmt"
	"slices"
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

	datagrams, messages chan []byte
	heldBytes           atomic.Int64 // in messages
	messageTaken        signal

	mutex                       sync.Mutex
	unsentBatch                 datagramBatch
	unsentRecords               []byte
	backlog                     int // bytes of records, with those being written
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

func (b *datagramBatch) reset() { b.data, b.ends = b.data[:0], b.ends[:0] }

func newConn(link *quic.Conn) *conn {
	key, _ := peerKey(link.ConnectionState().TLS) // the handshake fails without one
	return &conn{
		link: link, key: key,
		datagrams: make(chan []byte, heldDatagrams), messages: make(chan []byte, heldMessages),
		messageTaken: make(signal, 1), batchWaiting: make(signal, 1), recordWaiting: make(signal, 1),
	}
}

// run serves the connection until it has ended.
func (c *conn) run() {
	ctx := c.link.Context()
	var workers sync.WaitGroup
	workers.Go(func() { c.sendBatches(ctx) })
	workers.Go(func() { c.receiveDatagrams(ctx) })
	workers.Go(func() {
		// The reader reports a failed link, once it has queued all that arrived.
		if why := reasonOf(c.writeRecords(ctx)); why.Cause == netsync.Misbehaved {
			c.end(why)
		}
	})
	// Closing in answer to a farewell tells the other end that all has arrived.
	c.end(reasonOf(c.receiveMessages(ctx)))
	workers.Wait()
}

// end closes the link now, with the first reason that was given.
func (c *conn) end(why netsync.Disconnect) {
	c.closed.CompareAndSwap(nil, &why)
	first := c.closed.Load()
	_ = c.link.CloseWithError(quic.ApplicationErrorCode(first.Cause), shortened(first.Text)) // always nil
}

func (c *conn) Close(why netsync.Disconnect) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed.CompareAndSwap(nil, &why) {
		c.unsentRecords = appendFarewell(c.unsentRecords, why)
		c.recordWaiting.raise()
		time.AfterFunc(closingTime, func() { c.end(why) })
	}
}

func (c *conn) Closed() *netsync.Disconnect { return c.closed.Load() }
func (c *conn) Key() netsync.Key            { return c.key }
func (c *conn) RoundTrip() time.Duration    { return c.link.ConnectionStats().SmoothedRTT }

func (c *conn) SendDatagrams(batch [][]byte) {
	if len(batch) == 0 || c.Closed() != nil {
		return
	}
	c.mutex.Lock()
	b := &c.unsentBatch
	b.reset()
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

// receiveDatagrams drains quic-go's queue, which would keep the oldest when full.
func (c *conn) receiveDatagrams(ctx context.Context) {
	for {
		datagram, err := c.link.ReceiveDatagram(ctx)
		if err != nil {
			return
		}
		if len(datagram) > netsync.MaxDatagramBytes {
			continue
		}
		if len(c.datagrams) == cap(c.datagrams) {
			poll(c.datagrams)
		}
		c.datagrams <- datagram // there is room, as no other goroutine sends
	}
}

func (c *conn) ReceiveDatagram() ([]byte, bool) { return poll(c.datagrams) }

func poll(queue chan []byte) ([]byte, bool) {
	select {
	case data := <-queue:
		return data, true
	default:
		return nil, false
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
	before := len(c.unsentRecords)
	c.unsentRecords = appendMessage(c.unsentRecords, message)
	c.backlog += len(c.unsentRecords) - before
	c.recordWaiting.raise()
	return nil
}

func (c *conn) writeRecords(ctx context.Context) error {
	stream, err := c.link.OpenUniStreamSync(ctx)
	if err != nil {
		return err
	}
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

func (c *conn) receiveMessages(ctx context.Context) error {
	stream, err := c.link.AcceptUniStream(context.Background()) // it ends with the link, and says why
	if err != nil {
		return err
	}
	r := bufio.NewReader(stream)
	for {
		for len(c.messages) == cap(c.messages) || c.heldBytes.Load() >= heldMessageBytes {
			if !c.messageTaken.wait(ctx) {
				return context.Cause(ctx)
			}
		}
		message, err := readMessage(r)
		if err != nil {
			return err
		}
		c.heldBytes.Add(int64(len(message)))
		c.messages <- message
	}
}

func (c *conn) ReceiveMessage() ([]byte, bool) {
	message, ok := poll(c.messages)
	if ok {
		c.heldBytes.Add(-int64(len(message)))
		c.messageTaken.raise()
	}
	return message, ok
}
