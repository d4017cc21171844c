package coding

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

func (s *sample) mask() uint64     { return uint64(s.value) }
func (s *sample) expected() uint64 { return uint64(s.guesses[0]) }

func (c *samples) fitMasks(weight float64) *Code {
	support := c.support()
	all := &Code{support: support, parts: c.fitParts(support, weight, nil)}
	// A literal also spares partsSymbol, which is long if few masks need it.
	const symbolBits = 4
	candidates := map[symbol]tally{}
	var w bitio.Writer
	for i := range c.recent {
		if s := &c.recent[i]; s.mask()&^support == 0 {
			w.Reset()
			all.writeParts(&w, gather(s.mask()^s.expected(), support))
			candidates[literal.with(s.mask())] += use(symbolBits + w.Len())
		}
	}
	counts := map[symbol]int{}
	c.addLiterals(counts, candidates, weight, func(symbol) int { return bits.OnesCount64(support) + 4 })
	parts := c.fitParts(support, weight, counts)

	for i := range c.recent {
		switch s := &c.recent[i]; {
		case s.mask()&^support != 0:
			counts[0]++
		case counts[literal.with(s.mask())] == 0:
			counts[partsSymbol]++
		}
	}
	code := huffman(counts, unchanged, support)
	code.parts = parts
	return code
}

// support returns the lanes that change more than very seldom.
func (c *samples) support() (support uint64) {
	var changes [64]int
	for i := range c.recent {
		for mask := c.recent[i].mask(); mask != 0; mask &= mask - 1 {
			changes[bits.TrailingZeros64(mask)]++
		}
	}
	for lane, count := range changes {
		if count > len(c.recent)/512 {
			support |= 1 << lane
		}
	}
	return support
}

// fitParts returns codes for the masks that are not among the literals. A part has none unless one pays for its table.
func (c *samples) fitParts(support uint64, weight float64, literals map[symbol]int) []*Code {
	parts := make([]*Code, partsOf(support))
	uses := make([][1 << partLanes]int, len(parts))
	for i := range c.recent {
		if s := &c.recent[i]; s.mask()&^support == 0 && literals[literal.with(s.mask())] == 0 {
			packed := gather(s.mask()^s.expected(), support)
			for part := range parts {
				uses[part][partOf(packed, part)]++
			}
		}
	}
	for part := range parts {
		parts[part] = fitPart(uses[part][:], partWidth(support, part), weight)
	}
	return parts
}

func fitPart(uses []int, width int, weight float64) *Code {
	counts := map[symbol]int{}
	for value, count := range uses {
		if count > 1 {
			counts[literal.with(uint64(value))] = count
		} else {
			counts[0] += count
		}
	}
	code := huffman(counts, unchanged, 0)
	saving := 0
	for s, count := range counts {
		saving -= count * int(code.find(s).length)
		if s != 0 {
			saving += count * width
		}
	}
	if weight*float64(saving) <= 2*float64(code.tableSize()) {
		return nil
	}
	return code
}
