package detmath

import "math"

// Exp returns e to the power of x.
func Exp[F Float](x F) F { return F(exp(float64(x))) }

// Exp2 returns 2 to the power of x. It is exact for whole numbers.
func Exp2[F Float](x F) F { return F(exp2(float64(x))) }

// Log returns the natural logarithm of x.
func Log[F Float](x F) F {
	twos, rest := splitLog(float64(x))
	return F(float64(twos*ln2High) + (rest + float64(twos*ln2Low)))
}

// Log2 returns the logarithm of x to base 2. It is exact for powers of two.
func Log2[F Float](x F) F {
	twos, rest := splitLog(float64(x))
	return F(twos + float64(rest*math.Log2E))
}

// Pow returns x to the power of y. Its error grows with the result's exponent, to at most
// 3 parts in 10¹³. A whole power up to 64 is a product, so Pow(3, 2) is exactly 9.
func Pow[F Float](x, y F) F { return F(pow(float64(x), float64(y))) }

// The logarithm of 2 in two parts. The first is short, so its product with any exponent is exact.
const (
	ln2High = 0x1.62e42fefp-1
	ln2Low  = math.Ln2 - ln2High
)

// beyondRange is an exponent, of 2 or of e, at which every result has overflowed or underflowed.
const beyondRange = 1100

func exp(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	x = min(max(x, -beyondRange), beyondRange)
	twos := math.RoundToEven(x * math.Log2E)
	return math.Ldexp(expNearZero(x-float64(twos*ln2High)-float64(twos*ln2Low)), int(twos))
}

func exp2(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	x = min(max(x, -beyondRange), beyondRange)
	twos := math.RoundToEven(x)
	return math.Ldexp(expNearZero((x-twos)*math.Ln2), int(twos))
}

// expSeries is the Taylor series after its first term, divided by x.
var expSeries = [...]float64{
	1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
	1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1,
}

func expNearZero(x float64) float64 { return 1 + float64(x*polynomial(x, expSeries[:])) }

// atanhSeries is the Taylor series after its first term, as a polynomial in x².
var atanhSeries = [...]float64{1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3}

// splitLog returns the natural logarithm of x as twos·ln 2 + rest, where twos is whole and rest is small.
func splitLog(x float64) (twos, rest float64) {
	switch {
	case x == 0:
		return 0, math.Inf(-1)
	case !(x > 0):
		return 0, math.NaN()
	case !finite(x):
		return 0, x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	// ln f = 2 atanh((f-1) / (f+1))
	s := (fraction - 1) / (fraction + 1)
	square := s * s
	return float64(exponent), float64(2 * (s + float64(s*square*polynomial(square, atanhSeries[:]))))
}

func pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 0 || x == 1 || x == -1 && math.IsInf(y, 0):
		return 1
	case math.IsNaN(x) || math.IsNaN(y) || x < 0 && finite(x) && !whole:
		return math.NaN()
	case whole && y > 0 && y <= 64:
		return wholePower(x, int(y))
	case y == 0.5 && x > 0:
		return math.Sqrt(x)
	}
	size := exp2(y * Log2(math.Abs(x)))
	if odd := whole && math.Abs(math.Mod(y, 2)) == 1; odd {
		return math.Copysign(size, x)
	}
	return size
}

func wholePower(x float64, n int) float64 {
	product := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			product *= x
		}
		x *= x
	}
	return float64(product)
}
