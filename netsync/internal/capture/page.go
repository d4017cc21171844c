package capture

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
)

const (
	pageRows  = 1024
	blockRows = 64 // are first compared all at once
	// chunkBytes is the unit in which memory that differs is found, and kept for rewinding.
	chunkBytes = 32
)

// page is a copy of some of a table's rows. One goroutine captures it.
type page struct {
	id        int32
	table     ecs.RawTable
	first     int // of the table's rows
	retiredAt int64

	entities []ecs.Entity
	columns  []column
	// For the next frame, forced is the rows that are touched, and vacated those that such entities had in the last.
	forced, vacated rowSet
	// moving is the rows whose entities moved in the last frame, and skipped those of them whose states do not show that.
	moving, skipped rowSet
	watched         rowSet // at least those that are
}

// column is a page's copy of one component. Rows past the page's last keep what they had, as a rewind may need that.
type column struct {
	component, size int
	replicated      bool
	bytes           []byte // in whole chunks
	filled          int    // of those, how many have ever held a row
	undo            undoLog
}

// rowSet has a bit for each of a page's rows.
type rowSet [pageRows / blockRows]uint64

func (s *rowSet) add(row int)      { s[uint(row)/blockRows] |= 1 << (uint(row) % blockRows) }
func (s *rowSet) has(row int) bool { return s[uint(row)/blockRows]>>(uint(row)%blockRows)&1 != 0 }

func (s *rowSet) remove(row int) { s[uint(row)/blockRows] &^= 1 << (uint(row) % blockRows) }

func (s *rowSet) merge(other *rowSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// find returns the place of a component's column, or -1.
func (p *page) find(component int) int {
	for i := range p.columns {
		if p.columns[i].component == component {
			return i
		}
	}
	return -1
}

// column returns the copy of a component that the page has.
func (p *page) column(component int) *column { return &p.columns[p.find(component)] }

// updateEntities copies the table's handles, and returns the rows that have another. A world
// fills a gap with the table's last row, so no other row of the last frame can have changed hands.
func (p *page) updateEntities() (replaced rowSet) {
	now := p.table.Entities()[p.first:]
	now = now[:min(len(now), pageRows)]
	before := min(len(p.entities), len(now))
	p.entities = append(p.entities[:before], now[before:]...)
	for row := before; row < len(now); row++ {
		replaced.add(row)
	}
	p.vacated.merge(&p.forced)
	for row := range bitset.Set(p.vacated[:]).All() {
		if row < before && p.entities[row] != now[row] {
			p.entities[row] = now[row]
			replaced.add(row)
		}
	}
	p.vacated = rowSet{}
	return replaced
}

// update copies the memory of the page's rows, and appends what each chunk that differs held. It sets
// the rows that differ, and perhaps some that share a chunk with two of those, but not those that are new.
func (c *column) update(now []byte, edited *rowSet, replaced []chunk) []chunk {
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
		if !bytes.Equal(now[start:end], c.bytes[start:end]) {
			edited[block], replaced = c.updateBlock(now[start:end], start, replaced)
		}
	}
	return replaced
}

func (c *column) updateBlock(now []byte, start int, replaced []chunk) (rows uint64, _ []chunk) {
	size := uint32(c.size)
	for at := 0; at < len(now); at += chunkBytes {
		held := (*[chunkBytes]byte)(c.bytes[start+at:])
		var next *[chunkBytes]byte
		if len(now)-at >= chunkBytes {
			next = (*[chunkBytes]byte)(now[at:])
		} else {
			last := *held
			copy(last[:], now[at:])
			next = &last
		}
		differing := differingBytes(held, next)
		if differing == 0 {
			continue
		}
		replaced = append(replaced, chunk{*held, int32(start + at)})
		*held = *next
		first := uint32(at+bits.TrailingZeros32(differing)) / size
		last := uint32(at+bits.Len32(differing)-1) / size
		rows |= 2<<(last&63) - 1<<(first&63)
	}
	return rows, replaced
}

// differingBytes returns a bit for each.
func differingBytes(a, b *[chunkBytes]byte) uint32 {
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(a[at:]) ^ binary.LittleEndian.Uint64(b[at:]) }
	x0, x1, x2, x3 := word(0), word(8), word(16), word(24)
	if x0|x1|x2|x3 == 0 {
		return 0
	}
	return nonzeroBytes(x0) | nonzeroBytes(x1)<<8 | nonzeroBytes(x2)<<16 | nonzeroBytes(x3)<<24
}

// nonzeroBytes sets the top bit of each byte that is not zero, and then gathers those bits with a multiplication.
func nonzeroBytes(word uint64) uint32 {
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	return uint32(((word&low + low) | word) &^ low * gather >> 56)
}
