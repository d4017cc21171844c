// Package atomicfile writes a file so that an error, a kill or a power cut
// does not lose what was there before.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// patience is how long Write waits for another program to close the file.
const patience = time.Second

// Write gives path its new content in one step. A file that is there keeps its
// mode and any symbolic link to it, and a new one gets perm less the umask. A
// kill can leave a file named .chitin-*.tmp beside it.
func Write(path string, data []byte, perm fs.FileMode) error {
	return write(path, data, perm, func(old fs.FileMode) fs.FileMode { return old })
}

// WritePrivate is [Write] for secrets. A file that its owner has shared with only
// a group keeps its mode, and one that is open to everyone becomes private.
func WritePrivate(path string, data []byte) error {
	return write(path, data, private, func(old fs.FileMode) fs.FileMode {
		if old&0o007 != 0 {
			return private
		}
		return old
	})
}

func write(path string, data []byte, perm fs.FileMode, replacing func(old fs.FileMode) fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Stat(path)
	if statErr == nil {
		if !old.Mode().IsRegular() {
			return errors.New("it is not an ordinary file")
		}
		perm = replacing(old.Mode().Perm())
	}
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".chitin-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		pathErr.Path = path // the temporary name means nothing to the user
	}
	if err != nil {
		return err
	}
	if statErr == nil {
		err = temp.Chmod(perm) // whatever the umask
	}
	_, writeErr := temp.Write(data)
	err = errors.Join(err, writeErr, temp.Sync(), temp.Close())
	if err == nil {
		err = retry(func() error { return os.Rename(temp.Name(), path) }, isBusy)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	// This makes the new name last. Where it fails, as on Windows, a power cut may bring back the old file.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// isBusy knows how Windows refuses to rename or replace a file that is open, as
// each new one is for a moment in a virus scanner or an indexer.
func isBusy(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}

func retry(try func() error, passes func(error) bool) error {
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if err := try(); !passes(err) || time.Since(start) >= patience {
			return err
		}
	}
}
