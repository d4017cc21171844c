package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/bake"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
)

// swing is how far past its bounds at rest a model may move and not be culled.
const swing = 1.5

var (
	studio = bake.Probe{Ambient: mgl32.Vec3{0.3, 0.32, 0.37}, Key: mgl32.Vec3{1.25, 1.18, 1.08}, Toward: mgl32.Vec3{0.6, 0.25, 0.76}}
	// gloom is added to an object's light, so that none is lost in the dark.
	gloom = mgl32.Vec3{0.07, 0.075, 0.085}
)

// placed is an object in view.
type placed struct {
	object   *Object
	mesh     *draw.Mesh
	pass     draw.Pass
	batch    int
	distance float32
}

// place returns the matrix from an object's model to the world.
func (s *Scene) place(o *Object) mgl32.Mat4 {
	m, scale := mgl32.Ident4(), cmp.Or(o.Scale, 1)
	if o.Rotation != (mgl32.Quat{}) {
		m = o.Rotation.Normalize().Mat4()
	}
	for i := range 12 {
		m[i] *= scale
	}
	if m[12], m[13], m[14] = o.Position.Elem(); o.FirstPerson {
		return s.view.held().Mul4(m)
	}
	return m
}

// Locate returns where in the world a named part of an object is, and the
// direction of the part's +x. For one in the first person, call Begin first.
// If the model has no such part, it returns the object's own, and false.
func (s *Scene) Locate(o Object, part string) (position, forward mgl32.Vec3, ok bool) {
	place := s.place(&o)
	if o.Model != nil {
		var local mgl32.Mat4
		local, ok = o.Model.Locate(part, o.Pose)
		place = place.Mul4(local)
	}
	return place.Col(3).Vec3(), draw.Unit(place.Col(0).Vec3(), s.view.forward), ok
}

func (s *Scene) gatherObjects(detail draw.Detail) {
	s.placed = s.placed[:0]
	clear(s.meshes)
	for i := range s.objects {
		s.cull(&s.objects[i], detail)
	}
	// Near to far within a batch, so that less is shaded and then covered.
	slices.SortFunc(s.placed, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.batch, b.batch), cmp.Compare(a.distance, b.distance))
	})
	l := &s.list
	l.Batches, l.Instances, l.Bones = l.Batches[:0], l.Instances[:0], l.Bones[:0]
	for i, p := range s.placed {
		if i == 0 || p.batch != s.placed[i-1].batch || p.pass != s.placed[i-1].pass {
			l.Batches = append(l.Batches, draw.Batch{Mesh: p.mesh, Pass: p.pass, First: i, Cut: p.object.Unbuilt > 0})
		}
		l.Batches[len(l.Batches)-1].Count++
		place := s.place(p.object)
		l.Instances = append(l.Instances, s.instance(p.object, place))
		l.Bones = seal.Open(p.object.Model).AppendBones(l.Bones, &p.object.Pose, place, max(1-p.object.Dim, 0))
	}
}

func (s *Scene) cull(o *Object, detail draw.Detail) {
	bounds, place, scale := o.Model.Bounds(), s.place(o), mgl32.Abs(cmp.Or(o.Scale, 1))
	center, radius := mgl32.TransformCoordinate(bounds.Center(), place), bounds.Size().Len()/2*scale
	if !o.FirstPerson && !s.sees(center, swing*radius) {
		return
	}
	p := placed{object: o, pass: draw.Opaque, distance: center.Sub(s.view.eye).Len()}
	if o.FirstPerson {
		p.pass = draw.FirstPerson
	} else if o.Ghost || o.Fade > 0 {
		p.pass = draw.Translucent
	}
	p.mesh = seal.Open(o.Model).Mesh(o.FirstPerson || radius > detail.FineAbove*s.view.pixel*p.distance)
	if s.meshes[p.mesh] == 0 {
		s.meshes[p.mesh] = len(s.meshes) + 1
	}
	if p.batch = 2 * s.meshes[p.mesh]; o.Unbuilt > 0 {
		p.batch++
	}
	s.placed = append(s.placed, p)
	if o.Shadow && !o.FirstPerson {
		feet, size := bounds.Center().Vec2().Vec3(bounds.Min[2]), bounds.Size()
		s.paint(Decal{
			Position: mgl32.TransformCoordinate(feet.Add(mgl32.Vec3{0, 0, 0.08 * size[2]}), place), Radius: 0.4 * (size[0] + size[1]) * scale,
			Pattern: Spot, Color: mgl32.Vec4{0, 0, 0, 0.6 * (1 - o.Fade) * (1 - o.Unbuilt)},
		})
	}
}

// lightAt returns the light on an object.
func (s *Scene) lightAt(position mgl32.Vec3) bake.Probe {
	if s.stage == nil {
		return studio
	}
	probe := s.stage.probes.At(position)
	// Some of the key light wraps round, and neither may glare.
	key := probe.Key.Mul(1 / (1 + 0.3*draw.Luma(probe.Key)))
	probe.Ambient, probe.Key = probe.Ambient.Add(key.Mul(0.16)).Add(gloom), key
	return probe
}

func (s *Scene) instance(o *Object, place mgl32.Mat4) draw.Instance {
	bounds, at := o.Model.Bounds(), s.view.eye
	if !o.FirstPerson {
		at = mgl32.TransformCoordinate(bounds.Center(), place)
	}
	light := s.lightAt(at)
	made := draw.Instance{
		Ambient: light.Ambient, Key: light.Key, Toward: light.Toward, FirstBone: float32(len(s.list.Bones)),
		Burn: mgl32.Clamp(o.Burn, 0, 1), Opacity: 1 - max(o.Fade, 0), Tint: o.Tint, Edge: o.Edge,
	}
	if o.Ghost {
		made.Ghost, made.Tint[3] = 1, 1
	}
	if o.Ragged {
		made.Ragged = 0.5
	}
	if o.Unbuilt > 0 {
		up, height := place.Col(2).Vec3(), max(bounds.Size()[2], 1e-9)
		normal := up.Mul(1 / (up.LenSqr() * height))
		cut := mgl32.TransformCoordinate(mgl32.Vec3{0, 0, bounds.Max[2] - o.Unbuilt*height}, place)
		made.Cut = normal.Vec4(-normal.Dot(cut))
	}
	return made
}
