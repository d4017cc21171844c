package detmath_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

func vector(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{2*r.Float32() - 1, 2*r.Float32() - 1, 2*r.Float32() - 1}
}

func near(t *testing.T, name string, got, want mgl32.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-4) {
		t.Fatalf("%s gives %v, want %v", name, got, want)
	}
}

func TestVectors(t *testing.T) {
	r := seeded()
	for range 1000 {
		a, b, s := vector(r), vector(r), r.Float32()
		near(t, "Scale", detmath.Scale(a, s), a.Mul(s))
		near(t, "AddScaled", detmath.AddScaled(a, b, s), a.Add(b.Mul(s)))
		near(t, "Lerp", detmath.Lerp(a, b, s), a.Mul(1-s).Add(b.Mul(s)))
		near(t, "Cross", detmath.Cross(a, b), a.Cross(b))
		near(t, "Normalize", detmath.Normalize(a), a.Normalize())
		near(t, "Dot, Len and Distance", mgl32.Vec3{detmath.Dot(a, b), detmath.Len(a), detmath.Distance(a, b)}, mgl32.Vec3{a.Dot(b), a.Len(), a.Sub(b).Len()})

		c, d := a.Vec2(), b.Vec2()
		near(t, "Scale in 2D", detmath.Scale(c, s).Vec3(0), c.Mul(s).Vec3(0))
		near(t, "AddScaled in 2D", detmath.AddScaled(c, d, s).Vec3(0), c.Add(d.Mul(s)).Vec3(0))
		near(t, "Lerp in 2D", detmath.Lerp(c, d, s).Vec3(0), c.Mul(1-s).Add(d.Mul(s)).Vec3(0))
		near(t, "Normalize and LenSqr in 2D", detmath.Normalize(c).Vec3(detmath.LenSqr(c)), c.Normalize().Vec3(c.LenSqr()))
		near(t, "Dot, Len and Distance in 2D", mgl32.Vec3{detmath.Dot(c, d), detmath.Len(c), detmath.Distance(c, d)}, mgl32.Vec3{c.Dot(d), c.Len(), c.Sub(d).Len()})
	}
	near(t, "Normalize of zero", detmath.Normalize(mgl32.Vec3{}), mgl32.Vec3{})
}

func TestRotations(t *testing.T) {
	r := seeded()
	for range 1000 {
		v, axis, angle, share := vector(r), vector(r).Normalize(), 3*r.Float32(), r.Float32()
		p, q := mgl32.QuatRotate(6*r.Float32(), vector(r).Normalize()), mgl32.QuatRotate(angle, axis)
		near(t, "QuatRotate", detmath.QuatRotate(angle, axis).Rotate(v), q.Rotate(v))
		near(t, "Rotate", detmath.Rotate(q, v), q.Rotate(v))
		near(t, "QuatMul", detmath.QuatMul(p, q).Rotate(v), p.Rotate(q.Rotate(v)))
		near(t, "QuatNormalize", detmath.QuatNormalize(q.Scale(3)).Rotate(v), q.Rotate(v))
		near(t, "Mul3 and Mul3x1", detmath.Mul3x1(detmath.Mul3(p.Mat4().Mat3(), q.Mat4().Mat3()), v), p.Rotate(q.Rotate(v)))

		part := p.Mul(mgl32.QuatRotate(angle*share, axis)).Rotate(v)
		near(t, "QuatSlerp", detmath.QuatSlerp(p, p.Mul(q), share).Rotate(v), part)
		near(t, "QuatSlerp to the negative", detmath.QuatSlerp(p, p.Mul(q).Scale(-1), share).Rotate(v), part)
		near(t, "QuatSlerp to itself", detmath.QuatSlerp(p, p, share).Rotate(v), p.Rotate(v))

		for _, to := range []mgl32.Vec3{v, axis, axis.Mul(-2)} {
			near(t, "QuatBetweenVectors", detmath.QuatBetweenVectors(axis, to).Rotate(axis), to.Normalize())
		}
		near(t, "QuatBetweenVectors from zero", detmath.QuatBetweenVectors(mgl32.Vec3{}, axis).Rotate(v), v)
		near(t, "QuatBetweenVectors to zero", detmath.QuatBetweenVectors(axis, mgl32.Vec3{}).Rotate(v), v)
	}
}

func Example() {
	position, target := mgl32.Vec2{1, 1}, mgl32.Vec2{4, 5}
	way := detmath.Normalize(target.Sub(position))
	position = detmath.AddScaled(position, way, 2.5)
	fmt.Println(position, mgl32.RadToDeg(detmath.Atan2(way.Y(), way.X())))
	// Output: [2.5 3] 53.1301
}
