package quicnet

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
)

func TestServerIsPinnedOnFirstUse(t *testing.T) {
	checkLeaks(t)
	path := filepath.Join(t.TempDir(), "new folder", "known_servers")
	s, trust := serve(t), TrustOnFirstUse(path)
	for range 2 {
		_, err := s.dial(t, NewIdentity(), trust)
		must(t, err)
	}
	pinned := fmt.Sprintln(s.address, s.identity)
	must(t, s.Close())

	changed := serveAt(t, s.address)
	_, err := changed.dial(t, NewIdentity(), trust)
	want := KeyError{Address: s.address, Got: changed.identity.Key(), Want: s.identity.Key(), File: path, Line: 1}
	if got, ok := errors.AsType[*KeyError](err); !ok || *got != want {
		t.Fatalf("got %v", err)
	}
	wantError(t, err, "has changed to "+changed.identity.String(), "line 1 of "+path)
	if got := contents(t, path); got != pinned || len(changed.accepted) > 0 {
		t.Errorf("the file holds %q, and %d clients got in", got, len(changed.accepted))
	}

	must(t, listfile.Append(path, fmt.Sprintln(s.address, changed.identity)))
	_, err = changed.dial(t, NewIdentity(), trust)
	must(t, err)
}

func TestOnlyTheGivenKeyIsTrusted(t *testing.T) {
	s := serve(t)
	for _, key := range []netsync.Key{NewIdentity().Key(), {}} {
		_, err := s.dial(t, NewIdentity(), TrustKey(key))
		wantError(t, err, fmt.Sprintf("has the key %v, not %v", s.identity, key))
	}
}

func TestEditedFileKeepsItsPinsAndItsText(t *testing.T) {
	key, other := NewIdentity().Key(), NewIdentity().Key()
	old, added := serverAddress{"old.test", 1}, serverAddress{"::1", 2}
	for _, test := range []struct{ text, before, after string }{
		{"# mine\n\nold.test:1 %v\n", "", "\n"},
		{"\ufeff# mine\r\n\r\nold.test:1 %v\r\n", "", "\r\n"},
		{"# caf\xe9\r\rold.test:1 %v", "\n", "\n"},
		{"\n \t\n  OLD.test.:01\t\u00a0%v # no newline", "\n", "\n"},
	} {
		text := fmt.Sprintf(test.text, strings.ToUpper(key.String()))
		trust := TrustOnFirstUse(fileWith(t, text))
		must(t, trust.remember(old, key))
		must(t, trust.remember(added, other))
		wantError(t, trust.remember(old, other), "line 3 of")
		wantError(t, trust.remember(added, key), "line 4 of")
		if got := contents(t, trust.file); got != text+test.before+"[::1]:2 "+other.String()+test.after {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestBadFileIsRefusedAndKept(t *testing.T) {
	s := serve(t)
	key := s.identity.String()
	for text, want := range map[string]string{
		"# one\nold.test:1\n":                  ":2: expected an address",
		"old.test:1 " + key + " my server":     ":1: expected an address",
		"old.test " + key:                      `:1: "old.test" is not a host and port`,
		"old\u200b.test:1 " + key:              `:1: "old\u200b.test:1" is not a host`,
		"old.test:1 " + key[2:]:                "is not a key",
		"\xff\xfeo\x00l\x00d\x00":              "save it as UTF-8",
		strings.Repeat("\n", maxServersFile+1): "over the limit",
	} {
		path := fileWith(t, text)
		_, err := s.dial(t, NewIdentity(), TrustOnFirstUse(path))
		wantError(t, err, path, want)
		if contents(t, path) != text {
			t.Errorf("%.40q was changed", text)
		}
	}
}

func TestPinsMadeAtOnceAreAllKept(t *testing.T) {
	trust := TrustOnFirstUse(filepath.Join(t.TempDir(), "known_servers"))
	var pinning sync.WaitGroup
	for port := range uint16(16) {
		pinning.Go(func() {
			if err := trust.remember(serverAddress{"many.test", port + 1}, netsync.Key{}); err != nil {
				t.Error(err)
			}
		})
	}
	pinning.Wait()
	if known, err := readKnownServers(trust.file); err != nil || len(known.pins) != 16 {
		t.Errorf("got %d pins, %v", len(known.pins), err)
	}
}

func TestAddressHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		" Play.Test.:080 ": "play.test:80", "[0:0::1]:5": "[::1]:5", "[::ffff:127.0.0.1]:5": "127.0.0.1:5",
		"[FE80::1%Eth0]:5": "[fe80::1%Eth0]:5",
		"play.test":        "", ":5": "", "a:0": "", "a:65536": "", "a:http": "", "a\nb:5": "", "a#b:5": "", "[::1%a b]:5": "",
	} {
		if got, err := parseAddress(text); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

// Whatever a file holds, a pin added to it is read back, with all the others.
func FuzzKnownServers(f *testing.F) {
	f.Add("\ufeff# mine\r\nold.test:1 "+netsync.Key{1}.String(), "[::1%lo]:5")
	f.Add("", "New.Test.:27960")
	f.Fuzz(func(t *testing.T, text, address string) {
		before, fileErr := parseKnownServers("file", text)
		server, addressErr := parseAddress(address)
		if fileErr != nil || addressErr != nil {
			return
		}
		after, err := parseKnownServers("file", text+before.addition(server, netsync.Key{2}))
		must(t, err)
		if n := len(before.pins); len(after.pins) != n+1 || after.pins[n].server != server || after.pins[n].key != (netsync.Key{2}) {
			t.Fatalf("adding %v to %v gave %v", server, before.pins, after.pins)
		}
	})
}
