// Package listfile keeps a list in a text file that people may edit at any time. Each line is a word, and then a note.
package listfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/stored"
)

// The limits of a list.
const (
	MaxFileBytes = 16 << 20
	MaxNoteBytes = 1000
)

// Syntax says which words a list holds. Its zero value is used.
type Syntax interface {
	// Canonical returns the one spelling of a word, which has no spaces.
	Canonical(word string) (string, error)
}

// List is for any goroutine. While its file has a mistake, every method returns an error that names the line, and nothing
// is written. Look-ups then answer from the last good file, or if there was none from the lines that can be read.
type List[S Syntax] struct {
	// Path is set before the first use. With none the list is only in memory. A missing file is an empty list.
	Path string

	mutex    sync.Mutex
	seen     fs.FileInfo // the file when it was last read
	mistake  error       // in that file
	wasGood  bool
	revision int
	listing
}

type listing struct {
	text  []byte
	words []string
	notes map[string][]string
}

// Revision returns a number that changes whenever the list does.
func (l *List[S]) Revision() (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := l.refresh()
	return l.revision, err
}

// Words returns each listed word once, in the file's order.
func (l *List[S]) Words() ([]string, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := l.refresh()
	return slices.Clone(l.words), err
}

// Notes returns the note of each line that has a word, empty ones too.
func (l *List[S]) Notes(word string) ([]string, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := l.refresh()
	return slices.Clone(l.notes[word]), err
}

// Line is a word and one of its notes.
type Line struct{ Word, Note string }

// Lines returns them all, with those of each word together.
func (l *List[S]) Lines() (lines []Line, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err = l.refresh()
	for _, word := range l.words {
		for _, note := range l.notes[word] {
			lines = append(lines, Line{word, note})
		}
	}
	return lines, err
}

// Add appends a line for a canonical word, unless it already has that note. What is not printable in the note becomes a space.
func (l *List[S]) Add(word, note string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	note = plainNote(note)
	if err := l.refresh(); err != nil || slices.Contains(l.notes[word], note) {
		return err
	}
	const longestLines = 4 * MaxNoteBytes // enough of the text to see how its lines end
	line := NextLine(string(l.text[max(len(l.text)-longestLines, 0):]), strings.TrimSpace(word+" "+note))
	if len(l.text)+len(line) > MaxFileBytes {
		return fmt.Errorf("%s would be over the limit of %d MiB", l.Path, MaxFileBytes>>20)
	}
	if l.Path != "" {
		if err := Append(l.Path, line); err != nil {
			return err
		}
		// Unless someone else wrote too, the file need not be read again.
		if info, err := os.Stat(l.Path); err == nil && info.Size() == int64(len(l.text)+len(line)) {
			l.seen = info
		}
	}
	l.text = append(l.text, line...)
	l.add(word, note)
	l.revision++
	return nil
}

// Remove deletes the lines that match, and reports whether there were any. It replaces the file in one step, and leaves the rest of it as it is.
func (l *List[S]) Remove(matches func(Line) bool) (bool, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := l.refresh(); err != nil {
		return false, err
	}
	var kept strings.Builder
	for _, text := range numberedLines(string(l.text)) {
		if line, _ := parseLine[S](text); line.Word == "" || !matches(line) {
			kept.WriteString(text)
		}
	}
	if kept.Len() == len(l.text) {
		return false, nil
	}
	if l.Path != "" {
		if err := atomicfile.Write(l.Path, []byte(kept.String()), 0o600); err != nil {
			return false, fmt.Errorf("%s: %w", l.Path, err)
		}
	}
	l.seen = nil
	return true, l.parse(kept.String())
}

func (l *List[S]) refresh() error {
	if l.Path == "" {
		return nil
	}
	info, err := os.Stat(l.Path)
	if errors.Is(err, fs.ErrNotExist) {
		l.seen = nil
		if len(l.text) == 0 {
			return nil
		}
		return l.parse("")
	}
	if err == nil && l.seen != nil && os.SameFile(info, l.seen) && info.Size() == l.seen.Size() && info.ModTime().Equal(l.seen.ModTime()) {
		return l.mistake
	}
	data, err := stored.ReadFile(l.Path, MaxFileBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", l.Path, err)
	}
	l.seen = info
	l.mistake = l.parse(string(data))
	return l.mistake
}

// parse keeps the last good list in place of one with a bad line, as skipping that could lift a ban.
func (l *List[S]) parse(text string) error {
	mistake := CheckText(l.Path, text)
	read := listing{text: []byte(text)}
	for number, text := range numberedLines(text) {
		switch line, err := parseLine[S](text); {
		case err != nil && mistake == nil:
			mistake = fmt.Errorf("%s:%d: %w; correct the line or delete it", l.Path, number, err)
		case err == nil && line.Word != "":
			read.add(line.Word, line.Note)
		}
	}
	if mistake == nil || !l.wasGood {
		l.listing = read
		l.wasGood = mistake == nil
		l.revision++
	}
	return mistake
}

func (l *listing) add(word, note string) {
	if l.notes == nil {
		l.notes = map[string][]string{}
	}
	if l.notes[word] == nil {
		l.words = append(l.words, word)
	}
	l.notes[word] = append(l.notes[word], note)
}

// parseLine returns no word for a blank line or a comment.
func parseLine[S Syntax](text string) (Line, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if text == "" || text[0] == '#' {
		return Line{}, nil
	}
	end := strings.IndexFunc(text+" ", unicode.IsSpace)
	var syntax S
	word, err := syntax.Canonical(text[:end])
	return Line{word, strings.TrimSpace(text[end:])}, err
}
