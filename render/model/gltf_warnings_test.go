package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/model"
)

func readFlag(t *testing.T, change func(*gltf.Document)) *model.Model {
	t.Helper()
	doc := fixture.Flag(t)
	change(doc)
	m, err := read(fixture.Encode(t, doc, true))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestGLTFWarnings(t *testing.T) {
	if got := readFlag(t, func(*gltf.Document) {}).Warnings(); got != nil {
		t.Errorf("a file that is read whole has the warnings %q", got)
	}
	for want, change := range map[string]func(*gltf.Document){
		"scenes other":    func(d *gltf.Document) { d.Scenes = append(d.Scenes, &gltf.Scene{}) },
		"cameras":         func(d *gltf.Document) { d.Nodes[2].Camera = new(0) },
		`"KHR_x" is`:      func(d *gltf.Document) { d.ExtensionsUsed = []string{"KHR_x", "KHR_mesh_quantization"} },
		"four joints":     func(d *gltf.Document) { d.Meshes[0].Primitives[0].Attributes["JOINTS_1"] = 0 },
		"morph targets":   func(d *gltf.Document) { d.Meshes[0].Primitives[0].Targets = []gltf.PrimitiveAttributes{{}} },
		"normal textures": func(d *gltf.Document) { d.Materials[0].NormalTexture = &gltf.NormalTexture{Index: new(0)} },
		"occlusion":       func(d *gltf.Document) { d.Materials[0].OcclusionTexture = &gltf.OcclusionTexture{Index: new(0)} },
		"emissive":        func(d *gltf.Document) { d.Materials[0].EmissiveTexture = &gltf.TextureInfo{} },
		"roughness": func(d *gltf.Document) {
			d.Materials[0].PBRMetallicRoughness.MetallicRoughnessTexture = &gltf.TextureInfo{}
		},
		"blending":       func(d *gltf.Document) { d.Materials[0].AlphaMode = gltf.AlphaBlend },
		"no PNG or JPEG": func(d *gltf.Document) { d.Textures[0].Source = nil },
		`named "wave"`:   func(d *gltf.Document) { d.Animations = append(d.Animations, d.Animations[0]) },
		"base colour": func(d *gltf.Document) {
			d.Materials[0].AlphaMode = gltf.AlphaMask
			d.Materials[0].PBRMetallicRoughness.BaseColorFactor[3] = 0
		},
		"samplers": func(d *gltf.Document) {
			d.Samplers = []*gltf.Sampler{{WrapS: gltf.WrapClampToEdge}}
			d.Textures[0].Sampler = new(0)
		},
		"points, lines": func(d *gltf.Document) {
			lines := *d.Meshes[0].Primitives[0]
			lines.Mode = gltf.PrimitiveLines
			d.Meshes[0].Primitives = append(d.Meshes[0].Primitives, &lines, &lines)
		},
		"splines": func(d *gltf.Document) {
			sampler := d.Animations[0].Samplers[0]
			sampler.Interpolation = gltf.InterpolationCubicSpline
			sampler.Output = modeler.WriteAccessor(d, gltf.TargetNone, make([][3]float32, 6))
		},
	} {
		if got := readFlag(t, change).Warnings(); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want one warning with %q", got, want)
		}
	}
}

func TestGLTFWarningsAreBounded(t *testing.T) {
	got := readFlag(t, func(d *gltf.Document) {
		for i := range 100 {
			d.ExtensionsUsed = append(d.ExtensionsUsed, fmt.Sprint("EXT_", i))
		}
	}).Warnings()
	if slices.Index(got, "there are more warnings") != 32 || len(got) != 33 {
		t.Errorf("got %q", got)
	}
}

func TestGLTFTakesAnySetOfTextureCoordinates(t *testing.T) {
	m := readFlag(t, func(d *gltf.Document) {
		d.Meshes[0].Primitives[0].Attributes["TEXCOORD_2"] = modeler.WriteTextureCoord(d, [][2]float32{{}, {}, {0.25, 0.5}, {}})
		d.Materials[0].PBRMetallicRoughness.BaseColorTexture.TexCoord = 2
	})
	if got := seal.Open(m).Mesh(true).Vertices[2].UV; got != (mgl32.Vec2{0.25, 0.5}) {
		t.Errorf("the corner has the coordinates %v", got)
	}
}
