package level

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

func (r *mapReader) point(n *yamldoc.Node) (p mgl32.Vec3, ok bool) {
	if !r.Floats(n, p[:]) {
		return p, false
	}
	if !inRange(p[:]...) {
		r.Errorf(n.Pos, "a coordinate is past the limit of %g", float32(MaxCoordinate))
		return p, false
	}
	return p, true
}

// box reads min and max from the fields of n, which must also have the other keys.
func (r *mapReader) box(n *yamldoc.Node, f fields, otherKeys ...string) Box {
	r.Require(n, append([]string{"min", "max"}, otherKeys...)...)
	low, lowOK := r.point(f["min"])
	high, highOK := r.point(f["max"])
	box := Box{low, high}
	if !lowOK || !highOK {
		return box
	}
	for axis, length := range box.Size() {
		pos, name := f["max"].Items[axis].Pos, "xyz"[axis]
		if length <= 0 {
			r.Errorf(pos, "max must be above min, but %c goes from %v to %v", name, low[axis], high[axis])
		} else if length <= box.magnitude()*skinShare {
			r.Errorf(pos, "%c from %v to %v is too thin to tell apart this far from the origin", name, low[axis], high[axis])
		}
	}
	return box
}

// repeat returns the offset of each copy of what fills a box, starting with
// zero. A list of repeats makes a grid.
func (r *mapReader) repeat(n *yamldoc.Node, box Box) []mgl32.Vec3 {
	offsets := []mgl32.Vec3{{}}
	if n == nil || r.copies > maxCopies {
		return offsets
	}
	rows := []*yamldoc.Node{n}
	if n.Is(yamldoc.List) {
		rows = n.Items
	}
	for _, row := range rows {
		f := r.Fields(row, "count", "step")
		r.Require(row, "count", "step")
		count, _ := r.Int(f["count"], 1, maxCopies)
		step, _ := r.point(f["step"])
		added := max(count-1, 0) * int64(len(offsets))
		if r.copies += int(min(added, maxCopies+1)); r.copies > maxCopies {
			r.Errorf(row.Pos, "this takes the map past the limit of %d copies", maxCopies)
			break
		}
		if box = box.Union(box.Translate(detmath.Scale(step, float32(max(count-1, 0))))); !inRange(box.magnitude()) {
			r.Errorf(row.Pos, "the last copy is past the limit of %g", float32(MaxCoordinate))
			break
		}
		for i, width := 0, len(offsets); i < int(added); i++ {
			offsets = append(offsets, detmath.AddScaled(offsets[i%width], step, float32(1+i/width)))
		}
	}
	return offsets
}

func (r *mapReader) material(n *yamldoc.Node, fallback int) int {
	name, ok := r.String(n)
	if !ok {
		return fallback
	}
	index, ok := r.materialIndex[name]
	if !ok {
		r.Unknown(n.Pos, "material", name, r.materialNames)
	}
	return index
}

func (r *mapReader) heading(n *yamldoc.Node) Heading {
	if index, ok := r.OneOf(n, "direction", "-x", "+x", "-y", "+y"); ok {
		return Heading(index)
	}
	return East
}

func (r *mapReader) positive(n *yamldoc.Node, fallback float32) float32 {
	value, ok := r.Float(n)
	if !ok {
		return fallback
	}
	if float32(value) <= 0 || value > MaxCoordinate {
		r.Expected(n, "a number above 0, up to a billion")
	}
	return float32(value)
}

func (r *mapReader) notNegative(n *yamldoc.Node, fallback float32) float32 {
	value, ok := r.Float(n)
	if !ok {
		return fallback
	}
	if value < 0 {
		r.Expected(n, "a number that is 0 or more")
	}
	return float32(value)
}

func (r *mapReader) duration(n *yamldoc.Node, fallback time.Duration) time.Duration {
	value, ok := r.Duration(n)
	if !ok {
		return fallback
	}
	if value < 0 || value > maxMoverTime {
		r.Expected(n, "a time from 0 to 24h")
	}
	return value
}

// angles reads a yaw, or a yaw, a pitch and a roll.
func (r *mapReader) angles(n *yamldoc.Node) (angles mgl32.Vec3) {
	if n.Is(yamldoc.List) {
		r.Floats(n, angles[:])
	} else if yaw, ok := r.Float(n); ok {
		angles[0] = float32(yaw)
	}
	if !inRange(angles[:]...) {
		r.Expected(n, "degrees, up to a billion")
	}
	return angles
}

// oneOrMore returns a list's items, or a lone value as a list of one.
func (r *mapReader) oneOrMore(n *yamldoc.Node) []*yamldoc.Node {
	if n.Is(yamldoc.Scalar) {
		return []*yamldoc.Node{n}
	}
	return r.List(n)
}

// color reads "#rrggbb", or red, green and blue from 0 to 1.
func (r *mapReader) color(n *yamldoc.Node, fallback mgl32.Vec3) (c mgl32.Vec3) {
	switch {
	case n == nil:
		return fallback
	case n.Is(yamldoc.List):
		if r.Floats(n, c[:]) && (min(c[0], c[1], c[2]) < 0 || max(c[0], c[1], c[2]) > 1) {
			r.Errorf(n.Pos, "red, green and blue each go from 0 to 1")
		}
		return c
	}
	return r.HexColor(n, fallback)
}
