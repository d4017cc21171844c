package conns

import (
	"net/netip"
	"testing"
)

func TestEachSourceLeavesRoomForTheNext(t *testing.T) {
	var h Handshakes
	var finishes []func()
	for i, want := range []int{1024, 512, 256, 128} {
		from := netip.PrefixFrom(netip.AddrFrom4([4]byte{192, 0, 2, byte(i)}), 32)
		before := len(finishes)
		for finish, ok := h.Start(from, true); ok; finish, ok = h.Start(from, true) {
			finishes = append(finishes, finish)
		}
		if got := len(finishes) - before; got != want {
			t.Errorf("source %d got %d places, want %d", i, got, want)
		}
	}
	for _, finish := range finishes {
		finish()
		finish()
	}
	if h.UnderWay() != 0 || len(h.bySource) != 0 {
		t.Errorf("%d handshakes and %d sources are remembered", h.UnderWay(), len(h.bySource))
	}
}

func TestForgedPacketsDoNotCountAgainstAnAddress(t *testing.T) {
	var h Handshakes
	victim := netip.MustParsePrefix("192.0.2.7/32")
	for range MaxHandshakes {
		h.Start(victim, false)
	}
	for n := h.UnderWay(); n < MaxHandshakes-1; n++ {
		h.Start(netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32), true)
	}
	if _, ok := h.Start(victim, true); !ok {
		t.Error("the address's owner was refused the last place")
	}
}
