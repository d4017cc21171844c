package level

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// parallel is the sine of the angle under which two directions count as one.
const parallel = 1e-4

var errOpenBrush = errors.New("its sides do not enclose a volume")

// edge is where two sides of a brush meet.
type edge struct {
	ends  [2]mgl32.Vec3
	along mgl32.Vec3
	sides [2]int
}

// appendEdges appends the edges of the volume behind the sides. There are none
// if it is empty.
func appendEdges(edges []edge, sides []Side) ([]edge, error) {
	var tolerance float32
	for _, s := range sides {
		tolerance = max(tolerance, abs(s.Distance)*skinShare/2)
	}
	crossed := false
	for i := range sides {
		for j := range i {
			origin, along, ok := intersect(sides[i].Plane, sides[j].Plane)
			if !ok {
				continue
			}
			crossed = true
			from, to := clipLine(origin, along, sides, tolerance)
			if !(to-from > tolerance) {
				continue
			}
			ends := [2]mgl32.Vec3{detmath.AddScaled(origin, along, from), detmath.AddScaled(origin, along, to)}
			if !inRange(ends[0][:]...) || !inRange(ends[1][:]...) {
				return nil, errOpenBrush
			}
			edges = append(edges, edge{ends, along, [2]int{i, j}})
		}
	}
	if !crossed {
		return nil, errOpenBrush
	}
	return edges, nil
}

// intersect returns the line that two planes share.
func intersect(a, b Plane) (origin, along mgl32.Vec3, ok bool) {
	along = detmath.Cross(a.Normal, b.Normal)
	sine := detmath.Len(along)
	if sine < parallel {
		return origin, along, false
	}
	along = detmath.Scale(along, 1/sine)
	towardA, towardB := detmath.Scale(detmath.Cross(b.Normal, along), 1/sine), detmath.Scale(detmath.Cross(along, a.Normal), 1/sine)
	// The second round removes the rounding error of the first, which is large at shallow angles.
	for range 2 {
		origin = origin.Sub(detmath.Scale(towardA, a.above(origin))).Sub(detmath.Scale(towardB, b.above(origin)))
	}
	return origin, along, true
}

// clipLine returns the stretch of a line that lies behind all sides. A side
// that only grazes the line, within tolerance, does not cut it.
func clipLine(origin, along mgl32.Vec3, sides []Side, tolerance float32) (from, to float32) {
	from, to = -math.MaxFloat32/2, math.MaxFloat32/2
	looseFrom, looseTo := from, to
	for i := range sides {
		rate, height := detmath.Dot(sides[i].Normal, along), sides[i].above(origin)
		if abs(rate) < parallel/16 {
			if height > tolerance {
				return 0, 0
			}
			continue
		}
		loose := (tolerance - height) / rate
		if rate > 0 && loose < looseTo {
			looseTo, to = loose, -height/rate
		} else if rate < 0 && loose > looseFrom {
			looseFrom, from = loose, -height/rate
		}
		if looseFrom > looseTo {
			return 0, 0
		}
	}
	return from, to
}

// hull is a brush made ready for traces.
type hull struct {
	bounds   Box
	sides    []Side // the brush's own, then its bevels
	contents Contents
}

// newHull adds bevels to a brush: the planes that can separate it from an
// axis-aligned box although they are none of its sides. With them, moving each
// plane out by a box's extent gives exactly the places where the box collides.
func newHull(brush Brush, edges []edge) hull {
	h := hull{bounds: BoxAround(edges[0].ends[0]), sides: slices.Clip(brush.Sides), contents: brush.Contents}
	for _, e := range edges {
		h.bounds = h.bounds.Union(BoxAround(e.ends[0], e.ends[1]))
	}
	for axis := range 3 {
		h.bounds.Min[axis] = -h.addBevel(Plane{unit(axis, -1), -h.bounds.Min[axis]}, brush)
		h.bounds.Max[axis] = h.addBevel(Plane{unit(axis, 1), h.bounds.Max[axis]}, brush)
	}
	tolerance := h.bounds.magnitude() * skinShare
	for _, e := range edges {
		for axis := range 3 {
			normal := detmath.Cross(e.along, unit(axis, 1))
			if length := detmath.Len(normal); length < parallel || isAxial(detmath.Scale(normal, 1/length)) {
				continue
			}
			normal = detmath.Normalize(normal)
			low, high := project(edges, normal)
			at := detmath.Dot(normal, e.ends[0])
			if high-at <= tolerance {
				h.addBevel(Plane{normal, high}, brush)
			}
			if at-low <= tolerance {
				h.addBevel(Plane{normal.Mul(-1), -low}, brush)
			}
		}
	}
	return h
}

// addBevel adds a plane unless the hull has one that faces the same way, and
// returns the distance of whichever now bounds it there.
func (h *hull) addBevel(bevel Plane, brush Brush) float32 {
	if isAxial(bevel.Normal) {
		// A side's own distance is exact, while the corners carry rounding errors.
		for _, s := range h.sides {
			if s.Normal == bevel.Normal && s.Distance-bevel.Distance <= h.bounds.magnitude()*skinShare {
				return s.Distance
			}
		}
	} else if slices.ContainsFunc(h.sides, func(s Side) bool { return detmath.LenSqr(s.Normal.Sub(bevel.Normal)) < 1e-12 }) {
		return bevel.Distance
	}
	nearest := brush.Sides[0]
	for _, s := range brush.Sides {
		if detmath.Dot(s.Normal, bevel.Normal) > detmath.Dot(nearest.Normal, bevel.Normal) {
			nearest = s
		}
	}
	h.sides = append(h.sides, Side{bevel, nearest.Material})
	return bevel.Distance
}

func project(edges []edge, direction mgl32.Vec3) (low, high float32) {
	low, high = math.MaxFloat32, -math.MaxFloat32
	for i := range edges {
		a, b := detmath.Dot(direction, edges[i].ends[0]), detmath.Dot(direction, edges[i].ends[1])
		low, high = min(low, a, b), max(high, a, b)
	}
	return low, high
}

func isAxial(n mgl32.Vec3) bool {
	return n[0] == 0 && (n[1] == 0 || n[2] == 0) || n[1] == 0 && n[2] == 0
}

// isBox reports whether the hull fills its bounds.
func (h *hull) isBox() bool {
	return !slices.ContainsFunc(h.sides, func(s Side) bool { return !isAxial(s.Normal) })
}
