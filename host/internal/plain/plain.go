// Package plain makes others' text safe to show.
package plain

import (
	"strings"
	"unicode"
)

// Line returns text as one printable line of at most some bytes.
func Line(text string, most int) string {
	text = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text))
	return strings.ToValidUTF8(text[:min(len(text), most)], "")
}
