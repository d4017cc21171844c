package interest

import (
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
)

// search is the memory for finding local entities.
type search struct {
	cells    [][]gridEntry
	listed   []gridEntry
	clusters []int32
	// flipped is the clusters that have come into the viewer's sight or left it.
	flipped bitset.Set
}

// offerLocal offers the local entities that may have entered or left the view. It reports
// whether it has left out some that may have left, so that all in view need a decision.
func (s *Selector) offerLocal(afresh bool) (reviewAll bool) {
	x := s.index
	flipped := x.clusters != nil && s.updateClustersSeen(afresh)
	switch {
	case x.moves != nil:
		return s.offerNear(afresh, flipped)
	case x.clusters != nil:
		s.offerByCluster(afresh, flipped)
	}
	return false
}

// updateClustersSeen reports whether the viewer sees others than it did.
func (s *Selector) updateClustersSeen(afresh bool) bool {
	c := s.index.clusters
	view := s.viewer.View
	s.clusters = s.index.appendViewpoint(s.clusters[:0], s.viewer)
	if !afresh && slices.Equal(s.clusters, view.clusters) {
		return false
	}
	view.clusters = append(view.clusters[:0], s.clusters...)
	s.flipped.Reset(c.Count + 1)
	if !afresh {
		s.flipped.Merge(view.clustersSeen)
	}
	view.clustersSeen.Reset(c.Count + 1)
	for _, cluster := range s.clusters {
		view.clustersSeen.Merge(c.row(cluster))
	}
	var differing uint64
	for i, word := range view.clustersSeen {
		s.flipped[i] ^= word
		differing |= s.flipped[i]
	}
	return differing != 0
}

// offerByCluster is for a server with no radius. Afresh, all the clusters in sight count as flipped.
func (s *Selector) offerByCluster(afresh, flipped bool) {
	x := s.index
	if flipped {
		for cluster := range s.flipped.All() {
			s.offered = append(s.offered, x.clusters.members.list(int32(cluster))...)
		}
	}
	for _, cluster := range x.clusterArrivals.groups {
		if !afresh && s.viewer.View.clustersSeen.Has(int(cluster)) {
			s.offered = append(s.offered, x.clusterArrivals.byGroup[cluster]...)
		}
	}
}

// offerNear is for a server with a radius. An entity can have crossed the radius or the
// margin only if it is no further from that than it and the viewer have moved.
func (s *Selector) offerNear(afresh, flipped bool) (reviewAll bool) {
	x := s.index
	v := s.viewer
	was := &v.View.viewpoint
	if !v.Placed {
		return was.Placed
	}
	moved := float32(math.Sqrt(float64(detmath.LenSqr(v.Position.Sub(was.Position)))))
	start := len(s.offered)
	s.offerResting(x.restingFiltered, v.Radius)
	if afresh || !was.Placed || was.Radius != v.Radius || !(moved <= shortMove*v.Radius) {
		v.View.edge.room = 0
		s.offerWithin(v.Radius)
		s.keepInClusters(start, v.View.clustersSeen)
		return true
	}
	s.keepInClusters(start, v.View.clustersSeen)

	margin := float32(v.Radius * marginFactor)
	if flipped {
		start = len(s.offered)
		s.offerWithin(margin + moved + x.longestMove)
		s.keepInClusters(start, s.flipped)
	}
	start = len(s.offered)
	if v.Position != was.Position {
		s.offerEdge(moved)
	} else {
		v.View.edge.room = 0
	}
	s.offerMoves(moved)
	s.keepInClusters(start, v.View.clustersSeen)
	return false
}

func (s *Selector) offerResting(g *restingGrid, radius float32) {
	ball := ringOf(0, radius)
	center := s.viewer.Position
	s.cells = g.appendCells(s.cells[:0], center, ball.reach())
	s.offered = appendInRings(s.offered, s.cells, center, ball, ball)
	clear(s.cells)
}

// offerWithin offers all that moves or is not filtered.
func (s *Selector) offerWithin(radius float32) {
	s.offerResting(s.index.resting, radius)
	for m := range s.index.moves.Near(s.viewer.Position, radius*(1+rounding)) {
		s.offered = append(s.offered, m.index)
	}
}

// offerMoves offers what may have come within the radius, or gone beyond the margin.
func (s *Selector) offerMoves(moved float32) {
	x := s.index
	radius := s.viewer.Radius
	margin := float32(radius * marginFactor)
	reach := margin + moved + x.longestMove
	slack := float32(reach * rounding)
	for m, square := range x.moves.Near(s.viewer.Position, reach+slack) {
		distance := float32(math.Sqrt(float64(square)))
		closed := min(m.distance, reach) + moved + 2*slack // the most by which the two can have changed their distance
		if within(radius+slack-distance, closed) || within(distance+slack-margin, closed) {
			s.offered = append(s.offered, m.index)
		}
	}
}

// within reports whether a number is from zero to a limit. It takes one comparison, as the bits of a negative float are the highest.
func within(number, limit float32) bool { return math.Float32bits(number) <= math.Float32bits(limit) }

// keepInClusters drops the entities that are in none of a set of clusters, of those offered from some place on.
func (s *Selector) keepInClusters(start int, set bitset.Set) {
	if c := s.index.clusters; c != nil {
		kept := slices.DeleteFunc(s.offered[start:], func(index int32) bool { return !c.members.inAny(int(index), set) })
		s.offered = s.offered[:start+len(kept)]
	}
}
