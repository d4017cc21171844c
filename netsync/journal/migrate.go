package journal

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/acts"
)

// migration takes a journal's acts to today's schema, by name.
type migration struct {
	mapping    *model.Mapping
	inputAt    []int // where each package's input starts today
	inputWords int
	values     []uint64 // today's
	words      []uint64
	lost       map[save.Loss]int
}

func newMigration(old *model.Schema, w *ecs.World) *migration {
	now := w.Raw().Model()
	m := &migration{mapping: model.Match(old, now), values: w.Raw().Values(), lost: map[save.Loss]int{}}
	for _, input := range now.Input {
		m.inputAt = append(m.inputAt, m.inputWords)
		m.inputWords += input.Words
	}
	return m
}

func (m *migration) lose(what, why string) { m.lost[save.Loss{What: what, Why: why}]++ }

// convert returns false for an act that today's schema has no place for. The words hold until the next call.
func (m *migration) convert(act acts.Act) (acts.Act, bool) {
	from := act.Words
	switch act.Kind {
	case acts.Command:
		c := &m.mapping.Records[model.CommandRecord][act.Number]
		if c.New == nil {
			m.lose(c.Old.Name, "the command is gone")
			return act, false
		}
		m.words = padded(m.words[:0], c.New.Words)
		c.Fields.Convert(from, m.words, m.lose)
		act.Number = int64(c.New.ID)
		act.Words = m.words
	case acts.Step:
		m.words = padded(m.words[:0], m.inputWords)
		for _, c := range m.mapping.Records[model.InputRecord] {
			if c.New == nil {
				m.lose(c.Old.Name, "the input is gone")
			} else {
				c.Fields.Convert(from[:c.Old.Words], m.words[m.inputAt[c.New.ID]:][:c.New.Words], m.lose)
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
