package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

func circle(turns float32) (cos, sin float32) {
	s, c := math.Sincos(2 * math.Pi * float64(turns))
	return float32(c), float32(s)
}

// layers returns the position and inset of each ring of a bevelled slab.
func layers(half, bevel float32) []mgl32.Vec2 {
	if bevel == 0 {
		return []mgl32.Vec2{{-half, 0}, {half, 0}}
	}
	return []mgl32.Vec2{{-half, bevel}, {bevel - half, 0}, {half - bevel, 0}, {half, bevel}}
}

// Box is centred on the origin. Taper scales its top in x and y.
func Box(size mgl32.Vec3, bevel float32, taper mgl32.Vec2) Solid {
	bevel = min(bevel, 0.49*min(size[0], size[1], size[2]))
	var rings []ring
	for _, layer := range layers(size[2]/2, bevel) {
		z := layer[0]
		r := ring{along: z/size[2] + 0.5}
		x, y, cut := size[0]/2-layer[1], size[1]/2-layer[1], bevel-layer[1]
		for _, p := range []mgl32.Vec2{{x, cut - y}, {x, y - cut}, {x - cut, y}, {cut - x, y}, {-x, y - cut}, {-x, cut - y}, {cut - x, -y}, {x - cut, -y}} {
			r.points = append(r.points, mgl32.Vec3{p[0] * noise.Mix(1, taper[0], r.along), p[1] * noise.Mix(1, taper[1], r.along), z})
		}
		rings = append(rings, r)
	}
	return capped(rings, draw.Up)
}

// area is positive for an anticlockwise outline.
func area(outline []mgl32.Vec2) (sum float32) {
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		sum += p[0]*q[1] - p[1]*q[0]
	}
	return sum / 2
}

// Prism is an outline in x and z, given a width in y.
func Prism(outline []mgl32.Vec2, width, bevel float32) Solid {
	outline = slices.Clone(outline)
	if area(outline) > 0 {
		slices.Reverse(outline)
	}
	inward := func(a, b mgl32.Vec2) mgl32.Vec3 { return draw.Unit(mgl32.Vec3{b[1] - a[1], 0, a[0] - b[0]}, draw.Up) }
	var rings []ring
	for _, layer := range layers(width/2, min(bevel, 0.49*width)) {
		var r ring
		for i, p := range outline {
			a, b := inward(outline[(i+len(outline)-1)%len(outline)], p), inward(p, outline[(i+1)%len(outline)])
			mitre := a.Add(b).Mul(layer[1] / max(1+a.Dot(b), 0.3))
			r.points = append(r.points, mgl32.Vec3{p[0], layer[0], p[1]}.Add(mitre))
		}
		rings = append(rings, r)
	}
	return capped(rings, mgl32.Vec3{0, 1, 0})
}

// Skin says how a round solid's surface is made.
type Skin struct {
	Sides   int
	Faceted bool
	Lumps   float32 // the height of random swellings, as a share of the radius
	Ribs    int     // grooves from foot to tip
}

func (k Skin) shading(smooth shading) shading {
	if k.Faceted {
		return faceted
	}
	return smooth
}

// spoke returns the direction of a side, at the length that ribs leave it.
func (k Skin) spoke(side int) (x, y float32) {
	turns := (float32(side) + 0.5) / float32(k.Sides)
	x, y = circle(turns)
	if k.Ribs > 0 {
		wave, _ := circle(float32(side*k.Ribs) / float32(k.Sides))
		return x * (0.92 + 0.08*wave), y * (0.92 + 0.08*wave)
	}
	return x, y
}

func (k Skin) revolve(profile []mgl32.Vec2, stretch mgl32.Vec3, smooth shading) Solid {
	low, high, widest := profile[0][1], profile[0][1], float32(1e-9)
	for _, p := range profile {
		low, high, widest = min(low, p[1]), max(high, p[1]), max(widest, p[0])
	}
	rings := make([]ring, len(profile))
	for i, p := range profile {
		rings[i].along = (p[1] - low) / max(high-low, 1e-9)
		for side := range k.Sides {
			x, y := k.spoke(side)
			at := mgl32.Vec3{x * p[0], y * p[0], p[1]}
			if k.Lumps > 0 {
				at = at.Mul(1 + k.Lumps*noise.Swell(at.Mul(1.4/widest)))
			}
			rings[i].points = append(rings[i].points, draw.Times(at, stretch))
		}
	}
	return loft(rings, k.shading(smooth))
}

var unstretched = mgl32.Vec3{1, 1, 1}

// Lathe turns a profile of radii and heights around z, and closes its ends.
func (k Skin) Lathe(profile []mgl32.Vec2) Solid {
	closed := slices.Concat([]mgl32.Vec2{{0, profile[0][1]}}, profile, []mgl32.Vec2{{0, profile[len(profile)-1][1]}})
	if area(closed) < 0 {
		slices.Reverse(closed)
	}
	return k.revolve(closed, unstretched, turned)
}

// Cylinder stands along z, centred. Taper scales its top.
func (k Skin) Cylinder(radius, height, bevel, taper float32) Solid {
	var profile []mgl32.Vec2
	for _, layer := range layers(height/2, min(bevel, 0.49*height, 0.9*radius)) {
		profile = append(profile, mgl32.Vec2{(radius - layer[1]) * noise.Mix(1, taper, layer[0]/height+0.5), layer[0]})
	}
	return k.Lathe(profile)
}

// Sphere is an ellipsoid. A taper below one narrows its top, as on an egg.
func (k Skin) Sphere(radii mgl32.Vec3, taper float32) Solid {
	bands := min(max(k.Sides*2/3, 3), 14)
	profile := make([]mgl32.Vec2, bands+1)
	for i := range profile {
		cos, sin := circle(float32(i) / float32(2*bands))
		profile[i] = mgl32.Vec2{sin * noise.Mix(1, taper, noise.Step(-0.6, 1.2, -cos)), -cos}
	}
	profile[bands][0] = 0
	return k.revolve(profile, radii, rounded)
}

// Torus lies around z.
func (k Skin) Torus(radius, thickness float32) Solid {
	steps := min(max(k.Sides/2, 4), 8)
	profile := make([]mgl32.Vec2, steps+1)
	for i := range profile {
		cos, sin := circle(float32(i%steps)/float32(steps) + 0.5) // the seam is on the inside
		profile[i] = mgl32.Vec2{radius + thickness*cos, thickness * sin}
	}
	return k.revolve(profile, unstretched, rounded)
}

// Limb is a tube with round ends through joints, each a point and a radius.
// With steps above one it curves, in that many steps between two joints.
func (k Skin) Limb(joints []mgl32.Vec4, steps int) Solid {
	path := spline(joints, steps)
	last := len(path) - 1
	var rings []ring
	var right mgl32.Vec3
	for i, joint := range path {
		at, radius := joint.Vec3(), max(joint[3], 0)
		before := draw.Unit(at.Sub(path[max(i-1, 0)].Vec3()), mgl32.Vec3{})
		ahead := draw.Unit(before.Add(draw.Unit(path[min(i+1, last)].Vec3().Sub(at), before)), draw.Up)
		fresh, _ := draw.Across(ahead)
		right = draw.Unit(right.Sub(ahead.Mul(right.Dot(ahead))), fresh)
		up := ahead.Cross(right)
		add := func(forward, width float32) {
			r := ring{along: float32(i) / float32(last)}
			for side := range k.Sides {
				x, y := k.spoke(side)
				out := right.Mul(x * width).Add(up.Mul(y * width)).Add(ahead.Mul(forward))
				swell := 1 + k.Lumps*noise.Swell(out.Add(mgl32.Vec3{float32(i), 0, 0}))
				r.points = append(r.points, at.Add(out.Mul(radius*swell)))
			}
			rings = append(rings, r)
		}
		domed := k.Sides >= 8 && !k.Faceted
		if i == 0 {
			if add(-1, 0); domed {
				add(-0.7, 0.7)
			}
		}
		add(0, 1)
		if i == last {
			if domed {
				add(0.7, 0.7)
			}
			add(1, 0)
		}
	}
	return loft(rings, k.shading(rounded))
}

// spline returns points on the Catmull-Rom curve through the joints.
func spline(joints []mgl32.Vec4, steps int) (path []mgl32.Vec4) {
	last := len(joints) - 1
	for i := range last {
		from, to := joints[i], joints[i+1]
		out, in := to.Sub(joints[max(i-1, 0)]).Mul(1.0/6), joints[min(i+2, last)].Sub(from).Mul(1.0/6)
		for step := range steps {
			t := float32(step) / float32(steps)
			u := 1 - t
			path = append(path, from.Mul(u*u*u).Add(from.Add(out).Mul(3*u*u*t)).Add(to.Sub(in).Mul(3*u*t*t)).Add(to.Mul(t*t*t)))
		}
	}
	return append(path, joints[last])
}
