package conns

import "net/netip"

// SourceOf returns what one party is taken to control: an IPv4 address, or the
// IPv6 /64 in which any host can choose addresses at will.
func SourceOf(remote netip.AddrPort) netip.Prefix {
	ip := remote.Addr().Unmap()
	source, _ := ip.Prefix(min(ip.BitLen(), 64)) // the length fits either family
	return source
}
