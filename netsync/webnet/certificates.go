//go:build !js

package webnet

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// certificates are what a listener shows. Any goroutine may ask.
type certificates interface {
	at(now time.Time) *tls.Certificate
	// hashes is nil where an authority has signed them.
	hashes(now time.Time) [][]byte
}

func newCertificates(config ListenConfig) (certificates, error) {
	switch {
	case config.CertFile == "" && config.KeyFile == "":
		return &shortLived{}, nil
	case config.CertFile == "" || config.KeyFile == "":
		return nil, errors.New("a certificate needs both its file and its key's")
	}
	c := &certificateFiles{certFile: config.CertFile, keyFile: config.KeyFile, log: config.Log}
	return c, c.load(time.Now())
}

// A browser takes a certificate by its hash only if it is ECDSA on P-256, has extensions, and lasts under 14 days.
const (
	certificateTerm = 7 * 24 * time.Hour
	clockSkew       = 3 * 24 * time.Hour // for which one is valid on either side of its term
)

// shortLived makes a certificate for each term. The next is offered too, so that renewing fails no handshake.
type shortLived struct {
	mutex         sync.Mutex
	start         time.Time // of the present one's term
	present, next *tls.Certificate
}

func (s *shortLived) renewed(now time.Time) (present, next *tls.Certificate) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	start := now.Truncate(certificateTerm)
	switch {
	case start.Equal(s.start):
		return s.present, s.next
	case start.Equal(s.start.Add(certificateTerm)):
		s.present = s.next
	default:
		s.present = selfSigned(start)
	}
	s.start = start
	s.next = selfSigned(start.Add(certificateTerm))
	return s.present, s.next
}

func (s *shortLived) at(now time.Time) *tls.Certificate {
	present, _ := s.renewed(now)
	return present
}

func (s *shortLived) hashes(now time.Time) (hashes [][]byte) {
	present, next := s.renewed(now)
	for _, c := range []*tls.Certificate{present, next} {
		hash := sha256.Sum256(c.Certificate[0])
		hashes = append(hashes, hash[:])
	}
	return hashes
}

func selfSigned(start time.Time) *tls.Certificate {
	template := &x509.Certificate{
		NotBefore: start.Add(-clockSkew), NotAfter: start.Add(certificateTerm + clockSkew),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, DNSNames: []string{"chitin.invalid"},
	}
	// These fail only if the system's random source does, which ends the program.
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	data, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return &tls.Certificate{Certificate: [][]byte{data}, PrivateKey: key}
}

// certificateFiles follows the operator's own, and keeps the last good pair while they are being replaced.
type certificateFiles struct {
	certFile, keyFile string
	log               *slog.Logger

	mutex   sync.Mutex
	present *tls.Certificate
	readAt  time.Time
}

const rereadPeriod = time.Minute

func (c *certificateFiles) load(now time.Time) error {
	c.readAt = now
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("the certificate in %s and %s: %w", c.certFile, c.keyFile, err)
	}
	c.present = &pair
	return nil
}

func (c *certificateFiles) at(now time.Time) *tls.Certificate {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if now.Sub(c.readAt) >= rereadPeriod {
		if err := c.load(now); err != nil {
			c.log.Error("the earlier certificate stays in use", "err", err)
		}
	}
	return c.present
}

func (*certificateFiles) hashes(time.Time) [][]byte { return nil }
