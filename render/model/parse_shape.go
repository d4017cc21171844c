package model

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
	"github.com/chitin-ecs/chitin/render/internal/look"
	"github.com/chitin-ecs/chitin/render/internal/shape"
)

var (
	shapeNames   = []string{"box", "prism", "cylinder", "cone", "lathe", "sphere", "capsule", "torus", "limb"}
	shapeOptions = []string{"offset", "axis", "bevel", "taper", "width", "sides", "lumps", "ribs", "curve"}
	optionsOf    = map[string]string{
		"box":      "offset axis bevel taper",
		"prism":    "offset bevel width",
		"cylinder": "offset axis bevel taper sides ribs",
		"cone":     "offset axis sides ribs",
		"lathe":    "offset axis sides lumps ribs",
		"sphere":   "offset axis taper sides lumps ribs",
		"capsule":  "offset axis taper sides lumps ribs",
		"torus":    "offset axis sides lumps",
		"limb":     "offset sides lumps ribs curve",
	}
	// axisTurns lay a shape that stands along z along x, y or z.
	axisTurns = []mgl32.Vec3{{0, 90, 0}, {-90, 0, 0}, {}}
)

const (
	maxPoints = 64
	smallest  = 1.0 / look.Largest
)

// solidMaker makes a shape's triangles, for near or for far.
type solidMaker func(fine bool) shape.Solid

// shapeName returns which shape a part has, if any, and checks its options.
func (r *reader) shapeName(f look.Fields) (name string) {
	for _, key := range shapeNames {
		if f[key] != nil && name != "" {
			r.Errorf(f[key].Pos, "a part has one shape, and this one is a %s already; add another part", name)
		} else if f[key] != nil {
			name = key
		}
	}
	allowed := strings.Fields(optionsOf[name])
	for _, key := range shapeOptions {
		switch {
		case f[key] == nil || slices.Contains(allowed, key):
		case name == "":
			r.Errorf(f[key].Pos, "%s needs a shape: %s", key, yamldoc.Alternatives(shapeNames))
		default:
			r.Errorf(f[key].Pos, "a %s has no %s; it takes %s", name, key, yamldoc.Alternatives(allowed))
		}
	}
	return name
}

func (r *reader) readShape(f look.Fields) (solidMaker, mgl32.Mat4) {
	name := r.shapeName(f)
	axis, ok := r.OneOf(f["axis"], "axis", "x", "y", "z")
	if !ok {
		axis = 2
	}
	place := compose(r.Vector(f["offset"]), rotation(axisTurns[axis], 1), mgl32.Vec3{1, 1, 1})
	n := f[name]
	// Sizes are along the part's own x, y and z, whichever way the shape is laid.
	sizes := func() mgl32.Vec3 {
		size := mgl32.Vec3{1, 1, 1}
		r.Each(n, "[x, y, z]", smallest, size[:])
		size[axis], size[2] = size[2], size[axis]
		return size
	}
	switch name {
	case "":
		return nil, place
	case "box":
		size, taper := sizes(), mgl32.Vec2{1, 1}
		r.Each(f["taper"], "two numbers", 0, taper[:])
		if axis == 0 {
			taper[0], taper[1] = taper[1], taper[0]
		}
		bevel := r.bevel(f, 0.12*min(size[0], size[1], size[2]))
		return func(fine bool) shape.Solid { return shape.Box(size, bevel(fine), taper) }, place
	case "prism":
		outline, width := r.outline(n, "[x, z]", 3, -look.Largest), r.Positive(f["width"], 1)
		if f["width"] == nil {
			r.Errorf(n.Pos, "a prism needs a width")
		}
		bevel := r.bevel(f, 0)
		return func(fine bool) shape.Solid { return shape.Prism(outline, width, bevel(fine)) }, place
	case "sphere":
		radii, taper, skin := sizes(), r.Number(f["taper"], 0, 4, 1), r.skin(f, 16, 7)
		return func(fine bool) shape.Solid { return skin(fine).Sphere(radii, taper) }, place
	}
	return r.readRound(name, n, f), place
}

func (r *reader) readRound(name string, n *yamldoc.Node, f look.Fields) solidMaker {
	size := mgl32.Vec2{1, 1}
	taper := r.Number(f["taper"], 0, 100, 1)
	switch name {
	case "lathe":
		profile, skin := r.outline(n, "[radius, z]", 2, 0), r.skin(f, 16, 8)
		return func(fine bool) shape.Solid { return skin(fine).Lathe(profile) }
	case "torus":
		r.Tuple(n, "[radius, thickness]", smallest, size[:])
		skin := r.skin(f, 20, 9)
		return func(fine bool) shape.Solid { return skin(fine).Torus(size[0], size[1]) }
	case "capsule":
		r.Tuple(n, "[radius, length]", smallest, size[:])
		half, skin := max(size[1]/2-size[0], size[0]/100), r.skin(f, 12, 6)
		joints := []mgl32.Vec4{{0, 0, -half, size[0]}, {0, 0, half, size[0] * taper}}
		return func(fine bool) shape.Solid { return skin(fine).Limb(joints, 1) }
	case "limb":
		var joints []mgl32.Vec4
		for _, item := range r.points(n, "[x, y, z, radius]", 2) {
			var j mgl32.Vec4
			if r.Tuple(item, "[x, y, z, radius]", -look.Largest, j[:]); j[3] < 0 {
				r.Expected(item.Items[3], "a radius of 0 or more")
			}
			joints = append(joints, j)
		}
		curved, _ := r.Bool(f["curve"])
		skin := r.skin(f, 8, 4)
		return func(fine bool) shape.Solid {
			if curved && fine {
				return skin(fine).Limb(joints, 4)
			}
			return skin(fine).Limb(joints, 1)
		}
	}
	r.Tuple(n, "[radius, height]", smallest, size[:])
	bevel, skin := r.bevel(f, 0.12*min(size[0], size[1])), r.skin(f, 16, 7)
	if name == "cone" {
		return func(fine bool) shape.Solid { return skin(fine).Cylinder(size[0], size[1], 0, 0) }
	}
	return func(fine bool) shape.Solid { return skin(fine).Cylinder(size[0], size[1], bevel(fine), taper) }
}

// bevel leaves a slight one out of the mesh for far away.
func (r *reader) bevel(f look.Fields, slight float32) func(fine bool) float32 {
	bevel := r.Number(f["bevel"], 0, look.Largest, slight)
	return func(fine bool) float32 {
		if fine || bevel > slight {
			return bevel
		}
		return 0
	}
}

func (r *reader) skin(f look.Fields, fineSides, coarseSides int) func(fine bool) shape.Skin {
	given := r.Count(f["sides"], 3, 64, 0)
	lumps, ribs := r.Number(f["lumps"], 0, 1, 0), r.Count(f["ribs"], 2, 16, 0)
	return func(fine bool) shape.Skin {
		switch {
		case given > 0 && given <= 8:
			return shape.Skin{Sides: given, Faceted: true, Lumps: lumps, Ribs: ribs}
		case !fine:
			return shape.Skin{Sides: max(coarseSides, given/2), Lumps: lumps}
		case given > 0:
			return shape.Skin{Sides: given, Lumps: lumps, Ribs: ribs}
		case ribs > 0:
			return shape.Skin{Sides: 4 * ribs, Lumps: lumps, Ribs: ribs}
		}
		return shape.Skin{Sides: fineSides, Lumps: lumps}
	}
}

func (r *reader) points(n *yamldoc.Node, form string, fewest int) []*yamldoc.Node {
	if !n.Is(yamldoc.List) || len(n.Items) < fewest || len(n.Items) > maxPoints {
		r.Errorf(n.Pos, "expected a list of %d to %d points, each %s, found %s", fewest, maxPoints, form, n.Describe())
		return nil
	}
	return n.Items
}

func (r *reader) outline(n *yamldoc.Node, form string, fewest int, lowestFirst float32) (points []mgl32.Vec2) {
	for _, item := range r.points(n, form, fewest) {
		var p mgl32.Vec2
		if r.Tuple(item, form, -look.Largest, p[:]); p[0] < lowestFirst {
			r.Expected(item.Items[0], "a radius of 0 or more")
		}
		points = append(points, p)
	}
	return points
}
