package detmath_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/detmath"
)

// A function of one argument, its peer in package math, and the range in which the two are compared.
var unary = []struct {
	name       string
	ours, peer func(float64) float64
	low, high  float64
	pinned     uint64
}{
	{"Sin", detmath.Sin[float64], math.Sin, -1000, 1000, 0xa213c05f1d23acdd},
	{"Cos", detmath.Cos[float64], math.Cos, -1000, 1000, 0xa27e448f6268ed78},
	{"Tan", detmath.Tan[float64], func(x float64) float64 { return math.Sin(x) / math.Cos(x) }, -1.5, 1.5, 0x7c7308651f79d11a},
	{"Atan", detmath.Atan[float64], math.Atan, -50, 50, 0x60eba18e5b8ba0ee},
	{"Asin", detmath.Asin[float64], math.Asin, -0.9, 0.9, 0xd45094d38226ef09},
	{"Acos", detmath.Acos[float64], math.Acos, -0.9, 0.6, 0x43e2f075de2ab1dc},
	{"Exp", detmath.Exp[float64], math.Exp, -700, 700, 0x648a7311ce53b0f2},
	{"Exp2", detmath.Exp2[float64], math.Exp2, -1000, 1000, 0x8ec28e1acc6ac5ef},
	{"Log", detmath.Log[float64], math.Log, 0, 1e6, 0x67a82be78eed0fdf},
	{"Log2", detmath.Log2[float64], func(x float64) float64 { return math.Log(x) / math.Ln2 }, 0, 1e6, 0xb0102b4cbc6c34e4},
	{"Sqrt", detmath.Sqrt[float64], math.Sqrt, 0, 1e6, 0xd48fdfd6e58ee490},
}

var special = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 65, -65, math.Inf(1), math.Inf(-1), math.NaN()}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// draw returns a number in a range that includes zero. Half of them are scaled toward it.
func draw(r *rand.Rand, low, high float64) float64 {
	x := low + float64(r.Float64()*(high-low))
	return math.Ldexp(x, -r.IntN(2)*r.IntN(30))
}

// agree reports whether a result is within a share of the peer's, and has its sign, infinity or NaN.
func agree(got, want, share float64) bool {
	if math.IsNaN(want) {
		return math.IsNaN(got)
	}
	if want == 0 || math.IsInf(want, 0) {
		return math.Float64bits(got) == math.Float64bits(want)
	}
	return math.Abs(got-want) <= share*math.Abs(want)
}

const fourUnits = 4 * 0x1p-52

func TestAccuracy(t *testing.T) {
	for _, f := range unary {
		r := seeded()
		for range 50_000 {
			x := draw(r, f.low, f.high)
			if got, want := f.ours(x), f.peer(x); !agree(got, want, fourUnits) {
				t.Fatalf("%s(%v) = %v, want %v", f.name, x, got, want)
			}
		}
	}
	r := seeded()
	for range 50_000 {
		y, x := draw(r, -100, 100), draw(r, -100, 100)
		if got, want := detmath.Atan2(y, x), math.Atan2(y, x); !agree(got, want, fourUnits) {
			t.Fatalf("Atan2(%v, %v) = %v, want %v", y, x, got, want)
		}
		x = math.Abs(x)
		if got, want := detmath.Pow(x, y/4), math.Pow(x, y/4); want > 1e-300 && !agree(got, want, 3e-13) {
			t.Fatalf("Pow(%v, %v) = %v, want %v", x, y/4, got, want)
		}
	}
}

// Package math loses digits there, so the sine is the judge.
func TestArccosineNearOne(t *testing.T) {
	for n := 1; n <= 53; n++ {
		gap := math.Ldexp(1, -n)
		half := math.Sin(detmath.Acos(1-gap) / 2)
		if !agree(2*half*half, gap, 2*fourUnits) {
			t.Errorf("Acos(1 - %v) = %v", gap, detmath.Acos(1-gap))
		}
	}
}

func TestHugeAngles(t *testing.T) {
	for x := 1000.0; !math.IsInf(x, 0); x *= 1.7 {
		sin, cos := detmath.Sincos(x)
		if math.Abs(sin-math.Sin(x)) > x*0x1p-53 || !agree(sin*sin+cos*cos, 1, fourUnits) {
			t.Fatalf("Sincos(%v) = %v, %v", x, sin, cos)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	for _, x := range special {
		for _, f := range unary {
			if got, want := f.ours(x), f.peer(x); !agree(got, want, fourUnits) {
				t.Errorf("%s(%v) = %v, want %v", f.name, x, got, want)
			}
		}
		for _, y := range special {
			if got, want := detmath.Atan2(y, x), math.Atan2(y, x); !agree(got, want, fourUnits) {
				t.Errorf("Atan2(%v, %v) = %v, want %v", y, x, got, want)
			}
			if got, want := detmath.Pow(x, y), math.Pow(x, y); !agree(got, want, 3e-13) {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestExactResults(t *testing.T) {
	for n := -1074; n <= 1023; n++ {
		power := math.Ldexp(1, n)
		if detmath.Exp2(float64(n)) != power || detmath.Log2(power) != float64(n) {
			t.Fatalf("2^%d: Exp2 gives %v and Log2 %v", n, detmath.Exp2(float64(n)), detmath.Log2(power))
		}
	}
	got := [...]float64{detmath.Pow(3.0, 2), detmath.Pow(-10.0, 15), detmath.Pow(49, 0.5), detmath.Exp(0.0), detmath.Cos(math.Pi), detmath.Exp(710.0), detmath.Exp(-746.0)}
	if want := [...]float64{9, -1e15, 7, 1, -1, math.Inf(1), 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Stored journals rely on these bits.
func TestPinnedBits(t *testing.T) {
	check := func(name string, want uint64, next func(*rand.Rand) float64) {
		r := seeded()
		sum := fnv.New64a()
		for range 2000 {
			sum.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(next(r))))
		}
		if sum.Sum64() != want {
			t.Errorf("%s: the hash of its results is %#x, want %#x", name, sum.Sum64(), want)
		}
	}
	for _, f := range unary {
		check(f.name, f.pinned, func(r *rand.Rand) float64 { return f.ours(draw(r, f.low, f.high)) })
	}
	check("Atan2", 0x5962bf5a6bcbacae, func(r *rand.Rand) float64 { return detmath.Atan2(draw(r, -9, 9), draw(r, -9, 9)) })
	check("Pow", 0x26961e1fe8f16b4c, func(r *rand.Rand) float64 { return detmath.Pow(draw(r, 0, 9), draw(r, -9, 9)) })
	check("NormFloat64", 0x78b157ffd59b2141, detmath.NormFloat64)
	check("ExpFloat64", 0x6dfb9e37cdddb41f, detmath.ExpFloat64)
}

func TestInt(t *testing.T) {
	for _, c := range []struct {
		x    float64
		want int
	}{
		{2.9, 2}, {-2.9, -2}, {1 << 30, 1 << 30}, {math.NaN(), 0},
		{1 << 63, math.MaxInt}, {math.Inf(1), math.MaxInt}, {-1 << 63, math.MinInt}, {-1e30, math.MinInt},
	} {
		if wide, narrow := detmath.Int(c.x), detmath.Int(float32(c.x)); wide != c.want || narrow != c.want {
			t.Errorf("Int(%v) = %d, and %d from a float32; want %d", c.x, wide, narrow, c.want)
		}
	}
}

func TestDistributions(t *testing.T) {
	const n = 100_000
	r := seeded()
	for _, limit := range []float64{-2, -1, 0, 0.5, 1, 2} {
		var normal, exponential float64
		for range n {
			if detmath.NormFloat64(r) < limit {
				normal += 1.0 / n
			}
			if detmath.ExpFloat64(r) < limit {
				exponential += 1.0 / n
			}
		}
		if want := math.Erfc(-limit/math.Sqrt2) / 2; math.Abs(normal-want) > 0.005 {
			t.Errorf("%v of the normal draws are below %v, want %v", normal, limit, want)
		}
		if want := max(0, 1-math.Exp(-limit)); math.Abs(exponential-want) > 0.005 {
			t.Errorf("%v of the exponential draws are below %v, want %v", exponential, limit, want)
		}
	}
}
