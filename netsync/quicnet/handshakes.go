package quicnet

import (
	"net/netip"
	"sync"
)

// handshakeLimiter shares the places for QUIC handshakes among sources.
//
// A handshake counts against its source only if the client has proved its address,
// or anyone could shut a player out by forging it. The others get the first
// busyHandshakes places, after which every client is asked for that proof.
type handshakeLimiter struct {
	mutex    sync.Mutex
	total    int
	bySource map[netip.Prefix]int
}

func (h *handshakeLimiter) underWay() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.total
}

// start takes a place, which finish gives back however often it is called. A source must
// hold fewer places than are free, so a crowd behind one address gets half of what others leave.
func (h *handshakeLimiter) start(source netip.Prefix, proved bool) (finish func(), ok bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !proved {
		source = netip.Prefix{}
	}
	if h.bySource[source] >= maxHandshakes-h.total {
		return nil, false
	}
	if h.bySource == nil {
		h.bySource = map[netip.Prefix]int{}
	}
	h.total++
	h.bySource[source]++
	return sync.OnceFunc(func() { h.finish(source) }), true
}

func (h *handshakeLimiter) finish(source netip.Prefix) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.total--
	h.bySource[source]--
	if h.bySource[source] == 0 {
		delete(h.bySource, source)
	}
}
