package level

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// sweep is a box moving in a straight line while time runs from 0 to 1.
//
// Two tolerances keep rounding from sticking a body in a surface. A sweep that
// hits stops a skin short, and a box less than half a skin deep in a surface
// counts as resting on it: it may slide or leave, but go no deeper.
type sweep struct {
	from, to mgl32.Vec3 // the box's centre
	half     mgl32.Vec3
	skin     float32
	// padding thickens every hull against a box so thin that it could slide
	// along the seam between two of them. Such a box cannot rest on a surface:
	// it is inside unless it is leaving.
	padding float32
	limit   float32 // the latest time still of interest

	perLength mgl32.Vec3 // time per unit of length along each axis
	reach     mgl32.Vec3 // half, with room for the tolerances
	backward  [3]int32   // 1 where the box moves down an axis
	swept     Box        // around the whole move
	short     bool       // so that swept is nearly all that the move covers
}

func (s *sweep) start(box Box, from, to mgl32.Vec3, skin float32) {
	s.skin, s.limit = skin, 1
	longAxes := 0
	for axis := range 3 {
		center := float32((box.Min[axis] + box.Max[axis]) / 2)
		s.from[axis], s.to[axis] = from[axis]+center, to[axis]+center
		s.half[axis] = float32(abs(box.Max[axis]-box.Min[axis]) / 2)
		s.reach[axis] = s.half[axis] + skin
		if s.half[axis] < skin {
			s.padding = skin / 8
		}
		s.swept.Min[axis] = min(s.from[axis], s.to[axis]) - s.reach[axis]
		s.swept.Max[axis] = max(s.from[axis], s.to[axis]) + s.reach[axis]
		if abs(s.to[axis]-s.from[axis]) > 4*s.reach[axis] {
			longAxes++
		}
		// Infinity would turn a distance of zero into NaN.
		s.perLength[axis] = math.MaxFloat32
		if delta := s.to[axis] - s.from[axis]; abs(delta) > 1e-30 {
			s.perLength[axis] = 1 / delta
			if delta < 0 {
				s.backward[axis] = 1
			}
		}
	}
	s.short = longAxes == 0
}

// nears is a quick test of whether the box may come near bounds.
func (s *sweep) nears(bounds *Box) bool {
	return s.swept.Min[0] <= bounds.Max[0] && bounds.Min[0] <= s.swept.Max[0] &&
		s.swept.Min[1] <= bounds.Max[1] && bounds.Min[1] <= s.swept.Max[1] &&
		s.swept.Min[2] <= bounds.Max[2] && bounds.Min[2] <= s.swept.Max[2]
}

// crosses reports whether the box comes near bounds by s.limit.
func (s *sweep) crosses(bounds *Box) bool {
	enter, leave := float32(0), s.limit
	for axis := range 3 {
		a := (bounds.Min[axis] - s.reach[axis] - s.from[axis]) * s.perLength[axis]
		b := (bounds.Max[axis] + s.reach[axis] - s.from[axis]) * s.perLength[axis]
		if s.backward[axis] != 0 {
			a, b = b, a
		}
		if a > enter {
			enter = a
		}
		if b < leave {
			leave = b
		}
		if enter > leave {
			return false
		}
	}
	return true
}

// gaps returns how far the box is outside a plane at the start and at the end.
func (s *sweep) gaps(p *Plane) (start, end float32) {
	x, y, z := p.Normal[0], p.Normal[1], p.Normal[2]
	distance := p.Distance + float32(abs(x)*s.half[0]) + float32(abs(y)*s.half[1]) + float32(abs(z)*s.half[2]) + s.padding
	return float32(x*s.from[0]) + float32(y*s.from[1]) + float32(z*s.from[2]) - distance, float32(x*s.to[0]) + float32(y*s.to[1]) + float32(z*s.to[2]) - distance
}

// contact is where a sweep first meets a hull.
type contact struct {
	side  Side
	time  float32 // when the box touches; negative if it starts inside
	stop  float32 // when it is still a skin away
	depth float32 // how far inside it starts
}

// meet returns the sweep's first contact with a hull.
func (s *sweep) meet(h *hull) (contact, bool) {
	var entry, shallowest *Side
	enter, leave := float32(-math.MaxFloat32), float32(1)
	widestGap := float32(-math.MaxFloat32)
	var closing float32
	departs := false
	for i := range h.sides {
		side := &h.sides[i]
		start, end := s.gaps(&side.Plane)
		if start >= 0 && end >= 0 {
			return contact{}, false
		}
		if start > widestGap {
			widestGap, shallowest = start, side
		}
		outside := start >= -s.skin/2
		switch {
		case outside && end >= start && s.padding == 0:
			return contact{}, false
		case outside && end < start:
			if t := start / (start - end); t > enter {
				enter, entry, closing = t, side, start-end
			}
		default:
			departs = departs || outside && end > start
			if end > 0 {
				leave = min(leave, start/(start-end))
			}
		}
	}
	switch {
	case widestGap < 0 && departs:
		return contact{}, false
	case widestGap < 0 && entry == nil:
		return contact{side: *shallowest, time: -1, depth: -widestGap}, true
	case entry == nil || enter >= leave:
		return contact{}, false
	}
	return contact{side: *entry, time: max(enter, 0), stop: max(enter-s.skin/closing, 0)}, true
}
