package quicnet

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// batchSocket is a server's socket, which reads and writes many packets in each system call.
//
// Go's poller would wake a thread for each packet in or out, whether or not a goroutine waits. So it
// does not watch the socket, but an epoll instance that does so only while the reader has run dry.
type batchSocket struct {
	file, watcher *os.File
	raw, watching syscall.RawConn
	address       net.Addr

	reader batchReader
	writer batchWriter
	flush  sync.Once
}

// batched takes over a socket, and closes the original.
func batched(socket *udpSocket) (net.PacketConn, error) {
	s := &batchSocket{address: socket.LocalAddr()}
	original, err := socket.SyscallConn()
	if err == nil {
		err = control(original, s.open)
	}
	if err = errors.Join(err, socket.Close()); err != nil {
		_ = s.closeFiles() // those that it has
		return nil, err
	}
	s.startWriting()
	return s, nil
}

func (s *batchSocket) open(original int) error {
	// os.NewFile gives the poller only what does not block. Each call on the socket asks not to wait.
	if err := unix.SetNonblock(original, false); err != nil {
		return err
	}
	socket, err := unix.FcntlInt(uintptr(original), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	s.file = os.NewFile(uintptr(socket), "udp "+s.address.String())
	watcher, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return err
	}
	err = errors.Join(unix.SetNonblock(watcher, true), unix.EpollCtl(watcher, unix.EPOLL_CTL_ADD, socket, new(unix.EpollEvent)))
	s.watcher = os.NewFile(uintptr(watcher), "epoll")
	if err != nil {
		return err
	}
	if s.raw, err = s.file.SyscallConn(); err != nil {
		return err
	}
	s.watching, err = s.watcher.SyscallConn()
	return err
}

// control runs a call on a descriptor, which stays open meanwhile.
func control(raw syscall.RawConn, call func(fd int) error) (err error) {
	if closed := raw.Control(func(fd uintptr) { err = call(int(fd)) }); closed != nil {
		return net.ErrClosed
	}
	return err
}

// Close sends what is queued first, as that has the clients' reasons.
func (s *batchSocket) Close() error {
	s.flush.Do(s.stopWriting)
	if s.closeFiles() != nil {
		return net.ErrClosed
	}
	return nil
}

func (s *batchSocket) closeFiles() error { return errors.Join(s.watcher.Close(), s.file.Close()) }

func (s *batchSocket) LocalAddr() net.Addr                   { return s.address }
func (s *batchSocket) SyscallConn() (syscall.RawConn, error) { return s.raw, nil }
func (s *batchSocket) SetReadBuffer(bytes int) error         { return s.setOption(unix.SO_RCVBUF, bytes) }
func (s *batchSocket) SetWriteBuffer(bytes int) error        { return s.setOption(unix.SO_SNDBUF, bytes) }
func (s *batchSocket) SetReadDeadline(t time.Time) error     { return s.watcher.SetReadDeadline(t) }

func (s *batchSocket) SetDeadline(t time.Time) error {
	return errors.Join(s.SetReadDeadline(t), s.SetWriteDeadline(t))
}

func (s *batchSocket) setOption(option, value int) error {
	return control(s.raw, func(fd int) error { return unix.SetsockoptInt(fd, unix.SOL_SOCKET, option, value) })
}
