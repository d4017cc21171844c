package fma

import (
	"slices"
	"strings"
)

// inexact lists the functions of package math whose last bits depend on the processor.
var inexact = strings.Fields(`Acos Acosh Asin Asinh Atan Atan2 Atanh Cbrt Cos Cosh Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1
	Gamma Hypot J0 J1 Jn Lgamma Log Log10 Log1p Log2 Pow Sin Sincos Sinh Tan Tanh Y0 Y1 Yn`)

// platformFunction returns the public name of a function of the standard library whose result
// depends on the processor, and "" for any other symbol.
func platformFunction(symbol string) string {
	switch owner, name, _ := strings.Cut(symbol, "."); owner {
	case "math":
		// Inlining leaves calls of math.sin for Sin, math.archExp for Exp, and math.satan for Atan.
		name = strings.Replace(strings.TrimPrefix(name, "arch"), "satan", "atan", 1)
		if i := slices.IndexFunc(inexact, func(public string) bool { return strings.EqualFold(public, name) }); i >= 0 {
			return "math." + inexact[i]
		}
	case "math/rand", "math/rand/v2":
		if strings.HasSuffix(name, "NormFloat64") || strings.HasSuffix(name, "ExpFloat64") || name == "Zipf.Uint64" {
			return "rand." + name
		}
	case "math/cmplx":
		if !slices.Contains([]string{"Conj", "Inf", "IsInf", "IsNaN", "NaN"}, name) {
			return "cmplx." + name
		}
	}
	return ""
}

// replacements gives the function of detmath that stands in for one of math, rand or mgl32.
var replacements = func() map[string]string {
	byName := map[string]string{
		"math.Hypot": "Len", "rand.Rand.NormFloat64": "NormFloat64", "rand.Rand.ExpFloat64": "ExpFloat64",
		"mgl32.Vec3.Cross": "Cross", "mgl32.Mat3.Mul3": "Mul3", "mgl32.Mat3.Mul3x1": "Mul3x1",
		"mgl32.Quat.Mul": "QuatMul", "mgl32.Quat.Dot": "QuatDot", "mgl32.Quat.Normalize": "QuatNormalize", "mgl32.Quat.Rotate": "Rotate",
	}
	for owner, names := range map[string]string{
		"math":       "Acos Asin Atan Atan2 Cos Exp Exp2 Log Log2 Pow Sin Sincos Tan",
		"mgl32":      "QuatBetweenVectors QuatRotate QuatSlerp",
		"mgl32.Vec2": "Dot Len LenSqr Normalize",
		"mgl32.Vec3": "Dot Len LenSqr Normalize",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[owner+"."+name] = name
		}
	}
	return byName
}()

// remedy says what to write in place of a function, such as math.Sin or mgl32.Vec3.Dot.
func remedy(function string) string {
	if name, ok := replacements[function]; ok {
		return "use detmath." + name
	}
	return "write it with package detmath"
}
