package netsync

import (
	"sync"
	"sync/atomic"
	"time"
)

// Pipe returns the two ends of a perfect connection within this process, as
// for the host of a listen server. Give one to [Server.Accept] and the other
// to [NewClient]. The ends may be used from different goroutines.
func Pipe(client Key) (serverEnd, clientEnd Conn) {
	closed := new(atomic.Pointer[Disconnect])
	a, b := &pipeEnd{key: client, closed: closed}, &pipeEnd{closed: closed}
	a.other, b.other = b, a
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
	writing, reading packets
	read             int
}

// packets is a list of byte strings in one buffer.
type packets struct {
	data []byte
	ends []int
	list [][]byte
}

func (p *packets) reset() { p.data, p.ends = p.data[:0], p.ends[:0] }

func (p *packets) add(pieces ...[]byte) {
	for _, piece := range pieces {
		p.data = append(p.data, piece...)
	}
	p.ends = append(p.ends, len(p.data))
}

func (p *packets) at(i int) []byte {
	start := 0
	if i > 0 {
		start = p.ends[i-1]
	}
	return p.data[start:p.ends[i]:p.ends[i]]
}

// all returns each of them. The list holds until the next call.
func (p *packets) all() [][]byte {
	p.list = p.list[:0]
	for i := range p.ends {
		p.list = append(p.list, p.at(i))
	}
	return p.list
}

func (q *pipeQueue) receive() ([]byte, bool) {
	if q.read == len(q.reading.ends) {
		q.reading.reset()
		q.mutex.Lock()
		q.reading, q.writing, q.read = q.writing, q.reading, 0
		q.mutex.Unlock()
	}
	if q.read == len(q.reading.ends) {
		return nil, false
	}
	q.read++
	return q.reading.at(q.read - 1), true
}

func (p *pipeEnd) SendDatagrams(batch [][]byte) {
	q := &p.other.datagrams
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.writing.ends)+len(batch) > readsAtOnce {
		q.writing.reset() // the reader has stalled, and will want the newest
	}
	for _, datagram := range batch {
		q.writing.add(datagram)
	}
}

func (p *pipeEnd) SendMessage(message []byte) error {
	q := &p.other.messages
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.writing.data)+len(q.writing.ends)+len(message) > MaxQueuedBytes {
		return ErrBacklog
	}
	q.writing.add(message)
	return nil
}

func (p *pipeEnd) Key() Key                        { return p.key }
func (p *pipeEnd) ReceiveDatagram() ([]byte, bool) { return p.datagrams.receive() }
func (p *pipeEnd) ReceiveMessage() ([]byte, bool)  { return p.messages.receive() }
func (p *pipeEnd) RoundTrip() time.Duration        { return 0 }
func (p *pipeEnd) Close(why Disconnect)            { p.closed.CompareAndSwap(nil, &why) }
func (p *pipeEnd) Closed() *Disconnect             { return p.closed.Load() }
