package save

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math"
	"math/bits"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// reader reverses [writer]. After it has failed, every read gives zero.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) require(ok bool) bool {
	if !ok {
		r.data = nil
		r.failed = true
	}
	return !r.failed
}

func (r *reader) uint(most uint64) uint64 {
	n, size := binary.Uvarint(r.data)
	if !r.require(size > 0 && n <= most) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) int() int64 {
	n := r.uint(math.MaxUint64)
	return int64(n>>1) ^ -int64(n&1)
}

func (r *reader) below(limit int) int {
	r.require(limit > 0)
	return int(r.uint(uint64(limit - 1)))
}

// count reads the length of a list, each of whose items takes at least a byte.
func (r *reader) count(most int) int {
	if n := r.below(most + 1); r.require(n <= len(r.data)) {
		return n
	}
	return 0
}

func (r *reader) bytes() []byte {
	n := r.count(MaxBytes)
	data := bytes.Clone(r.data[:n])
	r.data = r.data[n:]
	return data
}

func (r *reader) entity() uint64 { return r.uint(MaxEntities) | r.uint(math.MaxUint32)<<32 }

func (r *reader) rule() snapshot.Rule {
	rule := snapshot.Rule{
		Entity:   r.entity(),
		Interest: uint8(r.uint(math.MaxUint8)),
		Priority: math.Float32frombits(uint32(r.uint(math.MaxUint32))),
	}
	flags := r.uint(filteredRule | ratedRule)
	rule.Filtered = flags&filteredRule != 0
	if flags&ratedRule != 0 {
		rule.Rates = snapshot.Rates{
			SendRate:    uint16(r.uint(math.MaxUint16)),
			FarSendRate: uint16(r.uint(math.MaxUint16)),
			Far:         math.Float32frombits(uint32(r.uint(math.MaxUint32))),
		}
	}
	return rule
}

func (r *reader) words(count int64, base []uint64) []uint64 {
	if !r.require(count <= int64(len(r.data))) {
		return nil
	}
	words := make([]uint64, count)
	copy(words, base)
	r.xorInto(words)
	return words
}

func (r *reader) xorInto(words []uint64) {
	data := r.data
	at := 0
	for i := range words {
		word, size := binary.Uvarint(data[at:])
		if size <= 0 {
			r.require(false)
			return
		}
		words[i] ^= word
		at += size
	}
	r.data = data[at:]
}

// skip passes over words that have been checked. Each ends at a byte whose top bit is clear.
func (r *reader) skip(count int) {
	const topBits = 0x8080808080808080
	data := r.data
	for ; count >= 8; data = data[8:] {
		count -= bits.OnesCount64(^binary.LittleEndian.Uint64(data) & topBits)
	}
	for ; count > 0; data = data[1:] {
		count -= int(^data[0] >> 7)
	}
	r.data = data
}

// lazyList checks a count and its items, and keeps only their bytes. It reads them again on each pass.
func lazyList[T any](r *reader, most int, item func(*reader) T) snapshot.List[T] {
	count := r.count(most)
	data := r.data
	for i := 0; i < count && !r.failed; i++ {
		item(r)
	}
	return snapshot.List[T]{Len: count, All: func(yield func(T) bool) {
		again := &reader{data: data}
		for range count {
			if !yield(item(again)) {
				return
			}
		}
	}}
}

// rows is [lazyList] for entities. It also counts those of each shape. saved is by shape.
func (r *reader) rows(shapes []snapshot.Shape, saved [][]span) (rows snapshot.List[snapshot.Row], counts []int) {
	count := r.count(MaxEntities)
	data := r.data
	counts = make([]int, len(shapes))
	words := 0
	for row := range r.eachRow(count, shapes, saved) {
		words += len(row.Words()) // which checks them
		counts[row.Shape]++
		r.require(words <= maxWords)
	}
	return snapshot.List[snapshot.Row]{Len: count, All: func(yield func(snapshot.Row) bool) {
		again := &reader{data: data}
		again.eachRow(count, shapes, saved)(yield)
	}}, counts
}

func (r *reader) eachRow(count int, shapes []snapshot.Shape, saved [][]span) iter.Seq[snapshot.Row] {
	return func(yield func(snapshot.Row) bool) {
		var words, template []uint64
		var unread []span
		read := func() []uint64 {
			words = snapshot.Resize(words, len(template))
			copy(words, template)
			for _, run := range unread {
				r.xorInto(words[run.start:run.end])
			}
			unread = nil
			return words
		}
		for range count {
			row := snapshot.Row{Entity: r.entity(), Shape: r.below(len(shapes)), Words: read}
			if r.failed {
				return
			}
			template = shapes[row.Shape].Template
			unread = saved[row.Shape]
			if !yield(row) {
				return
			}
			for _, run := range unread {
				r.skip(run.end - run.start)
			}
		}
	}
}

// list reads a count and then the items. It grows as they come, so a false count costs nothing.
func list[T any](r *reader, most int, item func() T) (items []T) {
	for n := r.count(most); n > 0 && !r.failed; n-- {
		items = append(items, item())
	}
	return items
}
