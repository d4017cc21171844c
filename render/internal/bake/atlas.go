package bake

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// whiteSize is that of the place in an atlas for surfaces lit by their vertices.
var whiteSize = image.Pt(1, 1)

// pack places rectangles on shelves, tallest first, in an atlas that is nearly square.
func pack(sizes []image.Point) (places []image.Point, atlas image.Point) {
	order, area := make([]int, len(sizes)), 0
	for i, size := range sizes {
		order[i], area, atlas.X = i, area+size.X*size.Y, max(atlas.X, size.X)
	}
	atlas.X = max(atlas.X, int(math.Sqrt(float64(area))*1.1))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].Y, sizes[a].Y) })
	places = make([]image.Point, len(sizes))
	var pen image.Point
	for _, i := range order {
		if pen.X+sizes[i].X > atlas.X {
			pen = image.Pt(0, atlas.Y)
		}
		places[i], atlas.Y = pen, max(atlas.Y, pen.Y+sizes[i].Y)
		pen.X += sizes[i].X
	}
	return places, atlas
}

func newAtlas(size, white image.Point) *image.NRGBA {
	atlas := image.NewNRGBA(image.Rectangle{Max: size})
	put(atlas, white, mgl32.Vec3{1, 1, 1})
	return atlas
}

func put(atlas *image.NRGBA, at image.Point, color mgl32.Vec3) {
	*(*[4]uint8)(atlas.Pix[atlas.PixOffset(at.X, at.Y):]) = draw.Bytes(color.Vec4(1))
}

func rgb(bytes []uint8) mgl32.Vec3 {
	return mgl32.Vec3{float32(bytes[0]), float32(bytes[1]), float32(bytes[2])}.Mul(1.0 / 255)
}

// atlasUV returns the coordinates of a point some texels from the middle of a place's first.
func atlasUV(size, place image.Point, texels mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{(float32(place.X) + texels[0] + 0.5) / float32(size.X), (float32(place.Y) + texels[1] + 0.5) / float32(size.Y)}
}
