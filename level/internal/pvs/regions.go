package pvs

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// region is a box of space, which is solid, a cell, or cut in two.
type region struct {
	Box
	walls        []Box // clipped to the region
	solid        bool
	cut          cut  // the best one, whether or not it is made
	serial       int  // how many cuts were made before it
	outside      bool // a cell that nobody can be in
	below, above *region
	cell         int32
}

type cut struct {
	axis    int
	at      float32
	covered float32 // the area of wall that lies in its plane
}

func newRegion(box Box, walls []Box) *region {
	r := &region{Box: box}
	var cuts []cut
	for _, wall := range walls {
		inside, dimensions := box.clip(wall)
		if dimensions < 3 {
			continue
		}
		if inside == box {
			return &region{Box: box, solid: true}
		}
		r.walls = append(r.walls, inside)
		for axis := range 3 {
			for _, at := range [...]float32{inside.Min[axis], inside.Max[axis]} {
				if at > box.Min[axis] && at < box.Max[axis] {
					cuts = append(cuts, cut{axis, at, inside.face(axis)})
				}
			}
		}
	}
	slices.SortStableFunc(cuts, func(a, b cut) int { return cmp.Or(cmp.Compare(a.axis, b.axis), cmp.Compare(a.at, b.at)) })
	var bestScore float32
	for i, c := range cuts {
		if i > 0 && c.axis == cuts[i-1].axis && c.at == cuts[i-1].at {
			cuts[i].covered += cuts[i-1].covered
		}
		// The plane that is most nearly all wall divides space where sight does.
		// A leaning toward the middle keeps the tree shallow.
		offset := (c.at - box.Min[c.axis]) / (box.Max[c.axis] - box.Min[c.axis])
		if score := cuts[i].covered / box.face(c.axis) * (1 + float32(offset*(1-offset))); score > bestScore {
			r.cut, bestScore = cuts[i], score
		}
	}
	return r
}

// divide cuts space along the walls, the largest first, until the cells are
// free of walls or the work runs out.
func divide(space Box, walls []Box) (root *region, cuts int) {
	root = newRegion(space, walls)
	open := &largestFirst{root}
	for visits := 0; cuts < maxCuts && visits < maxWallVisits && (*open)[0].cut.covered > 0; cuts++ {
		r := (*open)[0]
		below, above := r.Box, r.Box
		below.Max[r.cut.axis], above.Min[r.cut.axis] = r.cut.at, r.cut.at
		r.below, r.above = newRegion(below, r.walls), newRegion(above, r.walls)
		visits += len(r.walls)
		r.walls, r.serial = nil, cuts
		(*open)[0] = r.below
		heap.Fix(open, 0)
		heap.Push(open, r.above)
	}
	return root, cuts
}

// largestFirst is a heap of regions, by the area of wall on their best cut.
type largestFirst []*region

func (h *largestFirst) Len() int           { return len(*h) }
func (h *largestFirst) Less(i, j int) bool { return (*h)[i].cut.covered > (*h)[j].cut.covered }
func (h *largestFirst) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *largestFirst) Push(r any)         { *h = append(*h, r.(*region)) }
func (h *largestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// keepFirstCuts undoes the later cuts, and forgets what was outside.
func (r *region) keepFirstCuts(count int) {
	r.outside = false
	if r.below == nil || r.serial >= count {
		r.below, r.above = nil, nil
		return
	}
	r.below.keepFirstCuts(count)
	r.above.keepFirstCuts(count)
}

func (r *region) unused() bool { return r.solid || r.outside }

func (r *region) leafAt(p mgl32.Vec3) *region {
	for r.below != nil {
		if p[r.cut.axis] < r.cut.at {
			r = r.below
		} else {
			r = r.above
		}
	}
	return r
}
