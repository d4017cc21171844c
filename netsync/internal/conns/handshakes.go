package conns

import (
	"net/netip"
	"sync"
)

// MaxHandshakes is the number of places.
const MaxHandshakes = 2048

// Handshakes shares the places for handshakes among sources.
//
// A handshake counts against its source only if the client has proved its address,
// or anyone could shut a player out by forging it. The others share one source.
type Handshakes struct {
	mutex    sync.Mutex
	total    int
	bySource map[netip.Prefix]int
}

// UnderWay returns how many places are taken.
func (h *Handshakes) UnderWay() int {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.total
}

// Start takes a place, which finish gives back however often it is called. A source must
// hold fewer places than are free, so a crowd behind one address gets half of what others leave.
func (h *Handshakes) Start(source netip.Prefix, proved bool) (finish func(), ok bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !proved {
		source = netip.Prefix{}
	}
	if h.bySource[source] >= MaxHandshakes-h.total {
		return nil, false
	}
	if h.bySource == nil {
		h.bySource = map[netip.Prefix]int{}
	}
	h.total++
	h.bySource[source]++
	return sync.OnceFunc(func() { h.finish(source) }), true
}

func (h *Handshakes) finish(source netip.Prefix) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.total--
	h.bySource[source]--
	if h.bySource[source] == 0 {
		delete(h.bySource, source)
	}
}
