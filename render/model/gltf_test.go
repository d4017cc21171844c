package model_test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/model"
)

func read(data []byte) (*model.Model, error) {
	return model.ReadGLTF(fstest.MapFS{"m.glb": {Data: data}}, "m.glb")
}

func TestGLTF(t *testing.T) {
	apart := fixture.Flag(t)
	apart.Buffers[0].URI = "the%20data.bin"
	files := fstest.MapFS{
		"binary.glb":       {Data: fixture.Encode(t, fixture.Flag(t), true)},
		"embedded.gltf":    {Data: append([]byte("\ufeff"), fixture.Encode(t, fixture.Flag(t), false)...)},
		"art/apart.gltf":   {Data: fixture.Encode(t, apart, false)},
		"art/the data.bin": {Data: apart.Buffers[0].Data},
	}
	for _, name := range []string{"binary.glb", "embedded.gltf", "art/apart.gltf"} {
		m, err := model.ReadGLTF(files, name)
		if err != nil {
			t.Fatal(err)
		}
		mesh := seal.Open(m).Mesh(true)
		if b := m.Bounds(); m.Triangles() != 2 || !near(b.Min, vec{0, 0, 1}) || !near(b.Max, vec{0, 2, 3}) {
			t.Errorf("%s has %d triangles within %v", name, m.Triangles(), b)
		}
		corner := mesh.Vertices[2]
		if !near(corner.Normal, vec{1, 0, 0}) || corner.UV != (mgl32.Vec2{1, 0}) || [3]uint8(corner.Color[:]) != [3]uint8{255, 128, 0} {
			t.Errorf("%s has the corner %+v", name, corner)
		}
		if got := mesh.Sections[0].Texture.Pix; !bytes.Equal(got, []uint8{251, 252, 253, 255}) {
			t.Errorf("%s has the texture %v", name, got)
		}
		pose := model.Pose{Clip: m.Clips()[0], Time: 5} // halfway, in the third loop
		bones := seal.Open(m).AppendBones(nil, &pose, mgl32.Ident4(), 1)
		if top, foot := corner.Posed(bones), mesh.Vertices[1].Posed(bones); !near(top, vec{2, 0, 3}) || !near(foot, vec{0, 2, 1}) {
			t.Errorf("%s waves to %v and %v", name, top, foot)
		}
		if place, _ := m.Locate("top", pose); !near(place.Col(3).Vec3(), vec{4, 0, 3}) || !near(place.Col(0).Vec3(), vec{0, 1, 0}) {
			t.Errorf("%s has its top at %v", name, place)
		}
	}
}

func TestGLTFMirroredTwoSidedStrip(t *testing.T) {
	doc := fixture.Flag(t)
	doc.Nodes[0] = &gltf.Node{Mesh: new(0), Scale: [3]float64{-1, 1, 1}}
	doc.Materials[0].DoubleSided = true
	p := doc.Meshes[0].Primitives[0]
	p.Mode, p.Indices = gltf.PrimitiveTriangleStrip, new(modeler.WriteIndices(doc, []uint16{0, 1, 3, 2}))
	m, err := read(fixture.Encode(t, doc, true))
	if err != nil {
		t.Fatal(err)
	}
	mesh, bones := seal.Open(m).Mesh(true), seal.Open(m).AppendBones(nil, &model.Pose{}, mgl32.Ident4(), 1)
	for i, facing := range []float32{1, 1, -1, -1} {
		corner := func(j int) vec { return mesh.Vertices[mesh.Indices[3*i+j]].Posed(bones) }
		if winding := corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))); !near(winding, vec{4 * facing, 0, 0}) || mesh.Vertices[mesh.Indices[3*i]].Normal[0] != facing {
			t.Errorf("triangle %d winds about %v", i, winding)
		}
	}
}

func TestGLTFMistakes(t *testing.T) {
	for want, spoil := range map[string]func(*gltf.Document){
		"only 2 can be read":           func(d *gltf.Document) { d.Asset.Version = "1.0" },
		"needs the extension":          func(d *gltf.Document) { d.ExtensionsRequired = []string{"KHR_draco_mesh_compression"} },
		"node 1 is in the scene twice": func(d *gltf.Document) { d.Nodes[2].Children = []int{1} },
		"there is no mesh 7":           func(d *gltf.Document) { d.Nodes[0].Mesh = new(7) },
		"has no triangles":             func(d *gltf.Document) { d.Nodes[0].Mesh = nil },
		"not fit its buffer view":      func(d *gltf.Document) { d.Accessors[1].Count = 5 },
		"view 1 does not fit":          func(d *gltf.Document) { d.BufferViews[1].ByteOffset = math.MaxInt },
		"limit of 16777216 numbers":    func(d *gltf.Document) { d.Accessors[1].Count = math.MaxInt },
		"limit of 524288 values":       func(d *gltf.Document) { d.Nodes[2].Children = make([]int, 1<<19) },
		"which its skin lacks":         func(d *gltf.Document) { d.Skins[0].Joints = []int{1} },
		"refers to vertex 9": func(d *gltf.Document) {
			d.Meshes[0].Primitives[0].Indices = new(modeler.WriteIndices(d, []uint16{0, 1, 9}))
		},
		"image 0: the picture is not": func(d *gltf.Document) { d.Images[0].BufferView = new(1) },
		`cannot read "gone.png"`:      func(d *gltf.Document) { d.Images[0] = &gltf.Image{URI: "gone.png"} },
		"not among its files":         func(d *gltf.Document) { d.Images[0] = &gltf.Image{URI: "../other.png"} },
		"one value for each time":     func(d *gltf.Document) { d.Animations[0].Samplers[0].Interpolation = gltf.InterpolationCubicSpline },
	} {
		doc := fixture.Flag(t)
		spoil(doc)
		if _, err := read(fixture.Encode(t, doc, true)); err == nil || !strings.HasPrefix(err.Error(), "m.glb: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	whole := fixture.Encode(t, fixture.Flag(t), true)
	for length := 0; length < len(whole); length += 37 {
		if _, err := read(whole[:length]); err == nil {
			t.Errorf("the first %d bytes pass for a model", length)
		}
	}
}

func FuzzGLTF(f *testing.F) {
	f.Add(fixture.Encode(f, fixture.Flag(f), true))
	f.Add(fixture.Encode(f, fixture.Flag(f), false))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := read(data); err == nil {
			checkDrawable(t, m)
		}
	})
}
