package webnet

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
)

func TestAShortLivedCertificateIsAlwaysOneThatBrowsersTake(t *testing.T) {
	var s shortLived
	seen := map[[32]byte]bool{}
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for hour := range 24 * 30 {
		if hour == 500 {
			now = now.AddDate(1, 0, 0) // nobody has come for a year
		}
		offered := s.hashes(now)
		now = now.Add(time.Hour)
		shown := s.at(now).Certificate[0]
		hash := sha256.Sum256(shown)
		seen[hash] = true
		c, err := x509.ParseCertificate(shown)
		must(t, err)
		const wrongClock = 48 * time.Hour
		switch {
		case !slices.ContainsFunc(offered, func(h []byte) bool { return bytes.Equal(h, hash[:]) }):
			t.Fatalf("at %v it shows one that it did not offer an hour before", now)
		case c.NotAfter.Sub(c.NotBefore) >= 14*24*time.Hour || now.Add(-wrongClock).Before(c.NotBefore) || now.Add(wrongClock).After(c.NotAfter):
			t.Fatalf("at %v it is valid from %v to %v", now, c.NotBefore, c.NotAfter)
		case c.PublicKey.(*ecdsa.PublicKey).Params().Name != "P-256" || len(c.Extensions) == 0:
			t.Fatal("it is of the wrong type")
		}
	}
	if len(seen) < 5 || len(seen) > 7 {
		t.Errorf("it made %d in a month", len(seen))
	}
}

func writeCertificate(t *testing.T, config ListenConfig) []byte {
	c := selfSigned(time.Now())
	key, err := x509.MarshalPKCS8PrivateKey(c.PrivateKey)
	must(t, err)
	must(t, os.WriteFile(config.CertFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate[0]}), 0o600))
	must(t, os.WriteFile(config.KeyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return c.Certificate[0]
}

func TestTheOperatorsCertificateIsShownOnBothPortsAndFollowsItsFiles(t *testing.T) {
	var log strings.Builder
	dir := t.TempDir()
	config := ListenConfig{CertFile: filepath.Join(dir, "cert"), KeyFile: filepath.Join(dir, "key"), Log: slog.New(slog.NewTextHandler(&log, nil))}
	_, err := newCertificates(config)
	wantError(t, err, config.CertFile)
	first := writeCertificate(t, config)
	s := serve(t, config)

	hash := sha256.Sum256(first)
	trust := trustIn([][]byte{hash[:]})
	socket, err := tls.Dial("tcp", s.Addr().String(), trust)
	must(t, err)
	must(t, socket.Close())
	trust.NextProtos = []string{"h3"}
	link, err := quic.DialAddr(t.Context(), s.udp.Addr().String(), trust, nil)
	must(t, err)
	must(t, link.CloseWithError(0, ""))
	if offered := s.offerWebTransport(httptest.NewRequest(http.MethodGet, s.URL(), nil)); offered.Hashes != nil || !strings.HasPrefix(s.URL(), "https:") {
		t.Errorf("%s offers %+v", s.URL(), offered)
	}

	must(t, os.WriteFile(config.KeyFile, nil, 0o600))
	during := s.certificates.at(time.Now().Add(2 * rereadPeriod))
	second := writeCertificate(t, config)
	after := s.certificates.at(time.Now().Add(4 * rereadPeriod))
	if !bytes.Equal(during.Certificate[0], first) || !bytes.Equal(after.Certificate[0], second) || !strings.Contains(log.String(), "stays in use") {
		t.Errorf("it did not follow its files: %s", &log)
	}
}
