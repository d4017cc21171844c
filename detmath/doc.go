// Package detmath is floating-point maths that gives the same bits on every processor.
//
// Go may fuse a*b + c into one instruction that rounds once. It does so on arm64 and with
// GOAMD64=v3, also across statements and inlined calls, and does not in a default amd64 build
// or in WebAssembly. Functions such as [math.Sin] differ too. So in a simulation:
//
//   - Write float32(a*b) + c. The conversion rounds the product, and costs nothing.
//   - Use [Scale], [AddScaled], [Dot], [Cross], [Len] and [Normalize] in place of mgl32's methods.
//     Its Add and Sub are safe.
//   - Use [Sin], [Atan2], [Exp], [Pow] and the others here in place of those of package math.
//     Its exact functions are safe: Sqrt, Abs, Floor, Ceil, Round, Mod, Remainder and the like.
//   - Use [Int] where a float may be NaN or too large for an integer.
//
// The command "chitin fma" finds what breaks the first three rules.
//
// Angles are in radians. The scalar functions compute in float64, to 1 part in 10¹⁵ unless they
// say otherwise, and treat zeros, infinities and NaN as package math does.
package detmath
