package main

import (
	"fmt"
	"net"
	"net/netip"
	"sync/atomic"
)

// headerBytes is what IPv4 and UDP add to a packet.
const headerBytes = 20 + 8

// traffic is IP packets in one direction.
type traffic struct{ Packets, Bytes int64 }

type meter struct{ packets, bytes atomic.Int64 }

func (m *meter) addTo(t *traffic) {
	t.Packets += m.packets.Load()
	t.Bytes += m.bytes.Load()
}

// relay passes packets between one client and the server, and counts them.
type relay struct {
	socket   *net.UDPConn
	server   netip.AddrPort
	up, down meter
}

// startRelay relays until its socket fails, and then calls fail.
func startRelay(server string, fail func(error)) (*relay, error) {
	address, err := netip.ParseAddrPort(server)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	r := &relay{socket: socket, server: address}
	go func() { fail(fmt.Errorf("a relay: %w", r.run())) }()
	return r, nil
}

func (r *relay) address() string { return r.socket.LocalAddr().String() }

func (r *relay) run() error {
	var client netip.AddrPort
	packet := make([]byte, 1<<16)
	for {
		size, from, err := r.socket.ReadFromUDPAddrPort(packet)
		if err != nil {
			return err
		}
		to, counted := client, &r.down
		if from != r.server {
			client = from
			to, counted = r.server, &r.up
		}
		counted.packets.Add(1)
		counted.bytes.Add(int64(size + headerBytes))
		if _, err := r.socket.WriteToUDPAddrPort(packet[:size], to); err != nil {
			return err
		}
	}
}
