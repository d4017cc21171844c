package quicnet

import (
	"context"
	"net"
	"sync"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

// dialled is a client's connection, which has a socket of its own.
type dialled struct {
	*conn
	socket    net.PacketConn
	transport *quic.Transport
	released  chan struct{}
	datagrams chan []byte
}

// run serves the connection until it has ended.
func (d *dialled) run() {
	var workers sync.WaitGroup
	workers.Go(func() { d.probeSilence(d.link.Context()) })
	workers.Go(d.receiveDatagrams)
	d.conn.run()
	workers.Wait()
	d.release()
}

// receiveDatagrams drains quic-go's queue, since a client that comes back from a stall needs the newest.
func (d *dialled) receiveDatagrams() {
	for {
		datagram, err := d.link.ReceiveDatagram(context.Background()) // it ends with the link, once it is empty
		if err != nil {
			return
		}
		if len(datagram) > netsync.MaxDatagramBytes {
			continue
		}
		if len(d.datagrams) == cap(d.datagrams) {
			d.ReceiveDatagram()
		}
		d.datagrams <- datagram // there is room, as no other goroutine sends
	}
}

func (d *dialled) ReceiveDatagram() ([]byte, bool) {
	select {
	case data := <-d.datagrams:
		return data, true
	default:
		return nil, false
	}
}

func (d *dialled) HangUp() {
	d.closeWithin(conns.HangUpTime, netsync.Disconnect{Cause: netsync.Left})
	<-d.released
}

// discard ends a connection that was never run.
func (d *dialled) discard() {
	d.end(netsync.Disconnect{Cause: netsync.Left})
	d.release()
}

func (d *dialled) release() {
	_ = d.transport.Close() // nothing is left to lose
	_ = d.socket.Close()
	close(d.released)
}
