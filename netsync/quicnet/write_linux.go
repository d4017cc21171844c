package quicnet

import (
	"net"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/chitin-ecs/chitin/netsync/internal/conns"
)

const (
	packetsInCall = 64
	queuedPackets = 512 // beyond which connections wait to write
)

// batchWriter holds the packets of all connections, for one goroutine to send.
type batchWriter struct {
	free, queued chan *outgoing
	deadline     atomic.Pointer[time.Time]
	// unbatched says that a write must report its own error.
	unbatched atomic.Bool
	closing   chan struct{}
	running   sync.WaitGroup
}

// outgoing is a copy of a packet, with its control messages.
type outgoing struct {
	data, control []byte
	to            *net.UDPAddr
}

func (s *batchSocket) startWriting() {
	w := &s.writer
	w.free = make(chan *outgoing, queuedPackets)
	w.queued = make(chan *outgoing, queuedPackets)
	w.closing = make(chan struct{})
	w.deadline.Store(new(time.Time))
	for range queuedPackets {
		w.free <- new(outgoing)
	}
	w.running.Go(s.writeQueued)
}

func (s *batchSocket) stopWriting() {
	s.writer.deadline.Store(new(time.Now().Add(conns.HangUpTime)))
	close(s.writer.closing)
	s.writer.running.Wait()
}

// SetWriteDeadline sets when packets start to be lost, and not sent.
func (s *batchSocket) SetWriteDeadline(t time.Time) error {
	s.writer.deadline.Store(&t)
	return nil
}

// WriteMsgUDP is how quic-go sends. It waits only while the queue is full.
func (s *batchSocket) WriteMsgUDP(packet, control []byte, to *net.UDPAddr) (n, controlBytes int, err error) {
	w := &s.writer
	select {
	case <-w.closing:
		return 0, 0, net.ErrClosed
	default:
	}
	if w.unbatched.Load() {
		return len(packet), len(control), s.write(new(messageHeaders), []*outgoing{{packet, control, to}})
	}
	select {
	case <-w.closing:
		return 0, 0, net.ErrClosed
	case out := <-w.free:
		out.data = append(out.data[:0], packet...)
		out.control = append(out.control[:0], control...)
		out.to = to
		w.queued <- out // it has room for them all
		return len(packet), len(control), nil
	}
}

// WriteTo completes the interface that quic-go asks for.
func (s *batchSocket) WriteTo(packet []byte, to net.Addr) (int, error) {
	n, _, err := s.WriteMsgUDP(packet, nil, to.(*net.UDPAddr))
	return n, err
}

func (s *batchSocket) writeQueued() {
	w := &s.writer
	var headers messageHeaders
	batch := make([]*outgoing, 0, packetsInCall)
	for {
		select {
		case first := <-w.queued:
			batch = append(batch[:0], first)
		case <-w.closing:
			if len(w.queued) == 0 {
				return
			}
			continue
		}
		if len(w.queued) < packetsInCall {
			runtime.Gosched() // the connections that are ready to run add theirs
		}
		for len(batch) < packetsInCall && len(w.queued) > 0 {
			batch = append(batch, <-w.queued)
		}
		if s.write(&headers, batch) != nil {
			w.unbatched.Store(true)
		}
		for _, out := range batch {
			w.free <- out
		}
	}
}

// write treats a packet that the system will not send as lost, as a patient [udpSocket] does. It
// too reports EIO, which tells quic-go that a card cannot split packets for it.
func (s *batchSocket) write(headers *messageHeaders, batch []*outgoing) error {
	headers.prepareToSend(batch)
	return control(s.raw, func(socket int) (err error) {
		for done := 0; done < len(batch) && !s.writer.isPastDeadline(); {
			switch count, failure := headers.send(socket, done); failure {
			case 0:
				done += count
			case unix.EAGAIN:
				const milliseconds = 100 // between looks at the deadline
				_, _ = unix.Poll([]unix.PollFd{{Fd: int32(socket), Events: unix.POLLOUT}}, milliseconds)
			case unix.EIO:
				err = os.NewSyscallError("sendmmsg", failure)
				done++
			default:
				done++
			}
		}
		return err
	})
}

func (w *batchWriter) isPastDeadline() bool {
	deadline := w.deadline.Load()
	return !deadline.IsZero() && time.Now().After(*deadline)
}
