// Package spatial finds what is near a place.
//
// A [Grid] is refilled on each tick, which for moving things is quicker than
// updating a tree. A search costs what lies near it, however large the world.
package spatial

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Grid holds items, such as entities, at points. It divides space along the two
// axes on which they spread most, and wraps round, so it needs no bounds.
// Between fills, any number of goroutines may search it.
type Grid[T any] struct {
	perUnit       float64
	added, sorted []entry[T]
	cellOf        []int32
	starts        []int32 // each cell's first entry in sorted, and then the total
	axes          [2]int
	size          [2]int // in cells, each a power of two
}

type entry[T any] struct {
	at   mgl32.Vec3
	item T
}

// NewGrid returns an empty grid. A good cell size is about half the usual
// search radius. It panics unless the size is above zero.
func NewGrid[T any](cellSize float32) *Grid[T] {
	if !(cellSize > 0) {
		panic("spatial: the cell size must be above zero")
	}
	return &Grid[T]{perUnit: 1 / float64(cellSize)}
}

// Add puts an item in the next fill. A position that is not finite is left out.
func (g *Grid[T]) Add(item T, at mgl32.Vec3) {
	if zero := float32(at[0]*0) + float32(at[1]*0) + float32(at[2]*0); zero == 0 {
		g.added = append(g.added, entry[T]{at, item})
	}
}

// Fill replaces the grid's items with those added since the last Fill.
func (g *Grid[T]) Fill() {
	g.fit()
	cells := g.size[0] * g.size[1]
	g.starts = slices.Grow(g.starts[:0], cells+2)[:cells+2]
	g.cellOf = slices.Grow(g.cellOf[:0], len(g.added))[:len(g.added)]
	g.sorted = slices.Grow(g.sorted[:0], len(g.added))[:len(g.added)]
	clear(g.starts)
	for i := range g.added {
		at := &g.added[i].at
		cell := g.cell(float64(at[g.axes[1]]))&(g.size[1]-1)*g.size[0] + g.cell(float64(at[g.axes[0]]))&(g.size[0]-1)
		g.cellOf[i] = int32(cell)
		g.starts[cell+2]++
	}
	for cell := range cells {
		g.starts[cell+2] += g.starts[cell+1]
	}
	for i, cell := range g.cellOf {
		g.sorted[g.starts[cell+1]] = g.added[i]
		g.starts[cell+1]++
	}
	g.added = g.added[:0]
}

// fit chooses the axes and the size from a sample. A poor choice only costs time.
func (g *Grid[T]) fit() {
	const samples = 256
	var extent [3]float64
	for axis := range extent {
		low, high := math.Inf(1), math.Inf(-1)
		for i := 0; i < len(g.added); i += len(g.added)/samples + 1 {
			low, high = min(low, float64(g.added[i].at[axis])), max(high, float64(g.added[i].at[axis]))
		}
		extent[axis] = max(high-low, 0)
	}
	switch min(extent[0], extent[1], extent[2]) {
	case extent[2]:
		g.axes = [2]int{0, 1}
	case extent[1]:
		g.axes = [2]int{0, 2}
	default:
		g.axes = [2]int{1, 2}
	}
	for i, axis := range g.axes {
		g.size[i] = 1 << bits.Len(uint(min(extent[axis]*g.perUnit, 1<<15)))
	}
	for g.size[0]*g.size[1] > 4*len(g.added)+1 {
		if g.size[0] > g.size[1] {
			g.size[0] /= 2
		} else {
			g.size[1] /= 2
		}
	}
}

func (g *Grid[T]) cell(coordinate float64) int {
	const far = 1 << 29
	cell := float64(coordinate*g.perUnit) + far // not fused, as in Near: cells decide the order
	switch {
	case cell > 2*far:
		return 2 * far
	case cell > 0:
		return int(cell)
	}
	return 0
}

// Len returns the number of items in the last fill.
func (g *Grid[T]) Len() int { return len(g.sorted) }

// Near yields each item within radius of center, and the square of its
// distance. The order depends only on what was added, and in what order.
func (g *Grid[T]) Near(center mgl32.Vec3, radius float32) iter.Seq2[T, float32] {
	return func(yield func(T, float32) bool) {
		area := g.cover(center, radius)
		limit := radius * radius
		var squares [64]float32
		for i := range area.runs {
			for run := g.run(&area, i); len(run) > 0; run = run[min(len(run), len(squares)):] {
				for within := sift(run, center, limit, &squares); within != 0; within &= within - 1 {
					if j := bits.TrailingZeros64(within); !yield(run[j].item, squares[j]) {
						return
					}
				}
			}
		}
	}
}

// sift measures the first entries, and returns a bit for each within the limit. It
// has no branch on a distance, which a processor would often guess wrong.
func sift[T any](run []entry[T], center mgl32.Vec3, limit float32, squares *[64]float32) (within uint64) {
	cx, cy, cz := center[0], center[1], center[2]
	for j := min(len(run), len(squares)) - 1; j >= 0; j-- {
		at := &run[j].at
		x, y, z := at[0]-cx, at[1]-cy, at[2]-cz
		// The conversions stop fused multiply-add, which would differ between machines.
		square := float32(x*x) + float32(y*y) + float32(z*z)
		var bit uint64
		if square <= limit {
			bit = 1
		}
		squares[j] = square
		within = within<<1 | bit
	}
	return within
}

// area is a rectangle of cells. Each row is two runs: up to the grid's edge, and what wraps round.
type area struct{ column, columns, row, runs int }

func (g *Grid[T]) cover(center mgl32.Vec3, radius float32) area {
	if len(g.sorted) == 0 || !(radius >= 0) {
		return area{}
	}
	const rounding = 1 + 1e-6
	var first, count [2]int
	for i, axis := range g.axes {
		at := float64(center[axis])
		reach := float64(float64(radius) * rounding)
		low := g.cell(at - reach)
		first[i] = low & (g.size[i] - 1)
		count[i] = min(g.cell(at+reach)-low+1, g.size[i])
	}
	return area{first[0], count[0], first[1], 2 * count[1]}
}

func (g *Grid[T]) run(a *area, i int) []entry[T] {
	starts := g.starts[(a.row+i/2)&(g.size[1]-1)*g.size[0]:]
	end := a.column + a.columns
	if i%2 == 0 {
		return g.sorted[starts[a.column]:starts[min(end, g.size[0])]]
	}
	return g.sorted[starts[0]:starts[max(end-g.size[0], 0)]]
}

// Nearest returns the closest item within radius that accept allows. It asks
// only about items closer than the best so far.
func (g *Grid[T]) Nearest(center mgl32.Vec3, radius float32, accept func(T) bool) (nearest T, found bool) {
	var best float32
	for item, square := range g.Near(center, radius) {
		if (!found || square < best) && accept(item) {
			nearest = item
			best = square
			found = true
		}
	}
	return nearest, found
}
