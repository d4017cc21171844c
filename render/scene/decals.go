package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

// creepTexels is the width of one repeat of creep, in the stage's texels.
const creepTexels = 13

// octagon is the normals of the sides of one.
var octagon = [...]mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.7071, 0.7071}, {-0.7071, 0.7071}, {0.7071, -0.7071}, {-0.7071, -0.7071}}

// onAll stands for the world and all its movers.
const onAll = draw.OnWorld - 1

type paintedDecal struct {
	Decal
	on int // the index of a mover, draw.OnWorld or onAll
}

func (s *Scene) paint(d Decal) {
	if d.Pattern == Creep {
		s.paintOn(d, draw.OnWorld)
	} else {
		s.paintOn(d, onAll)
	}
}

func (s *Scene) paintOn(d Decal, on int) {
	if s.stage != nil && d.Radius > 0 && d.Color[3] > 0 && s.view.seesBall(d.Position, d.Radius) {
		s.painted = append(s.painted, paintedDecal{d, on})
	}
}

func (s *Scene) gatherDecals() {
	for i := range s.list.Decals {
		s.list.Decals[i] = s.list.Decals[i][:0]
	}
	for i := range s.painted {
		d := &s.painted[i]
		if !s.findRivals(i) {
			continue
		}
		if d.on == onAll || d.on == draw.OnWorld {
			s.paintWorld(&d.Decal)
		}
		for _, m := range s.shownMovers {
			if d.on == onAll || d.on == m.index {
				s.paintMover(&d.Decal, m)
			}
		}
	}
}

func (s *Scene) paintWorld(d *Decal) {
	box := level.BoxAround(d.Position).Grow(d.Radius)
	for _, f := range s.shown {
		if f.bounds.Overlaps(box) {
			s.paintFace(d, f, nil)
		}
	}
}

func (s *Scene) paintMover(d *Decal, m shownMover) {
	if !m.bounds.Overlaps(level.BoxAround(d.Position).Grow(d.Radius)) {
		return
	}
	box := level.BoxAround(s.effects.Poses[m.index].ToLocal(d.Position)).Grow(d.Radius)
	faces := s.stage.movers[m.index]
	for i := range faces {
		if f := &faces[i]; f.bounds.Overlaps(box) && s.stage.mesh.Materials[f.material].Blend == draw.Solid {
			s.paintFace(d, f, &s.moverLooks[m.index])
		}
	}
}

func (s *Scene) paintFace(d *Decal, f *face, mover *draw.Mover) {
	mesh := &s.stage.mesh
	for first := f.first; first < f.first+f.count; first += 3 {
		indices := mesh.Indices[first : first+3]
		corners := [3]*draw.LevelVertex{&mesh.Vertices[indices[0]], &mesh.Vertices[indices[1]], &mesh.Vertices[indices[2]]}
		var moved [3]draw.LevelVertex
		for i := 0; mover != nil && i < len(corners); i++ {
			moved[i] = mover.Placed(*corners[i])
			corners[i] = &moved[i]
		}
		s.paintTriangle(d, corners, mover)
	}
}

// findRivals lists the like patches of creep that overlap one. They share out
// the ground, so that however many there are, each pixel is shaded once. It
// reports false if another covers this one whole.
func (s *Scene) findRivals(index int) bool {
	d := &s.painted[index]
	if s.rivals = s.rivals[:0]; d.Pattern != Creep {
		return true
	}
	for i := range s.painted {
		other := &s.painted[i].Decal
		if i == index || other.Pattern != Creep || other.Color != d.Color {
			continue
		}
		if other.Position == d.Position && (other.Radius > d.Radius || other.Radius == d.Radius && i < index) {
			return false
		}
		if other.Position != d.Position && other.Position.Sub(d.Position).Len() < d.Radius+other.Radius {
			s.rivals = append(s.rivals, other)
		}
	}
	return true
}

func (d *Decal) paint() draw.Paint {
	switch black := d.Color.Vec3() == (mgl32.Vec3{}); {
	case d.Pattern == Creep:
		return draw.Creep
	case d.Pattern == Ring:
		return draw.Circle
	case d.Pattern == Spot && black:
		return draw.Shadow
	case d.Pattern == Spot:
		return draw.Spot
	case black:
		return draw.Scorch
	}
	return draw.Blot
}

// height returns how far a decal is in front of a plane, and whether it paints it.
func (d *Decal) height(point, normal mgl32.Vec3) (float32, bool) {
	height := d.Position.Sub(point).Dot(normal)
	return height, height > -0.05*d.Radius && height < d.Radius
}

func (s *Scene) paintTriangle(d *Decal, triangle [3]*draw.LevelVertex, mover *draw.Mover) {
	a, b, c := triangle[0].Position, triangle[1].Position, triangle[2].Position
	normal := draw.Unit(b.Sub(a).Cross(c.Sub(a)), mgl32.Vec3{})
	height, paints := d.height(a, normal)
	if !paints || s.view.eye.Sub(a).Dot(normal) <= 0 {
		return
	}
	s.polygons[0] = s.polygons[0][:0]
	for _, v := range triangle {
		s.polygons[0] = append(s.polygons[0], draw.DecalVertex{LevelVertex: *v, Spot: v.Position.Sub(d.Position).Mul(1 / d.Radius)})
	}
	right, up := draw.Across(normal)
	reach := draw.Sqrt(1 - height*height/(d.Radius*d.Radius))
	for _, side := range octagon {
		if !s.clip(right.Mul(side[0]).Add(up.Mul(side[1])), reach) {
			return
		}
	}
	for _, other := range s.rivals {
		// The border is the plane in which the two balls meet.
		apart, ratio := other.Position.Sub(d.Position).Mul(1/d.Radius), other.Radius/d.Radius
		if _, paints := other.height(a, normal); paints && !s.clip(apart, (apart.LenSqr()+1-ratio*ratio)/2) {
			return
		}
	}
	repeat := 3 * d.Radius
	if d.Pattern == Creep {
		repeat = creepTexels * s.stage.texel
	}
	var origin mgl32.Vec3 // of the pattern, which must not slide over a mover
	if mover != nil {
		origin = mover.Place.Col(3).Vec3()
	}
	corners, out := s.polygons[0], &s.list.Decals[d.paint()]
	for i := range corners {
		v := &corners[i]
		at := v.Position.Sub(origin)
		v.UV, v.Color, v.Glow = mgl32.Vec2{at.Dot(right), -at.Dot(up)}.Mul(1/repeat), draw.Bytes(d.Color), d.Glow
		if i >= 2 {
			*out = append(*out, corners[0], corners[i-1], *v)
		}
	}
}

// clip keeps what of the polygon has a Spot no further than limit along a
// direction, and reports whether any is left.
func (s *Scene) clip(direction mgl32.Vec3, limit float32) bool {
	from, to := s.polygons[0], s.polygons[1][:0]
	a := &from[len(from)-1]
	pastA := a.Spot.Dot(direction) - limit
	for i := range from {
		b := &from[i]
		pastB := b.Spot.Dot(direction) - limit
		if (pastA > 0) != (pastB > 0) {
			to = append(to, between(a, b, pastA/(pastA-pastB)))
		}
		if pastB <= 0 {
			to = append(to, *b)
		}
		a, pastA = b, pastB
	}
	s.polygons[0], s.polygons[1] = to, from
	return len(to) >= 3
}

func between(a, b *draw.DecalVertex, t float32) (v draw.DecalVertex) {
	v.Position, v.Normal, v.Spot = draw.Mix(a.Position, b.Position, t), draw.Mix(a.Normal, b.Normal, t), draw.Mix(a.Spot, b.Spot, t)
	v.LightmapUV = a.LightmapUV.Add(b.LightmapUV.Sub(a.LightmapUV).Mul(t))
	for i := range v.Light {
		v.Light[i] = uint8(float32(a.Light[i]) + (float32(b.Light[i])-float32(a.Light[i]))*t + 0.5)
	}
	return v
}
