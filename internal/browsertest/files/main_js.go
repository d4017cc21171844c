// Command files checks a page's file system, and prints what an earlier run has left in it.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing/fstest"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func want(err, cause error) {
	if !errors.Is(err, cause) {
		panic(fmt.Sprintf("got %v, want %v", err, cause))
	}
}

func main() {
	if _, err := os.Stat("/home/kept"); err != nil {
		write()
	}
	must(fstest.TestFS(os.DirFS("/home"), "kept/sub/log", "kept/config", "kept/empty"))
	must(fs.WalkDir(os.DirFS("/"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(path)
			fmt.Printf("%s=%q;", path, data)
		}
		return err
	}))
	fmt.Println()
}

func write() {
	must(os.MkdirAll("/home/new/sub", 0o700))
	must(os.WriteFile("/home/new/config", []byte(strings.Repeat("old", 100_000)), 0o600))
	must(atomicfile.Write("/home/new/config", []byte("né"), 0o600))
	must(os.WriteFile("/home/new/empty", nil, 0o600))
	for _, line := range []string{"one", "two!"} {
		file, err := os.OpenFile("/home/new/sub/log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		must(err)
		_, err = file.WriteString(line)
		must(errors.Join(err, file.Close()))
	}
	file, err := os.OpenFile("/home/new/sub/log", os.O_RDWR, 0)
	must(err)
	must(os.Truncate(file.Name(), 6))
	_, err = file.WriteAt([]byte("."), 7)
	must(errors.Join(err, file.Close()))

	must(os.MkdirAll("/home/gone/below", 0o700))
	must(os.WriteFile("/home/gone/below/file", []byte("x"), 0o600))
	want(os.Remove("/home/gone"), fs.ErrExist)
	must(os.RemoveAll("/home/gone"))
	want(os.WriteFile("/home/gone/file", nil, 0o600), fs.ErrNotExist)
	_, err = os.OpenFile("/home/new/config", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	want(err, fs.ErrExist)
	must(os.Rename("/home/new", "/home/kept"))
	fmt.Println("written")
}
