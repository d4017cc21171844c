package quicnet

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"syscall"
)

// udpSocket can treat a packet that the system will not send as one that was
// lost. quic-go would end the connection, though such errors pass: a full
// interface queue on macOS, or no route for a moment as Wi-Fi roams.
type udpSocket struct {
	*net.UDPConn
	// patient is false while dialling, when "network is unreachable" is the best answer.
	patient atomic.Bool
}

// openSocket returns a socket from which a client can reach an address.
func openSocket(remote netip.Addr) (net.PacketConn, error) {
	var local net.UDPAddr
	if remote.IsLoopback() {
		local.IP = remote.AsSlice() // so that a local game opens no port to the network
	}
	socket, err := net.ListenUDP("udp", &local)
	if err != nil {
		return nil, err
	}
	return &udpSocket{UDPConn: socket}, nil
}

func openServerSocket(address string) (net.PacketConn, error) {
	socket, err := net.ListenPacket("udp", address)
	if err != nil {
		return nil, err
	}
	udp := &udpSocket{UDPConn: socket.(*net.UDPConn)}
	udp.patient.Store(true)
	return batched(udp)
}

func treatErrorsAsLoss(socket net.PacketConn) {
	if udp, ok := socket.(*udpSocket); ok {
		udp.patient.Store(true)
	}
}

// WriteMsgUDP is how quic-go sends on Linux and macOS.
func (s *udpSocket) WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	n, oobn, err = s.UDPConn.WriteMsgUDP(packet, oob, to)
	if s.isLoss(err) {
		return len(packet), len(oob), nil
	}
	return n, oobn, err
}

// WriteTo is how quic-go sends on Windows.
func (s *udpSocket) WriteTo(packet []byte, to net.Addr) (n int, err error) {
	n, err = s.UDPConn.WriteTo(packet, to)
	if s.isLoss(err) {
		return len(packet), nil
	}
	return n, err
}

// isLoss lets EIO through, which tells quic-go that a card cannot split packets for it.
func (s *udpSocket) isLoss(err error) bool {
	return err != nil && s.patient.Load() && !errors.Is(err, net.ErrClosed) && !errors.Is(err, syscall.EIO)
}
