// Package coding compresses entities with canonical prefix codes that a server
// learns from its own traffic. Each context, such as one field of one kind, has
// its own code; one that has none yet uses a fixed code.
package coding

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// symbol is a class in the top three bits, and a payload.
type symbol uint64

type class uint8

const (
	escape          class = iota // the fixed code follows
	literal                      // the value itself
	residualLiteral              // the value less the guess
	residualBucket               // the sign and length of that; its lower bits follow
	absoluteBucket               // the same for the value itself
	nearBucket                   // the same for a float's bits less the guess's
	exponent                     // a float's sign and exponent; its mantissa follows
	classes
)

const (
	payloadBits = 61
	maxLength   = 24
	maxSymbols  = 2048
	// quickBits is the longest word that one look-up decodes.
	quickBits = 6
)

func (c class) with(payload uint64) symbol { return symbol(c)<<payloadBits | symbol(payload) }
func (s symbol) class() class              { return class(s >> payloadBits) }
func (s symbol) payload() uint64           { return uint64(s) & (1<<payloadBits - 1) }

// Code is one context's prefix code. It never changes.
type Code struct {
	// What a reader needs comes first, so that it lies in few cache lines.
	predictor predictor
	cases     []codeCase
	canonical []symbol
	quick     [1 << quickBits]quickWord // by the next bits of input
	counts    [maxLength + 1]uint16     // by length

	index   []word // open addressing, by symbol
	words   []word // by symbol
	present uint8  // a bit for each class
	escape  word
	// support is the lanes that a mask context has seen change.
	support uint64
	parts   []*Code // nil for one that is written as it is
	// relative and absolute are the code as tables, once the learner has kept it.
	relative, absolute *lookup
	// direct has the bits of a difference, by its place in zigzag order, below their count.
	// It has 0 if they are too many, or if the value itself may take fewer.
	direct []uint32
}

// quickWord is a word of up to quickBits. The zero one stands for those that are longer.
type quickWord struct {
	length uint8
	place  uint8 // in canonical
	bucket uint8 // one more than its payload if it is a short residual bucket, or 0
}

// word is a symbol and its bits, in the order that they are written.
type word struct {
	symbol symbol
	bits   uint32
	length uint8
}

// newCode assigns bits to words, which are in order of symbol. It returns nil
// unless the first is the escape and the lengths make a prefix code.
func newCode(words []word, p predictor, support uint64) *Code {
	if len(words) == 0 || words[0].symbol != 0 {
		return nil
	}
	c := &Code{words: words, predictor: p, support: support, index: make([]word, 2<<bits.Len(uint(len(words))))}
	byLength := slices.SortedStableFunc(slices.Values(words), func(a, b word) int { return cmp.Compare(a.length, b.length) })
	var next uint32 // in units of 2^-maxLength
	for _, w := range byLength {
		if w.length == 0 || w.length > maxLength || next >= 1<<maxLength {
			return nil
		}
		w.bits = bits.Reverse32(next << (32 - maxLength))
		next += 1 << (maxLength - w.length)
		quick := quickWord{length: w.length, place: uint8(len(c.canonical))}
		if w.symbol.class() == residualBucket && w.symbol.payload()/2 <= shortBits {
			quick.bucket = uint8(w.symbol.payload()) + 1
		}
		for i := w.bits; w.length <= quickBits && i < 1<<quickBits; i += 1 << w.length {
			c.quick[i] = quick
		}
		c.canonical = append(c.canonical, w.symbol)
		c.counts[w.length]++
		c.present |= 1 << w.symbol.class()
		*c.find(w.symbol) = w
	}
	c.escape = *c.find(0)
	return c
}

// find returns a symbol's word, whose length is 0 if the code lacks it.
func (c *Code) find(s symbol) *word {
	for i := uint64(s^s>>32) * 0x9e3779b97f4a7c15 >> 40; ; i++ {
		if w := &c.index[i&uint64(len(c.index)-1)]; w.symbol == s || w.length == 0 {
			return w
		}
	}
}

func (c *Code) read(r *bitio.Reader) symbol {
	input := r.Peek()
	if quick := c.quick[input%(1<<quickBits)]; quick.length != 0 {
		r.Skip(int(quick.length))
		return c.canonical[quick.place]
	}
	code := 0
	first := 0
	skipped := 0
	for length := 1; length <= maxLength; length++ {
		code = code<<1 | int(input&1)
		input >>= 1
		count := int(c.counts[length])
		if code-first < count {
			r.Skip(length)
			return c.canonical[skipped+code-first]
		}
		first = (first + count) << 1
		skipped += count
	}
	r.Fail()
	return 0
}
