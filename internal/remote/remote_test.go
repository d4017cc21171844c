package remote

import (
	"net/netip"
	"testing"
)

func TestSources(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.7:1":              "192.0.2.7/32",
		"[::ffff:192.0.2.7]:2":     "192.0.2.7/32",
		"[2001:db8:1:2:3:4:5:6]:3": "2001:db8:1:2::/64",
		"[fe80::1%eth0]:4":         "fe80::/64",
	} {
		if got := Source(netip.MustParseAddrPort(address).Addr()).String(); got != want {
			t.Errorf("%s is from %s, want %s", address, got, want)
		}
	}
}
