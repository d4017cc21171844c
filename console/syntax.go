package console

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// statement is one command of a line.
type statement struct {
	words    []string // never empty
	start    int      // of its first word, in the line
	lastWord int
	end      int // of its last word
}

var (
	errOpenQuote  = errors.New(`a quote is not closed; inside quotes, write \" for " and \\ for \`)
	errAfterQuote = errors.New(`a space must follow a closing quote; inside quotes, write \" for "`)
	errEncoding   = errors.New("this line is not UTF-8; save the file as plain text in UTF-8")
)

const byteOrderMark = "\ufeff"

// cutLine splits text after its first line, which ends at LF, CRLF or CR.
func cutLine(text string) (line, ending, rest string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, "", ""
	}
	next := end + 1
	if strings.HasPrefix(text[end:], "\r\n") {
		next++
	}
	return text[:end], text[end:next], text[next:]
}

// lines yields each line of text and its ending.
func lines(text string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for text != "" {
			line, ending, rest := cutLine(text)
			if text = rest; !yield(line, ending) {
				return
			}
		}
	}
}

// parseLine returns a line's statements, or none if any is malformed.
func parseLine(line string) (statements []statement, err error) {
	open := false // the last statement takes more words
	for at := 0; ; {
		rest := strings.TrimLeftFunc(line[at:], unicode.IsSpace)
		at = len(line) - len(rest)
		if rest == "" || startsComment(rest, open) {
			return statements, nil
		}
		if rest[0] == ';' {
			open, at = false, at+1
			continue
		}
		word, length, err := scanWord(rest)
		if err != nil {
			return nil, err
		}
		if !open {
			statements, open = append(statements, statement{start: at}), true
		}
		s := &statements[len(statements)-1]
		s.words, s.lastWord, s.end = append(s.words, word), at, at+length
		at = s.end
	}
}

// parseAll returns the statements of all the lines of text.
func parseAll(text string) (all []statement, err error) {
	for line := range lines(text) {
		statements, err := parseLine(line)
		if err != nil {
			return nil, err
		}
		all = append(all, statements...)
	}
	return all, nil
}

// startsComment leaves arguments such as #ff8800 alone.
func startsComment(text string, inStatement bool) bool {
	return strings.HasPrefix(text, "//") || text[0] == '#' && (!inStatement || atWordEnd(text[1:]))
}

func endsWord(char rune) bool { return char == ';' || unicode.IsSpace(char) }

func atWordEnd(text string) bool {
	char, _ := utf8.DecodeRuneInString(text)
	return text == "" || endsWord(char)
}

// scanWord returns the word that text starts with, and how many bytes spell it.
func scanWord(text string) (word string, length int, err error) {
	if text[0] == '"' {
		word, length, err = scanQuoted(text)
	} else if word, length = text, strings.IndexFunc(text, endsWord); length >= 0 {
		word = text[:length]
	} else {
		length = len(text)
	}
	if !utf8.ValidString(text[:length]) {
		err = errEncoding
	}
	return word, length, err
}

// scanQuoted knows only \", \\ and \xNN, so that "C:\new" means what it says.
func scanQuoted(text string) (string, int, error) {
	var word []byte
	for at := 1; at < len(text); at++ {
		char, rest := text[at], text[at+1:]
		switch {
		case char == '"' && (atWordEnd(rest) || strings.HasPrefix(rest, "//")):
			return string(word), at + 1, nil
		case char == '"':
			return "", 0, errAfterQuote
		case char != '\\' || rest == "":
		case rest[0] == '"' || rest[0] == '\\':
			char, at = rest[0], at+1
		case rest[0] == 'x' && len(rest) >= 3:
			if value, err := strconv.ParseUint(rest[1:3], 16, 8); err == nil {
				char, at = byte(value), at+3
			}
		}
		word = append(word, char)
	}
	return "", 0, errOpenQuote
}

// Quote returns text spelt as one word of a line, which reads back as exactly
// those bytes whatever they are.
func Quote(text string) string {
	plain := text != "" && text[0] != '#' && !strings.HasPrefix(text, "//") && utf8.ValidString(text) &&
		!strings.ContainsFunc(text, func(char rune) bool { return endsWord(char) || char == '"' || !unicode.IsGraphic(char) })
	if plain {
		return text
	}
	return `"` + printable(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text)) + `"`
}

// join returns a line of one statement.
func join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// printable spells controls, line breaks and invalid bytes as \xNN.
func printable(text string) string {
	var out []byte
	for text != "" {
		char, size := utf8.DecodeRuneInString(text)
		for _, b := range []byte(text[:size]) {
			if !unicode.IsGraphic(char) || char == utf8.RuneError && size == 1 {
				out = fmt.Appendf(out, `\x%02x`, b)
			} else {
				out = append(out, b)
			}
		}
		text = text[size:]
	}
	return string(out)
}

// Line takes one word as a whole line, and several as the words of one command, as bind and alias do.
func Line(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	return join(words...)
}
