package webnet

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/quicnet"
)

// A browser has no client certificate, so each end signs a challenge:
//
//	client: the version, a nonce, the web address that it dialled, a space, and the origin of its page if it has one
//	server: its key and a nonce
//	client: its key, and its signature of all so far
//	server: its signature of the same
//
// The address binds the client's signature to this server. One that relays it from elsewhere is refused.
const (
	version    = 1
	nonceBytes = 32
	keyBytes   = len(netsync.Key{})

	clientPurpose = "web client"
	serverPurpose = "web server"
)

// peer is what a handshake has learned of the other end.
type peer struct {
	key       netsync.Key
	roundTrip time.Duration
	secret    secret
}

// secret names a connection, and is known only to its ends.
type secret [sha256.Size]byte

func nonce() []byte {
	data := make([]byte, nonceBytes)
	rand.Read(data)
	return data
}

func (l link) say(parts ...[]byte) error {
	_, err := l.out.Write(appendRecord(nil, handshakeRecord, slices.Concat(parts...)))
	return err
}

// hear returns the next part of the handshake, which has at least a length.
func (l link) hear(least int) ([]byte, error) {
	_, data, err := readRecord(l.in, false)
	if err == nil && len(data) < least {
		err = fmt.Errorf("%w: its handshake is cut short", errMalformed)
	}
	return data, err
}

// ask also returns how long the answer took.
func (l link) ask(least int, parts ...[]byte) ([]byte, time.Duration, error) {
	start := time.Now()
	if err := l.say(parts...); err != nil {
		return nil, 0, err
	}
	answer, err := l.hear(least)
	return answer, time.Since(start), err
}

// greet is a client's side. A wrong server is refused before it learns the client's key.
func (l link) greet(address string, config DialConfig) (peer, error) {
	hello := slices.Concat([]byte{version}, nonce(), []byte(address+" "+pageOrigin()))
	challenge, roundTrip, err := l.ask(keyBytes+nonceBytes, hello)
	if err != nil {
		return peer{}, err
	}
	server := peer{key: netsync.Key(challenge), roundTrip: roundTrip}
	if config.Key != (netsync.Key{}) && config.Key != server.key {
		return peer{}, &quicnet.KeyError{Address: address, Got: server.key, Want: config.Key}
	}
	key := config.Identity.Key()
	transcript := transcriptOf(hello, challenge, key)
	server.secret = sha256.Sum256(transcript)
	signature, _, err := l.ask(ed25519.SignatureSize, key[:], config.Identity.Sign(clientPurpose, transcript))
	if err == nil && !quicnet.Verify(server.key, serverPurpose, transcript, signature) {
		err = errors.New("the server did not prove its key")
	}
	return server, err
}

// challenge is a server's side. checkAddress says what is wrong with the one that the client dialled.
func (l link) challenge(identity quicnet.Identity, checkAddress func(dialled, page string) error) (peer, error) {
	hello, err := l.hear(1 + nonceBytes)
	if err != nil {
		return peer{}, err
	}
	if hello[0] != version {
		return peer{}, netsync.Disconnect{Cause: netsync.Mismatch, Text: "the page and the server are from different releases; reload the page"}
	}
	dialled, page, _ := strings.Cut(string(hello[1+nonceBytes:]), " ")
	if err := checkAddress(dialled, page); err != nil {
		return peer{}, netsync.Disconnect{Cause: netsync.Refused, Text: err.Error()}
	}
	key := identity.Key()
	challenge := slices.Concat(key[:], nonce())
	proof, roundTrip, err := l.ask(keyBytes+ed25519.SignatureSize, challenge)
	if err != nil {
		return peer{}, err
	}
	client := peer{key: netsync.Key(proof), roundTrip: roundTrip}
	transcript := transcriptOf(hello, challenge, client.key)
	client.secret = sha256.Sum256(transcript)
	if !quicnet.Verify(client.key, clientPurpose, transcript, proof[keyBytes:]) {
		return peer{}, netsync.Disconnect{Cause: netsync.Refused, Text: "the client did not prove its key"}
	}
	return client, l.say(identity.Sign(serverPurpose, transcript))
}

// transcriptOf puts the only part without a fixed length last.
func transcriptOf(hello, challenge []byte, client netsync.Key) []byte {
	return slices.Concat(challenge[:keyBytes+nonceBytes], client[:], hello)
}
