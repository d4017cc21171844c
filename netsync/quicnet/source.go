package quicnet

import (
	"net"
	"net/netip"
)

// sourceOf returns what one party is taken to control: an IPv4 address, or the
// IPv6 /64 in which any host can choose addresses at will.
func sourceOf(remote net.Addr) netip.Prefix {
	ip := remote.(*net.UDPAddr).AddrPort().Addr().Unmap()
	source, _ := ip.Prefix(min(ip.BitLen(), 64)) // the length fits either family
	return source
}
