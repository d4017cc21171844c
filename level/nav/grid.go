package nav

import (
	"iter"

	"github.com/chitin-ecs/chitin/level"
)

const gridSide = 32 // cells

// moverGrid finds the solid movers that ever come near a box.
type moverGrid struct {
	movers []mover
	bounds level.Box
	cells  [gridSide][gridSide][]uint16
}

func newMoverGrid(movers []mover) moverGrid {
	g := moverGrid{movers: movers, bounds: movers[0].swept}
	for i := range movers {
		g.bounds = g.bounds.Union(movers[i].swept)
	}
	for i := range movers {
		if !movers[i].solid {
			continue
		}
		low, high := g.span(movers[i].swept)
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				g.cells[y][x] = append(g.cells[y][x], uint16(i))
			}
		}
	}
	return g
}

// span returns the first and last cells under a box.
func (g *moverGrid) span(box level.Box) (low, high [2]int) {
	for axis := range low {
		scale := gridSide / (g.bounds.Max[axis] - g.bounds.Min[axis])
		low[axis] = cellAt((box.Min[axis] - g.bounds.Min[axis]) * scale)
		high[axis] = cellAt((box.Max[axis] - g.bounds.Min[axis]) * scale)
	}
	return low, high
}

func cellAt(x float32) int {
	if x > 0 { // which NaN is not
		return int(min(x, gridSide-1))
	}
	return 0
}

// near yields the index of each once.
func (g *moverGrid) near(box level.Box) iter.Seq[int] {
	return func(yield func(int) bool) { g.visit(box, yield) }
}

func (g *moverGrid) visit(box level.Box, yield func(int) bool) {
	if !box.Overlaps(g.bounds) {
		return
	}
	low, high := g.span(box)
	for y := low[1]; y <= high[1]; y++ {
		for x := low[0]; x <= high[0]; x++ {
			for _, i := range g.cells[y][x] {
				swept := g.movers[i].swept
				if !box.Overlaps(swept) {
					continue
				}
				first, _ := g.span(swept)
				if x == max(first[0], low[0]) && y == max(first[1], low[1]) && !yield(int(i)) {
					return
				}
			}
		}
	}
}
