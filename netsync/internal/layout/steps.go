package layout

import (
	"math"

	"github.com/chitin-ecs/chitin/netsync/wire"
)

// floatSteps returns a float as its nearest count of steps. One that has no
// such count, as an infinity or NaN, is its bits on top of the largest count.
func floatSteps(word uint64, step float64) int64 {
	steps := math.RoundToEven(float64(wire.Float(word)) / step)
	if math.Abs(steps) < exact && math.Abs(steps*step) <= math.MaxFloat32 {
		return int64(steps)
	}
	return exact + 1 + int64(uint32(word))
}

// UsualSteps is [Protocol.Quantise] for the usual Fixed value, and small enough to be inlined. It returns false for any other.
func (l *Lane) UsualSteps(word uint64) (int64, bool) {
	// A sum this large has no fraction, so its low bits are the other term, rounded to even.
	const large, largeBits = 3 << 51, 0x4338 << 48
	steps := int64(math.Float64bits(float64(math.Float32frombits(uint32(word)))/l.Step+large)) - largeBits
	return steps, l.fine && steps == int64(int32(steps))
}

func holdsBits(value int64) bool { return value > exact && value <= exact+1+math.MaxUint32 }

// FloatOfSteps returns the word of a float that was sent with a step.
func FloatOfSteps(value int64, step float64) uint64 {
	if holdsBits(value) {
		return uint64(uint32(value - exact - 1))
	}
	return wire.FromFloat(float32(float64(value) * step))
}

// integerSteps returns the nearest count of steps whose multiple the lane can hold. Ties go to the even one.
func (l *Lane) integerSteps(word uint64) int64 {
	step := uint64(l.Step)
	magnitude := word
	most := uint64(math.MaxInt64)
	bound := l.high
	negative := !l.unsigned && int64(word) < 0
	if negative {
		magnitude = -word
		most = 1 << 63
		bound = -l.low
	} else if l.unsigned {
		most = math.MaxUint64
	}
	if bound < float64(most) {
		most = uint64(max(bound, 0))
	}

	steps := magnitude / step
	below := magnitude % step
	if above := step - below; (above < below || above == below && steps%2 == 1) && steps < most/step {
		steps++
	}
	if negative {
		return -int64(steps)
	}
	return int64(steps)
}
