package listfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// CheckText refuses a file that an editor has saved as UTF-16.
func CheckText(path, text string) error {
	if strings.Contains(text, "\x00") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return fmt.Errorf("%s is UTF-16, or not text: save it as UTF-8", path)
	}
	return nil
}

// NextLine returns what adds a line to the end of a file's text, with the line ending that it uses.
func NextLine(text, line string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		return newline + line + newline
	}
	return line + newline
}

// Append adds text in one write. Unlike replacing the file, that keeps
// what other programs add meanwhile, and its mode and links.
func Append(path, text string) error {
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

// numberedLines leaves each line its ending, of whichever sort.
func numberedLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		number := 1
		for i := range len(text) {
			if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") || i == len(text)-1 {
				if !yield(number, text[start:i+1]) {
					return
				}
				start = i + 1
				number++
			}
		}
	}
}

func plainNote(note string) string {
	note = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, note)
	note = strings.TrimSpace(note)
	if len(note) <= MaxNoteBytes {
		return note
	}
	const cutMark = "…"
	return strings.ToValidUTF8(note[:MaxNoteBytes-len(cutMark)], "") + cutMark
}
