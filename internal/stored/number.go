package stored

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
)

func isNumber(b ecs.Base) bool { return b >= ecs.TypeBool && b <= ecs.TypeAngle }
func isSigned(b ecs.Base) bool { return b >= ecs.TypeInt8 && b <= ecs.TypeInt64 }
func isReal(b ecs.Base) bool   { return b == ecs.TypeFloat || b == ecs.TypeAngle }

func realOf(word uint64) float64 { return float64(math.Float32frombits(uint32(word))) }

// rangeOf returns how far an integer type, or a bool, reaches on each side of zero.
func rangeOf(b ecs.Base) (below, above uint64) {
	switch {
	case b == ecs.TypeBool || b == ecs.TypeButton:
		return 0, 1
	case isSigned(b):
		below = 1 << (8<<(b-ecs.TypeInt8) - 1)
		return below, below - 1
	}
	return 0, math.MaxUint64 >> (64 - 8<<(b-ecs.TypeUint8))
}

// convertNumber returns the nearest value of another type, and whether it is the same number.
func convertNumber(word uint64, from, to ecs.Base) (converted uint64, exact bool) {
	if isReal(from) && isReal(to) {
		return word, true
	}
	size, negative, exact := word, false, true
	switch value := realOf(word); {
	case isReal(from) && math.IsNaN(value):
		return 0, false
	case isReal(from) && math.Abs(value) >= 1<<64:
		size, negative, exact = math.MaxUint64, value < 0, false
	case isReal(from):
		size, negative, exact = uint64(math.Round(math.Abs(value))), value < 0, value == math.Round(value)
	case isSigned(from) && int64(word) < 0:
		size, negative = -word, true
	}

	if isReal(to) {
		value := float32(size)
		if exact = value < 1<<64 && uint64(value) == size; negative {
			value = -value
		}
		return uint64(math.Float32bits(value)), exact
	}
	below, above := rangeOf(to)
	if negative {
		return -min(size, below), exact && size <= below
	}
	return min(size, above), exact && size <= above
}
