package scene

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

const defaultFOV = 70

// view is a camera with its defaults filled in.
type view struct {
	eye, forward, left, up mgl32.Vec3
	slope, near            float32 // slope is that of the picture's top edge

	// These depend on the picture's size.
	pixel  float32 // the height of one, at a distance of one
	planes [5]mgl32.Vec3
}

func slopeOf(fov float32) float32 { return float32(math.Tan(float64(mgl32.DegToRad(fov)) / 2)) }

func newView(c Camera, near float32) view {
	v := view{eye: c.Position, forward: draw.Unit(c.Forward, mgl32.Vec3{1, 0, 0}), near: near}
	if v.slope = slopeOf(defaultFOV); c.FOV > 0 {
		v.slope = slopeOf(mgl32.Clamp(c.FOV, 1, 170))
	}
	if c.Near > 0 {
		v.near = c.Near
	}
	if v.left = draw.Unit(cmp.Or(c.Up, draw.Up), draw.Up).Cross(v.forward); v.left.LenSqr() < 1e-10 {
		right, _ := draw.Across(v.forward)
		v.left = right.Mul(-1)
	}
	v.left = v.left.Normalize()
	v.up = v.forward.Cross(v.left)
	return v
}

// frame fits the view to a picture, and returns its projection, which has no far plane.
func (v *view) frame(size image.Point) mgl32.Mat4 {
	wide := v.slope * float32(size.X) / float32(size.Y)
	v.pixel = 2 * v.slope / float32(size.Y)
	v.planes[4] = v.forward
	for i, sign := range [2]float32{1, -1} {
		v.planes[i] = v.forward.Mul(wide).Add(v.left.Mul(sign)).Normalize()
		v.planes[2+i] = v.forward.Mul(v.slope).Add(v.up.Mul(sign)).Normalize()
	}
	row := func(axis mgl32.Vec3) mgl32.Vec4 { return axis.Vec4(-axis.Dot(v.eye)) }
	depth := row(v.forward)
	return mgl32.Mat4FromRows(row(v.left.Mul(-1/wide)), row(v.up.Mul(1/v.slope)), depth.Sub(mgl32.Vec4{0, 0, 0, 2 * v.near}), depth)
}

// seesBall is false for a centre or a radius that is not a number.
func (v *view) seesBall(center mgl32.Vec3, radius float32) bool {
	d := center.Sub(v.eye)
	for _, normal := range v.planes {
		if !(d.Dot(normal) >= -radius) {
			return false
		}
	}
	return true
}

func (v *view) seesBox(b *level.Box) bool {
	for i := range v.planes {
		var height float32
		for axis, n := range v.planes[i] {
			if n > 0 {
				height += n * (b.Max[axis] - v.eye[axis])
			} else {
				height += n * (b.Min[axis] - v.eye[axis])
			}
		}
		if height < 0 {
			return false
		}
	}
	return true
}

// held takes the first person's space to the world. It stretches it sideways
// by as much as the field of view shrinks things.
func (v *view) held() mgl32.Mat4 {
	stretch := v.slope / slopeOf(defaultFOV)
	return mgl32.Mat4FromCols(v.forward.Vec4(0), v.left.Mul(stretch).Vec4(0), v.up.Mul(stretch).Vec4(0), v.eye.Vec4(1))
}

// Project returns where a point appears in a picture of some size, from its top
// left, and whether the point is ahead of the camera. For a point that is not,
// the result still lies toward it from the picture's middle.
func (s *Scene) Project(point mgl32.Vec3, size mgl32.Vec2) (at mgl32.Vec2, ahead bool) {
	v := &s.view
	d := point.Sub(v.eye)
	depth := d.Dot(v.forward)
	scale := size[1] / (2 * v.slope * max(mgl32.Abs(depth), v.near))
	return mgl32.Vec2{size[0]/2 - d.Dot(v.left)*scale, size[1]/2 - d.Dot(v.up)*scale}, depth > v.near
}
