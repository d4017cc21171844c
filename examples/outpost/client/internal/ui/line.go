package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is text that the player edits.
type Line struct {
	Limit int // in bytes
	// Secret shows it as stars.
	Secret bool
	text   string
	cursor int
}

// String returns the text.
func (l *Line) String() string { return l.text }

// Set replaces the text, and puts the cursor at its end.
func (l *Line) Set(text string) {
	l.text, l.cursor = "", 0
	l.Type(text)
}

// Type inserts as much of some text as fits, and reports whether that was all.
// Control characters become spaces.
func (l *Line) Type(text string) (whole bool) {
	var typed strings.Builder
	whole = true
	for _, r := range text {
		if unicode.IsControl(r) {
			r = ' '
		}
		if len(l.text)+typed.Len()+utf8.RuneLen(r) > l.Limit {
			whole = false
			break
		}
		typed.WriteRune(r)
	}
	l.text = l.text[:l.cursor] + typed.String() + l.text[l.cursor:]
	l.cursor += typed.Len()
	return whole
}

// Edit applies a key, and reports whether it is one that edits.
func (l *Line) Edit(key string) bool {
	_, before := utf8.DecodeLastRuneInString(l.text[:l.cursor])
	_, after := utf8.DecodeRuneInString(l.text[l.cursor:])
	switch key {
	case "left":
		l.cursor -= before
	case "right":
		l.cursor += after
	case "home":
		l.cursor = 0
	case "end":
		l.cursor = len(l.text)
	case "backspace":
		l.text, l.cursor = l.text[:l.cursor-before]+l.text[l.cursor:], l.cursor-before
	case "delete":
		l.text = l.text[:l.cursor] + l.text[l.cursor+after:]
	default:
		return false
	}
	return true
}
