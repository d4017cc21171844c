package save

import (
	"encoding/binary"
	"math"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// writer builds the world's section, in which every number is a varint.
type writer struct {
	chunks [][]byte // that are full; one growing slice would allocate five times the size
	last   []byte
	size   int // of the full chunks
	// rowWords counts the words of the entities, unsaved ones too, up to just past the limit.
	rowWords int
}

const (
	firstChunkBytes = 256 // as one entity is small
	chunkBytes      = 32 << 10
)

func (w *writer) uint(n uint64) {
	if cap(w.last)-len(w.last) < binary.MaxVarintLen64 {
		w.endChunk()
	}
	w.last = binary.AppendUvarint(w.last, n)
}

func (w *writer) int(n int64) { w.uint(uint64(n<<1) ^ uint64(n>>63)) }

// endChunk only counts what is past [MaxBytes], as that save will be refused.
func (w *writer) endChunk() {
	w.size += len(w.last)
	if w.size > MaxBytes {
		w.last = w.last[:0]
		return
	}
	w.chunks = append(w.chunks, w.last)
	w.last = make([]byte, 0, min(firstChunkBytes+w.size, chunkBytes))
}

func (w *writer) counts(counts ...int) {
	for _, n := range counts {
		w.uint(uint64(n))
	}
}

func (w *writer) bytes(data []byte) {
	w.counts(len(data))
	w.last = append(w.last, data...)
}

func (w *writer) entity(handle uint64) {
	w.uint(uint64(uint32(handle)))
	w.uint(handle >> 32)
}

// The flags of a rule.
const (
	filteredRule = 1 << iota
	ratedRule
)

func (w *writer) rule(rule snapshot.Rule) {
	w.entity(rule.Entity)
	w.uint(uint64(rule.Interest))
	w.uint(uint64(math.Float32bits(rule.Priority)))
	var flags uint64
	if rule.Filtered {
		flags = filteredRule
	}
	if rule.Rates == (snapshot.Rates{}) {
		w.uint(flags)
		return
	}
	w.uint(flags | ratedRule)
	w.uint(uint64(rule.Rates.SendRate))
	w.uint(uint64(rule.Rates.FarSendRate))
	w.uint(uint64(math.Float32bits(rule.Rates.Far)))
}

// words writes how words differ from base, if there is one, so that most take a byte.
func (w *writer) words(words, base []uint64) {
	for i, word := range words {
		if base != nil {
			word ^= base[i]
		}
		w.uint(word)
	}
}

func (s *Save) encodeWorld() *writer {
	w := &writer{}
	world := s.world
	w.int(world.Tick)
	w.counts(world.Rate)
	w.bytes(world.Random)
	if !s.tree {
		w.words(world.Values, s.schema.Values())
	}

	w.counts(len(s.plain))
	for _, plain := range s.plain {
		w.bytes([]byte(plain.Name))
		w.uint(plain.Layout)
		w.counts(plain.Words)
	}
	w.counts(len(world.Shapes))
	for _, shape := range world.Shapes {
		w.uint(uint64(shape.Kind))
		w.counts(len(shape.Components))
		w.counts(shape.Components...)
		w.words(shape.Template, nil)
		w.counts(len(shape.Open))
		for _, open := range shape.Open {
			w.counts(open.Component, open.Field)
		}
	}
	w.counts(world.Rows.Len)
	saved := s.savedSpans(world.Shapes)
	for row := range world.Rows.All {
		w.entity(row.Entity)
		w.counts(row.Shape)
		words := row.Words()
		template := world.Shapes[row.Shape].Template
		for _, run := range saved[row.Shape] {
			w.words(words[run.start:run.end], template[run.start:])
		}
		w.rowWords = min(w.rowWords+len(words), maxWords+1)
	}
	w.counts(world.Free.Len)
	for e := range world.Free.All {
		w.entity(e)
	}
	w.counts(world.Timers.Len)
	for t := range world.Timers.All {
		w.entity(t.Entity)
		w.counts(t.Component, t.Thinker, int(t.Mode))
		w.int(t.Period)
		w.int(t.From)
		w.int(t.Due)
	}
	w.counts(world.Rules.Len)
	for rule := range world.Rules.All {
		w.rule(rule)
	}
	w.endChunk()
	return w
}
