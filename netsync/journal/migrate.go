package journal

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// migration takes a journal's actions to today's schema, by name.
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
	m := &migration{mapping: model.Match(old, now).Merge(), values: w.Raw().Values(), lost: map[save.Loss]int{}}
	for _, input := range now.Input {
		m.inputAt = append(m.inputAt, m.inputWords)
		m.inputWords += input.Words
	}
	return m
}

func (m *migration) lose(what, why string, _ model.Cause) { m.lost[save.Loss{What: what, Why: why}]++ }

// convert returns false for an action that today's schema has no place for. The words hold until the next call.
func (m *migration) convert(action session.Action) (session.Action, bool) {
	from := action.Words
	switch action.Kind {
	case session.Command:
		c := &m.mapping.Records[model.CommandRecord][action.Number]
		if c.New == nil {
			m.lose(c.Old.Name, "the command is gone", model.CauseRemoved)
			return action, false
		}
		m.words = padded(m.words[:0], c.New.Words)
		changed := false
		c.Fields.Convert(from, m.words, func(what, why string, cause model.Cause) {
			m.lose(what, why, cause)
			changed = changed || cause != model.CauseRemoved
		})
		if changed { // it would ask for something else
			m.lose(c.Old.Name, "a command that loses a value is left out", model.CauseRemoved)
			return action, false
		}
		action.Number = int64(c.New.ID)
		action.Words = m.words
	case session.Step:
		m.words = padded(m.words[:0], m.inputWords)
		for _, c := range m.mapping.Records[model.InputRecord] {
			if c.New == nil {
				m.lose(c.Old.Name, "the input is gone", model.CauseRemoved)
			} else {
				c.Fields.Convert(from[:c.Old.Words], m.words[m.inputAt[c.New.ID]:][:c.New.Words], m.lose)
			}
			from = from[c.Old.Words:]
		}
		if m.inputIsUnknown() { // a server would take it for the nearest value
			m.lose("input", "a step whose enum value is gone is left out", model.CauseRemoved)
			return action, false
		}
		action.Words = m.words
	case session.Tuned:
		m.mapping.ConvertValues(from, m.values, model.IgnoreLoss)
		action.Words = m.values
	}
	return action, true
}

func (m *migration) inputIsUnknown() bool {
	for id, input := range m.mapping.New.Input {
		if holdsUnknown(input.Fields, m.words[m.inputAt[id]:]) {
			return true
		}
	}
	return false
}

// holdsUnknown is for input, which has no lists or arrays.
func holdsUnknown(fields []model.Field, words []uint64) bool {
	for i := range fields {
		f := &fields[i]
		if f.Type.Base == model.TypeEnum && words[f.Start] == model.Unknown || holdsUnknown(f.Type.Fields, f.Cut(words)) {
			return true
		}
	}
	return false
}

// losses returns all that a replay of a journal would drop, but for what its start would.
func (m *migration) losses(values []uint64, c *cursor) (losses save.Losses) {
	scratch := slices.Clone(m.values)
	m.mapping.ConvertValues(values, scratch, m.lose)
	for action, err := c.next(); err == nil; action, err = c.next() {
		if action.Kind == session.Tuned {
			m.mapping.ConvertValues(action.Words, scratch, m.lose)
		} else {
			m.convert(action)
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
