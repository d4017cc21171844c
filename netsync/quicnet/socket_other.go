//go:build !linux

package quicnet

import "net"

// batched returns the socket as it is: only Linux takes several packets in a call.
func batched(socket *udpSocket) (net.PacketConn, error) { return socket, nil }
