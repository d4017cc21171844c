package save

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// Write saves the world in a file, as [Marshal] does. It replaces the file in
// one step, so an error, a kill or a power cut leaves the previous save whole.
func Write(path string, w *ecs.World, note []byte) error {
	data, err := Marshal(w, note)
	if err != nil {
		return err
	}
	if err := replaceFile(path, data); err != nil {
		return fmt.Errorf("cannot save to %s: %w", path, err)
	}
	return nil
}

// replaceFile keeps the file's mode, and any link to it.
func replaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, statErr := os.Stat(path)
	if statErr == nil && !old.Mode().IsRegular() {
		return errNotFile
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".save-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if statErr == nil {
		err = draft.Chmod(old.Mode().Perm())
	}
	_, writeErr := draft.Write(data)
	if err = errors.Join(err, writeErr, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	// This makes the new name last. Where it fails, as on Windows, a power cut may bring back the old save.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

var errNotFile = errors.New("it is not an ordinary file")

// Read reads and checks a file from [Write].
func Read(path string) (*Save, error) {
	s, err := read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the save %s: %w", path, err)
	}
	return s, nil
}

func read(path string) (*Save, error) {
	data, err := stored.ReadFile(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return parse(data)
}
