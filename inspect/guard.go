package inspect

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// The policy lets the page load nothing from elsewhere, and turn no text into markup.
const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// ServeHTTP serves the page, its data and the profiles below [Inspector.Path], and refuses all else.
func (in *Inspector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")

	token, _, below := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch {
	case !in.knowsHost(r):
		http.Error(w, "The inspector does not answer to this host name. Use its address, or add the name to Config.Hosts.", http.StatusForbidden)
	case isForeign(r):
		http.Error(w, "The inspector does not answer other sites.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(token), []byte(in.token)) != 1:
		http.Error(w, "Open the whole URL that the game printed. Its token changes on every start.", http.StatusForbidden)
	case in.closed.Err() != nil:
		http.Error(w, errClosed.Error(), http.StatusServiceUnavailable)
	case !below:
		header.Set("Location", token+"/") // relative, for an inspector that is served below a prefix
		w.WriteHeader(http.StatusFound)
	default:
		http.StripPrefix("/"+token, in.routes).ServeHTTP(w, r)
	}
}

// knowsHost keeps out a site that has pointed its own name at this machine.
func (in *Inspector) knowsHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	named := func(name string) bool { return strings.EqualFold(name, host) }
	if named("localhost") || slices.ContainsFunc(in.config.Hosts, named) {
		return true
	}
	address, err := netip.ParseAddr(host)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return err == nil && (address.IsLoopback() || local != nil && local.IP.Equal(address.AsSlice()))
}

// isForeign reports whether another site made the request. A link from one may be followed.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	isLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return site != "" && site != "same-origin" && site != "none" && !isLink
}
