package quicnet

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
)

// serverAddress has one spelling, so that no other escapes a pin.
type serverAddress struct {
	host string
	port uint16
}

func (a serverAddress) String() string { return net.JoinHostPort(a.host, strconv.Itoa(int(a.port))) }

func parseAddress(text string) (serverAddress, error) {
	host, digits, splitErr := net.SplitHostPort(strings.TrimSpace(text))
	port, portErr := strconv.ParseUint(digits, 10, 16)
	if _, err := netip.ParseAddr(host); err != nil {
		host = strings.TrimRight(strings.ToLower(host), ".")
	}
	ip, err := netip.ParseAddr(host)
	name := host
	if err == nil {
		host = ip.Unmap().String()
		name = ip.Zone()
	}
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._"
	if splitErr != nil || portErr != nil || port == 0 || host == "" || strings.Trim(name, allowed) != "" {
		return serverAddress{}, fmt.Errorf("%.80q is not a host and port, such as play.example.org:27960 or [::1]:27960", text)
	}
	return serverAddress{host, uint16(port)}, nil
}

type pin struct {
	server serverAddress
	key    netsync.Key
	line   int
}

// knownServers is a file of lines that each hold an address and a key.
type knownServers struct {
	path, text string
	pins       []pin
}

func readKnownServers(path string) (knownServers, error) {
	data, err := readFile(path, maxServersFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return knownServers{}, fmt.Errorf("quicnet: known servers: %w", err)
	}
	return parseKnownServers(path, string(data))
}

// parseKnownServers refuses a bad line, as skipping it could unpin a server.
func parseKnownServers(path, text string) (knownServers, error) {
	if err := listfile.CheckText(path, text); err != nil {
		return knownServers{}, prefixed(err)
	}
	known := knownServers{path: path, text: text}
	for i, line := range strings.Split(plainLines(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		p, err := parsePin(fields)
		if err != nil {
			return knownServers{}, fmt.Errorf("quicnet: %s:%d: %w; correct the line or delete it", path, i+1, err)
		}
		p.line = i + 1
		known.pins = append(known.pins, p)
	}
	return known, nil
}

func parsePin(fields []string) (p pin, err error) {
	if len(fields) != 2 {
		return p, errors.New("expected an address, a space and a key, and # before any comment")
	}
	p.server, err = parseAddress(fields[0])
	if err == nil {
		p.key, err = ParseKey(fields[1])
	}
	return p, err
}

func (k knownServers) expect(server serverAddress) expectation {
	expected := expectation{file: k.path}
	for _, p := range k.pins {
		if p.server == server {
			expected.pins = append(expected.pins, p)
		}
	}
	return expected
}

// addition returns the text that adds a pin to the end of the file.
func (k knownServers) addition(server serverAddress, key netsync.Key) string {
	return listfile.NextLine(k.text, server.String()+" "+key.String())
}
