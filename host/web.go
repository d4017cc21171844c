package host

import (
	"cmp"
	"fmt"
	"net"
	"strings"
)

// WebConfig is how a server is reached from browsers. [webnet.ListenConfig] has more on each field.
type WebConfig struct {
	// Listen is a TCP address for the page and WebSocket. WebTransport then shares the game's UDP port.
	Listen string
	// Root is the folder of the page, as `chitin web` writes it.
	Root string
	// URL is the web address that players use, and Origins those of pages from elsewhere that may connect.
	URL     string
	Origins []string
	// BehindProxy takes each WebSocket's address from X-Forwarded-For.
	BehindProxy bool
	// CertFile and KeyFile are a certificate for HTTPS and WebTransport.
	CertFile, KeyFile string
}

// WebURL returns the address that browsers reach the server at. It is empty if the server has none, or does not know it.
func (s *Server) WebURL() string { return s.webURL }

// WebAddress returns where the server listens for browsers, or nil.
func (s *Server) WebAddress() net.Addr { return s.tcp }

func (s *Server) logWeb() {
	if s.tcp == nil {
		return
	}
	web := s.config.Web
	address := s.tcp.(*net.TCPAddr)
	scheme := "http"
	if web.CertFile != "" {
		scheme = "https"
	}
	link := cmp.Or(s.webURL, fmt.Sprintf("%s://localhost:%d", scheme, address.Port))
	s.log.Info("listening for browsers", "address", address.String(), "url", link)
	if web.Root != "" && s.config.Out != nil {
		_, _ = fmt.Fprintf(s.config.Out, "To play, open %s (twice, for two players).\n", link) // the log has it too
	}
	if !address.IP.IsLoopback() && scheme == "http" && !strings.HasPrefix(s.webURL, "https:") {
		s.log.Warn("without HTTPS, browsers on other machines use WebSocket and nothing of theirs is encrypted; beyond a LAN, give the server a certificate or a proxy")
	}
}
