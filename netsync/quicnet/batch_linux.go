package quicnet

import (
	"errors"
	"net"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/net/ipv4"
)

const (
	packetsInCall = 64
	queuedPackets = 512 // beyond which connections wait to write
	gatherTime    = time.Millisecond
)

// batchSocket is a server's socket, which reads and writes many packets in each system call.
type batchSocket struct {
	*udpSocket
	raw syscall.RawConn

	// These belong to quic-go's one reader.
	received  messageHeaders
	busySince time.Time
	busyCount int // packets since then

	free, queued chan *outgoing
	// unbatched says that a write must report its own error.
	unbatched atomic.Bool
	closing   chan struct{}
	writer    sync.WaitGroup
	flush     sync.Once
}

// outgoing is a copy of a packet, with its control messages.
type outgoing struct {
	data, control []byte
	to            *net.UDPAddr
}

func batched(socket *udpSocket) (net.PacketConn, error) {
	raw, err := socket.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	s := &batchSocket{
		udpSocket: socket, raw: raw,
		free: make(chan *outgoing, queuedPackets), queued: make(chan *outgoing, queuedPackets), closing: make(chan struct{}),
	}
	for range queuedPackets {
		s.free <- new(outgoing)
	}
	s.writer.Go(s.writeQueued)
	return s, nil
}

// Close sends what is queued first, as that has the clients' reasons.
func (s *batchSocket) Close() error {
	s.flush.Do(func() {
		_ = s.SetWriteDeadline(time.Now().Add(hangUpTime)) // it fails only once closed
		close(s.closing)
		s.writer.Wait()
	})
	return s.udpSocket.Close()
}

// ReadBatch is how quic-go reads. To wake for a packet costs more than to handle it, so
// while they come thick and fast it lets them gather for a moment.
func (s *batchSocket) ReadBatch(messages []ipv4.Message, _ int) (count int, err error) {
	s.received.prepareToReceive(messages)
	var failure syscall.Errno
	err = s.raw.Read(func(fd uintptr) bool {
		count, failure = s.received.receive(fd)
		if failure == syscall.EAGAIN && s.isBusy() {
			time.Sleep(gatherTime)
			count, failure = s.received.receive(fd)
		}
		return failure != syscall.EAGAIN
	})
	if err != nil {
		return 0, err
	}
	if failure != 0 {
		return 0, &net.OpError{Op: "read", Net: "udp", Source: s.LocalAddr(), Err: os.NewSyscallError("recvmmsg", failure)}
	}
	s.received.report(messages[:count])
	s.busyCount += count
	return count, nil
}

// isBusy reports whether packets have lately come at more than one in each gatherTime.
func (s *batchSocket) isBusy() bool {
	const evidence = 4 // packets
	now := time.Now()
	s.busyCount = min(max(s.busyCount-int(now.Sub(s.busySince)/gatherTime), 0), 4*evidence)
	s.busySince = now
	return s.busyCount > evidence
}

// WriteMsgUDP is how quic-go sends. It waits only while the queue is full.
func (s *batchSocket) WriteMsgUDP(packet, control []byte, to *net.UDPAddr) (n, controlBytes int, err error) {
	if s.unbatched.Load() {
		return s.udpSocket.WriteMsgUDP(packet, control, to)
	}
	select {
	case <-s.closing:
		return 0, 0, net.ErrClosed
	default:
	}
	select {
	case <-s.closing:
		return 0, 0, net.ErrClosed
	case out := <-s.free:
		out.data = append(out.data[:0], packet...)
		out.control = append(out.control[:0], control...)
		out.to = to
		s.queued <- out // it has room for them all
		return len(packet), len(control), nil
	}
}

func (s *batchSocket) writeQueued() {
	var headers messageHeaders
	batch := make([]*outgoing, 0, packetsInCall)
	for {
		select {
		case first := <-s.queued:
			batch = append(batch[:0], first)
		case <-s.closing:
			if len(s.queued) == 0 {
				return
			}
			continue
		}
		if len(s.queued) < packetsInCall {
			runtime.Gosched() // the connections that are ready to run add theirs
		}
		for len(batch) < packetsInCall && len(s.queued) > 0 {
			batch = append(batch, <-s.queued)
		}
		s.write(&headers, batch)
		for _, out := range batch {
			s.free <- out
		}
	}
}

// write treats a packet that the system will not send as lost, as a patient [udpSocket] does.
func (s *batchSocket) write(headers *messageHeaders, batch []*outgoing) {
	headers.prepareToSend(batch)
	done := 0
	_ = s.raw.Write(func(fd uintptr) bool {
		for done < len(batch) {
			count, failure := headers.send(fd, done)
			switch failure {
			case 0:
				done += count
			case syscall.EAGAIN:
				return false
			case syscall.EIO: // quic-go must hear that a card cannot split packets for it
				s.unbatched.Store(true)
				done++
			default:
				done++
			}
		}
		return true
	})
}
