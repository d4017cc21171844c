// Package pvs computes potentially visible sets among axis-aligned walls.
//
// It cuts space along the walls' faces into boxes, called cells, and follows
// beams of sight from each cell through the openings between them. Every
// approximation widens a beam or ignores a wall, so no sight line is lost.
package pvs

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Limits on the work. Walls that they leave out hide nothing.
const (
	maxWalls      = 8192
	maxCuts       = 1 << 16
	maxWallVisits = 1 << 20 // while cutting
	maxCells      = 4096
	maxPasses     = 1 << 26 // of a beam through a portal
)

// NoCell is the cell index of space inside a wall, or outside a sealed level.
const NoCell = -1

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl32.Vec3 }

// Cells is a division of all space, and what each part may see.
type Cells struct {
	Nodes []Node // a k-d tree, parents first; empty if there is one cell
	Count int
	Sets  []byte // a row of (Count+7)/8 bytes per cell, lowest bit first
}

// Node cuts space where the coordinate along Axis equals At.
type Node struct {
	Axis         int
	At           float32
	Below, Above Child
}

// Child is the index of a node, of a cell, or NoCell.
type Child struct {
	IsNode bool
	Index  int32
}

// Build divides space around the walls, which lie within bounds. If they seal in
// the occupied points, the outside gets no cells. Beams are widened by
// tolerance, which must exceed the rounding error of a coordinate.
func Build(walls []Box, bounds Box, occupied []mgl32.Vec3, tolerance float32) Cells {
	walls = slices.Clone(walls)
	slices.SortStableFunc(walls, func(a, b Box) int { return cmp.Compare(b.largestFace(), a.largestFace()) })
	// The margin keeps walls off the rim of space, whose cells stand for all that lies beyond.
	margin := detmath.Scale(mgl32.Vec3{1, 1, 1}, detmath.Distance(bounds.Max, bounds.Min))
	space := Box{bounds.Min.Sub(margin), bounds.Max.Add(margin)}

	root, cuts := divide(space, walls[:min(len(walls), maxWalls)])
	for ; ; cuts = cuts * 2 / 3 {
		root.keepFirstCuts(cuts)
		g := newGraph(root)
		if g.dropOutside(root, occupied) {
			g = newGraph(root)
		}
		if len(g.cells) > maxCells {
			continue
		}
		if sets, ok := g.see(root, tolerance); ok {
			g.joinRim(sets, space)
			return Cells{Nodes: g.nodes, Count: len(g.cells), Sets: sets.bits}
		}
	}
}

// face returns the area of the box as seen along an axis.
func (b Box) face(axis int) float32 {
	size := b.Max.Sub(b.Min)
	return size[(axis+1)%3] * size[(axis+2)%3]
}

func (b Box) largestFace() float32 { return max(b.face(0), b.face(1), b.face(2)) }

// clip returns what two boxes share, and along how many axes that has a length.
// The count is negative if they do not touch.
func (b Box) clip(other Box) (shared Box, dimensions int) {
	for axis := range 3 {
		shared.Min[axis], shared.Max[axis] = max(b.Min[axis], other.Min[axis]), min(b.Max[axis], other.Max[axis])
		switch {
		case shared.Min[axis] > shared.Max[axis]:
			return Box{}, -1
		case shared.Min[axis] < shared.Max[axis]:
			dimensions++
		}
	}
	return shared, dimensions
}
