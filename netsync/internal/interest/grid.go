package interest

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// restingGrid holds entities that stand still, and costs nothing while they do. It divides space
// along the two axes on which they spread most, and wraps round, so it needs no bounds.
type restingGrid struct {
	perUnit float64
	cells   [][]gridEntry
	axes    [2]int
	size    [2]int // in cells, each a power of two

	places []gridPlace // by entity index
	count  int
	// untilFit is how many more are added before the axes and the size are chosen again.
	untilFit int
}

type gridEntry struct {
	at    mgl32.Vec3
	index int32
}

type gridPlace struct {
	cell int32
	at   int32 // plus one
}

// ring is the points whose distance from a centre has a square between two bounds.
type ring struct{ inner, outer float32 }

func newRestingGrid(cellSize float32) *restingGrid {
	return &restingGrid{perUnit: 1 / float64(cellSize), cells: make([][]gridEntry, 1), size: [2]int{1, 1}}
}

// add leaves out a position that is not finite.
func (g *restingGrid) add(index int, at mgl32.Vec3) {
	if zero := float32(at[0]*0) + float32(at[1]*0) + float32(at[2]*0); zero != 0 {
		return
	}
	memory.Extend(&g.places, index+1)
	g.insert(gridEntry{at, int32(index)})
	g.count++
	g.untilFit--
}

func (g *restingGrid) cellOf(at mgl32.Vec3) int {
	return g.line(float64(at[g.axes[1]]))&(g.size[1]-1)*g.size[0] + g.line(float64(at[g.axes[0]]))&(g.size[0]-1)
}

func (g *restingGrid) insert(entry gridEntry) {
	cell := g.cellOf(entry.at)
	g.cells[cell] = append(g.cells[cell], entry)
	g.places[entry.index] = gridPlace{int32(cell), int32(len(g.cells[cell]))}
}

// remove does nothing for an entity that is not there.
func (g *restingGrid) remove(index int) {
	if index >= len(g.places) || g.places[index].at == 0 {
		return
	}
	place := g.places[index]
	cell := g.cells[place.cell]
	last := cell[len(cell)-1]
	cell[place.at-1] = last
	g.cells[place.cell] = cell[:len(cell)-1]
	g.places[last.index] = place
	g.places[index] = gridPlace{}
	g.count--
}

// lineOffset makes the numbers of lines positive.
const lineOffset = 1 << 29

// line returns the row or column of a coordinate, before it wraps.
func (g *restingGrid) line(coordinate float64) int {
	line := float64(coordinate*g.perUnit) + lineOffset
	switch {
	case line > 2*lineOffset:
		return 2 * lineOffset
	case line > 0:
		return int(line)
	}
	return 0
}

// fit chooses the axes and the size from a sample, if that is due. A poor choice only costs time.
func (g *restingGrid) fit() {
	const leastInterval = 64
	if g.untilFit > 0 || g.count == 0 {
		return
	}
	g.untilFit = max(g.count/2, leastInterval)
	extent := g.extent()
	axes := [2]int{1, 2}
	switch min(extent[0], extent[1], extent[2]) {
	case extent[2]:
		axes = [2]int{0, 1}
	case extent[1]:
		axes = [2]int{0, 2}
	}
	var size [2]int
	for i, axis := range axes {
		size[i] = 1 << bits.Len(uint(min(extent[axis]*g.perUnit, 1<<15)))
	}
	for size[0]*size[1] > g.count {
		if size[0] > size[1] {
			size[0] /= 2
		} else {
			size[1] /= 2
		}
	}
	if axes != g.axes || size[0] > g.size[0] || size[1] > g.size[1] {
		g.rebuild(axes, size)
	}
}

// extent returns about how far the entities spread on each axis, but for a few that are far from the rest.
func (g *restingGrid) extent() (extent [3]float64) {
	const samples, outliers = 256, 32 // one in so many, at each end
	var coordinates [3][samples]float32
	taken := 0
	stride := g.count/samples + 1
	next := 0
	for _, cell := range g.cells {
		for ; next < len(cell); next += stride {
			for axis := range coordinates {
				coordinates[axis][taken] = cell[next].at[axis]
			}
			taken++
		}
		next -= len(cell)
	}
	for axis := range extent {
		sorted := coordinates[axis][:taken]
		slices.Sort(sorted)
		extent[axis] = (float64(sorted[taken-1-taken/outliers]) - float64(sorted[taken/outliers])) * (1 + 2.0/outliers)
	}
	return extent
}

// rebuild puts neighbouring cells side by side in memory, each with a little room to grow.
func (g *restingGrid) rebuild(axes, size [2]int) {
	old := g.cells
	g.axes = axes
	g.size = size
	counts := make([]int, size[0]*size[1])
	for _, cell := range old {
		for _, entry := range cell {
			counts[g.cellOf(entry.at)]++
		}
	}
	room := func(count int) int { return count + (count+2)/3 }
	total := 0
	for _, count := range counts {
		total += room(count)
	}
	entries := memory.Make[gridEntry](total)
	g.cells = make([][]gridEntry, len(counts))
	for i, count := range counts {
		g.cells[i] = entries[:0:room(count)]
		entries = entries[room(count):]
	}
	for _, cell := range old {
		for _, entry := range cell {
			g.insert(entry)
		}
	}
}

// appendCells appends those that may hold a point within a distance of a centre, and sends for their memory.
func (g *restingGrid) appendCells(cells [][]gridEntry, center mgl32.Vec3, reach float32) [][]gridEntry {
	if g.count == 0 || !(reach >= 0) {
		return cells
	}
	across, along := float64(center[g.axes[1]]), float64(center[g.axes[0]])
	firstRow, rows := g.lines(across, float64(reach), g.size[1])
	for row := firstRow; row < firstRow+rows; row++ {
		half := float64(reach)
		if rows < g.size[1] && row > 0 && row < 2*lineOffset { // so it holds one strip of the circle
			gap := max(math.Abs(float64(across*g.perUnit)+lineOffset-float64(row)-0.5)-0.501, 0) / g.perUnit
			half = math.Sqrt(max(float64(half*half)-float64(gap*gap), 0))
		}
		first, columns := g.lines(along, half, g.size[0])
		line := g.cells[row&(g.size[1]-1)*g.size[0]:]
		for column := first; column < first+columns; column++ {
			if cell := line[column&(g.size[0]-1)]; len(cell) > 0 {
				prefetch.Slice(cell)
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

// lines returns the rows or columns within a distance of a coordinate, each at most once.
func (g *restingGrid) lines(coordinate, reach float64, size int) (first, count int) {
	first = g.line(coordinate - reach)
	return first, min(g.line(coordinate+reach)-first+1, size)
}

// appendInRings appends the index of each entry that is in either of two rings, of which the first is not further out.
func appendInRings(found []int32, cells [][]gridEntry, center mgl32.Vec3, near, far ring) []int32 {
	// Floats that are not negative are in the order of their bits. So each ring takes one comparison, which is nearly always false.
	nearFrom, nearWidth := near.span()
	farFrom, farWidth := far.span()
	cx, cy, cz := center[0], center[1], center[2]
	for _, cell := range cells {
		for i := range cell {
			at := &cell[i].at
			x, y, z := at[0]-cx, at[1]-cy, at[2]-cz
			square := math.Float32bits(float32(x*x) + float32(y*y) + float32(z*z))
			if square-nearFrom <= nearWidth || square-farFrom <= farWidth {
				found = append(found, cell[i].index)
			}
		}
	}
	return found
}

func (r ring) span() (from, width uint32) {
	return math.Float32bits(r.inner), math.Float32bits(r.outer) - math.Float32bits(r.inner)
}

// rounding covers the error of a distance, as a share of it.
const rounding = 1e-5

// ringOf returns the points from one distance to another, and those that rounding might put there.
func ringOf(from, to float32) ring {
	from = max(from-float32(to*rounding), 0)
	to += float32(to * rounding)
	return ring{from * from, to * to}
}

// reach returns a distance that none of its points is beyond.
func (r ring) reach() float32 { return float32(math.Sqrt(float64(r.outer))) * (1 + rounding) }
