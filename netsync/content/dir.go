package content

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Dir is a [Cache] in a folder, which it makes when it first writes. Several programs may share one.
// Its files are named HASH.content, and it touches no others.
type Dir string

const dirSuffix = ".content"

func (d Dir) path(h Hash) string { return filepath.Join(string(d), h.String()+dirSuffix) }

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Read implements [Cache].
func (d Dir) Read(h Hash, limit int) ([]byte, error) {
	path := d.path(h)
	data, err := readAtMost(os.DirFS(filepath.Dir(path)), filepath.Base(path), limit)
	if err == nil {
		err = os.Chtimes(path, time.Time{}, time.Now())
	}
	return data, unlessMissing(err)
}

// Write implements [Cache]. It never shortens a file, as another program may be further on with the same bytes.
func (d Dir) Write(h Hash, offset int, data []byte) (err error) {
	flags := os.O_WRONLY
	if offset == 0 {
		flags |= os.O_CREATE
		if err := os.MkdirAll(filepath.Dir(d.path(h)), 0o700); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(d.path(h), flags, 0o600)
	if err != nil {
		return unlessMissing(err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err == nil && info.Size() >= int64(offset) {
		_, err = file.WriteAt(data, int64(offset))
	}
	return err
}

// Remove implements [Cache].
func (d Dir) Remove(h Hash) error { return unlessMissing(os.Remove(d.path(h))) }

// List implements [Cache].
func (d Dir) List() (entries []CacheEntry, err error) {
	files, err := os.ReadDir(filepath.Clean(string(d)))
	for _, file := range files {
		stem, hasSuffix := strings.CutSuffix(file.Name(), dirSuffix)
		hash, isHash := parseHash(stem)
		if !hasSuffix || !isHash {
			continue
		}
		if info, err := file.Info(); err == nil { // or another program has just removed it
			entries = append(entries, CacheEntry{hash, info.Size(), info.ModTime()})
		}
	}
	return entries, unlessMissing(err)
}
