package quicnet

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/chitin-ecs/chitin/internal/atomicfile"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync"
)

// KeyList is a text file of keys, each with notes: a server's administrators,
// say, or its bans and their reasons. People may edit the file at any time.
// While it has a mistake, every method returns an error that names the line,
// nothing is written, and look-ups answer from the last good file.
//
// The zero value is a list with no file. Any goroutine may use a list.
type KeyList struct {
	path string

	mutex   sync.Mutex
	seen    fs.FileInfo // the file when it was last read
	mistake error       // in that file
	listing
}

type listing struct {
	text  []byte
	keys  []netsync.Key
	notes map[netsync.Key][]string
}

// OpenKeyList reads a list. A missing file is an empty one, which [KeyList.Add] creates.
func OpenKeyList(path string) (*KeyList, error) {
	l := &KeyList{path: path}
	if err := l.refresh(); err != nil {
		return nil, err
	}
	return l, nil
}

// Keys returns each listed key once, in the file's order.
func (l *KeyList) Keys() ([]netsync.Key, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := l.refresh()
	return slices.Clone(l.keys), err
}

// Notes returns the note of each line that has a key, empty ones too. A key that is not listed has none.
func (l *KeyList) Notes(key netsync.Key) ([]string, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	err := l.refresh()
	return slices.Clone(l.notes[key]), err
}

// Add appends a line, unless the key already has that note. Whatever the note
// holds, it stays on its line: what is not printable becomes a space.
// One of over 1,000 bytes is cut, and ends with an ellipsis.
func (l *KeyList) Add(key netsync.Key, note string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	note = plainNote(note)
	if err := l.refresh(); err != nil || slices.Contains(l.notes[key], note) {
		return err
	}
	const longestLines = 4 * maxNote // enough of the text to see how its lines end
	line := nextLine(string(l.text[max(len(l.text)-longestLines, 0):]), strings.TrimSpace(key.String()+" "+note))
	if len(l.text)+len(line) > maxKeysFile {
		return fmt.Errorf("quicnet: %s would be over the limit of %d MiB", l.path, maxKeysFile>>20)
	}
	if l.path != "" {
		if err := appendToFile(l.path, line); err != nil {
			return fmt.Errorf("quicnet: %w", err)
		}
		// Unless someone else wrote too, the file need not be read again.
		if info, err := os.Stat(l.path); err == nil && info.Size() == int64(len(l.text)+len(line)) {
			l.seen = info
		}
	}
	l.text = append(l.text, line...)
	l.add(key, note)
	return nil
}

// Remove deletes a key's lines, and reports whether it had any. It replaces the
// file in one step, and leaves the rest of it as it is.
func (l *KeyList) Remove(key netsync.Key) (bool, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := l.refresh(); err != nil || l.notes[key] == nil {
		return false, err
	}
	var kept strings.Builder
	for _, line := range numberedLines(string(l.text)) {
		if listed, _, _ := parseKeyLine(line); listed == nil || *listed != key {
			kept.WriteString(line)
		}
	}
	if l.path != "" {
		if err := atomicfile.Write(l.path, []byte(kept.String()), 0o600); err != nil {
			return false, fmt.Errorf("quicnet: %s: %w", l.path, err)
		}
	}
	l.seen = nil
	return true, l.parse(kept.String())
}

func (l *KeyList) refresh() error {
	if l.path == "" {
		return nil
	}
	info, err := os.Stat(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		l.seen = nil
		l.listing = listing{}
		return nil
	}
	if err == nil && l.seen != nil && os.SameFile(info, l.seen) && info.Size() == l.seen.Size() && info.ModTime().Equal(l.seen.ModTime()) {
		return l.mistake
	}
	data, err := stored.ReadFile(l.path, maxKeysFile)
	if err != nil {
		return fmt.Errorf("quicnet: %s: %w", l.path, err)
	}
	l.seen = info
	l.mistake = l.parse(string(data))
	return l.mistake
}

// parse refuses a bad line, as skipping it could lift a ban.
func (l *KeyList) parse(text string) error {
	if err := checkText(l.path, text); err != nil {
		return err
	}
	read := listing{text: []byte(text)}
	for number, line := range numberedLines(text) {
		switch key, note, err := parseKeyLine(line); {
		case err != nil:
			return fmt.Errorf("quicnet: %s:%d: %w; correct the line or delete it", l.path, number, err)
		case key != nil:
			read.add(*key, note)
		}
	}
	l.listing = read
	return nil
}

func (l *listing) add(key netsync.Key, note string) {
	if l.notes == nil {
		l.notes = map[netsync.Key][]string{}
	}
	if l.notes[key] == nil {
		l.keys = append(l.keys, key)
	}
	l.notes[key] = append(l.notes[key], note)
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

// parseKeyLine returns no key for a blank line or a comment.
func parseKeyLine(line string) (key *netsync.Key, note string, err error) {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if line == "" || line[0] == '#' {
		return nil, "", nil
	}
	end := strings.IndexFunc(line+" ", unicode.IsSpace)
	parsed, err := ParseKey(line[:end])
	return &parsed, strings.TrimSpace(line[end:]), err
}

func plainNote(note string) string {
	note = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, note)
	note = strings.TrimSpace(note)
	if len(note) <= maxNote {
		return note
	}
	const cutMark = "…"
	return strings.ToValidUTF8(note[:maxNote-len(cutMark)], "") + cutMark
}
