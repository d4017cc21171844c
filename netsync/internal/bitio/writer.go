// Package bitio writes and reads the streams of bits in packets, journals and
// demos. docs/wire.md gives the codes.
package bitio

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Writer collects bits, the lowest of each value first. The zero Writer is empty.
type Writer struct {
	words  []uint64 // the one that holds the end is zero from there on, and at least one more follows, which means nothing
	length uint
}

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() {
	w.length = 0
	if len(w.words) > 0 {
		w.words[0] = 0
	}
}

// Len returns the number of bits written.
func (w *Writer) Len() int { return int(w.length) }

// Bits writes count bits, at most 64. Value must have none above those.
func (w *Writer) Bits(value uint64, count int) {
	at := w.length / 64
	if at+2 >= uint(len(w.words)) {
		w.words = append(w.words, 0, 0, 0)
	}
	// Writing both words costs less than a branch that no processor can predict.
	w.words[at+1] = value >> 1 >> (^w.length % 64)
	w.words[at] |= value << (w.length % 64)
	w.length += uint(count)
}

// Bool writes one bit.
func (w *Writer) Bool(b bool) { w.Bits(wire.FromBool(b), 1) }

// Small writes a count below 2³¹ in 1 bit for 0, 3 for 1 or 2, 5 up to 6, and so on.
func (w *Writer) Small(count int) {
	n := uint64(count) + 1
	extra := bits.Len64(n) - 1
	w.Bits((n&^(1<<extra)<<1|1)<<extra, 2*extra+1)
}

// Uint writes any number: its length with Small, then the bits below its highest.
func (w *Writer) Uint(n uint64) {
	length := bits.Len64(n)
	w.Small(length)
	if length > 1 {
		w.Bits(n&^(1<<(length-1)), length-1)
	}
}

// Int writes a signed number with Uint, in the order 0, -1, 1, -2...
func (w *Writer) Int(n int64) { w.Uint(Zigzag(n)) }

// Text writes a length and then that many bytes.
func (w *Writer) Text(text string) {
	w.Small(len(text))
	for i := range len(text) {
		w.Bits(uint64(text[i]), 8)
	}
}

// At returns count of the bits that were written, at most 64, from start on.
func (w *Writer) At(start, count int) uint64 {
	if count == 0 {
		return 0
	}
	at := uint(start)
	value := w.words[at/64]>>(at%64) | w.words[at/64+1]<<1<<(^at%64)
	return value & (math.MaxUint64 >> (uint(-count) % 64))
}

// Copy writes the bits of another writer, from start up to end.
func (w *Writer) Copy(from *Writer, start, end int) {
	for ; start < end; start += 64 {
		count := min(64, end-start)
		w.Bits(from.At(start, count), count)
	}
}

// Append appends the bits to a buffer, then a one and as many zeros as fill the byte.
func (w *Writer) Append(buffer []byte) []byte {
	length := len(buffer) + w.Len()/8 + 1
	buffer = slices.Grow(buffer, w.Len()/8+8)
	for _, word := range w.words[:w.length/64] {
		buffer = binary.LittleEndian.AppendUint64(buffer, word)
	}
	rest := w.Len() % 64
	return binary.LittleEndian.AppendUint64(buffer, w.At(w.Len()-rest, rest)|1<<rest)[:length]
}

// Zigzag numbers the integers in the order 0, -1, 1, -2...
func Zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

// Unzigzag reverses [Zigzag].
func Unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }

// UintLen returns the number of bits that [Writer.Uint] takes.
func UintLen(n uint64) int {
	length := bits.Len64(n)
	return 2*bits.Len(uint(length+1)) - 1 + max(length-1, 0)
}
