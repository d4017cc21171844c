package layout

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// An array is coded by column, each with all its items or with those that changed. docs/wire.md gives the format.

// WordChange is how one of an array's words differs from its baseline.
type WordChange struct {
	Word     int
	Old, New uint64
}

// WriteArray writes the columns of an array that differ from a baseline, or with nil all of them.
func (p *Protocol) WriteArray(w *bitio.Writer, a *Array, words, base []uint64) {
	last := -1
	for i := range a.columns {
		c := &a.columns[i]
		if base != nil && a.isSame(c, words, base) {
			continue
		}
		w.Small(i - last)
		last = i
		w.Bool(true)
		writeSequence(w, a.length, func(item int) int64 { return p.columnValue(c, c.Load(words, item*a.itemSize)) })
	}
	w.Small(0)
}

func (p *Protocol) columnValue(c *column, word uint64) int64 {
	if c.isRounded() {
		return p.Quantise(&c.lane, word)
	}
	return int64(word)
}

func (a *Array) isSame(c *column, words, base []uint64) bool {
	for item := 0; item < a.length*a.itemSize; item += a.itemSize {
		if c.Load(words, item) != c.Load(base, item) {
			return false
		}
	}
	return true
}

// changedItem is a column's new value in one item, which is gap items after the last that changed.
type changedItem struct{ gap, value int64 }

// WriteArrayChanges writes the numbers that differ within some words, which are in rising order.
func (p *Protocol) WriteArrayChanges(w *bitio.Writer, a *Array, changes []WordChange) {
	var few [32]changedItem
	items := few[:0]
	last := -1
	for i := 0; i < len(a.columns) && len(changes) > 0; i++ {
		items = p.appendChanged(items[:0], a, &a.columns[i], changes)
		if len(items) == 0 {
			continue
		}
		w.Small(i - last)
		last = i
		w.Bool(false)
		w.Small(len(items) - 1)
		writeSequence(w, len(items), func(i int) int64 { return items[i].gap })
		writeSequence(w, len(items), func(i int) int64 { return items[i].value })
	}
	w.Small(0)
}

func (p *Protocol) appendChanged(items []changedItem, a *Array, c *column, changes []WordChange) []changedItem {
	next := 0
	for _, change := range changes {
		start := change.Word * model.WordBytes
		item := max(start-c.Offset+a.itemSize-1, 0) / a.itemSize
		for at := item*a.itemSize + c.Offset; at < start+model.WordBytes && item < a.length; at += a.itemSize {
			if word := c.In(change.New, uint(at)); word != c.In(change.Old, uint(at)) {
				items = append(items, changedItem{int64(item - next), p.columnValue(c, word)})
				next = item + 1
			}
			item++
		}
	}
	return items
}

// ReadArray reverses either, and changes words from the baseline.
func (p *Protocol) ReadArray(r *bitio.Reader, a *Array, words []uint64) {
	for i := -1; ; {
		gap := r.Small(len(a.columns) - 1 - i)
		if gap == 0 {
			return
		}
		i += gap
		c := &a.columns[i]
		if r.Bool() {
			readSequence(r, a.length, func(item int, value int64) { c.Store(words, item*a.itemSize, p.Restore(&c.lane, value)) })
		} else {
			p.readChanged(r, a, c, words)
		}
	}
}

func (p *Protocol) readChanged(r *bitio.Reader, a *Array, c *column, words []uint64) {
	var few [32]int32
	items := few[:0]
	count := r.Small(a.length-1) + 1
	next := 0
	readSequence(r, count, func(_ int, gap int64) {
		if uint64(gap) >= uint64(a.length-next) {
			r.Fail()
			return
		}
		items = append(items, int32(next)+int32(gap))
		next += int(gap) + 1
	})
	if !r.Failed() {
		readSequence(r, count, func(i int, value int64) { c.Store(words, int(items[i])*a.itemSize, p.Restore(&c.lane, value)) })
	}
}

// writeSequence writes the least of some numbers, and how much more each is in as many bits as the
// greatest needs. If it is shorter, it writes each run of equal numbers once, with its length.
func writeSequence(w *bitio.Writer, count int, at func(int) int64) {
	least, most := at(0), at(0)
	var runs, runBits int
	eachRun(count, at, func(value int64, length int) {
		least = min(least, value)
		most = max(most, value)
		runs++
		runBits += 2*bits.Len(uint(length)) - 1
	})
	w.Int(least)
	if count == 1 {
		return
	}
	width := bits.Len64(uint64(most - least))
	w.Small(width)
	if width == 0 {
		return
	}
	inRuns := runs*width+runBits < count*width
	w.Bool(inRuns)
	if inRuns {
		eachRun(count, at, func(value int64, length int) {
			w.Bits(uint64(value-least), width)
			w.Small(length - 1)
		})
		return
	}
	for i := range count {
		w.Bits(uint64(at(i)-least), width)
	}
}

func eachRun(count int, at func(int) int64, visit func(value int64, length int)) {
	value := at(0)
	start := 0
	for i := 1; i < count; i++ {
		if next := at(i); next != value {
			visit(value, i-start)
			value = next
			start = i
		}
	}
	visit(value, count-start)
}

// readSequence reverses writeSequence. It stops early if the input is bad.
func readSequence(r *bitio.Reader, count int, take func(i int, value int64)) {
	least := r.Int()
	width := 0
	if count > 1 {
		width = r.Small(64)
	}
	inRuns := width > 0 && r.Bool()
	for i := 0; i < count && !r.Failed(); {
		value := least + int64(r.Bits(width))
		end := i + 1
		if width == 0 {
			end = count
		} else if inRuns {
			end += r.Small(count - end)
		}
		for ; i < end; i++ {
			take(i, value)
		}
	}
}

// ReadArrays reads those of a shape that a level sees, and changes their words from the baseline.
func (p *Protocol) ReadArrays(r *bitio.Reader, s *Shape, level Level, words []uint64) {
	for i := range s.Arrays {
		if a := &s.Arrays[i]; level.Sees(a.Level) {
			p.ReadArray(r, a.Array, a.InArrays(words))
		}
	}
}
