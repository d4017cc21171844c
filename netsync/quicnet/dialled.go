package quicnet

import (
	"net"
	"sync"

	"github.com/quic-go/quic-go"

	"github.com/chitin-ecs/chitin/netsync"
)

// dialled is a client's connection, which has a socket of its own.
type dialled struct {
	*conn
	socket    net.PacketConn
	transport *quic.Transport
	released  chan struct{}
}

// run serves the connection until it has ended.
func (d *dialled) run() {
	var prober sync.WaitGroup
	prober.Go(func() { d.probeSilence(d.link.Context()) })
	d.conn.run()
	prober.Wait()
	d.release()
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
