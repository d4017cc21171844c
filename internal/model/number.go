package model

import "math"

func isNumber(b Base) bool { return b >= TypeBool && b <= TypeAngle }
func isSigned(b Base) bool { return b >= TypeInt8 && b <= TypeInt64 }
func isReal(b Base) bool   { return b == TypeFloat || b == TypeAngle }

func realOf(word uint64) float64 { return float64(math.Float32frombits(uint32(word))) }

// rangeOf returns how far an integer type, or a bool, reaches on each side of zero.
func rangeOf(b Base) (below, above uint64) {
	switch {
	case b == TypeBool || b == TypeButton:
		return 0, 1
	case isSigned(b):
		below = 1 << (8<<(b-TypeInt8) - 1)
		return below, below - 1
	}
	return 0, math.MaxUint64 >> (64 - 8<<(b-TypeUint8))
}

// holdsAll reports whether every number of the old type is one of the new.
func holdsAll(old, now Base) bool {
	if isReal(old) {
		return isReal(now)
	}
	below, above := rangeOf(old)
	if isReal(now) {
		return above <= 1<<24
	}
	newBelow, newAbove := rangeOf(now)
	return below <= newBelow && above <= newAbove
}

// convertNumber returns the nearest value of another type, and whether it is the same number.
func convertNumber(word uint64, from, to Base) (converted uint64, exact bool) {
	if isReal(from) && isReal(to) {
		return word, true
	}
	size, negative, exact := magnitude(word, from)
	if isReal(to) {
		value := float32(size)
		exact = value < 1<<64 && uint64(value) == size
		if negative {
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

// magnitude returns the nearest whole number as a size and a sign, and whether it is the same number.
func magnitude(word uint64, base Base) (size uint64, negative, exact bool) {
	switch value := realOf(word); {
	case isReal(base) && math.IsNaN(value):
		return 0, false, false
	case isReal(base) && math.Abs(value) >= 1<<64:
		return math.MaxUint64, value < 0, false
	case isReal(base):
		return uint64(math.Round(math.Abs(value))), value < 0, value == math.Round(value)
	case isSigned(base) && int64(word) < 0:
		return -word, true, true
	}
	return word, false, true
}
