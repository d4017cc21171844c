package capture

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// chunkBytes is the unit in which memory that differs is found, and kept for rewinding.
const chunkBytes = 32

// segmentBytes is how much of a large row is first compared at once.
const segmentBytes = 1024

// column is a page's copy of one component. Rows past the page's last keep what they had, as a rewind may need that.
type column struct {
	component, size int
	replicated      bool
	bytes           []byte // in whole chunks
	filled          int    // of those, how many have ever held a row
	undo            undoLog
}

// update copies the memory of the page's rows, and appends what each chunk that differs held. It sets
// the rows that differ, and perhaps some that lie among those, but not those that are new.
func (c *column) update(now []byte, moving, edited *rowSet, replaced []chunk) []chunk {
	if len(now) > c.filled {
		length := (len(now) + chunkBytes - 1) / chunkBytes * chunkBytes
		c.bytes = slices.Grow(c.bytes, length-len(c.bytes))[:length]
		copy(c.bytes[c.filled:], now[c.filled:])
		c.filled = len(now)
	}
	*edited = rowSet{}
	blockBytes := blockRows * c.size
	for block := 0; block*blockBytes < len(now); block++ {
		start := block * blockBytes
		end := min(start+blockBytes, len(now))
		switch rows := now[start:end]; {
		case bytes.Equal(rows, c.bytes[start:end]):
		case c.isDense(rows, start, moving[block]):
			edited[block] = math.MaxUint64
			replaced = c.replaceBlock(rows, start, replaced)
		case c.size >= segmentBytes:
			edited[block], replaced = c.updateSegments(rows, start, replaced)
		default:
			edited[block], replaced = c.updateBlock(rows, start, replaced)
		}
	}
	return replaced
}

// isDense reports whether so many of a whole block's small rows seem to differ that it is quicker to take all.
func (c *column) isDense(now []byte, start int, moving uint64) bool {
	differs := func(at int) bool { return [chunkBytes]byte(now[at:]) != [chunkBytes]byte(c.bytes[start+at:]) }
	return c.size <= chunkBytes && len(now) == blockRows*c.size && bits.OnesCount64(moving) > blockRows*7/8 &&
		differs(0) && differs((len(now)-chunkBytes)/2) && differs(len(now)-chunkBytes)
}

func (c *column) replaceBlock(now []byte, start int, replaced []chunk) []chunk {
	count := len(now) / chunkBytes
	replaced = slices.Grow(replaced, count)[:len(replaced)+count]
	added := replaced[len(replaced)-count:]
	for i := range added {
		at := start + i*chunkBytes
		added[i].bytes = [chunkBytes]byte(c.bytes[at:])
		added[i].start = int32(at)
	}
	copy(c.bytes[start:], now)
	return replaced
}

// updateSegments is updateBlock for large rows, in which most is the same.
func (c *column) updateSegments(now []byte, start int, replaced []chunk) (rows uint64, _ []chunk) {
	for at := 0; at < len(now); at += segmentBytes {
		end := min(at+segmentBytes, len(now))
		if !bytes.Equal(now[at:end], c.bytes[start+at:start+end]) {
			_, replaced = c.updateBlock(now[at:end], start+at, replaced)
			rows |= 2<<((end-1)/c.size) - 1<<(at/c.size)
		}
	}
	return rows, replaced
}

func (c *column) updateBlock(now []byte, start int, replaced []chunk) (rows uint64, _ []chunk) {
	size := uint32(c.size)
	held := c.bytes[start:]
	count := len(replaced)
	replaced = slices.Grow(replaced, len(now)/chunkBytes+1)
	replaced = replaced[:cap(replaced)]
	var last [chunkBytes]byte
	for at := 0; at < len(now); at += chunkBytes {
		before := (*[chunkBytes]byte)(held[at:])
		after := &last
		if len(now)-at >= chunkBytes {
			after = (*[chunkBytes]byte)(now[at:])
		} else {
			last = *before
			copy(last[:], now[at:])
		}
		x0, x1, x2, x3 := xor(before, after, 0), xor(before, after, 8), xor(before, after, 16), xor(before, after, 24)
		if x0|x1|x2|x3 == 0 {
			continue
		}
		replaced[count].bytes = *before
		replaced[count].start = int32(start + at)
		count++
		*before = *after
		differing := nonzeroBytes(x0) | nonzeroBytes(x1)<<8 | nonzeroBytes(x2)<<16 | nonzeroBytes(x3)<<24
		firstRow := uint32(at+bits.TrailingZeros32(differing)) / size
		lastRow := uint32(at+bits.Len32(differing)-1) / size
		rows |= 2<<(lastRow%64) - 1<<(firstRow%64)
	}
	return rows, replaced[:count]
}

func xor(a, b *[chunkBytes]byte, at int) uint64 {
	return binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:])
}

// nonzeroBytes sets the top bit of each byte that is not zero, and then gathers those bits with a multiplication.
func nonzeroBytes(word uint64) uint32 {
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	return uint32(((word&low + low) | word) &^ low * gather >> 56)
}
