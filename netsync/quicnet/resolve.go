package quicnet

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
)

func lookUp(ctx context.Context, host string) ([]netip.Addr, error) {
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

// resolve returns a server's addresses in the order to try them. There is at least one.
func (d dialer) resolve(ctx context.Context, server serverAddress) ([]netip.AddrPort, error) {
	if ip, err := netip.ParseAddr(server.host); err == nil {
		return []netip.AddrPort{netip.AddrPortFrom(ip, server.port)}, nil
	}
	found, err := d.lookUp(ctx, server.host)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errors.New("the name has no addresses")
	}
	var v4, v6 []netip.AddrPort
	for _, ip := range found {
		address := netip.AddrPortFrom(ip.Unmap(), server.port)
		family := &v6
		if address.Addr().Is4() {
			family = &v4
		}
		if !slices.Contains(*family, address) {
			*family = append(*family, address)
		}
	}
	// The families take turns. IPv4 comes first, as it does when Listen resolves a name.
	var ordered []netip.AddrPort
	for i := range max(len(v4), len(v6)) {
		if i < len(v4) {
			ordered = append(ordered, v4[i])
		}
		if i < len(v6) {
			ordered = append(ordered, v6[i])
		}
	}
	return ordered, nil
}
