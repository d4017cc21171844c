package level

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// Hit is the result of a trace.
type Hit struct {
	// Fraction is the share of the way that was travelled, from 0 to 1.
	Fraction float32
	// Position is where the body stops. Unless StartSolid, it is free there.
	Position mgl32.Vec3
	// Blocked says that a brush was in the way. The fields below describe it.
	Blocked bool
	// StartSolid says that the body began inside the brush, and so did not
	// move. Normal is then the shortest way out of it. See [Level.Unstick].
	StartSolid bool
	Normal     mgl32.Vec3
	Contents   Contents
	Material   *Material
}

// Ray traces a point from one place to another against the brushes in mask.
func (l *Level) Ray(from, to mgl32.Vec3, mask Contents) Hit {
	return l.Trace(Box{}, from, to, mask)
}

// Trace moves a box from one position to another and stops it [Level.Skin]
// short of the first brush in mask. However long the move, nothing is skipped.
// A box that only touches a surface may slide along it or leave it; a point may
// only leave. With from equal to to, Trace tests whether the box fits there.
// It does not allocate.
func (l *Level) Trace(box Box, from, to mgl32.Vec3, mask Contents) Hit {
	first, h := l.firstContact(nil, box, from, to, mask)
	return l.hit(first, h, from, to)
}

func (l *Level) hit(first contact, h *hull, from, to mgl32.Vec3) Hit {
	if h == nil {
		return Hit{Fraction: 1, Position: to}
	}
	return Hit{
		Fraction:   first.stop,
		Position:   detmath.Lerp(from, to, first.stop),
		Blocked:    true,
		StartSolid: first.time < 0,
		Normal:     first.side.Normal,
		Contents:   h.contents,
		Material:   &l.materials[first.side.Material],
	}
}

func (l *Level) firstContact(cursor *Cursor, box Box, from, to mgl32.Vec3, mask Contents) (first contact, h *hull) {
	var s sweep
	s.start(box, from, to, l.skin)
	var firstIndex int32
	cursor.along(l, &s, mask, func(i int32) {
		c, ok := s.meet(&l.world.hulls[i])
		// A tie goes to the earlier brush, so that the shape of the tree never shows.
		if ok && (h == nil || c.time < first.time || c.time == first.time && i < firstIndex) {
			first, firstIndex, h = c, i, &l.world.hulls[i]
			s.limit = max(c.time, 0)
		}
	})
	return first, h
}

// Contents returns the contents of all brushes that a box at a position
// reaches into. Use the zero Box for a point. It does not allocate.
func (l *Level) Contents(box Box, at mgl32.Vec3) Contents { return l.contents(nil, box, at) }

func (l *Level) contents(cursor *Cursor, box Box, at mgl32.Vec3) Contents {
	var s sweep
	s.start(box, at, at, l.skin)
	var found Contents
	cursor.along(l, &s, ^Contents(0), func(i int32) {
		if _, ok := s.meet(&l.world.hulls[i]); ok {
			found |= l.world.hulls[i].contents
		}
	})
	return found
}

// Unstick returns a position within reach of at where the box is clear of the
// brushes in mask: at itself if it is clear already. It mends a position that
// was rounded, or placed by hand, a little way into a surface, and reports
// false if it finds none.
func (l *Level) Unstick(box Box, at mgl32.Vec3, reach float32, mask Contents) (mgl32.Vec3, bool) {
	const pushes = 6
	// Pushing out of one brush after another can go round in circles where they
	// meet, so later attempts begin to one side, upward first.
	for _, aside := range [...]mgl32.Vec3{{}, {0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}} {
		p := detmath.AddScaled(at, aside, reach/2)
		for i := 0; i < pushes && detmath.Distance(p, at) <= reach; i++ {
			c, h := l.firstContact(nil, box, p, p, mask)
			if h == nil {
				return p, true
			}
			p = detmath.AddScaled(p, c.side.Normal, c.depth+l.skin)
		}
	}
	return at, false
}

// AppendFloors appends every place on the vertical line through column where a
// box, dropped from somewhere, would land on a brush in mask, lowest first.
// Steep slopes are included; each Normal tells them apart.
func (l *Level) AppendFloors(floors []Hit, box Box, column mgl32.Vec2, mask Contents) []Hit {
	margin := box.magnitude() + float32(4*l.skin)
	var s sweep
	s.start(box, column.Vec3(l.bounds.Min.Z()-margin), column.Vec3(l.bounds.Max.Z()+margin), l.skin)
	spans := make([]span, 0, 32)
	l.world.along(&s, mask, func(i int32) {
		if blocked, ok := s.verticalSpan(&l.world.hulls[i]); ok {
			spans = append(spans, blocked)
		}
	})
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.bottom, b.bottom) })
	for i := 0; i < len(spans); {
		highest := spans[i]
		for i++; i < len(spans) && spans[i].bottom < highest.top+l.skin; i++ {
			if spans[i].top > highest.top {
				highest = spans[i]
			}
		}
		floors = append(floors, Hit{
			Position: column.Vec3(highest.top + l.skin - box.Center().Z()),
			Blocked:  true,
			Normal:   highest.roof.Normal,
			Contents: highest.contents,
			Material: &l.materials[highest.roof.Material],
		})
	}
	return floors
}

// span is the range of heights of a box's centre at which it is inside a hull.
type span struct {
	bottom, top float32
	roof        *Side
	contents    Contents
}

func (s *sweep) verticalSpan(h *hull) (span, bool) {
	inside := span{bottom: -math.MaxFloat32, top: math.MaxFloat32, contents: h.contents}
	flat := *s
	flat.from[2] = 0
	for i := range h.sides {
		side := &h.sides[i]
		gap, _ := flat.gaps(&side.Plane)
		switch rise := side.Normal[2]; {
		case rise > parallel:
			if z := -gap / rise; z < inside.top {
				inside.top, inside.roof = z, side
			}
		case rise < -parallel:
			inside.bottom = max(inside.bottom, -gap/rise)
		case gap >= 0, gap >= -s.skin/2 && s.padding == 0:
			return span{}, false
		}
	}
	return inside, inside.roof != nil && inside.bottom < inside.top
}
