package quicnet

import (
	"errors"
	"fmt"

	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
)

// Trust says which key a server must have. [Dial] refuses the zero value.
type Trust struct {
	key  *netsync.Key
	file string
}

// TrustKey accepts only a server with this key.
func TrustKey(key netsync.Key) Trust { return Trust{key: &key} }

// TrustOnFirstUse accepts any key from an address the first time, notes it in a
// text file of known servers, and from then on accepts no other. It makes the
// file and its folders if they are missing.
func TrustOnFirstUse(path string) Trust { return Trust{file: path} }

// KeyError is the error of [Dial] when a server has another key than it should.
type KeyError struct {
	Address   string
	Got, Want netsync.Key
	// File and Line say where Want is written. With [TrustKey] they are zero.
	File string
	Line int
}

func (e *KeyError) Error() string {
	if e.File == "" {
		return fmt.Sprintf("quicnet: the server at %s has the key %s, not %s. Someone may be impersonating it. "+
			"Check the address, and ask its owner for the key", e.Address, e.Got, e.Want)
	}
	return fmt.Sprintf("quicnet: the key of the server at %s has changed to %s. Someone may be impersonating it. "+
		"If its owner confirms the new key, put it in place of the old one on line %d of %s", e.Address, e.Got, e.Line, e.File)
}

// expectation is the keys that one server may have. With none, any will do.
type expectation struct {
	file string
	pins []pin
}

func (t Trust) expect(server serverAddress) (expectation, error) {
	switch {
	case t.key != nil:
		return expectation{pins: []pin{{server: server, key: *t.key}}}, nil
	case t.file == "":
		return expectation{}, errors.New("quicnet: DialConfig.Trust is not set: use TrustKey, or TrustOnFirstUse with a path")
	}
	known, err := readKnownServers(t.file)
	return known.expect(server), err
}

func (e expectation) check(key netsync.Key) error {
	if len(e.pins) == 0 {
		return nil
	}
	for _, p := range e.pins {
		if p.key == key {
			return nil
		}
	}
	first := e.pins[0]
	return &KeyError{Address: first.server.String(), Got: key, Want: first.key, File: e.file, Line: first.line}
}

// remember pins a new server. It reads the file afresh, as that may have changed during the handshake.
func (t Trust) remember(server serverAddress, key netsync.Key) error {
	if t.file == "" {
		return nil
	}
	known, err := readKnownServers(t.file)
	if err != nil {
		return err
	}
	if expected := known.expect(server); len(expected.pins) > 0 {
		return expected.check(key)
	}
	if err := listfile.Append(t.file, known.addition(server, key)); err != nil {
		return fmt.Errorf("quicnet: cannot note the server's key: %w", err)
	}
	return nil
}
