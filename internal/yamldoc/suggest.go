package yamldoc

import (
	"fmt"
	"strings"
)

// Hint returns the end of a message about an unknown name: the nearest known
// name, or all of them if they are few, or nothing. It formats lazily, so a
// message that a full report drops costs no search.
func Hint(name string, known []string) fmt.Stringer { return hint{name, known} }

type hint struct {
	name  string
	known []string
}

func (h hint) String() string {
	const few = 8
	if nearest, ok := nearest(h.name, h.known); ok {
		return fmt.Sprintf("; did you mean %s?", Quote(nearest))
	}
	if len(h.known) == 0 || len(h.known) > few {
		return ""
	}
	return "; expected " + Alternatives(h.known)
}

// Alternatives joins names as "a, b or c".
func Alternatives(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func nearest(name string, known []string) (best string, ok bool) {
	const longestName, mostCandidates = 64, 4096
	typed := []rune(strings.ToLower(name))
	if len(typed) > longestName {
		return "", false
	}
	allowed := min((len(typed)+1)/3, 3)
	for _, candidate := range known[:min(len(known), mostCandidates)] {
		if len(candidate) > 4*longestName || candidate == name {
			continue
		}
		other := []rune(strings.ToLower(candidate))
		if max(len(other)-len(typed), len(typed)-len(other)) > allowed {
			continue
		}
		if distance := editDistance(typed, other); distance <= allowed {
			best = candidate
			ok = true
			allowed = distance - 1
		}
	}
	return best, ok
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b []rune) int {
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			substitute := previous[j]
			if a[i] != b[j] {
				substitute++
			}
			row[j+1] = min(substitute, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
