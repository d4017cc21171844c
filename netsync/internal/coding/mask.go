package coding

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// A mask is a set of changed lanes. A frequent one is a literal. Another that lies within
// the code's support is split into parts, which have codes of their own. Any other is a list.
const (
	partsSymbol = symbol(residualLiteral) << payloadBits
	partLanes   = 7
)

// gather packs the bits of a mask that lie in support.
func gather(mask, support uint64) (packed uint64) {
	for i := 0; support != 0; i++ {
		packed |= mask >> bits.TrailingZeros64(support) & 1 << i
		support &= support - 1
	}
	return packed
}

// scatter reverses gather.
func scatter(packed, support uint64) (mask uint64) {
	for ; support != 0; support &= support - 1 {
		mask |= support & -support * (packed & 1)
		packed >>= 1
	}
	return mask
}

func partsOf(support uint64) int { return (bits.OnesCount64(support) + partLanes - 1) / partLanes }

// partWidth returns how many lanes a part of a support has.
func partWidth(support uint64, part int) int {
	return min(bits.OnesCount64(support)-part*partLanes, partLanes)
}

func partOf(packed uint64, part int) uint64 { return packed >> (part * partLanes) % (1 << partLanes) }

// writeFrequentMask reports false, and writes nothing, if the mask is no literal. c may be nil.
func (c *Code) writeFrequentMask(w *bitio.Writer, mask uint64) bool {
	if c == nil {
		return false
	}
	word := c.find(literal.with(mask))
	w.Bits(uint64(word.bits), int(word.length))
	return word.length != 0
}

// writeRareMask writes any other. Parts hold where it differs from the expected lanes.
func (c *Code) writeRareMask(w *bitio.Writer, mask, expected uint64) {
	if c != nil {
		if word := c.find(partsSymbol); word.length != 0 && mask&^c.support == 0 {
			w.Bits(uint64(word.bits), int(word.length))
			c.writeParts(w, gather(mask^expected, c.support))
			return
		}
		w.Bits(uint64(c.escape.bits), int(c.escape.length))
	}
	w.Small(bits.OnesCount64(mask))
	for mask != 0 {
		gap := bits.TrailingZeros64(mask)
		w.Small(gap)
		mask >>= gap + 1
	}
}

func (c *Code) writeParts(w *bitio.Writer, packed uint64) {
	for i, part := range c.parts {
		if part.writeFrequentMask(w, partOf(packed, i)) {
			continue
		}
		if part != nil {
			w.Bits(uint64(part.escape.bits), int(part.escape.length))
		}
		w.Bits(partOf(packed, i), partWidth(c.support, i))
	}
}

func (c *Code) readParts(r *bitio.Reader) (packed uint64) {
	for i, part := range c.parts {
		var s symbol
		if part != nil {
			s = part.read(r)
		}
		value := s.payload()
		if s == 0 {
			value = r.Bits(partWidth(c.support, i))
		}
		packed |= value << (i * partLanes)
	}
	return packed
}

// readMask fails if the mask has more lanes than the group.
func (c *Code) readMask(r *bitio.Reader, d *Delta, g group) (mask uint64) {
	lanes := g.end - g.first
	var s symbol
	if c != nil {
		s = c.read(r)
	}
	switch s {
	case partsSymbol:
		mask = scatter(c.readParts(r), c.support) ^ d.expected(g)&c.support
	case 0:
		next := 0
		for range r.Small(lanes) {
			next += r.Small(lanes) + 1
			mask |= 1 << min(next-1, 63)
		}
	default:
		mask = s.payload()
	}
	if mask>>lanes != 0 {
		r.Fail()
		return 0
	}
	return mask
}
