package main

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// printFunctions hashes what detmath gives, also for arguments that no game has.
func printFunctions() {
	r := rand.New(rand.NewPCG(1, 2))
	special := []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN(), 5e-324, 1e-40, 1e300}
	number := func() float64 {
		if r.IntN(8) == 0 {
			return special[r.IntN(len(special))]
		}
		return math.Ldexp(detmath.NormFloat64(r), r.IntN(40)-15)
	}
	vector := func() mgl32.Vec3 { return mgl32.Vec3{float32(number()), float32(number()), float32(number())} }

	type results struct {
		Scalars [13]float64
		Narrow  [8]float32
		Vectors [5]mgl32.Vec3
		Turns   [3]mgl32.Quat
	}
	w := ecs.NewWorld(nil) // whose hash takes every NaN for the same
	integers := fnv.New64a()
	for range 2000 {
		x, y := number(), number()
		a, b, s := vector(), vector(), float32(number())
		p, q := detmath.QuatRotate(s, detmath.Normalize(a)), detmath.QuatBetweenVectors(a, b)
		must(w.Spawn(ecs.NoKind, ecs.With(results{
			[...]float64{
				detmath.Sin(x), detmath.Cos(x), detmath.Tan(x), detmath.Asin(x), detmath.Acos(x), detmath.Atan(x), detmath.Atan2(y, x),
				detmath.Exp(x), detmath.Exp2(x), detmath.Log(x), detmath.Log2(x), detmath.Pow(x, y), x / y,
			},
			[...]float32{detmath.Sin(s), detmath.Pow(a[0], s), detmath.Dot(a, b), detmath.Len(a), detmath.Distance(a.Vec2(), b.Vec2()), min(a[0], s), max(a[0], s), float32(r.Uint64())},
			[...]mgl32.Vec3{detmath.AddScaled(a, b, s), detmath.Lerp(a, b, s), detmath.Cross(a, b), detmath.Rotate(p, b), detmath.Mul3x1(mgl32.Mat3FromCols(a, b, a), b)},
			[...]mgl32.Quat{q, detmath.QuatMul(p, q), detmath.QuatSlerp(p, q, r.Float32())},
		})))
		check(binary.Write(integers, binary.LittleEndian, []int64{int64(detmath.Int(x)), int64(detmath.Int(s))}))
	}
	fmt.Printf("functions: %016x %016x\n", w.Hash(), integers.Sum64())
}
