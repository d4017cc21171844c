//go:build !js

package webnet

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/remote"
)

// origins decides which pages may connect, and by which names.
type origins struct {
	// public is the server's own web address, if it knows one.
	public string
	pages  []string
	port   string
	// isLocal is set for a listener on loopback, which a site could reach by pointing its own name there.
	isLocal bool
}

func newOrigins(config ListenConfig, listening *net.TCPAddr) (origins, error) {
	o := origins{port: strconv.Itoa(listening.Port), isLocal: listening.IP.IsLoopback()}
	own := config.URL
	switch {
	case own != "" || listening.IP.IsUnspecified():
	case config.CertFile != "":
		own = "https://" + listening.String()
	default:
		own = "http://" + listening.String()
	}
	all := slices.Clone(config.Origins)
	if own != "" {
		all = append(all, own)
	}
	for _, text := range all {
		page, err := parseAddress(text)
		if err != nil {
			return origins{}, err
		}
		o.pages = append(o.pages, page.String())
	}
	if own != "" {
		o.public = o.pages[len(o.pages)-1]
	}
	return o, nil
}

func hostOf(hostAndPort string) string {
	return (&url.URL{Host: strings.ToLower(hostAndPort)}).Hostname()
}

// checkPage admits the server's own page, those that are listed, and programs that are not browsers.
func (o origins) checkPage(r *http.Request) error {
	origin := r.Header.Get("Origin")
	if origin == "" || slices.Contains(o.pages, origin) {
		return nil
	}
	if page, err := parseAddress(origin); err == nil && o.isSameServer(page, r) && (!o.isLocal || remote.IsLoopback(page.Hostname())) {
		return nil
	}
	return fmt.Errorf("pages from %.80s may not connect; if that is the server's own address, give it as its web URL, and otherwise as an origin", origin)
}

func (o origins) isSameServer(page *url.URL, r *http.Request) bool {
	if r.ProtoMajor < 3 {
		return strings.EqualFold(page.Host, r.Host)
	}
	// WebTransport has a port of its own.
	host := hostOf(r.Host)
	isSameHost := page.Hostname() == host || remote.IsLoopback(page.Hostname()) && remote.IsLoopback(host)
	return isSameHost && cmp.Or(page.Port(), usualPorts[page.Scheme]) == o.port
}

// checkDialled refuses a client that meant another server, which would be passing on its signature.
// A page that has dialled its own origin needs no check, since whoever serves a page has its key anyway.
// That origin is the one that the client has signed, as the other server could write any header.
func (o origins) checkDialled(dialled, page string) error {
	address, err := parseAddress(dialled)
	if err != nil {
		return err
	}
	isLocal := remote.IsLoopback(address.Hostname()) && address.Port() == o.port
	if dialled == o.public || dialled == page || isLocal {
		return nil
	}
	return fmt.Errorf("the client dialled %s, and the server does not know that as its web URL", dialled)
}
