package detmath

import "github.com/go-gl/mathgl/mgl32"

// Mul3x1 returns the product of a matrix and a vector.
func Mul3x1(m mgl32.Mat3, v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		float32(m[0]*v[0]) + float32(m[3]*v[1]) + float32(m[6]*v[2]),
		float32(m[1]*v[0]) + float32(m[4]*v[1]) + float32(m[7]*v[2]),
		float32(m[2]*v[0]) + float32(m[5]*v[1]) + float32(m[8]*v[2]),
	}
}

// Mul3 returns the product of two matrices, which applies b and then a.
func Mul3(a, b mgl32.Mat3) mgl32.Mat3 {
	return mgl32.Mat3FromCols(Mul3x1(a, b.Col(0)), Mul3x1(a, b.Col(1)), Mul3x1(a, b.Col(2)))
}

// QuatRotate returns the rotation by an angle about an axis of length one.
func QuatRotate(angle float32, axis mgl32.Vec3) mgl32.Quat {
	sin, cos := Sincos(angle / 2)
	return mgl32.Quat{W: cos, V: Scale(axis, sin)}
}

// QuatBetweenVectors returns the least rotation that takes one direction to another, or none if either is zero.
func QuatBetweenVectors(from, to mgl32.Vec3) mgl32.Quat {
	from = Normalize(from)
	to = Normalize(to)
	half := from.Add(to)
	if LenSqr(half) > 1e-8 || LenSqr(from) == 0 {
		half = Normalize(half)
		return QuatNormalize(mgl32.Quat{W: Dot(from, half), V: Cross(from, half)})
	}
	// They are opposite, so half a turn about any axis across them will do.
	across := Cross(mgl32.Vec3{1, 0, 0}, from)
	if LenSqr(across) < 0.25 {
		across = Cross(mgl32.Vec3{0, 1, 0}, from)
	}
	return mgl32.Quat{V: Normalize(across)}
}

// QuatMul returns the rotation that applies b and then a.
func QuatMul(a, b mgl32.Quat) mgl32.Quat {
	v := AddScaled(Cross(a.V, b.V), b.V, a.W)
	return mgl32.Quat{W: float32(a.W*b.W) - Dot(a.V, b.V), V: AddScaled(v, a.V, b.W)}
}

// QuatDot returns the dot product, which for rotations is the cosine of half the angle between them, or its negative.
func QuatDot(a, b mgl32.Quat) float32 {
	return float32(a.W*b.W) + float32(a.V[0]*b.V[0]) + float32(a.V[1]*b.V[1]) + float32(a.V[2]*b.V[2])
}

// QuatNormalize returns q scaled to length one, or no rotation for zero.
func QuatNormalize(q mgl32.Quat) mgl32.Quat {
	if length := Sqrt(QuatDot(q, q)); length > 0 {
		return mgl32.Quat{W: q.W / length, V: Scale(q.V, 1/length)}
	}
	return mgl32.QuatIdent()
}

// QuatSlerp returns the rotation that is a share t of the way from a to b, the shorter way round.
func QuatSlerp(a, b mgl32.Quat, t float32) mgl32.Quat {
	a = QuatNormalize(a)
	b = QuatNormalize(b)
	cos := QuatDot(a, b)
	ofA, ofB := 1-t, t
	if angle := Acos(min(mgl32.Abs(cos), 1)); angle > 1e-3 {
		ofA = Sin(ofA * angle)
		ofB = Sin(ofB * angle)
	}
	if cos < 0 {
		ofB = -ofB
	}
	return QuatNormalize(mgl32.Quat{W: float32(a.W*ofA) + float32(b.W*ofB), V: AddScaled(Scale(a.V, ofA), b.V, ofB)})
}

// Rotate returns v turned by q, which has length one.
func Rotate(q mgl32.Quat, v mgl32.Vec3) mgl32.Vec3 {
	twice := Scale(Cross(q.V, v), 2)
	return AddScaled(v, twice, q.W).Add(Cross(q.V, twice))
}
