package webnet

import (
	"fmt"
	"net/url"
	"strings"
)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// parseAddress gives a web address the one spelling that a browser gives an origin.
func parseAddress(text string) (*url.URL, error) {
	address, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	if err == nil && len(text) <= maxAddressBytes && address.Hostname() != "" {
		usualPort, isWeb := usualPorts[address.Scheme]
		origin := &url.URL{Scheme: address.Scheme, Host: address.Host}
		if isWeb && strings.TrimSuffix(address.String(), "/") == origin.String() {
			origin.Host = strings.TrimSuffix(origin.Host, ":"+usualPort)
			return origin, nil
		}
	}
	return nil, fmt.Errorf("%.80q is not a web address with no path, such as https://play.example.org or http://127.0.0.1:8080", text)
}

// offer is what a server answers before a client connects.
type offer struct {
	// Refusal says why this page may not connect.
	Refusal string `json:"refusal,omitempty"`
	// WebTransport is empty if the server has none.
	WebTransport string `json:"webTransport,omitempty"`
	// Hashes are the SHA-256 of the certificates that it may show. With none, an authority has signed it.
	Hashes [][]byte `json:"hashes,omitempty"`
}
