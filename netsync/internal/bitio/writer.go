// Package bitio writes and reads the streams of bits in packets, journals and
// demos. docs/wire.md gives the codes.
package bitio

import (
	"encoding/binary"
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/wire"
)

// Writer collects bits, the lowest of each value first. The zero Writer is empty.
type Writer struct {
	full    []uint64
	partial uint64
	used    uint // bits of partial
}

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() {
	w.full = w.full[:0]
	w.partial = 0
	w.used = 0
}

// Len returns the number of bits written.
func (w *Writer) Len() int { return 64*len(w.full) + int(w.used) }

// Bits writes count bits, at most 64. Value must have none above those.
func (w *Writer) Bits(value uint64, count int) {
	w.partial |= value << (w.used & 63)
	w.used += uint(count)
	if w.used >= 64 {
		w.used -= 64
		w.full = append(w.full, w.partial)
		w.partial = value >> (uint(count) - w.used)
	}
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

// Copy writes the bits of another writer, from start up to end.
func (w *Writer) Copy(from *Writer, start, end int) {
	for start < end {
		word := from.partial
		if start/64 < len(from.full) {
			word = from.full[start/64]
		}
		count := min(64-start%64, end-start)
		w.Bits(word>>(start%64)&(1<<count-1), count)
		start += count
	}
}

// Append appends the bits to a buffer, then a one and as many zeros as fill the byte.
func (w *Writer) Append(buffer []byte) []byte {
	for _, word := range w.full {
		buffer = binary.LittleEndian.AppendUint64(buffer, word)
	}
	length := len(buffer) + int(w.used)/8 + 1
	return binary.LittleEndian.AppendUint64(buffer, w.partial|1<<w.used)[:length]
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
