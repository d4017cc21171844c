package quicnet

import (
	"fmt"

	"github.com/chitin-ecs/chitin/internal/listfile"
	"github.com/chitin-ecs/chitin/netsync"
)

// KeyList is a text file of keys, each with notes: a server's administrators,
// say, or its bans and their reasons. People may edit the file at any time.
// While it has a mistake, every method returns an error that names the line,
// nothing is written, and look-ups answer from the last good file.
//
// The zero value is a list with no file. Any goroutine may use a list.
type KeyList struct{ lines listfile.List[keySyntax] }

type keySyntax struct{}

func (keySyntax) Canonical(word string) (string, error) {
	key, err := ParseKey(word)
	return key.String(), err
}

// OpenKeyList reads a list. A missing file is an empty one, which [KeyList.Add] creates.
func OpenKeyList(path string) (*KeyList, error) {
	l := &KeyList{}
	l.lines.Path = path
	if _, err := l.lines.Revision(); err != nil {
		return nil, prefixed(err)
	}
	return l, nil
}

// Keys returns each listed key once, in the file's order.
func (l *KeyList) Keys() (keys []netsync.Key, err error) {
	words, err := l.lines.Words()
	for _, word := range words {
		key, _ := ParseKey(word) // the list holds nothing else
		keys = append(keys, key)
	}
	return keys, prefixed(err)
}

// Notes returns the note of each line that has a key, empty ones too. A key that is not listed has none.
func (l *KeyList) Notes(key netsync.Key) ([]string, error) {
	notes, err := l.lines.Notes(key.String())
	return notes, prefixed(err)
}

// Add appends a line, unless the key already has that note. Whatever the note
// holds, it stays on its line: what is not printable becomes a space.
// One of over 1,000 bytes is cut, and ends with an ellipsis.
func (l *KeyList) Add(key netsync.Key, note string) error {
	return prefixed(l.lines.Add(key.String(), note))
}

// Remove deletes a key's lines, and reports whether it had any. It replaces the
// file in one step, and leaves the rest of it as it is.
func (l *KeyList) Remove(key netsync.Key) (bool, error) {
	word := key.String()
	removed, err := l.lines.Remove(func(line listfile.Line) bool { return line.Word == word })
	return removed, prefixed(err)
}

func prefixed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("quicnet: %w", err)
}
