package packet

import (
	"math/bits"

	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
)

// A column is how one number changes over a run of steps. Most never do, a key does
// seldom, and an aim does a little on each. So it is all zeros, sparse, or in a Rice code.
const (
	sparseColumn = 0  // otherwise the mode is one more than the Rice code's low bits
	mostLowBits  = 40 // which covers a float's
	// longestUnary zeros stand for a quotient that is that or more.
	longestUnary = 6
)

func writeColumn(w *bitio.Writer, changes []int64) {
	mode, changed := chooseMode(changes)
	w.Bool(changed)
	if !changed {
		return
	}
	w.Small(mode)
	for _, change := range changes {
		n := bitio.Zigzag(change)
		if mode != sparseColumn {
			writeRice(w, n, mode-1)
			continue
		}
		w.Bool(n != 0)
		if n != 0 {
			w.Uint(n - 1)
		}
	}
}

func readColumn(r *bitio.Reader, changes []int64) {
	clear(changes)
	if !r.Bool() {
		return
	}
	mode := r.Small(mostLowBits + 1)
	for i := range changes {
		if mode != sparseColumn {
			changes[i] = bitio.Unzigzag(readRice(r, mode-1))
		} else if r.Bool() {
			changes[i] = bitio.Unzigzag(r.Uint() + 1)
		}
	}
}

// chooseMode returns the shortest of the sparse code and the Rice codes that suit the mean length.
func chooseMode(changes []int64) (mode int, changed bool) {
	shortest := smallLen(sparseColumn) + len(changes)
	lengths := 0
	for _, change := range changes {
		if n := bitio.Zigzag(change); n != 0 {
			shortest += bitio.UintLen(n - 1)
			lengths += bits.Len64(n)
		}
	}
	if lengths == 0 {
		return sparseColumn, false
	}
	mean := lengths / len(changes)
	for lowBits := max(mean-1, 0); lowBits <= min(mean+1, mostLowBits); lowBits++ {
		length := smallLen(lowBits + 1)
		for _, change := range changes {
			length += riceLen(bitio.Zigzag(change), lowBits)
		}
		if length < shortest {
			shortest = length
			mode = lowBits + 1
		}
	}
	return mode, true
}

func smallLen(count int) int { return 2*bits.Len(uint(count+1)) - 1 }

func riceLen(n uint64, lowBits int) int {
	quotient := n >> lowBits
	if quotient < longestUnary {
		return int(quotient) + 1 + lowBits
	}
	return longestUnary + bitio.UintLen(quotient-longestUnary) + lowBits
}

func writeRice(w *bitio.Writer, n uint64, lowBits int) {
	if quotient := n >> lowBits; quotient < longestUnary {
		w.Bits(1<<quotient, int(quotient)+1)
	} else {
		w.Bits(0, longestUnary)
		w.Uint(quotient - longestUnary)
	}
	w.Bits(n&(1<<lowBits-1), lowBits)
}

func readRice(r *bitio.Reader, lowBits int) uint64 {
	if zeros := bits.TrailingZeros64(r.Peek()); zeros < longestUnary {
		return uint64(zeros)<<lowBits | r.Bits(zeros+1+lowBits)>>(zeros+1)
	}
	r.Bits(longestUnary)
	quotient := longestUnary + r.Uint()
	return quotient<<lowBits | r.Bits(lowBits)
}
