package webnet

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// readStream returns once the connection has its reason for ending, and the link can go.
func (c *conn) readStream() {
	var err error
	for err == nil {
		err = c.takeRecord()
	}
	why := reasonOf(err)
	if errors.Is(err, errMalformed) {
		c.closeWithin(conns.HangUpTime, why)
		_, _ = io.Copy(io.Discard, c.link.in) // until the other end has heard, or the time is up
	}
	c.closed.CompareAndSwap(nil, &why)
}

func (c *conn) takeRecord() error {
	kind, data, err := readRecord(c.link.in, true)
	switch {
	case err != nil:
		return err
	case kind == messageRecord && c.messages.IsFull():
		return fmt.Errorf("%w: it has more messages than there was credit for", errMalformed)
	case kind == messageRecord:
		c.messages.Put(data)
	case kind == datagramRecord:
		c.keepDatagram(data)
	case kind == suspendRecord:
		c.hidden.Store(len(data) > 0 && data[0] != 0)
		c.frozen.Store(false)
	default:
		return c.takeControl(kind, data)
	}
	return nil
}

func (c *conn) takeControl(kind recordType, data []byte) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch kind {
	case pingRecord:
		c.owesPong = true
	case pongRecord:
		if !c.pinger.finish(time.Now()) {
			return fmt.Errorf("%w: it answers a ping that was never sent", errMalformed)
		}
	case creditRecord:
		credit, n := binary.Uvarint(data)
		if n <= 0 || credit > uint64(c.backlog) {
			return fmt.Errorf("%w: it gives credit for messages that were never sent", errMalformed)
		}
		c.backlog -= int(credit)
	}
	c.streamWork.Raise()
	return nil
}

func (c *conn) receiveDatagrams() {
	for {
		datagram, err := c.link.datagrams.ReceiveDatagram(c.linked)
		if err != nil {
			return
		}
		if len(datagram) <= netsync.MaxDatagramBytes {
			c.keepDatagram(datagram)
		}
	}
}

func (c *conn) keepDatagram(data []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.arrived) == heldDatagrams {
		c.dropOldest()
	}
	c.arrived = append(c.arrived, arrivedDatagram{data, time.Now()})
}
