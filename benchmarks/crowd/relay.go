package main

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
)

// headerBytes are those of IPv4 and UDP.
const headerBytes = 28

type counter struct{ packets, bytes atomic.Int64 }

// traffic counts what its relays pass on.
type traffic struct{ up, down counter }

func (t *traffic) reset() {
	for _, c := range []*counter{&t.up, &t.down} {
		c.packets.Store(0)
		c.bytes.Store(0)
	}
}

// relay returns an address on loopback at which one client reaches a server.
func (t *traffic) relay(to string) (address string, stop func(), err error) {
	server, err := netip.ParseAddrPort(to)
	if err != nil {
		return "", nil, err
	}
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return "", nil, err
	}
	go func() {
		var client netip.AddrPort
		packet := make([]byte, 2048)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(packet)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			way := &t.down
			next := client
			if from != server {
				client = from
				way = &t.up
				next = server
			}
			way.packets.Add(1)
			way.bytes.Add(int64(n + headerBytes))
			_, _ = socket.WriteToUDPAddrPort(packet[:n], next) // one that fails is one that was lost
		}
	}()
	return socket.LocalAddr().String(), func() { _ = socket.Close() }, nil
}
