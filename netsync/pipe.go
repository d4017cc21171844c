package netsync

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Pipe returns the two ends of a perfect connection within this process, as
// for the host of a listen server. Give one to [Server.Accept] and the other
// to [NewClient]. The ends may be used from different goroutines. Their address is 127.0.0.1.
func Pipe(client Key) (serverEnd, clientEnd Conn) {
	closed := new(atomic.Pointer[Disconnect])
	a, b := &pipeEnd{key: client, closed: closed}, &pipeEnd{closed: closed}
	a.other = b
	b.other = a
	return a, b
}

type pipeEnd struct {
	key                 Key
	other               *pipeEnd
	closed              *atomic.Pointer[Disconnect]
	datagrams, messages pipeQueue
}

// pipeQueue has two buffers, so that what the reader holds is never written.
type pipeQueue struct {
	mutex            sync.Mutex
	writing, reading packet.Batch
	read             int
}

func (q *pipeQueue) receive() ([]byte, bool) {
	if q.read == q.reading.Len() {
		q.reading.Reset()
		q.mutex.Lock()
		q.reading, q.writing = q.writing, q.reading
		q.read = 0
		q.mutex.Unlock()
	}
	if q.read == q.reading.Len() {
		return nil, false
	}
	q.read++
	return q.reading.At(q.read - 1), true
}

func (p *pipeEnd) SendDatagrams(batch [][]byte) {
	q := &p.other.datagrams
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.writing.Len()+len(batch) > session.ReadsAtOnce {
		q.writing.Reset() // the reader has stalled, and will want the newest
	}
	for _, datagram := range batch {
		q.writing.Add(datagram)
	}
}

func (p *pipeEnd) SendMessage(message []byte) error {
	q := &p.other.messages
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.writing.Bytes()+q.writing.Len()+len(message) > MaxQueuedBytes {
		return ErrBacklog
	}
	q.writing.Add(message)
	return nil
}

func (p *pipeEnd) RemoteAddress() netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), 0)
}

func (p *pipeEnd) Key() Key                        { return p.key }
func (p *pipeEnd) ReceiveDatagram() ([]byte, bool) { return p.datagrams.receive() }
func (p *pipeEnd) ReceiveMessage() ([]byte, bool)  { return p.messages.receive() }
func (p *pipeEnd) RoundTrip() time.Duration        { return 0 }
func (p *pipeEnd) Close(why Disconnect)            { p.closed.CompareAndSwap(nil, &why) }
func (p *pipeEnd) Closed() *Disconnect             { return p.closed.Load() }
