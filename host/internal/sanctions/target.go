package sanctions

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

const accountPrefix = "account:"

// Client is what a sanction can match. Account and Address may be zero.
type Client struct {
	Key     netsync.Key
	Account string
	Address netip.Addr
}

// Account returns the target for an account's ID.
func Account(id string) string { return accountPrefix + url.PathEscape(id) }

// ParseTarget returns the one spelling of a key, account:ID, an address or a range such as 192.0.2.0/24.
func ParseTarget(word string) (string, error) {
	if key, err := quicnet.ParseKey(word); err == nil {
		return key.String(), nil
	}
	if len(word) > len(accountPrefix) && strings.EqualFold(word[:len(accountPrefix)], accountPrefix) {
		id, err := url.PathUnescape(word[len(accountPrefix):])
		if err != nil {
			return "", fmt.Errorf("in %.80q, write %% as %%25", word)
		}
		return Account(id), nil
	}
	if addresses, ok := parseRange(word); ok {
		if addresses.IsSingleIP() {
			return addresses.Addr().String(), nil
		}
		return addresses.String(), nil
	}
	return "", fmt.Errorf("%.80q is not a key of 64 hexadecimal digits, account:ID, an address, or a range such as 192.0.2.0/24", word)
}

func parseRange(word string) (netip.Prefix, bool) {
	if withPort, err := netip.ParseAddrPort(word); err == nil { // as the log has it
		word = withPort.Addr().String()
	}
	if address, err := netip.ParseAddr(word); err == nil {
		address = address.Unmap()
		return netip.PrefixFrom(address, address.BitLen()), true
	}
	addresses, err := netip.ParsePrefix(word)
	const mappedBits = 96
	if addresses.Addr().Is4In6() && addresses.Bits() >= mappedBits {
		addresses = netip.PrefixFrom(addresses.Addr().Unmap(), addresses.Bits()-mappedBits)
	}
	return addresses.Masked(), err == nil
}

type syntax struct{}

func (syntax) Canonical(word string) (string, error) { return ParseTarget(word) }
