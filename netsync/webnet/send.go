package webnet

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// writeStream leaves it to the reader to report a failure, once that has queued all that arrived.
func (c *conn) writeStream() {
	for c.streamWork.Wait(c.linked) {
		for piece := range slices.Chunk(c.takeRecords(time.Now()), writeBytes) {
			if _, err := c.link.out.Write(piece); err != nil {
				return
			}
		}
	}
}

// takeRecords returns all that should be written now. Datagrams stay behind while the stream
// is congested, where the next batch replaces them, so stale state never queues.
func (c *conn) takeRecords(now time.Time) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	records := c.records
	c.records = nil
	if c.Closed() != nil {
		return records // nothing follows a farewell
	}
	if c.owesPong {
		c.owesPong = false
		records = appendRecord(records, pongRecord, nil)
	}
	if c.credit >= creditBytes {
		records = appendRecord(records, creditRecord, binary.AppendUvarint(nil, uint64(c.credit)))
		c.credit = 0
	}
	period := pingPeriod
	if !c.pinger.isCongested(now) {
		for datagram := range c.streamBatch.All() {
			if len(datagram) <= netsync.MaxDatagramBytes {
				records = appendRecord(records, datagramRecord, datagram)
				period = streamPingPeriod
			}
		}
		c.streamBatch.Reset()
	}
	if c.pinger.start(now, period) {
		records = appendRecord(records, pingRecord, nil)
	}
	return records
}

// sendDatagrams passes to the stream those that the link refuses, as some browsers' are small.
func (c *conn) sendDatagrams() {
	var batch conns.Batch
	for c.datagramWork.Wait(c.linked) {
		batch.Reset()
		c.mutex.Lock()
		batch, c.linkBatch = c.linkBatch, batch
		c.mutex.Unlock()
		var refused [][]byte
		for datagram := range batch.All() {
			if c.link.datagrams.SendDatagram(datagram) != nil {
				refused = append(refused, datagram)
			}
		}
		if len(refused) > 0 {
			c.mutex.Lock()
			c.streamBatch.Replace(refused, 0)
			c.mutex.Unlock()
			c.streamWork.Raise()
		}
	}
}

// keepAlive stops a proxy from cutting the WebSocket of a hidden tab. A credit of nothing needs no answer.
func (c *conn) keepAlive() {
	ticker := time.NewTicker(keepAlivePeriod)
	defer ticker.Stop()
	for {
		select {
		case <-c.linked.Done():
			return
		case <-ticker.C:
		}
		c.mutex.Lock()
		if len(c.records) == 0 && c.Closed() == nil {
			c.records = appendRecord(c.records, creditRecord, []byte{0})
		}
		c.mutex.Unlock()
		c.streamWork.Raise()
	}
}
