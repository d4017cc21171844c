package capture

import (
	"cmp"
	"slices"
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

// rowAt fills a row's bytes as they were at a tick.
func (c *column) rowAt(into []byte, row int, tick int64) {
	start := row * c.size
	copy(into, c.bytes[start:])
	first := chunk{start: int32(start - start%chunkBytes)}
	for _, undo := range slices.Backward(c.undo.ticks) {
		if undo.tick <= tick {
			return
		}
		i, _ := slices.BinarySearchFunc(undo.chunks, first, byStart)
		for ; i < len(undo.chunks) && int(undo.chunks[i].start) < start+c.size; i++ {
			offset := int(undo.chunks[i].start) - start
			copy(into[max(offset, 0):], undo.chunks[i].bytes[max(-offset, 0):])
		}
	}
}
