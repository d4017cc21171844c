package pvs

import "github.com/go-gl/mathgl/mgl32"

// graph is the cells and the openings between them.
type graph struct {
	nodes   []Node
	cells   []*region
	portals []portal
}

// portal is the rectangle that two cells share.
type portal struct {
	Box
	axis         int
	below, above int32
}

func newGraph(root *region) *graph {
	g := &graph{}
	g.add(root)
	g.connect(root, root)
	return g
}

// add numbers the nodes and cells of a region.
func (g *graph) add(r *region) Child {
	switch {
	case r.unused():
		return Child{Index: NoCell}
	case r.below == nil:
		r.cell = int32(len(g.cells))
		g.cells = append(g.cells, r)
		return Child{Index: r.cell}
	}
	index := len(g.nodes)
	g.nodes = append(g.nodes, Node{})
	below, above := g.add(r.below), g.add(r.above)
	g.nodes[index] = Node{r.cut.axis, r.cut.at, below, above}
	return Child{IsNode: true, Index: int32(index)}
}

// connect finds the portals from the cells of a to those of b above them.
func (g *graph) connect(a, b *region) {
	shared, dimensions := a.clip(b.Box)
	switch {
	case dimensions < 2 || a.unused() || b.unused():
	case a.below != nil:
		g.connect(a.below, b)
		g.connect(a.above, b)
	case b.below != nil:
		g.connect(a, b.below)
		g.connect(a, b.above)
	default:
		for axis := range 3 {
			if a.Max[axis] == b.Min[axis] {
				g.portals = append(g.portals, portal{shared, axis, a.cell, b.cell})
			}
		}
	}
}

// dropOutside marks the cells that connect to the rim of space, provided that
// some of the occupied points are sealed off from them and none is in them.
func (g *graph) dropOutside(root *region, occupied []mgl32.Vec3) bool {
	neighbours := make([][]int32, len(g.cells))
	for _, p := range g.portals {
		neighbours[p.below] = append(neighbours[p.below], p.above)
		neighbours[p.above] = append(neighbours[p.above], p.below)
	}
	outside := make([]bool, len(g.cells))
	outside[0] = true // the lowest corner of space
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		for _, next := range neighbours[queue[0]] {
			if !outside[next] {
				outside[next], queue = true, append(queue, next)
			}
		}
	}
	sealed := false
	for _, p := range occupied {
		if r := root.leafAt(p); !r.solid {
			if outside[r.cell] {
				return false
			}
			sealed = true
		}
	}
	for i, cell := range g.cells {
		cell.outside = sealed && outside[i]
	}
	return sealed
}
