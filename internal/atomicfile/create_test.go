//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(path, text string) error {
	file, err := Create(path, []byte(text))
	if err != nil {
		return err
	}
	return file.Close()
}

// earlier writes a file that anyone can read, last changed at the start of 2020.
func earlier(t *testing.T, path, text string) {
	t.Helper()
	changed := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	must(t, errors.Join(os.WriteFile(path, []byte(text), 0o600), os.Chmod(path, 0o644), os.Chtimes(path, changed, changed)))
}

// listing describes each file and link below the working folder.
func listing(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, filepath.Walk(".", func(path string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		if target, err := os.Readlink(path); err == nil {
			found[path] = "-> " + target
			return nil
		}
		data, err := os.ReadFile(path)
		found[path] = fmt.Sprintf("%o %s", info.Mode(), data)
		return err
	}))
	return found
}

func wantFiles(t *testing.T, want map[string]string) {
	t.Helper()
	if got := listing(t); !maps.Equal(got, want) {
		t.Errorf("the files are\n%q, want\n%q", got, want)
	}
}

func TestCreateMovesEarlierFilesToFreeNames(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("elsewhere", "match.20200101-000000-2.demo"))
	for _, text := range []string{"first", "second"} {
		earlier(t, "match.demo", text)
		must(t, record("match.demo", "new"))
	}
	wantFiles(t, map[string]string{
		"match.demo":                   "600 new",
		"match.20200101-000000.demo":   "600 first",
		"match.20200101-000000-2.demo": "-> elsewhere",
		"match.20200101-000000-3.demo": "600 second",
	})
}

func TestCreateKeepsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.MkdirAll("disk/games", 0o700), os.Symlink("disk/games", "games")))
	must(t, errors.Join(os.Symlink("../old", "games/latest"), os.Symlink("disk/unborn", "dangling"), os.Symlink("loop", "loop")))
	earlier(t, "disk/old", "first")
	must(t, errors.Join(record("games/latest", "second"), record("dangling", "third")))
	if err := record("loop", "never"); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("a link to itself gives %v", err)
	}
	wantFiles(t, map[string]string{
		"games": "-> disk/games", "disk/games/latest": "-> ../old", "dangling": "-> disk/unborn", "loop": "-> loop",
		"disk/old.20200101-000000": "600 first", "disk/old": "600 second", "disk/unborn": "600 third",
	})
}

func TestCreateWritesToPipesAndDescriptors(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	written := make(chan error, 1)
	go func() { written <- record("pipe", "through") }()
	pipe, err := os.Open("pipe")
	must(t, err)
	data, err := io.ReadAll(pipe)
	must(t, errors.Join(err, <-written, pipe.Close(), os.Remove("pipe")))
	if string(data) != "through" {
		t.Errorf("the pipe gives %q", data)
	}

	// This is what /dev/stdout is after ">> output".
	earlier(t, "output", "before, ")
	output, err := os.OpenFile("output", os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	must(t, os.Symlink(fmt.Sprint("/dev/fd/", output.Fd()), "stdout"))
	must(t, errors.Join(record("stdout", "after"), output.Close(), os.Remove("stdout")))
	wantFiles(t, map[string]string{"output": "600 before, after"})
}

func TestAFailedCreateLeavesTheEarlierFileInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(record("match", "first"), os.Mkdir("folder", 0o700)))

	// A limit on the size of this process's files stands in for a full disk.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	_, over := Create("match", make([]byte, 2<<20))
	_, beside := Create("other", make([]byte, 2<<20))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(over, syscall.EFBIG) || !errors.Is(beside, syscall.EFBIG) {
		t.Errorf("a full disk gives %v and %v", over, beside)
	}
	for _, path := range []string{"", "folder", "missing/", "missing/match", "match/below"} {
		if err := record(path, "never"); err == nil {
			t.Errorf("%q was created", path)
		}
	}
	wantFiles(t, map[string]string{"match": "600 first"})
}

func TestRacingCreatesLoseNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	var racers sync.WaitGroup
	var want []string
	for i := range 50 {
		want = append(want, fmt.Sprintf("600 %02d", i))
		racers.Go(func() {
			if err := record("match", fmt.Sprintf("%02d", i)); err != nil {
				t.Error(err)
			}
		})
	}
	racers.Wait()
	if got := slices.Sorted(maps.Values(listing(t))); !slices.Equal(got, want) {
		t.Errorf("the files hold %q", got)
	}
}

func TestWritePrivateKeepsOnlyAModeThatWasChosen(t *testing.T) {
	t.Chdir(t.TempDir())
	earlier(t, "public", "old")
	earlier(t, "shared", "old")
	must(t, os.Chmod("shared", 0o640))
	for _, path := range []string{"new", "public", "shared"} {
		must(t, WritePrivate(path, []byte("secret")))
	}
	wantFiles(t, map[string]string{"new": "600 secret", "public": "600 secret", "shared": "640 secret"})
}
