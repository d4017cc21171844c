package quicnet

import (
	"context"
	"net"
	"net/netip"

	"github.com/quic-go/quic-go"
)

// answerQueries runs until ctx ends. quic-go drops the queries that it falls behind with.
func answerQueries(ctx context.Context, transport *quic.Transport, answer func([]byte, netip.AddrPort) []byte) {
	query := make([]byte, maxQueryBytes)
	for {
		n, from, err := transport.ReadNonQUICPacket(ctx, query)
		if err != nil {
			return
		}
		if query[0] != 0 {
			continue
		}
		if reply := answer(query[:n], from.(*net.UDPAddr).AddrPort()); len(reply) > 0 && len(reply) <= n {
			_, _ = transport.WriteTo(reply, from) // one that fails is one that was lost
		}
	}
}

// keepQueries has quic-go queue them, which it does only from the first read on.
func keepQueries(transport *quic.Transport) {
	ended, end := context.WithCancel(context.Background())
	end()
	_, _, _ = transport.ReadNonQUICPacket(ended, nil)
}
