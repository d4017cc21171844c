package coding

import (
	"math"
	"math/bits"
	"slices"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/wire"
)

// packedCode is all the bits of one binarisation, below their count, so that the least is the shortest.
type packedCode uint64

const (
	sizeShift               = 56
	noPackedCode packedCode = math.MaxUint64
	// shortBits bounds the numbers that lookups take, so that a word and their difference fit a packedCode.
	shortBits = 30
	// Literals whose place in zigzag order is below this are in an array.
	nearLiterals = 1024
	// directBits is the most bits in an entry of a direct table, and mostDirect the most entries.
	directBits = 24
	mostDirect = 1024
)

func isShort(n int64) bool { return uint64(n+1<<shortBits) < 2<<shortBits }

// lookup gives what [Code.shortest] does for either differences or values. It
// takes a fraction of the time, as no branch depends on the number.
type lookup struct {
	least   packedCode   // no binarisation is shorter
	near    []packedCode // ends with noPackedCode
	far     map[uint64]packedCode
	buckets [2 * (shortBits + 3)]packedCode // without their raw bits
}

// tabulate gives a code its lookups.
func (c *Code) tabulate(float bool) {
	c.relative = c.newLookup(residualBucket, residualLiteral, false)
	c.absolute = c.newLookup(absoluteBucket, literal, float)
}

// tabulateDirect adds the direct table, which takes up to 4 KiB.
func (c *Code) tabulateDirect() {
	for at := uint64(0); at < mostDirect && c.predictor < sibling && c.cases == nil; at++ {
		p := c.relative.binarise(bitio.Unzigzag(at))
		if p.size() <= directBits && p.size() <= c.absolute.least.size() {
			c.direct = append(c.direct, make([]uint32, int(at)-len(c.direct))...)
			c.direct = append(c.direct, uint32(p.size())<<directBits|uint32(p.bits()))
		}
	}
}

func (c *Code) newLookup(buckets, literals class, float bool) *lookup {
	s := &lookup{}
	for payload := range s.buckets {
		s.buckets[payload] = c.find(buckets.with(uint64(payload))).packedCode(max(payload/2-1, 0))
	}
	for _, w := range c.words {
		at := w.symbol.payload()
		if w.symbol.class() != literals || float && at&1 == 1 {
			continue
		}
		at >>= wire.FromBool(float)
		switch {
		case at < nearLiterals:
			s.near = append(s.near, slices.Repeat([]packedCode{noPackedCode}, int(at)-len(s.near))...)
			s.near = append(s.near, c.find(w.symbol).packedCode(0))
		case s.far == nil:
			s.far = map[uint64]packedCode{}
			fallthrough
		default:
			s.far[at] = c.find(w.symbol).packedCode(0)
		}
	}
	s.near = append(s.near, noPackedCode)
	s.least = min(slices.Min(s.near), slices.Min(s.buckets[:]))
	for _, p := range s.far {
		s.least = min(s.least, p)
	}
	return s
}

func (w *word) packedCode(rawBits int) packedCode {
	if w.length == 0 {
		return noPackedCode
	}
	return packedCode(int(w.length)+rawBits)<<sizeShift | packedCode(w.bits)
}

func (p packedCode) bits() uint64 { return uint64(p & (1<<sizeShift - 1)) }
func (p packedCode) size() int    { return int(p >> sizeShift) }

// pack returns the shortest bits for an integer, or noPackedCode if the lookups lack it. c may be nil.
func (c *Code) pack(value, guess int64) packedCode {
	p := noPackedCode
	if c == nil || c.relative == nil || !isShort(value) || !isShort(guess) {
		return p
	}
	if c.relative.least != noPackedCode {
		p = c.relative.binarise(value - guess)
	}
	if c.absolute.least < p {
		p = min(p, c.absolute.binarise(value))
	}
	return p
}

func (s *lookup) binarise(n int64) packedCode {
	at := bitio.Zigzag(n)
	magnitude := (at + 1) >> 1
	length := uint(bits.Len64(magnitude))
	p := s.buckets[length<<1|uint(at&1)]
	// The raw bits are the magnitude less its highest bit, and they end the packedCode.
	raw := magnitude &^ (1 << (length & 63) >> 1)
	p |= packedCode(raw << ((uint(p>>sizeShift) + 1 - length) & 63))
	if s.far != nil && at >= nearLiterals {
		if far, ok := s.far[at]; ok {
			return min(p, far)
		}
	}
	return min(p, s.near[min(at, uint64(len(s.near)-1))])
}
