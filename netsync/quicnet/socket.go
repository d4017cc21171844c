package quicnet

import (
	"errors"
	"net"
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

// WriteMsgUDP is how quic-go sends on Linux and macOS.
func (s *udpSocket) WriteMsgUDP(packet, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	if n, oobn, err = s.UDPConn.WriteMsgUDP(packet, oob, to); s.isLoss(err) {
		return len(packet), len(oob), nil
	}
	return n, oobn, err
}

// WriteTo is how quic-go sends on Windows.
func (s *udpSocket) WriteTo(packet []byte, to net.Addr) (n int, err error) {
	if n, err = s.UDPConn.WriteTo(packet, to); s.isLoss(err) {
		return len(packet), nil
	}
	return n, err
}

// isLoss lets EIO through, which tells quic-go that a card cannot split packets for it.
func (s *udpSocket) isLoss(err error) bool {
	return err != nil && s.patient.Load() && !errors.Is(err, net.ErrClosed) && !errors.Is(err, syscall.EIO)
}
