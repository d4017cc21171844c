package level

import "math"

const (
	leafSize  = 2
	splitBins = 12
	// Below costDepth nodes are halved by count, which keeps MaxBrushes within maxDepth.
	costDepth = 28
	maxDepth  = 48
)

// tree is a bounding volume hierarchy over hulls.
type tree struct {
	hulls []hull
	nodes []treeNode
	order []int32 // indexes into hulls, so that each leaf is a run of them
}

type treeNode struct {
	bounds   Box
	contents Contents // of everything below
	// A leaf holds order[first:first+count]. Otherwise count is zero, and the
	// children are first and first+1, the lower one along axis first.
	first       int32
	count, axis uint16
}

func newTree(hulls []hull) tree {
	t := tree{hulls: hulls, order: make([]int32, len(hulls))}
	for i := range t.order {
		t.order[i] = int32(i)
	}
	if len(hulls) > 0 {
		t.nodes = make([]treeNode, 1, 2*len(hulls))
		t.fill(0, 0, len(hulls), 0)
	}
	return t
}

func (t *tree) fill(index, from, to, depth int) {
	members := t.order[from:to]
	node := treeNode{bounds: t.hulls[members[0]].bounds, first: int32(from)}
	for _, m := range members {
		node.bounds = node.bounds.Union(t.hulls[m].bounds)
		node.contents |= t.hulls[m].contents
	}
	if len(members) <= leafSize {
		node.count = uint16(len(members))
		t.nodes[index] = node
		return
	}
	lower := 0
	if depth < costDepth {
		node.axis, lower = t.partition(members)
	}
	if lower == 0 {
		lower = len(members) / 2
	}
	node.first = int32(len(t.nodes))
	t.nodes[index] = node
	t.nodes = append(t.nodes, treeNode{}, treeNode{})
	t.fill(int(node.first), from, from+lower, depth+1)
	t.fill(int(node.first)+1, from+lower, to, depth+1)
}

// bin is a group of hulls, as the surface area heuristic weighs it.
type bin struct {
	bounds Box
	count  int
}

func (b bin) merge(other bin) bin {
	switch {
	case b.count == 0:
		return other
	case other.count == 0:
		return b
	}
	return bin{b.bounds.Union(other.bounds), b.count + other.count}
}

func (b bin) cost() float32 {
	s := b.bounds.Size()
	area := float32(s[0]*s[1]) + float32(s[1]*s[2]) + float32(s[2]*s[0])
	return float32(float32(b.count) * area)
}

// partition moves the lower side of the cheapest split to the front of
// members and returns its size, or zero if their centres coincide.
func (t *tree) partition(members []int32) (axis uint16, lower int) {
	centers := BoxAround(t.hulls[members[0]].bounds.Center())
	for _, m := range members {
		centers = centers.Union(BoxAround(t.hulls[m].bounds.Center()))
	}
	size := centers.Size()
	binOf := func(m int32, axis uint16) int {
		b := &t.hulls[m].bounds
		share := (float32((b.Min[axis]+b.Max[axis])/2) - centers.Min[axis]) / size[axis]
		return max(0, min(int(share*splitBins), splitBins-1))
	}
	cheapest, cut := float32(math.MaxFloat32), 0
	for a := range uint16(3) {
		if size[a] == 0 {
			continue
		}
		var bins [splitBins]bin
		for _, m := range members {
			i := binOf(m, a)
			bins[i] = bins[i].merge(bin{t.hulls[m].bounds, 1})
		}
		above := bins
		for i := splitBins - 2; i > 0; i-- {
			above[i] = above[i].merge(above[i+1])
		}
		var below bin
		for i := 1; i < splitBins; i++ {
			below = below.merge(bins[i-1])
			if cost := below.cost() + above[i].cost(); below.count > 0 && above[i].count > 0 && cost < cheapest {
				cheapest, axis, cut = cost, a, i
			}
		}
	}
	if cut == 0 {
		return 0, 0
	}
	for i, m := range members {
		if binOf(m, axis) < cut {
			members[lower], members[i] = m, members[lower]
			lower++
		}
	}
	return axis, lower
}

// along calls visit with the index of each hull in mask that the sweep may
// meet, roughly nearest first. Lowering s.limit skips those beyond it.
func (t *tree) along(s *sweep, mask Contents, visit func(index int32)) {
	if len(t.nodes) == 0 {
		return
	}
	var stack [maxDepth]int32
	for top := 1; top > 0; {
		top--
		node := &t.nodes[stack[top]]
		if node.contents&mask == 0 || !s.nears(&node.bounds) || !s.short && !s.crosses(&node.bounds) {
			continue
		}
		if node.count == 0 {
			near := s.backward[node.axis]
			stack[top], stack[top+1] = node.first+1-near, node.first+near
			top += 2
			continue
		}
		for _, i := range t.order[node.first : node.first+int32(node.count)] {
			if h := &t.hulls[i]; h.contents&mask != 0 && s.nears(&h.bounds) {
				visit(i)
			}
		}
	}
}
