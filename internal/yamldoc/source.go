package yamldoc

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// source keeps a file so that messages can quote its lines, which the parser
// does not hand back.
type source struct {
	data  []byte
	lines []string // split on first use
}

func (s *source) line(number int) string {
	if s.lines == nil {
		s.lines = splitLines(s.data)
	}
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

// findNear returns the last place of text on or just above a line, outside quotes and comments.
func (s *source) findNear(text string, lastLine int) (Pos, bool) {
	for number := lastLine; number > lastLine-5; number-- {
		if before, _, found := strings.Cut(s.line(number), text); found && !strings.ContainsAny(before, `#"'`) {
			return Pos{Line: number, Col: utf8.RuneCountInString(before) + 1}, true
		}
	}
	return Pos{}, false
}

// position returns the line and column of a byte offset.
func (s *source) position(offset int) (line, col int) {
	lines := splitLines(s.data[:min(max(offset, 0), len(s.data))])
	return len(lines), utf8.RuneCountInString(lines[len(lines)-1]) + 1
}

// lineBreaks holds every break that the parser counts.
var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

func splitLines(data []byte) []string {
	text := string(data)
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if bytes.HasPrefix(data, []byte(mark)) {
			units := make([]uint16, len(data)/2)
			_, _ = binary.Decode(data, order, units) // units fits data
			text = string(utf16.Decode(units))
		}
	}
	return strings.Split(lineBreaks.Replace(strings.TrimPrefix(text, "\ufeff")), "\n")
}

// excerpt returns the part of line around col, and a line that puts a caret under col.
func excerpt(line string, col int) (text, caret string) {
	const reach = 80
	var shown, pad strings.Builder
	at := 0
	for _, char := range line {
		at++
		piece := Printable(string(char))
		switch {
		case at < col-reach:
			continue
		case at > col+reach:
			return shown.String() + "...", pad.String() + "^"
		case at == col-reach:
			piece = "..."
		case char == '\t':
			piece = " "
		}
		shown.WriteString(piece)
		if at < col {
			pad.WriteString(strings.Repeat(" ", displayWidth(piece)))
		}
	}
	return shown.String(), pad.String() + "^"
}

// displayWidth estimates how many cells of a terminal text takes.
func displayWidth(text string) int {
	width := 0
	for _, char := range text {
		switch {
		case unicode.In(char, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			width += 2
		case !unicode.Is(unicode.Mn, char):
			width++
		}
	}
	return width
}

// Printable replaces control and invisible characters with Go escapes, so that
// text is safe on one line of a terminal or in a line comment.
func Printable(text string) string {
	var out strings.Builder
	for _, char := range text {
		if unicode.IsPrint(char) {
			out.WriteRune(char)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		}
	}
	return out.String()
}

// Quote puts a user's text in quotes for a message, shortened if it is long.
func Quote(text string) string {
	const longest = 80
	count := 0
	for offset := range text {
		count++
		if count > longest {
			return strconv.Quote(text[:offset] + "...")
		}
	}
	return strconv.Quote(text)
}
