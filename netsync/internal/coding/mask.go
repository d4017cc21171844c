package coding

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// writeMask writes a set of changed lanes: as one symbol if it is frequent,
// else as a bit for each lane that has been seen to change, else as a list.
func (c *Code) writeMask(w *bitio.Writer, mask uint64) {
	if c != nil {
		if word := c.find(literal.with(mask)); word.length != 0 {
			w.Bits(uint64(word.bits), int(word.length))
			return
		}
		w.Bits(uint64(c.escape.bits), int(c.escape.length))
		usual := mask&^c.support == 0
		w.Bool(usual)
		if usual {
			for rest := c.support; rest != 0; rest &= rest - 1 {
				w.Bool(mask&rest&-rest != 0)
			}
			return
		}
	}
	w.Small(bits.OnesCount64(mask))
	for mask != 0 {
		gap := bits.TrailingZeros64(mask)
		w.Small(gap)
		mask >>= gap + 1
	}
}

// readMask fails if the mask has more than a number of lanes.
func (c *Code) readMask(r *bitio.Reader, lanes int) (mask uint64) {
	var s symbol
	if c != nil {
		s = c.read(r)
	}
	switch {
	case s != 0:
		mask = s.payload()
	case c != nil && r.Bool():
		for rest := c.support; rest != 0; rest &= rest - 1 {
			mask |= rest & -rest * r.Bits(1)
		}
	default:
		next := 0
		for range r.Small(lanes) {
			next += r.Small(lanes) + 1
			mask |= 1 << min(next-1, 63)
		}
	}
	if mask>>lanes != 0 {
		r.Fail()
		return 0
	}
	return mask
}
