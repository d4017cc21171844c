package model

import (
	"iter"
	"maps"
)

// FieldMove is a field that is in both schemas, and where the words of its components start among the old and the new.
type FieldMove struct {
	*ComponentField
	OldStart, NewStart int
}

// Convert is [FieldPair.Convert] for words that hold more than the one component.
func (f FieldMove) Convert(from, to []uint64, lose Lose) {
	f.FieldPair.Convert(from[f.OldStart:], to[f.NewStart:], lose)
}

// OldWords returns the field's part of the old words.
func (f FieldMove) OldWords(words []uint64) []uint64 { return f.Old.Cut(words[f.OldStart:]) }

// NewWords returns the field's part of the new words.
func (f FieldMove) NewWords(words []uint64) []uint64 { return f.New.Cut(words[f.NewStart:]) }

// valueKey is a component's values in a kind, or with kind 0 its defaults.
type valueKey struct {
	kind      uint32
	component int
}

// valueStarts yields where each is in [Schema.Values].
func (s *Schema) valueStarts(yield func(valueKey, int) bool) {
	words := 0
	add := func(kind uint32, id int) bool {
		start := words
		words += s.Components[id].Words
		return yield(valueKey{kind, id}, start)
	}
	for id := range s.Components {
		if !add(0, id) {
			return
		}
	}
	for _, k := range s.Kinds {
		for _, id := range k.Components {
			if !add(k.ID, id) {
				return
			}
		}
	}
}

// ValueMoves yields each field of the old [Schema.Values] that has a place in the new, with its old
// kind, or 0 for a default. The others describe nothing that can exist now.
func (m *Mapping) ValueMoves() iter.Seq2[uint32, FieldMove] {
	return func(yield func(uint32, FieldMove) bool) {
		newStarts := maps.Collect(m.New.valueStarts)
		for old, from := range m.Old.valueStarts {
			var kind uint32
			if k := m.kinds[old.kind]; k.now != nil && !k.merged {
				kind = k.now.ID
			} else if old.kind != 0 {
				continue
			}
			fields := m.Components[old.component].kept
			for i := range fields {
				to, stays := newStarts[valueKey{kind, fields[i].To.ID}]
				if stays && !yield(old.kind, FieldMove{&fields[i], from, to}) {
					return
				}
			}
		}
	}
}

// ConvertValues overwrites the new schema's values with each of the old ones that still has a place.
// lose hears only of those that do not fit there.
func (m *Mapping) ConvertValues(from, to []uint64, lose Lose) {
	unfit := func(what, why string, cause Cause) {
		if cause == CauseUnfit || cause == CauseUnnamed {
			lose(what, why, cause)
		}
	}
	for _, move := range m.ValueMoves() {
		move.Convert(from, to, unfit)
	}
}
