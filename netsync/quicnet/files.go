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

func checkText(path, text string) error {
	if strings.Contains(text, "\x00") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return fmt.Errorf("quicnet: %s is UTF-16, or not text: save it as UTF-8", path)
	}
	return nil
}

// nextLine returns what adds a line to the end of a file's text, with the line ending that it uses.
func nextLine(text, line string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		return newline + line + newline
	}
	return line + newline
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

// appendToFile adds text in one write. Unlike replacing the file, that keeps
// what other programs add meanwhile, and its mode and links.
func appendToFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	written, err := file.WriteString(text)
	if err != nil && written > 0 { // the disk filled: take back the half line
		if end, seekErr := file.Seek(0, io.SeekCurrent); seekErr == nil {
			err = errors.Join(err, os.Truncate(path, end-int64(written)))
		}
	}
	return errors.Join(err, file.Sync(), file.Close())
}
