package quicnet

import (
	"encoding/binary"
	"net"
	"slices"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/net/ipv4"
	"golang.org/x/sys/unix"
)

// messageHeaders are the arguments of recvmmsg or sendmmsg. The calls never block, so they are made
// without telling Go's scheduler, which would wake its monitor thread for each.
type messageHeaders struct {
	headers []messageHeader
	buffers []unix.Iovec
	names   []socketAddress
}

// messageHeader is the system's mmsghdr.
type messageHeader struct {
	unix.Msghdr
	length uint32
}

// socketAddress is a sockaddr_in or a sockaddr_in6.
type socketAddress [unix.SizeofSockaddrInet6]byte

func (m *messageHeaders) resize(count int) {
	m.headers = slices.Grow(m.headers[:0], count)[:count]
	m.buffers = slices.Grow(m.buffers[:0], count)[:count]
	m.names = slices.Grow(m.names[:0], count)[:count]
}

func (m *messageHeaders) set(i int, data, control []byte, nameBytes uint32) {
	m.buffers[i].Base = unsafe.SliceData(data)
	m.buffers[i].SetLen(len(data))
	h := &m.headers[i]
	h.Msghdr = unix.Msghdr{Name: &m.names[i][0], Namelen: nameBytes, Iov: &m.buffers[i], Iovlen: 1, Control: unsafe.SliceData(control)}
	h.SetControllen(len(control))
}

func (m *messageHeaders) prepareToReceive(messages []ipv4.Message) {
	m.resize(len(messages))
	for i := range messages {
		m.set(i, messages[i].Buffers[0], messages[i].OOB, unix.SizeofSockaddrInet6)
	}
}

func (m *messageHeaders) prepareToSend(batch []*outgoing) {
	m.resize(len(batch))
	for i, out := range batch {
		m.set(i, out.data, out.control, m.names[i].encode(out.to))
	}
}

func (m *messageHeaders) receive(fd int) (int, syscall.Errno) {
	return m.call(unix.SYS_RECVMMSG, fd, 0)
}

func (m *messageHeaders) send(fd, first int) (int, syscall.Errno) {
	return m.call(unix.SYS_SENDMMSG, fd, first)
}

func (m *messageHeaders) call(trap uintptr, fd, first int) (int, syscall.Errno) {
	for {
		count, _, failure := unix.RawSyscall6(trap, uintptr(fd), uintptr(unsafe.Pointer(&m.headers[first])), uintptr(len(m.headers)-first), unix.MSG_DONTWAIT, 0, 0)
		if failure != unix.EINTR {
			return int(count), failure
		}
	}
}

// report fills in the messages that were received.
func (m *messageHeaders) report(messages []ipv4.Message) {
	for i := range messages {
		h := &m.headers[i]
		messages[i].N = int(h.length)
		messages[i].NN = int(h.Controllen)
		messages[i].Flags = int(h.Flags)
		messages[i].Addr = m.names[i].decode()
	}
}

// decode names a zone by its number, which encode needs.
func (a *socketAddress) decode() *net.UDPAddr {
	both := new(struct {
		net.UDPAddr
		ip [net.IPv6len]byte
	})
	both.Port = int(binary.BigEndian.Uint16(a[2:]))
	if binary.NativeEndian.Uint16(a[:]) == unix.AF_INET {
		both.IP = append(both.ip[:0], a[4:8]...)
		return &both.UDPAddr
	}
	both.IP = append(both.ip[:0], a[8:24]...)
	if zone := binary.NativeEndian.Uint32(a[24:]); zone != 0 {
		both.Zone = strconv.FormatUint(uint64(zone), 10)
	}
	return &both.UDPAddr
}

// encode reverses decode, and returns the length. A server sends only to addresses that it has heard from.
func (a *socketAddress) encode(address *net.UDPAddr) uint32 {
	*a = socketAddress{}
	binary.BigEndian.PutUint16(a[2:], uint16(address.Port))
	if ip := address.IP.To4(); ip != nil { // which a socket of both families takes too
		binary.NativeEndian.PutUint16(a[:], unix.AF_INET)
		copy(a[4:], ip)
		return unix.SizeofSockaddrInet4
	}
	binary.NativeEndian.PutUint16(a[:], unix.AF_INET6)
	copy(a[8:], address.IP)
	if address.Zone != "" {
		zone, _ := strconv.ParseUint(address.Zone, 10, 32) // decode wrote it
		binary.NativeEndian.PutUint32(a[24:], uint32(zone))
	}
	return unix.SizeofSockaddrInet6
}
