package save

import (
	"slices"

	"github.com/chitin-ecs/chitin/internal/model"
)

// keepTuning puts each value that was tuned in the saved world into values,
// unless it has changed there too, as that change is the later one.
func (s *Save) keepTuning(mapping *model.Mapping, values []uint64) {
	for _, move := range mapping.ValueMoves() {
		untuned := s.untuned[move.From:]
		tuned := s.world.Values[move.From:]
		now := values[move.To:][:move.New.Words]
		for i := range move.Fields {
			f := &move.Fields[i]
			if f.New == nil || slices.Equal(f.Old.Cut(untuned), f.Old.Cut(tuned)) {
				continue
			}
			fits := true
			convert := func(from []uint64) []uint64 {
				to := slices.Clone(now)
				f.Convert(from, to, func(string, string, model.Cause) { fits = false })
				return to
			}
			before, after := convert(untuned), convert(tuned)
			if fits && slices.Equal(before, now) {
				copy(now, after)
			}
		}
	}
}
