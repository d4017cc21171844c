package quicnet

import (
	"net"
	"os"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

// gatherTime is how long packets wait for others while many arrive.
const gatherTime = 2 * time.Millisecond

// batchReader belongs to the one goroutine in which quic-go reads.
type batchReader struct {
	headers messageHeaders
	watched bool
	// excess is how many more packets have lately come than one in each millisecond, as of a moment.
	excess int
	since  time.Time
}

// ReadBatch is how quic-go reads.
func (s *batchSocket) ReadBatch(messages []ipv4.Message, _ int) (int, error) {
	r := &s.reader
	r.headers.prepareToReceive(messages)
	var count int
	var failure error
	err := s.watching.Read(func(watcher uintptr) bool {
		failure = control(s.raw, func(socket int) (err error) {
			count, err = r.receive(int(watcher), socket)
			return err
		})
		return count > 0 || failure != nil
	})
	if err != nil {
		return 0, err
	}
	if failure != nil {
		return 0, &net.OpError{Op: "read", Net: "udp", Source: s.address, Err: failure}
	}
	r.headers.report(messages[:count])
	r.excess += count
	return count, nil
}

// receive takes what has arrived, or else has the watcher tell when something does. To wake
// for a packet costs more than to handle it, so while many come it first lets them gather.
func (r *batchReader) receive(watcher, socket int) (int, error) {
	count, failure := r.headers.receive(socket)
	if failure == unix.EAGAIN && r.isBusy() {
		time.Sleep(gatherTime)
		count, failure = r.headers.receive(socket)
	}
	switch failure {
	case 0:
		return count, r.watch(watcher, socket, false)
	case unix.EAGAIN:
		return 0, r.watch(watcher, socket, true)
	}
	return 0, os.NewSyscallError("recvmmsg", failure)
}

func (r *batchReader) watch(watcher, socket int, wanted bool) error {
	if r.watched == wanted {
		return nil
	}
	r.watched = wanted
	var event unix.EpollEvent
	if wanted {
		event.Events = unix.EPOLLIN
	}
	return os.NewSyscallError("epoll_ctl", unix.EpollCtl(watcher, unix.EPOLL_CTL_MOD, socket, &event))
}

func (r *batchReader) isBusy() bool {
	const least, most = 8, 32 // packets
	now := time.Now()
	r.excess = min(max(r.excess-int(now.Sub(r.since)/time.Millisecond), 0), most)
	r.since = now
	return r.excess > least
}

// ReadMsgUDP and ReadFrom complete the interfaces that quic-go asks for.
func (s *batchSocket) ReadMsgUDP(packet, control []byte) (n, controlBytes, flags int, from *net.UDPAddr, err error) {
	one := []ipv4.Message{{Buffers: [][]byte{packet}, OOB: control}}
	_, err = s.ReadBatch(one, 0)
	from, _ = one[0].Addr.(*net.UDPAddr)
	return one[0].N, one[0].NN, one[0].Flags, from, err
}

func (s *batchSocket) ReadFrom(packet []byte) (int, net.Addr, error) {
	n, _, _, from, err := s.ReadMsgUDP(packet, nil)
	return n, from, err
}
