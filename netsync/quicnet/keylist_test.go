package quicnet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
)

var annKey, bobKey = netsync.Key{0xa1}, netsync.Key{0xb0}

func listWith(t testing.TB, text string) (*KeyList, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "keys")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	list, err := OpenKeyList(path)
	must(t, err)
	return list, path
}

func wantNotes(t *testing.T, list *KeyList, key netsync.Key, want ...string) {
	t.Helper()
	if got, err := list.Notes(key); err != nil || !slices.Equal(got, want) {
		t.Errorf("%.4s has the notes %q and the error %v, want %q", key, got, err, want)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
}

func TestKeyListKeepsWhatPeopleWrote(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		head := "\ufeff# friends" + newline + newline
		tail := "\t" + strings.ToUpper(bobKey.String()) + "\tBob  B. "
		list, path := listWith(t, head+annKey.String()+newline+tail)
		wantNotes(t, list, annKey, "")
		wantNotes(t, list, bobKey, "Bob  B.")
		if removed, err := list.Remove(annKey); !removed || err != nil {
			t.Errorf("Remove gives %v, %v", removed, err)
		}
		wantFile(t, path, head+tail)
		must(t, list.Add(annKey, "back"))
		again, err := OpenKeyList(path)
		must(t, err)
		if keys, _ := again.Keys(); !slices.Equal(keys, []netsync.Key{bobKey, annKey}) {
			t.Errorf("with %q the keys are %v", newline, keys)
		}
	}
}

func TestKeyListNoteStaysOnItsLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "keys")
	onDisk, err := OpenKeyList(path)
	must(t, err)
	for _, list := range []*KeyList{onDisk, {}} {
		for range 2 {
			must(t, list.Add(annKey, "x\n"+bobKey.String()+"\x1b"))
		}
		wantNotes(t, list, annKey, "x "+bobKey.String())
		wantNotes(t, list, bobKey)
	}
	wantFile(t, path, annKey.String()+" x "+bobKey.String()+"\n")
}

func TestKeyListFollowsItsFile(t *testing.T) {
	list, path := listWith(t, annKey.String()+" first\n")
	other, err := OpenKeyList(path)
	must(t, err)
	must(t, other.Add(bobKey, "from another program"))
	must(t, list.Add(annKey, "second"))
	wantNotes(t, list, bobKey, "from another program")
	wantNotes(t, other, annKey, "first", "second")

	broken := bobKey.String() + "\nann\n"
	must(t, os.WriteFile(path, []byte(broken), 0o600))
	notes, err := list.Notes(annKey)
	wantError(t, err, path+":2:", "not a key")
	if len(notes) != 2 {
		t.Errorf("the last good file had 2 notes, and the list gives %q", notes)
	}
	wantError(t, list.Add(annKey, "third"), path+":2:")
	_, err = list.Remove(bobKey)
	wantError(t, err, path+":2:")
	wantFile(t, path, broken)
	_, err = OpenKeyList(path)
	wantError(t, err, path+":2:")

	must(t, os.Remove(path))
	wantNotes(t, list, annKey)
}

func TestKeyListLimits(t *testing.T) {
	list, path := listWith(t, "#"+strings.Repeat(" ", listfile.MaxFileBytes-40))
	wantError(t, list.Add(annKey, ""), "16 MiB")
	must(t, os.Truncate(path, listfile.MaxFileBytes+1))
	_, err := list.Keys()
	wantError(t, err, path, "16 MiB")
	must(t, os.WriteFile(path, []byte("\xff\xfea\x00"), 0o600))
	_, err = list.Keys()
	wantError(t, err, "UTF-16")
}

func FuzzKeyList(f *testing.F) {
	f.Add("\ufeff# keys\r\n"+bobKey.String()+" bob\r"+annKey.String(), "a\nb")
	f.Fuzz(func(t *testing.T, text, note string) {
		path := filepath.Join(t.TempDir(), "keys")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		list, err := OpenKeyList(path)
		if err != nil {
			return
		}
		others, _ := list.Notes(bobKey)
		_, err = list.Remove(annKey)
		must(t, err)
		must(t, list.Add(annKey, note))
		added, _ := list.Notes(annKey)
		reread, err := OpenKeyList(path)
		must(t, err)
		wantNotes(t, reread, annKey, added[0])
		wantNotes(t, reread, bobKey, others...)
	})
}

func TestALongNoteShowsItsCut(t *testing.T) {
	var list KeyList
	must(t, list.Add(netsync.Key{1}, strings.Repeat("é", listfile.MaxNoteBytes)))
	notes, err := list.Notes(netsync.Key{1})
	must(t, err)
	if want := strings.Repeat("é", 498) + "…"; len(notes) != 1 || notes[0] != want {
		t.Errorf("got %q", notes)
	}
}
