package interest

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// coverage drops the short moves that are far from every viewer, which in a large world with few of them is nearly all.
type coverage struct {
	perUnit float64
	longest float32    // of a short move
	cubes   bitset.Set // a bit for the hash of each that a viewer may search
	shift   uint       // from a hash to its bit

	all, kept [][]capture.Change
	job       func(worker, first, end int)
}

func newCoverage(radius float32) *coverage {
	c := &coverage{perUnit: 1 / (2 * float64(radius)), longest: shortMove * radius}
	c.job = c.filterLists
	return c
}

// filter returns the changes that may matter to some viewers. It returns all, where that is quicker.
func (c *coverage) filter(pool *workers.Pool, changes [][]capture.Change, viewers []*Viewer) [][]capture.Change {
	const leastPerViewer = 256
	total := 0
	for _, list := range changes {
		total += len(list)
	}
	if total < leastPerViewer*(len(viewers)+1) || !c.cover(viewers) {
		return changes
	}
	for len(c.kept) < len(changes) {
		c.kept = append(c.kept, nil)
	}
	c.all = changes
	pool.Items(len(changes), c.job)
	c.all = nil
	return c.kept[:len(changes)]
}

// cover reports false if a viewer sees too far for it to be of use.
func (c *coverage) cover(viewers []*Viewer) bool {
	const bitsPerViewer, mostCubes = 1024, 6 // along an axis
	size := bits.Len(uint(bitsPerViewer * (len(viewers) + 8)))
	c.cubes.Reset(1 << size)
	c.shift = uint(64 - size)
	for _, v := range viewers {
		if !v.Placed {
			continue
		}
		reach := float64(v.Radius*(marginFactor+shortMove)+c.longest) * (1 + 100*rounding)
		var low, high [3]int64
		for axis, at := range v.Position {
			low[axis] = c.cube(float64(at) - reach)
			high[axis] = c.cube(float64(at) + reach)
			if high[axis]-low[axis] >= mostCubes {
				return false
			}
		}
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				for z := low[2]; z <= high[2]; z++ {
					c.cubes.Add(c.bit(x, y, z))
				}
			}
		}
	}
	return true
}

// cube numbers them along an axis. Those that are very far out count as one, and NaN as any.
func (c *coverage) cube(coordinate float64) int64 {
	const far = 1 << 40
	if cube := math.Floor(coordinate * c.perUnit); math.Abs(cube) < far {
		return int64(cube)
	}
	return int64(math.Copysign(far, coordinate))
}

func (c *coverage) bit(x, y, z int64) int {
	return int((uint64(x)*0x9e3779b97f4a7c15 + uint64(y)*0xc2b2ae3d27d4eb4f + uint64(z)*0x165667b19e3779f9) >> c.shift)
}

func (c *coverage) covers(at *mgl32.Vec3) bool {
	return c.cubes.Has(c.bit(c.cube(float64(at[0])), c.cube(float64(at[1])), c.cube(float64(at[2]))))
}

func (c *coverage) filterLists(_, first, end int) {
	for n := first; n < end; n++ {
		kept := memory.Trimmed(c.kept[n])
		for i := range c.all[n] {
			change := &c.all[n][i]
			if change.Flags&^capture.Moved != 0 || !(change.Distance <= c.longest) || c.covers(&change.Position) {
				kept = append(kept, *change)
			}
		}
		c.kept[n] = kept
	}
}
