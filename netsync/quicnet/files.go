package quicnet

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// plainLines undoes an editor's byte order mark and choice of line endings.
func plainLines(text string) string {
	return strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(text)
}

func readFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		err = fmt.Errorf("%s is over the limit of %d KiB", path, limit>>10)
	}
	return data, errors.Join(err, file.Close())
}

// createFile makes a private file appear whole, and fails if there is one. link is [os.Link].
func createFile(path string, data []byte, link func(old, name string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	err = fill(file, data)
	if err == nil && link(file.Name(), path) != nil { // a rename would replace
		err = createInPlace(path, data)
	}
	return errors.Join(err, os.Remove(file.Name()))
}

// createInPlace is for file systems with no hard links, such as exFAT and many network shares.
func createInPlace(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := fill(file, data); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
