package browsertest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/internal/chromium"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestPagesPlayWithTheOperatorsCertificate(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	// It lasts too long to be taken by its hash.
	template := &x509.Certificate{NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 2, 0), IPAddresses: []net.IP{{127, 0, 0, 1}}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	must(t, err)
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...)
	must(t, os.WriteFile(file, both, 0o600))

	s := serve(t, walkingGame(netsync.ServerConfig{}), host.Config{Web: host.WebConfig{CertFile: file, KeyFile: file}})
	hash := sha256.Sum256(public)
	// These have the browser take it as if a public authority had signed it.
	b := chromium.Start(t, "--webtransport-developer-mode", "--ignore-certificate-errors-spki-list="+base64.StdEncoding.EncodeToString(hash[:]))
	walk(enter(b, s.WebURL(), only["WebTransport"]), enter(b, s.WebURL(), only["WebSocket"]))
}
