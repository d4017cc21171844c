package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// tunedField is a field of the saved schema in a kind, or with kind 0 among the defaults.
type tunedField struct {
	kind uint32
	model.FieldRef
}

// lostTuning has the tuned values that today's schema cannot hold.
type lostTuning map[tunedField]Loss

// keepTuning puts each value that was tuned in the saved world into values,
// unless it has changed there too, as that change is the later one.
func (s *Save) keepTuning(mapping *model.Mapping, values []uint64) lostTuning {
	lost := lostTuning{}
	for kind, move := range mapping.ValueMoves() {
		if slices.Equal(move.OldWords(s.untuned), move.OldWords(s.world.Values)) {
			continue
		}
		now := values[move.NewStart:][:move.To.Words]
		before, after := slices.Clone(now), slices.Clone(now)
		move.FieldPair.Convert(s.untuned[move.OldStart:], before, model.IgnoreLoss)
		if !slices.Equal(before, now) {
			continue
		}
		fits := true
		move.FieldPair.Convert(s.world.Values[move.OldStart:], after, func(what, _ string, cause model.Cause) {
			if cause != model.CauseRemoved { // the rest of a struct still holds
				fits = false
				lost[tunedField{kind, oldRef(move)}] = Loss{What: what, Why: "a tuned value has no place, and the schema's is used"}
			}
		})
		if fits {
			copy(now, after)
		}
	}
	return lost
}

func oldRef(move model.FieldMove) model.FieldRef {
	return model.FieldRef{Component: move.From.ID, Field: move.OldIndex}
}

func newRef(move model.FieldMove) model.FieldRef {
	return model.FieldRef{Component: move.To.ID, Field: move.Index}
}
