package coding

import (
	"cmp"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// maxCases bounds the baselines that have codes of their own in one context.
const maxCases = 32

// codeCase is the code for changes from one frequent value: the animations that follow a jump, say.
// It names that value, so shared tables have none.
type codeCase struct {
	from uint32
	code *Code
}

// from returns what chooses a lane's case: the low bits of its baseline.
func (d *Delta) from(i int) uint32 {
	if d.Shape.Lanes[i].Form == layout.Ref { // each side has its own names for entities
		return 0
	}
	return uint32(d.Base[i])
}

// given returns the code for a change from a value. c may be nil.
func (c *Code) given(from uint32) *Code {
	if c == nil {
		return nil
	}
	for _, k := range c.cases {
		if k.from == from {
			return k.code
		}
	}
	return c
}

// fitCases returns a code with the cases that do better than a general one, or that one if none does.
func (c *samples) fitCases(general *Code, weight float64) *Code {
	const fewest = 8
	counts := map[uint32]int{}
	for i := range c.recent {
		counts[c.recent[i].from]++
	}
	maps.DeleteFunc(counts, func(_ uint32, count int) bool {
		return count < fewest || count <= len(c.recent)/maxCases || count == len(c.recent)
	})
	var cases []codeCase
	for _, from := range slices.Sorted(maps.Keys(counts)) {
		some := c.filter(func(s *sample) bool { return s.from == from })
		code := some.fitNumbers(weight, true)
		if weight*float64(some.size(general)-some.size(code)) > 2*float64(code.tableSize()+bitio.UintLen(uint64(from))) {
			cases = append(cases, codeCase{from, code})
		}
	}
	if cases == nil {
		return general
	}
	rest := c.filter(func(s *sample) bool {
		_, found := slices.BinarySearchFunc(cases, s.from, func(k codeCase, from uint32) int { return cmp.Compare(k.from, from) })
		return !found
	})
	if len(rest.recent) >= fewest {
		general = rest.fitNumbers(weight, true)
	}
	general.cases = cases
	return general
}

func (c *samples) filter(keep func(*sample) bool) *samples {
	some := &samples{float: c.float, alternatives: c.alternatives}
	for i := range c.recent {
		if keep(&c.recent[i]) {
			some.recent = append(some.recent, c.recent[i])
		}
	}
	return some
}
