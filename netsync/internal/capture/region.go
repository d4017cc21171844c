package capture

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
)

// Region is some balls in space, and a little more. It is a bit for the hash of each cube that they reach.
type Region struct {
	perUnit float64
	cubes   bitset.Set
	shift   uint // from a hash to its bit
}

// cubeOffset makes the numbers of cubes positive, so that a conversion rounds them down.
const cubeOffset = 1 << 32

// Reset empties it, for a number of balls of about a radius.
func (r *Region) Reset(balls int, radius float32) {
	const bitsPerBall = 1024
	size := bits.Len(uint(bitsPerBall * (balls + 8)))
	r.perUnit = 1 / (2 * float64(radius))
	r.cubes.Reset(1 << size)
	r.shift = uint(64 - size)
}

// Add reports false if a ball is too large, too far out or nowhere. The region is then of no use.
func (r *Region) Add(center mgl32.Vec3, radius float32) bool {
	const mostCubes = 6 // along an axis
	var low, high [3]int64
	for axis, at := range center {
		from := r.cubesTo(float64(at) - float64(radius))
		to := r.cubesTo(float64(at) + float64(radius))
		if !(from > 0 && to < 2*cubeOffset && to-from < mostCubes) {
			return false
		}
		const rounding = 1.0 / 1024
		low[axis] = int64(from - rounding)
		high[axis] = int64(to + rounding)
	}
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				r.cubes.Add(r.bit(x, y, z))
			}
		}
	}
	return true
}

func (r *Region) cubesTo(coordinate float64) float64 {
	return float64(coordinate*r.perUnit) + cubeOffset
}

func (r *Region) bit(x, y, z int64) int {
	return int((uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + uint64(z)*0x165667b19e3779f9) >> (r.shift % 64))
}

// mayHold gives either answer for a point that is too far out for any ball.
func (r *Region) mayHold(at *mgl32.Vec3) bool {
	return r.cubes.Has(r.bit(int64(r.cubesTo(float64(at[0]))), int64(r.cubesTo(float64(at[1]))), int64(r.cubesTo(float64(at[2])))))
}
