package bitio

import (
	"encoding/binary"
	"math/bits"
)

// Reader reads what a [Writer] wrote. It takes any input: after a read past the
// end or a value out of range, every read gives zero and Failed reports true.
type Reader struct {
	data    []byte
	at, end int
	tail    uint64 // the last 8 bytes, or all if there are fewer
	tailAt  uint
	failed  bool
}

// NewReader reads the bytes from [Writer.Append].
func NewReader(data []byte) Reader {
	if len(data) == 0 || data[len(data)-1] == 0 {
		return Reader{failed: true}
	}
	var tail [8]byte
	tailAt := max(len(data)-len(tail), 0)
	copy(tail[:], data[tailAt:])
	return Reader{
		data: data, end: 8*(len(data)-1) + bits.Len8(data[len(data)-1]) - 1,
		tail: binary.LittleEndian.Uint64(tail[:]), tailAt: 8 * uint(tailAt),
	}
}

// Fail marks the input as bad.
func (r *Reader) Fail() {
	r.at = r.end
	r.failed = true
}

// Failed reports whether the input has proved bad.
func (r *Reader) Failed() bool { return r.failed }

// Left returns the number of unread bits.
func (r *Reader) Left() int { return r.end - r.at }

// Peek returns at least the next 57 bits without using them up. Those past the end mean nothing.
func (r *Reader) Peek() uint64 {
	at := uint(r.at)
	if at/8+8 <= uint(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[at/8:]) >> (at % 8)
	}
	return r.tail >> ((at - r.tailAt) % 64)
}

// Skip uses up count bits that [Reader.Peek] returned.
func (r *Reader) Skip(count int) {
	r.at += count
	if r.at > r.end {
		r.Fail()
	}
}

// Bits reads count bits, at most 64.
func (r *Reader) Bits(count int) uint64 {
	if count > r.Left() {
		r.Fail()
		return 0
	}
	if count > 56 {
		low := r.Bits(32)
		return low | r.Bits(count-32)<<32
	}
	value := r.Peek() & (1<<count - 1)
	r.at += count
	return value
}

// Bool reads one bit.
func (r *Reader) Bool() bool { return r.Bits(1) == 1 }

// Small reverses [Writer.Small]. A count above limit fails.
func (r *Reader) Small(limit int) int {
	extra := min(bits.TrailingZeros64(r.Peek()), 32)
	r.Bits(extra + 1)
	n := 1<<extra | r.Bits(extra) - 1
	if r.failed || limit < 0 || n > uint64(limit) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Uint reverses [Writer.Uint].
func (r *Reader) Uint() uint64 {
	length := r.Small(64)
	if length == 0 {
		return 0
	}
	n := 1<<(length-1) | r.Bits(length-1)
	if r.failed {
		return 0
	}
	return n
}

// Int reverses [Writer.Int].
func (r *Reader) Int() int64 { return Unzigzag(r.Uint()) }

// Text reverses [Writer.Text].
func (r *Reader) Text() string {
	text := make([]byte, r.Small(r.Left()/8))
	for i := range text {
		text[i] = byte(r.Bits(8))
	}
	return string(text)
}
