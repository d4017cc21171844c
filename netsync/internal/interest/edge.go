package interest

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// edgeSkin is how far a viewer may move, as a share of its radius, before its edge is listed again.
const edgeSkin = 0.05

// edge is a neighbour list: the resting entities that may enter or leave a view while its viewer
// stays near a centre. It may also have some that have moved on or died.
type edge struct {
	entries []gridEntry
	center  mgl32.Vec3
	ring    ring
	room    int // for entries, before it is listed again; 0 if it must be
}

// offerEdge offers the resting entities that may have crossed the radius or the margin, in a viewer's short move.
func (s *Selector) offerEdge(moved float32) {
	v := s.viewer
	e := &v.View.edge
	skin := edgeSkin * v.Radius
	if len(e.entries) < e.room && detmath.LenSqr(v.Position.Sub(e.center)) <= skin*skin {
		for index := range s.index.settled.Near(e.center, e.ring.reach()) {
			e.add(gridEntry{s.index.store.States[index].Position, index})
		}
	} else {
		s.listEdge(max(skin, moved))
	}
	s.cells = append(s.cells[:0], e.entries)
	margin := float32(v.Radius * marginFactor)
	s.offered = appendInRings(s.offered, s.cells, v.Position, ringOf(v.Radius-moved, v.Radius), ringOf(margin, margin+moved))
	clear(s.cells)
}

func (e *edge) add(entry gridEntry) {
	if detmath.LenSqr(entry.at.Sub(e.center)) >= e.ring.inner {
		e.entries = append(e.entries, entry)
	}
}

func (s *Selector) listEdge(skin float32) {
	const spare = 16
	v := s.viewer
	e := &v.View.edge
	e.center = v.Position
	e.ring = ringOf(v.Radius-skin, float32(v.Radius*marginFactor)+skin)
	s.cells = s.index.resting.appendCells(s.cells[:0], e.center, e.ring.reach())
	s.listed = s.listed[:0]
	for _, cell := range s.cells {
		s.listed = appendEntriesInRing(s.listed, cell, e.center, e.ring)
	}
	e.room = len(s.listed) + len(s.listed)/4 + spare
	e.entries = append(slices.Grow(e.entries[:0], e.room), s.listed...)
}

// appendEntriesInRing has no branch on a distance, since a processor would often guess that wrong.
func appendEntriesInRing(found, cell []gridEntry, center mgl32.Vec3, r ring) []gridEntry {
	from, width := r.span()
	count := len(found)
	found = slices.Grow(found, len(cell))[:count+len(cell)]
	cx, cy, cz := center[0], center[1], center[2]
	for i := range cell {
		at := &cell[i].at
		x, y, z := at[0]-cx, at[1]-cy, at[2]-cz
		found[count] = cell[i]
		if math.Float32bits(float32(x*x)+float32(y*y)+float32(z*z))-from <= width {
			count++
		}
	}
	return found[:count]
}
