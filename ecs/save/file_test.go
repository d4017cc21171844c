//go:build unix

package save_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chitin-ecs/chitin/ecs/save"
)

func noteIn(t *testing.T, path string) string {
	t.Helper()
	s, err := save.ReadFile(path)
	must(t, err)
	return string(s.Note())
}

func TestAWriteThatFailsHalfwayLeavesThePreviousSave(t *testing.T) {
	dir, w := t.TempDir(), busyWorld(t)
	path := filepath.Join(dir, "match.save")
	must(t, save.WriteFile(path, w, []byte("first")))

	// A limit on the size of this process's files stands in for a full disk.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := save.WriteFile(path, w, make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	equal(t, "the disk was full", errors.Is(err, syscall.EFBIG), true)

	err = save.WriteFile(path, w, make([]byte, save.MaxNoteBytes+1))
	equal(t, "the note was too large", err != nil && strings.Contains(err.Error(), "the limit is"), true)
	equal(t, "note", noteIn(t, path), "first")
	files, _ := os.ReadDir(dir)
	equal(t, "files", len(files), 1)
}

// Whatever a reader can find at some moment, a kill at that moment would leave.
func TestTheFileIsWholeAtEveryMoment(t *testing.T) {
	path, w := filepath.Join(t.TempDir(), "match.save"), busyWorld(t)
	note := make([]byte, 1<<20)
	must(t, save.WriteFile(path, w, note))
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 10 && err == nil; i++ {
			err = save.WriteFile(path, w, note)
		}
		done <- err
	}()
	for len(done) == 0 {
		if _, err := save.ReadFile(path); err != nil {
			t.Error(err)
			break
		}
	}
	must(t, <-done)
}

func TestWriteKeepsLinksAndModes(t *testing.T) {
	t.Chdir(t.TempDir())
	w := busyWorld(t)
	must(t, errors.Join(save.WriteFile("real", w, nil), os.Chmod("real", 0o640), os.Symlink("real", "link")))
	must(t, save.WriteFile("link", w, []byte("second")))
	equal(t, "note", noteIn(t, "real"), "second")
	info, err := os.Stat("real")
	must(t, err)
	equal(t, "mode", info.Mode(), 0o640)
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("huge", nil, 0o666), os.Truncate("huge", save.MaxBytes+1), os.WriteFile("map", []byte("rooms:\n"), 0o666)))
	for path, want := range map[string]string{
		"huge": "cannot read the save huge: it is larger than the limit of 256 MiB",
		"map":  "cannot read the save map: it is some other sort of file",
		".":    "cannot read the save .: it is not an ordinary file",
	} {
		if _, err := save.ReadFile(path); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, err := save.ReadFile("missing")
	equal(t, "a missing file can be told apart", errors.Is(err, fs.ErrNotExist), true)
}

func TestASaveIsPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.WriteFile("public", nil, 0o600), os.Chmod("public", 0o644)))
	for _, path := range []string{"new", "public"} {
		must(t, save.WriteFile(path, busyWorld(t), nil))
		info, err := os.Stat(path)
		must(t, err)
		equal(t, "the mode of "+path, info.Mode(), 0o600)
	}
}
