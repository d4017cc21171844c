// Package sanctions keeps a server's bans, or its mutes, in a text file.
// A line is a target, then optionally until=TIME, and then a reason.
package sanctions

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chitin-ecs/chitin/host/internal/plain"
	"github.com/chitin-ecs/chitin/internal/listfile"
)

const endPrefix = "until="

// Sanction is one line.
type Sanction struct {
	Target string
	Until  time.Time // zero if it has no end
	Reason string
}

func (s Sanction) endedBy(now time.Time) bool { return !s.Until.IsZero() && !now.Before(s.Until) }

func (s Sanction) note() string {
	if !s.Until.IsZero() {
		return endPrefix + s.Until.UTC().Format(time.RFC3339) + " " + s.Reason
	}
	if strings.EqualFold(plain.Line(s.Reason, len(endPrefix)), endPrefix) { // which would read as an end
		return `"` + s.Reason + `"`
	}
	return s.Reason
}

func (s Sanction) String() string { return strings.TrimSpace(s.Target + " " + s.note()) }

// Explain tells a player, after a start such as "you are banned".
func (s Sanction) Explain(start string) string {
	if !s.Until.IsZero() {
		start += s.Until.UTC().Format(" until 2006-01-02 15:04 UTC")
	}
	return strings.TrimSuffix(start+": "+s.Reason, ": ")
}

// parse gives a sanction with no end, and an error, if its end cannot be read.
func parse(line listfile.Line) (Sanction, error) {
	s := Sanction{Target: line.Word, Reason: line.Note}
	if !strings.EqualFold(line.Note[:min(len(line.Note), len(endPrefix))], endPrefix) {
		return s, nil
	}
	word := strings.Fields(line.Note)[0]
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if until, err := time.Parse(layout, strings.ToUpper(word[len(endPrefix):])); err == nil {
			s.Until = until
			s.Reason = strings.TrimSpace(line.Note[len(word):])
			return s, nil
		}
	}
	return s, fmt.Errorf("%s has no end, as %.80q is not like until=2030-01-31 or until=2030-01-31T18:00:00Z", line.Word, word)
}

// List is for one goroutine, but for [List.Find].
type List struct {
	file     listfile.List[syntax]
	revision int
	badEnd   error
	index    atomic.Pointer[index]
}

// index never changes.
type index struct {
	all      []Sanction
	byTarget map[string]Sanction // the one that lasts longest
	byRange  map[netip.Prefix]Sanction
	lengths  []int // of those ranges
}

// Open returns the list in a file, or with no path in memory. It is empty until [List.Refresh].
func Open(path string) *List {
	l := &List{}
	l.file.Path = path
	l.index.Store(&index{})
	return l
}

// Refresh follows the file, and returns any mistake in it.
func (l *List) Refresh() error {
	revision, err := l.file.Revision()
	if revision != l.revision {
		l.revision = revision
		l.reindex()
	}
	return cmp.Or(err, l.badEnd)
}

func (l *List) reindex() {
	lines, _ := l.file.Lines() // Refresh reports the mistake
	x := &index{byTarget: map[string]Sanction{}, byRange: map[netip.Prefix]Sanction{}}
	l.badEnd = nil
	for _, line := range lines {
		s, err := parse(line)
		if err != nil && l.badEnd == nil {
			l.badEnd = fmt.Errorf("%s: %w", l.file.Path, err)
		}
		x.add(s)
	}
	l.index.Store(x)
}

func (x *index) add(s Sanction) {
	x.all = append(x.all, s)
	if other, ok := x.byTarget[s.Target]; ok && !s.Until.IsZero() && !other.endedBy(s.Until) {
		return
	}
	x.byTarget[s.Target] = s
	if addresses, ok := parseRange(s.Target); ok {
		x.byRange[addresses] = s
		if !slices.Contains(x.lengths, addresses.Bits()) {
			x.lengths = append(x.lengths, addresses.Bits())
		}
	}
}

// Find returns a sanction that applies to a client. Any goroutine may call it, and it reads no file.
func (l *List) Find(c Client, now time.Time) (Sanction, bool) {
	x := l.index.Load()
	if len(x.all) == 0 {
		return Sanction{}, false
	}
	for _, target := range []string{c.Key.String(), Account(c.Account)} {
		if s, ok := x.byTarget[target]; ok && !s.endedBy(now) {
			return s, true
		}
	}
	for _, length := range x.lengths {
		addresses, _ := c.Address.Unmap().Prefix(length) // with the other family's length it matches nothing
		if s, ok := x.byRange[addresses]; ok && !s.endedBy(now) {
			return s, true
		}
	}
	return Sanction{}, false
}

// All returns those that have not ended.
func (l *List) All(now time.Time) []Sanction {
	return slices.DeleteFunc(slices.Clone(l.index.Load().all), func(s Sanction) bool { return s.endedBy(now) })
}

// Add appends a sanction, and clears out those that have ended.
func (l *List) Add(s Sanction, now time.Time) error {
	_, err := l.file.Remove(func(line listfile.Line) bool {
		old, _ := parse(line)
		return old.endedBy(now)
	})
	if err == nil {
		err = l.file.Add(s.Target, s.note())
	}
	_ = l.Refresh() // a mistake has shown above, or does no harm
	return err
}

// Remove lifts all of a target's sanctions, and reports whether it had any.
func (l *List) Remove(target string) (bool, error) {
	removed, err := l.file.Remove(func(line listfile.Line) bool { return line.Word == target })
	_ = l.Refresh() // as in Add
	return removed, err
}
