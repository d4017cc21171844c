package scene

import (
	"bytes"
	"image"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/bsp"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
)

func stageOf(t *testing.T, text string) *Stage {
	t.Helper()
	l, err := level.Parse("map.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return NewStage(l, nil)
}

// floorLight returns the light that a shader would find at a point that faces up.
func floorLight(t *testing.T, s *Stage, p vec) vec {
	t.Helper()
	for triangle := range slices.Chunk(s.mesh.Indices, 3) {
		var uv mgl32.Vec2
		var total float32
		inside := true
		for i, index := range triangle {
			a, b := s.mesh.Vertices[triangle[(i+1)%3]].Position, s.mesh.Vertices[triangle[(i+2)%3]].Position
			weight := b.Sub(a).Cross(p.Sub(a))[2]
			inside = inside && weight >= 0 && a[2] == p[2]
			uv, total = uv.Add(s.mesh.Vertices[index].LightmapUV.Mul(weight)), total+weight
		}
		if size := s.mesh.Lightmap.Rect.Size(); inside && total > 0 {
			c := s.mesh.Lightmap.NRGBAAt(int(uv[0]/total*float32(size.X)), int(uv[1]/total*float32(size.Y)))
			return draw.Linear(vec{float32(c.R), float32(c.G), float32(c.B)}.Mul(2.0 / 255))
		}
	}
	t.Fatalf("there is no floor at %v", p)
	return vec{}
}

func TestShadowsAndOcclusion(t *testing.T) {
	scene, _, _ := hall(t)
	s := scene.stage
	light := func(x, y float32) float32 { return draw.Luma(floorLight(t, s, vec{x, y, 0})) }
	if open, shadow := light(6.5, 1), light(6.5, 7); shadow > open/2 || shadow < 0.05 {
		t.Errorf("the shelf's shadow has %v, and the open floor %v", shadow, open)
	}
	if by, far := floorLight(t, s, vec{23, 4, 0}), floorLight(t, s, vec{21, 7, 0}); by[1] < 1.5*far[1] || by[1] < 1.5*by[0] {
		t.Errorf("the floor has %v by the green lamp, and %v away from it", by, far)
	}
	if under, beside := s.probes.At(vec{6.5, 4, 1}), s.probes.At(vec{21, 7, 1}); under.Key[0] < 0.5 || under.Toward[2] < 0.9 || beside.Key[0] > 0.05 {
		t.Errorf("an object gets %+v under the light, and %+v in the vault", under, beside)
	}

	s = stageOf(t, "rooms: [{min: [0, 0, 0], max: [900, 900, 400]}]")
	if middle, edge, corner := light(450, 450), light(450, 2), light(2, 2); middle < 0.8 || edge > 0.7*middle || corner > 0.8*edge {
		t.Errorf("with no lights, the floor has %v in the middle, %v by a wall and %v in a corner", middle, edge, corner)
	}
}

func TestManySmallLightsOnOneFloorAllShine(t *testing.T) {
	s := stageOf(t, `
rooms: [{min: [0, 0, 0], max: [1000, 1000, 20]}]
lights: [{at: [5, 5, 8], radius: 14, repeat: [{count: 10, step: [12, 0, 0]}, {count: 10, step: [0, 12, 0]}]}]`)
	for i := range 100 {
		under := vec{5 + 12*float32(i%10), 5 + 12*float32(i/10), 0}
		if light := floorLight(t, s, under)[0]; light < 0.5 {
			t.Errorf("the floor has %v under the light at %v", light, under)
		}
	}
}

func TestGlassCastsNoShadow(t *testing.T) {
	s := stageOf(t, `
materials: {glass: {translucent: true}}
rooms: [{min: [0, 0, 0], max: [8, 8, 4]}]
boxes: [{min: [0, 0, 2], max: [4, 8, 2.2], material: glass}]
lights: [{at: [4, 4, 3.5], radius: 12}]`)
	if under, beside := floorLight(t, s, vec{3, 4, 0})[0], floorLight(t, s, vec{5, 4, 0})[0]; under < 0.9*beside {
		t.Errorf("the floor has %v under glass, and %v beside it", under, beside)
	}
}

func TestBakingIsRepeatable(t *testing.T) {
	if s, _, _ := hall(t); !bytes.Equal(s.stage.mesh.Lightmap.Pix, stageOf(t, fixture.Map).mesh.Lightmap.Pix) {
		t.Error("two bakes differ")
	}
}

func TestOddLevels(t *testing.T) {
	if testing.Short() {
		t.Skip("it bakes many levels")
	}
	bent := level.Surface{Lightmap: level.NoLightmap, Indices: []uint32{0, 1, 2, 0, 2, 3}, Vertices: []level.Vertex{
		{Position: vec{0, 0, 0}}, {Position: vec{1, 0, 0}}, {Position: vec{1, 1, 0}}, {Position: vec{0, 1, 1}},
	}}
	box := func(max vec) []level.Brush { return []level.Brush{level.BoxBrush(level.Box{Max: max}, level.Solid, 0)} }
	for name, source := range map[string]level.Source{
		"empty":    {},
		"bent":     {Surfaces: []level.Surface{bent}},
		"point":    {Surfaces: []level.Surface{{Lightmap: level.NoLightmap, Indices: []uint32{0, 0, 0}, Vertices: bent.Vertices}}},
		"tiny":     {Brushes: box(vec{1e-3, 1e-3, 1e-3})},
		"vast":     {Brushes: box(vec{1e9, 1e9, 1e9}), Lights: []level.Light{{Radius: 1e9, Intensity: 1}}},
		"needle":   {Brushes: box(vec{1e4, 1, 1})},
		"pageless": {Brushes: box(vec{1, 1, 1}), Lightmaps: []*image.RGBA{image.NewRGBA(image.Rectangle{})}},
	} {
		l, err := level.New(source)
		if err != nil {
			t.Fatal(name, err)
		}
		s := New(NewStage(l, nil))
		s.gather(size, detail)
		light := s.lightAt(vec{0.5, 0.5, 2})
		if side := s.stage.mesh.Lightmap.Rect.Size(); !(light.Ambient.Len() < 100) || max(side.X, side.Y) > 2048 {
			t.Errorf("%s: an object gets %+v, and the lightmap has %v texels", name, light, side)
		}
	}
}

func TestQuakeMap(t *testing.T) {
	packs, err := bsp.OpenPacks(os.DirFS("/usr/share/games/openarena/baseoa"), "pak1-maps.pk3", "pak6-patch088.pk3")
	if err != nil || testing.Short() {
		t.Skip("it needs OpenArena's maps, and a second")
	}
	defer func() { _ = packs.Close() }()
	l, err := bsp.Load(packs, "oasago2")
	if err != nil {
		t.Fatal(err)
	}
	with, without := NewStage(l, packs), NewStage(l, nil)
	if len(with.Missing()) == 0 || len(with.Missing()) >= len(without.Missing()) {
		t.Errorf("%d textures are missing with the packs, and %d without", len(with.Missing()), len(without.Missing()))
	}
	// Its own lightmaps make one base red and the other blue.
	if red, blue := with.probes.At(vec{-1832, 59, 230}).Key, with.probes.At(vec{1832, 59, 230}).Key; red[0] < 1.5*red[2] || blue[2] < blue[0] {
		t.Errorf("objects get %v in the red base, and %v in the blue", red, blue)
	}
	s := New(with)
	s.Begin(Camera{Position: vec{-1832, 59, 230}, Forward: vec{0, -1, 0}}, 0)
	if s.gather(size, detail); len(s.shown) == 0 || len(s.shown) >= len(s.possible) || len(s.possible) >= len(with.faces) {
		t.Errorf("of %d faces, the sets leave %d and the frustum %d", len(with.faces), len(s.possible), len(s.shown))
	}
}
