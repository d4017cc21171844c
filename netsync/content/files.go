package content

import (
	"io/fs"
	"testing/fstest"
)

// Files is a bundle as a client holds it: whole, checked and in memory. It is an [fs.FS], whose names never reach a disk.
// It never changes, and any goroutine may read it. An open file is also an [io.ReaderAt] and an [io.Seeker].
type Files struct {
	hash  Hash
	files fstest.MapFS // the standard library's only file system in memory
}

// Open implements [fs.FS].
func (f *Files) Open(name string) (fs.File, error) { return f.files.Open(name) }

// Hash returns the [Bundle.Hash] of its bundle.
func (f *Files) Hash() Hash { return f.hash }
