package level

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level/internal/pvs"
)

// Cluster numbers a region of a level, from 0 up to [Level.Clusters].
type Cluster int32

// NoCluster is the cluster of a point inside a wall, or outside a map whose
// walls enclose its entities. It sees everything and is seen by everything.
const NoCluster Cluster = -1

// Visibility divides space into clusters and says which may see which. Only a
// loader whose format stores this needs to make one.
type Visibility struct {
	// Splits is a binary tree with its root first, and each node before its
	// children. If it is empty, all space is cluster 0.
	Splits   []Split
	Clusters int
	// Sets has a row of (Clusters+7)/8 bytes for each cluster, with a bit, the
	// lowest first, for each cluster that it may see.
	Sets []byte
}

// Split is a node of a [Visibility] tree. Front and Back are each the index of
// a later node, or the value of [Leaf].
type Split struct {
	Plane
	Front, Back int32
}

// Leaf returns the child of a [Split] that stands for a cluster.
func Leaf(c Cluster) int32 { return -2 - int32(c) }

func leafCluster(child int32) Cluster { return Cluster(-2 - child) }

// Clusters returns the number of clusters.
func (l *Level) Clusters() int { return l.visibility.Clusters }

// Cluster returns the cluster that holds a point.
func (l *Level) Cluster(p mgl32.Vec3) Cluster {
	splits := l.visibility.Splits
	if len(splits) == 0 {
		return 0
	}
	x, y, z := p.Elem()
	next := int32(0)
	for next >= 0 {
		s := &splits[next]
		next = s.Back
		if float32(s.Normal[0]*x)+float32(s.Normal[1]*y)+float32(s.Normal[2]*z) >= s.Distance {
			next = s.Front
		}
	}
	return leafCluster(next)
}

// Sees reports whether anything in one cluster may be visible from anywhere in
// another. It errs only toward true, and costs one table look-up.
func (l *Level) Sees(from, to Cluster) bool {
	v := l.visibility
	if uint(from) >= uint(v.Clusters) || uint(to) >= uint(v.Clusters) {
		return true
	}
	return v.Sets[int(from)*v.rowBytes()+int(to>>3)]&(1<<(to&7)) != 0
}

// AppendClusters appends, once each, the clusters that a box in world space
// reaches. A thing is potentially visible if any of them is, so one that pokes
// round a corner is not hidden. A box that reaches none gives NoCluster.
func (l *Level) AppendClusters(clusters []Cluster, box Box) []Cluster {
	if len(l.visibility.Splits) == 0 {
		return append(clusters, 0)
	}
	before := len(clusters)
	clusters = l.visibility.appendBelow(clusters, 0, box.Center(), detmath.Scale(box.Grow(l.skin).Size(), 0.5))
	if len(clusters) == before {
		return append(clusters, NoCluster)
	}
	slices.Sort(clusters[before:])
	return clusters[:before+len(slices.Compact(clusters[before:]))]
}

func (v *Visibility) appendBelow(clusters []Cluster, node int32, center, half mgl32.Vec3) []Cluster {
	for node >= 0 {
		s := &v.Splits[node]
		height := s.above(center)
		reach := float32(abs(s.Normal[0])*half[0]) + float32(abs(s.Normal[1])*half[1]) + float32(abs(s.Normal[2])*half[2])
		switch {
		case height > reach:
			node = s.Front
		case height < -reach:
			node = s.Back
		default:
			clusters = v.appendBelow(clusters, s.Front, center, half)
			node = s.Back
		}
	}
	if c := leafCluster(node); c != NoCluster {
		clusters = append(clusters, c)
	}
	return clusters
}

func (v *Visibility) rowBytes() int { return (v.Clusters + 7) >> 3 }

// check makes sure that every walk down the tree ends, at a cluster that exists.
func (v *Visibility) check() error {
	if v.Clusters < 1 || v.Clusters > len(v.Sets) || len(v.Sets) != v.Clusters*v.rowBytes() {
		return fmt.Errorf("visibility: %d bytes are not the sets of %d clusters", len(v.Sets), v.Clusters)
	}
	depths := make([]int, len(v.Splits))
	for i, s := range v.Splits {
		for _, child := range [...]int32{s.Front, s.Back} {
			switch {
			case child < 0 && int(leafCluster(child)) >= v.Clusters:
				return fmt.Errorf("visibility: node %d: there is no cluster %d", i, leafCluster(child))
			case child < 0:
			case int(child) <= i || int(child) >= len(v.Splits) || depths[child] > 0:
				return fmt.Errorf("visibility: node %d: its child %d does not make a tree", i, child)
			case depths[i] == maxSplitDepth:
				return fmt.Errorf("visibility: the tree is deeper than the limit of %d", maxSplitDepth)
			default:
				depths[child] = depths[i] + 1
			}
		}
	}
	return nil
}

func (l *Level) buildVisibility() error {
	if l.visibility != nil {
		return l.visibility.check()
	}
	var walls []pvs.Box
	for i := range l.world.hulls {
		if h := &l.world.hulls[i]; h.contents&(Solid|Translucent) == Solid && h.isBox() {
			walls = append(walls, pvs.Box(h.bounds))
		}
	}
	var occupied []mgl32.Vec3
	for _, e := range l.source.Entities {
		occupied = append(occupied, e.Position)
	}
	cells := pvs.Build(walls, pvs.Box(l.bounds), occupied, l.skin)
	l.visibility = &Visibility{Clusters: cells.Count, Sets: cells.Sets}
	for _, n := range cells.Nodes {
		child := func(c pvs.Child) int32 {
			if c.IsNode {
				return c.Index
			}
			return Leaf(Cluster(c.Index))
		}
		l.visibility.Splits = append(l.visibility.Splits, Split{Plane{unit(n.Axis, 1), n.At}, child(n.Above), child(n.Below)})
	}
	return nil
}
