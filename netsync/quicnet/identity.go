package quicnet

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/chitin-ecs/chitin/netsync"
)

// Identity is the private key of a server or a player. Whoever has it can be them.
type Identity struct {
	private ed25519.PrivateKey
	key     netsync.Key
}

// NewIdentity returns an identity that lasts as long as the program.
func NewIdentity() Identity {
	seed := make([]byte, ed25519.SeedSize)
	rand.Read(seed)
	return identityOf(ed25519.NewKeyFromSeed(seed))
}

func identityOf(private ed25519.PrivateKey) Identity {
	return Identity{private, netsync.Key(private[ed25519.SeedSize:])}
}

// LoadIdentity reads the identity in a file. If there is no file, it makes one,
// and its folders, that only the user can read. It never changes a file.
func LoadIdentity(path string) (Identity, error) {
	data, err := readFile(path, maxIdentityFile)
	if errors.Is(err, fs.ErrNotExist) {
		// If another program makes it first, both use that one.
		err = createIdentity(path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			data, err = readFile(path, maxIdentityFile)
		}
	}
	if err != nil {
		return Identity{}, fmt.Errorf("quicnet: identity: %w", err)
	}
	identity, ok := parseIdentity(data)
	if !ok {
		return Identity{}, fmt.Errorf("quicnet: %s is not an Ed25519 private key in PEM form: "+
			"restore it from a backup, or delete it to start again with a new identity", path)
	}
	return identity, nil
}

func createIdentity(path string) error {
	der, err := x509.MarshalPKCS8PrivateKey(NewIdentity().private)
	if err != nil {
		return err
	}
	return createFile(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), os.Link)
}

func parseIdentity(data []byte) (Identity, bool) {
	block, _ := pem.Decode([]byte(plainLines(string(data))))
	if block == nil {
		return Identity{}, false
	}
	key, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	private, ok := key.(ed25519.PrivateKey)
	if err != nil || !ok {
		return Identity{}, false
	}
	return identityOf(private), true
}

// Key returns the public key, which is what the other end of a connection sees.
func (i Identity) Key() netsync.Key { return i.key }

// String returns the public key, so that logging an identity gives nothing away.
func (i Identity) String() string { return i.key.String() }

// Secret returns 32 bytes that only this identity can know, and that tell nothing of it or of another purpose's.
func (i Identity) Secret(purpose string) []byte {
	mac := hmac.New(sha256.New, i.private.Seed())
	mac.Write([]byte("chitin " + purpose))
	return mac.Sum(nil)
}

// Sign returns an Ed25519 signature of "chitin ", the purpose, a zero byte and the message. None can pass for one of TLS.
func (i Identity) Sign(purpose string, message []byte) []byte {
	return ed25519.Sign(i.private, signed(purpose, message))
}

// Verify reports whether a signature is from [Identity.Sign] of the identity with a key.
func Verify(key netsync.Key, purpose string, message, signature []byte) bool {
	return ed25519.Verify(key[:], signed(purpose, message), signature)
}

func signed(purpose string, message []byte) []byte {
	return append([]byte("chitin "+purpose+"\x00"), message...)
}

// ParseKey reads a key as [netsync.Key.String] writes it.
func ParseKey(text string) (netsync.Key, error) {
	data, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(data) != len(netsync.Key{}) {
		return netsync.Key{}, fmt.Errorf("%.80q is not a key, which is 64 hexadecimal digits", text)
	}
	return netsync.Key(data), nil
}

// tlsConfig proves this identity, and lets check refuse the other end's.
func (i Identity) tlsConfig(check func(netsync.Key) error) (*tls.Config, error) {
	if i.private == nil {
		return nil, errors.New("quicnet: no identity: use LoadIdentity or NewIdentity")
	}
	// The certificate only carries the key: no one reads its names or dates.
	var blank x509.Certificate
	certificate, err := x509.CreateCertificate(rand.Reader, &blank, &blank, i.private.Public(), i.private)
	if err != nil {
		return nil, fmt.Errorf("quicnet: %w", err)
	}
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		NextProtos:             []string{application},
		Certificates:           []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: i.private}},
		SessionTicketsDisabled: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			key, ok := peerKey(state)
			if !ok {
				return errors.New("the other end has no Ed25519 key")
			}
			return check(key)
		},
	}, nil
}

func peerKey(state tls.ConnectionState) (netsync.Key, bool) {
	if len(state.PeerCertificates) > 0 {
		if public, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey); ok {
			return netsync.Key(public), true
		}
	}
	return netsync.Key{}, false
}
