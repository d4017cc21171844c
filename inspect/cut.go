package inspect

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// YAML that is cut at the end of a line is often still a valid schema, whose
// lost values would quietly fall back to their defaults. So a file is compared
// with its last good version, to see whether it stops where that went on.

// includeKey is the section that generated code leaves out of its copy of a file.
const includeKey = "include"

// version is one state of a file.
type version struct {
	tree *yamldoc.Node // nil if it is not YAML
	// ascii is the text without the zero bytes of UTF-16, which is enough to tell how it ends.
	ascii string
}

func (v version) endsWithBreak() bool {
	return strings.HasSuffix(v.ascii, "\n") || strings.HasSuffix(v.ascii, "\r")
}

// meaning is the same for files that differ only in layout and comments.
func (v version) meaning() uint64 {
	hash := fnv.New64a()
	for _, section := range v.tree.Pairs {
		if section.Key.Text != includeKey {
			_, _ = fmt.Fprint(hash, section.Key.Flow(), section.Value.Flow()) // a hash never fails
		}
	}
	return hash.Sum64()
}

// goodVersions is what a file has been when it was accepted.
type goodVersions struct {
	last     version
	meanings map[uint64]bool
}

func (g *goodVersions) add(v version) {
	if g.meanings == nil {
		g.meanings = map[uint64]bool{}
	}
	g.last = v
	g.meanings[v.meaning()] = true
}

// reportCut lets pass a file that ends with YAML's end marker, or is an undo.
func (g *goodVersions) reportCut(now version, path string, report *yamldoc.Report) {
	text := strings.TrimSpace(now.ascii)
	if g.last.tree == nil || now.tree == nil || strings.HasSuffix(text, "\n...") || g.meanings[now.meaning()] {
		return
	}
	if lost := lostEnd(g.last.tree, now.tree, g.last.endsWithBreak() && !now.endsWithBreak()); lost != nil {
		report.Errorf(yamldoc.Pos{File: path, Line: strings.Count(strings.TrimRight(now.ascii, " \r\n"), "\n") + 1, Col: 1},
			"the file stops short of %s, so it looks half-written. If you took out a value, end the file with a line of three dots (...); %s",
			yamldoc.Printable(strings.Join(lost, ".")), needsGenerate)
	}
}

// lostEnd returns the keys that lead to the first thing that old has after now's end, or nil.
func lostEnd(old, now *yamldoc.Node, midLine bool) []string {
	switch {
	case now.Bracketed: // and so closed
	case now.Kind == yamldoc.Scalar:
		if midLine && len(now.Text) < len(old.Text) && strings.HasPrefix(old.Text, now.Text) {
			return []string{}
		}
	case now.Kind == yamldoc.Null && now.Text != "":
	case len(now.Items) < len(old.Items) && now.Kind != yamldoc.Map:
		return []string{fmt.Sprint(len(now.Items) + 1)}
	case len(now.Items) == len(old.Items) && len(now.Items) > 0:
		last := len(now.Items) - 1
		return within(fmt.Sprint(last+1), lostEnd(old.Items[last], now.Items[last], midLine))
	case now.Kind == yamldoc.Null && len(old.Pairs) > 0:
		return []string{old.Pairs[0].Key.Text}
	case len(now.Pairs) > 0:
		return lostPairs(old, now, midLine)
	}
	return nil
}

func lostPairs(old, now *yamldoc.Node, midLine bool) []string {
	last := now.Pairs[len(now.Pairs)-1]
	passed := last.Key.Text == includeKey && old.Get(includeKey) == nil
	for _, pair := range old.Pairs {
		if pair.Key.Text == last.Key.Text {
			if lost := lostEnd(pair.Value, last.Value, midLine); lost != nil {
				return within(pair.Key.Text, lost)
			}
			passed = true
		} else if passed && now.Get(pair.Key.Text) == nil {
			return []string{pair.Key.Text}
		}
	}
	return nil
}

func within(key string, path []string) []string {
	if path == nil {
		return nil
	}
	return append([]string{key}, path...)
}
