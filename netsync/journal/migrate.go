package journal

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/stored"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
)

// migration takes a journal's acts to today's schema, by name.
type migration struct {
	mapping    *stored.Mapping
	now        *stored.Schema
	inputAt    []int // where each package's input starts today
	inputWords int
	values     []uint64 // today's
	words      []uint64
	lost       map[save.Loss]int
}

func newMigration(old *stored.Schema, w *ecs.World) *migration {
	now := stored.Describe(w)
	m := &migration{mapping: stored.Map(old, now), now: now, values: w.Raw().Values(), lost: map[save.Loss]int{}}
	for _, input := range now.Input {
		m.inputAt, m.inputWords = append(m.inputAt, m.inputWords), m.inputWords+input.Words
	}
	return m
}

// sameLayout reports whether worlds of two schemas hold the same bytes, and so have hashes that compare.
func sameLayout(a, b *stored.Schema) bool {
	layout := func(s *stored.Schema) []byte {
		return (&stored.Schema{Components: s.Components, Kinds: s.Kinds, Enums: s.Enums}).Encode()
	}
	return bytes.Equal(layout(a), layout(b))
}

func (m *migration) lose(what, why string) { m.lost[save.Loss{What: what, Why: why}]++ }

// convert returns false for an act that today's schema has no place for. The words hold until the next call.
func (m *migration) convert(act acts.Act) (acts.Act, bool) {
	from := act.Words
	switch act.Kind {
	case acts.Command:
		c := &m.mapping.Records[ecs.CommandRecord][act.Number]
		if c.New == nil {
			m.lose(c.Old.Name, "the command is gone")
			return act, false
		}
		m.words = padded(m.words[:0], c.New.Words)
		c.Convert(from, m.words, m.lose)
		act.Number, act.Words = int64(c.ID), m.words
	case acts.Step:
		m.words = padded(m.words[:0], m.inputWords)
		for _, c := range m.mapping.Records[ecs.InputRecord] {
			if c.New == nil {
				m.lose(c.Old.Name, "the input is gone")
			} else {
				c.Convert(from[:c.Old.Words], m.words[m.inputAt[c.ID]:][:c.New.Words], m.lose)
			}
			from = from[c.Old.Words:]
		}
		act.Words = m.words
	case acts.Tuned:
		m.mapping.ConvertValues(from, m.values)
		act.Words = m.values
	}
	return act, true
}

// losses returns all that a replay of a journal would drop, but for what its start would.
func (m *migration) losses(c *cursor) (losses save.Losses) {
	for act, err := c.next(); err == nil; act, err = c.next() {
		if act.Kind != acts.Tuned {
			m.convert(act)
		}
	}
	for loss, count := range m.lost {
		losses = append(losses, save.Loss{What: loss.What, Why: loss.Why, Count: count})
	}
	return sorted(losses)
}

func sorted(losses save.Losses) save.Losses {
	slices.SortFunc(losses, func(a, b save.Loss) int { return cmp.Or(cmp.Compare(a.What, b.What), cmp.Compare(a.Why, b.Why)) })
	return losses
}
