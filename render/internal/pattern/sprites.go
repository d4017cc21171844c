package pattern

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

// paint makes a picture from a function of u and v, each from 0 to 1.
func paint(width, height int, at func(u, v float32) mgl32.Vec4) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		texel := draw.Bytes(at((float32(i%width)+0.5)/float32(width), (float32(i/width)+0.5)/float32(height)))
		copy(picture.Pix[4*i:], texel[:])
	}
	return picture
}

// Sprites returns every [draw.Shape] in a row. Red is shade, green is a white
// core, and alpha is cover.
func Sprites() *image.NRGBA {
	const side, shapes = 96, float32(draw.Shapes)
	return paint(side*int(draw.Shapes), side, func(u, v float32) mgl32.Vec4 {
		shape := draw.Shape(u * shapes)
		shade, core, cover := sprite(shape, u*shapes-float32(shape), v)
		return mgl32.Vec4{shade, core, 0, cover}
	})
}

func sprite(shape draw.Shape, u, v float32) (shade, core, cover float32) {
	x, y := 2*u-1, 2*v-1
	r := mgl32.Vec2{x, y}.Len()
	soft := noise.Step(0.97, 0, r)
	switch shape {
	case draw.Star:
		angle := float32(math.Atan2(float64(y), float64(x)))/(2*math.Pi) + 1
		ray := noise.Value(angle, 0, 32, 1, 3)
		return 1, noise.Step(0.3, 0, r), noise.Step(0.35+0.62*ray*ray, 0, r)
	case draw.Smoke:
		cloud := noise.Cloud(u, v, 4, 11)
		return 0.6 + 0.5*cloud, 0, noise.Step(0.1, 0.85, soft*(0.4+1.2*cloud))
	case draw.Fire:
		cloud := noise.Cloud(u+0.15*noise.Value(u, v, 4, 4, 8), v, 4, 21)
		heat := soft * (2.2*cloud - 0.1)
		return 0.45 + 0.7*heat, 0.3 * noise.Step(0.7, 1.3, heat), noise.Step(0.08, 0.7, heat)
	case draw.Ring:
		edge := noise.Step(0.5, 0.88, r)
		return 1, 0, edge * edge * edge * noise.Step(0.97, 0.88, r)
	case draw.Drop:
		return 0.9 - 0.4*r, 0.5 * noise.Step(0.3, 0.05, mgl32.Vec2{x + 0.25, y + 0.25}.Len()), noise.Step(0.85, 0.7, r+0.3*(noise.Value(u, v, 4, 4, 2)-0.5))
	case draw.Chunk:
		out := max(x+0.5*y, -1.2*x+0.5*y, -1.5*y+0.3*x, -0.8*x-y, 1.1*y)
		return 0.55 + 0.45*noise.Step(-0.05, 0.05, x-0.6*y), 0, noise.Step(0.66, 0.6, out)
	case draw.Band:
		across := noise.Step(0.97, 0, mgl32.Abs(y))
		return 1, 0.6 * noise.Step(0.25, 0, mgl32.Abs(y)), across * across
	}
	return 1, 0.5 * noise.Step(0.3, 0, r), soft * soft
}

// Creep returns the repeating texture of decals. Red is shade, green is what
// glows, blue is a swelling's height, and alpha roughens the decal's edge.
func Creep() *image.NRGBA {
	return paint(256, 256, func(u, v float32) mgl32.Vec4 {
		height, vein, spot := tissue(u, v)
		shade := (0.34 + 0.55*height - 0.06*vein) * (0.6 + 0.8*noise.Cloud(u, v, 4, 40))
		return mgl32.Vec4{shade, spot + 0.025*vein, height, 0.7*noise.Cloud(u, v, 4, 31) + 0.3*vein}
	})
}

// tissue is swollen cells under a net of veins, with a few spots.
func tissue(u, v float32) (height, vein, spot float32) {
	u, v = u+0.1*noise.Value(u, v, 8, 8, 1), v+0.1*noise.Value(u, v, 8, 8, 2)
	near, next := noise.Cells(u, v, 4, 3)
	vein = noise.Step(0.16, 0, next-near)
	small, _ := noise.Cells(u, v, 16, 5)
	spot = noise.Step(0.3, 0.12, small) * noise.Step(0.62, 0.8, noise.Value(u, v, 8, 8, 9)) * (1 - vein)
	return max(0.6*(1-small*small)-0.3*near+0.1, 0.85*draw.Sqrt(vein)), vein, spot
}

// VolumeSide is the length of each side of [Volume].
const VolumeSide = 16

// Volume returns a cube of noise, for the skin of models.
func Volume() []uint8 {
	cube := make([]uint8, VolumeSide*VolumeSide*VolumeSide)
	for i := range cube {
		cube[i] = draw.Byte(noise.Hash(i, 1, 2))
	}
	return cube
}
