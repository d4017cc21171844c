package coding

import (
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// phrase is all the bits of one spelling, below their count, so that the least is the shortest.
type phrase uint64

const (
	sizeShift        = 56
	noPhrase  phrase = math.MaxUint64
	// shortBits bounds the numbers that spellers take, so that a word and their difference fit a phrase.
	shortBits = 30
	// Literals whose place in zigzag order is below this are in an array.
	nearLiterals = 1024
)

func isShort(n int64) bool { return uint64(n+1<<shortBits) < 2<<shortBits }

// speller gives what [Code.shortest] does for either differences or values. It
// takes a fraction of the time, as no branch depends on the number.
type speller struct {
	least   phrase   // no spelling is shorter
	near    []phrase // ends with noPhrase
	far     map[uint64]phrase
	buckets [2 * (shortBits + 3)]phrase // without their raw bits
}

// tabulate gives a code its spellers.
func (c *Code) tabulate(float bool) {
	c.relative = c.newSpeller(residualBucket, residualLiteral, false)
	c.absolute = c.newSpeller(absoluteBucket, literal, float)
}

func (c *Code) newSpeller(buckets, literals class, float bool) *speller {
	s := &speller{}
	for payload := range s.buckets {
		s.buckets[payload] = c.find(buckets.with(uint64(payload))).phrase(max(payload/2-1, 0))
	}
	for _, w := range c.words {
		at := w.symbol.payload()
		if w.symbol.class() != literals || float && at&1 == 1 {
			continue
		}
		switch at >>= wire.FromBool(float); {
		case at < nearLiterals:
			s.near = append(s.near, slices.Repeat([]phrase{noPhrase}, int(at)-len(s.near))...)
			s.near = append(s.near, c.find(w.symbol).phrase(0))
		case s.far == nil:
			s.far = map[uint64]phrase{}
			fallthrough
		default:
			s.far[at] = c.find(w.symbol).phrase(0)
		}
	}
	s.near = append(s.near, noPhrase)
	s.least = min(slices.Min(s.near), slices.Min(s.buckets[:]))
	for _, p := range s.far {
		s.least = min(s.least, p)
	}
	return s
}

func (w *word) phrase(rawBits int) phrase {
	if w.length == 0 {
		return noPhrase
	}
	return phrase(int(w.length)+rawBits)<<sizeShift | phrase(w.bits)
}

func (s *speller) spell(n int64) phrase {
	at := bitio.Zigzag(n)
	magnitude := (at + 1) >> 1
	length := uint(bits.Len64(magnitude))
	p := s.buckets[length<<1|uint(at&1)]
	// The raw bits are the magnitude less its highest bit, and they end the phrase.
	raw := magnitude &^ (1 << (length & 63) >> 1)
	p |= phrase(raw << ((uint(p>>sizeShift) + 1 - length) & 63))
	if s.far != nil && at >= nearLiterals {
		if far, ok := s.far[at]; ok {
			return min(p, far)
		}
	}
	return min(p, s.near[min(at, uint64(len(s.near)-1))])
}
