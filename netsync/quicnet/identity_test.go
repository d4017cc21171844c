package quicnet

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chitin-ecs/chitin/netsync"
)

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func newIdentityFile(t testing.TB) (Identity, string) {
	path := filepath.Join(t.TempDir(), "player.key")
	identity, err := LoadIdentity(path)
	must(t, err)
	return identity, contents(t, path)
}

func TestFirstRunsAgreeOnOnePrivateFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "player.key")
	keys := make([]netsync.Key, 8)
	var loading sync.WaitGroup
	for i := range keys {
		loading.Go(func() {
			identity, err := LoadIdentity(path)
			keys[i] = identity.Key()
			if err != nil {
				t.Error(err)
			}
		})
	}
	loading.Wait()
	later, err := LoadIdentity(path)
	must(t, err)
	keys = slices.Compact(keys)
	if len(keys) != 1 || keys[0] != later.Key() {
		t.Errorf("got keys %v, and later %v", keys, later)
	}
	info, err := os.Stat(path)
	must(t, err)
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if len(files) != 1 || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("files %v, mode %v", files, info.Mode())
	}
	if printed := fmt.Sprintf("%v %+v", later, &later); printed != keys[0].String()+" "+keys[0].String() {
		t.Errorf("it prints as %s", printed)
	}
}

func TestFileIsMadeOnceWhereThereAreNoLinks(t *testing.T) {
	noLinks := func(string, string) error { return errors.ErrUnsupported }
	path := filepath.Join(t.TempDir(), "player.key")
	must(t, createFile(path, []byte("first"), noLinks))
	again := createFile(path, []byte("second"), noLinks)
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if got := contents(t, path); got != "first" || !errors.Is(again, fs.ErrExist) || len(files) != 1 {
		t.Errorf("the file holds %q, among %v, and making it again gave %v", got, files, again)
	}
}

func TestIdentitySurvivesAnEditor(t *testing.T) {
	want, text := newIdentityFile(t)
	for _, saved := range []string{
		"\ufeff" + text, "my key\n\n" + strings.TrimSpace(text),
		strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"),
	} {
		if got, err := LoadIdentity(fileWith(t, saved)); err != nil || got.Key() != want.Key() {
			t.Errorf("%q: got %v, %v", saved, got, err)
		}
	}
}

func TestDamagedIdentityIsLeftAlone(t *testing.T) {
	_, text := newIdentityFile(t)
	for damaged, advice := range map[string]string{
		"":                                     "restore it",
		text[:60]:                              "restore it",
		strings.Replace(text, "MC4", "AAA", 1): "restore it",
		strings.Repeat(text, 1000):             "over the limit",
	} {
		path := fileWith(t, damaged)
		_, err := LoadIdentity(path)
		wantError(t, err, path, advice)
		if contents(t, path) != damaged {
			t.Errorf("%.20q was overwritten", damaged)
		}
	}
}

func FuzzParseIdentity(f *testing.F) {
	_, text := newIdentityFile(f)
	f.Add([]byte(text))
	f.Fuzz(func(t *testing.T, data []byte) {
		if identity, ok := parseIdentity(data); ok {
			if key := identity.Key(); !ed25519.Verify(key[:], data, ed25519.Sign(identity.private, data)) {
				t.Fatal("its two halves do not match")
			}
		}
	})
}
