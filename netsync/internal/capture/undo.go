package capture

import (
	"cmp"
	"slices"
	"sort"

	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
)

// chunk is what some of a column's bytes held.
type chunk struct {
	bytes [chunkBytes]byte
	start int32
}

// undoLog is what a column's recent ticks replaced, oldest first.
type undoLog struct {
	ticks []undoTick // the spare capacity keeps its memory
}

// undoTick turns a column into what it was before a tick.
type undoTick struct {
	tick   int64
	chunks []chunk // in order
}

func byStart(a, b chunk) int { return cmp.Compare(a.start, b.start) }

// add copies chunks, which are in order.
func (l *undoLog) add(tick int64, chunks []chunk) {
	if len(chunks) == 0 {
		return
	}
	last := len(l.ticks) - 1
	if last >= 0 && l.ticks[last].tick == tick { // the frames of a pause count toward the next tick
		all := append(l.ticks[last].chunks, chunks...)
		slices.SortStableFunc(all, byStart)
		l.ticks[last].chunks = slices.CompactFunc(all, func(a, b chunk) bool { return a.start == b.start })
		return
	}
	l.ticks = slices.Grow(l.ticks, 1)[:last+2]
	next := &l.ticks[last+1]
	next.tick = tick
	next.chunks = append(next.chunks[:0], chunks...)
}

// expire drops what no rewind to a tick, or a later one, needs. A column that has gone quiet keeps little memory.
func (l *undoLog) expire(oldest int64) {
	const small = 64 // chunks
	for len(l.ticks) > 0 && l.ticks[0].tick <= oldest {
		spare := l.ticks[0]
		last := copy(l.ticks, l.ticks[1:])
		if cap(spare.chunks) > small && (last == 0 || cap(spare.chunks) > 4*len(spare.chunks)) {
			clear(l.ticks[last:cap(l.ticks)])
		} else {
			l.ticks[last] = spare
		}
		l.ticks = l.ticks[:last]
	}
}

// rowAt fills a row's bytes as they were at a tick. Each chunk is as the first later tick that replaced
// it found it, so a row that changes often needs one search. restored is memory to use.
func (c *column) rowAt(into []byte, row int, tick int64, restored *bitset.Set) {
	start := row * c.size
	end := start + c.size
	copy(into, c.bytes[start:])
	first := start / chunkBytes
	missing := (end-1)/chunkBytes - first + 1
	restored.Reset(missing)
	for t := 0; t < len(c.undo.ticks) && missing > 0; t++ {
		if c.undo.ticks[t].tick <= tick {
			continue
		}
		chunks := c.undo.ticks[t].chunks
		i := sort.Search(len(chunks), func(i int) bool { return int(chunks[i].start) >= first*chunkBytes })
		for ; i < len(chunks) && int(chunks[i].start) < end; i++ {
			if n := int(chunks[i].start)/chunkBytes - first; !restored.Has(n) {
				restored.Add(n)
				missing--
				offset := int(chunks[i].start) - start
				copy(into[max(offset, 0):], chunks[i].bytes[max(-offset, 0):])
			}
		}
	}
}
