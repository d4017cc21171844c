// Package bitset has sets of small numbers.
package bitset

import (
	"iter"
	"math/bits"
)

// Set has a bit for each number below its size.
type Set []uint64

// Grow makes room for the numbers below a size.
func (s *Set) Grow(size int) {
	if missing := (size+63)/64 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
}

// Reset empties the set, and makes it just large enough for a size.
func (s *Set) Reset(size int) {
	*s = (*s)[:0]
	s.Grow(size)
}

// Bit returns 1 if the set has a number, or else 0.
func (s Set) Bit(n int) uint64 { return s[n>>6] >> (n & 63) & 1 }

// Has reports whether the set has a number.
func (s Set) Has(n int) bool { return s.Bit(n) != 0 }

// Add adds a number.
func (s Set) Add(n int) { s[n>>6] |= 1 << (n & 63) }

// Remove removes a number.
func (s Set) Remove(n int) { s[n>>6] &^= 1 << (n & 63) }

// Put adds or removes a number.
func (s Set) Put(n int, has bool) {
	s.Remove(n)
	if has {
		s.Add(n)
	}
}

// Merge adds the numbers of a set that is no larger.
func (s Set) Merge(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// All yields the numbers in rising order. The loop may remove the one that it is given.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
