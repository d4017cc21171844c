// Package remote says where the other end of a connection is, for limits, bans and trust.
package remote

import (
	"net/netip"
	"strings"
)

// Source returns what one party is taken to control: an IPv4 address, or the
// IPv6 /64 in which any host can choose addresses at will.
func Source(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	source, _ := address.Prefix(min(address.BitLen(), 64)) // the length fits either family
	return source
}

// Forwarded returns the last address in a request's X-Forwarded-For headers. The nearest proxy wrote that one, and anyone may have written the rest.
func Forwarded(headers []string) (netip.Addr, bool) {
	all := strings.Join(headers, ",")
	address, err := netip.ParseAddr(strings.TrimSpace(all[strings.LastIndexByte(all, ',')+1:]))
	return address, err == nil
}

// IsLoopback reports whether a host, with no port, is this machine.
func IsLoopback(host string) bool {
	address, _ := netip.ParseAddr(host) // a name gives the zero value
	return host == "localhost" || address.IsLoopback()
}
