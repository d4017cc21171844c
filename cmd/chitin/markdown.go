package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/chitin-ecs/chitin/codegen/schema"
)

// page is Markdown being written.
type page struct {
	strings.Builder
	slugs map[string]int // how often each has been a heading's
	// anchors has where each declaration's heading is. A page is written twice, so that links may point down.
	anchors map[*schema.Decl]string
}

// heading takes the declaration that it is about, or nil.
func (p *page) heading(level int, title string, about *schema.Decl) {
	slug := strings.ReplaceAll(strings.ToLower(title), " ", "-")
	anchor := slug
	if earlier := p.slugs[slug]; earlier > 0 {
		anchor = fmt.Sprintf("%s-%d", slug, earlier) // as GitHub numbers them
	}
	if p.slugs[slug]++; about != nil {
		p.anchors[about] = anchor
	}
	p.paragraph(strings.Repeat("#", level) + " " + escape(title))
}

func (p *page) paragraph(text string) {
	if text != "" {
		p.WriteString("\n" + text + "\n")
	}
}

// table leaves out the columns that are empty, and itself if it has no rows.
func (p *page) table(header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	rule := slices.Repeat([]string{"---"}, len(header))
	used := make([]bool, len(header))
	for _, row := range rows {
		for i, cell := range row {
			used[i] = used[i] || cell != ""
		}
	}
	p.WriteString("\n")
	for _, row := range slices.Concat([][]string{header, rule}, rows) {
		for i, cell := range row {
			if used[i] {
				p.WriteString("| " + cell + " ")
			}
		}
		p.WriteString("|\n")
	}
}

// escape makes a schema's text one line that Markdown shows as it is.
func escape(text string) string {
	text = oneLine(text)
	var out strings.Builder
	starting := true // only digits so far, after which a sign could start a list
	for i, char := range text {
		startsBlock := i == 0 && strings.ContainsRune("#+-=", char) || starting && strings.ContainsRune(".)", char)
		if startsBlock || strings.ContainsRune("\\`*_[]<>|&~$", char) {
			out.WriteByte('\\')
		}
		out.WriteRune(char)
		starting = starting && unicode.IsDigit(char)
	}
	return out.String()
}

// code shows a value in a table's cell.
func code(text string) string {
	if strings.ContainsAny(text, "`|") {
		return escape(text)
	}
	return "`" + text + "`"
}
