package model_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/model"
)

type vec = mgl32.Vec3

func parse(t *testing.T, part string) *model.Model {
	t.Helper()
	library, err := model.Parse("m.yaml", []byte("models: {M: "+part+"}"))
	if err != nil {
		t.Fatal(err)
	}
	return library.Get("M")
}

func near(a, b vec) bool { return a.Sub(b).Len() < 1e-3 }

// volume is that of a closed mesh whose triangles face outward. It differs
// from one apex to another if the mesh has a hole.
func volume(mesh *draw.Mesh, apex vec) (sum float64) {
	for triangle := range slices.Chunk(mesh.Indices, 3) {
		corner := func(i int) vec { return mesh.Vertices[triangle[i]].Position.Sub(apex) }
		sum += float64(corner(0).Dot(corner(1).Cross(corner(2)))) / 6
	}
	return sum
}

var shapes = map[string]float64{
	"{box: [1, 2, 3], bevel: 0}":                                                  6,
	"{box: [1, 2, 3], axis: x}":                                                   5.85,
	"{box: [2, 2, 3], bevel: 0, taper: 0}":                                        4,
	"{box: 1, bevel: 0, at: [2, 0, 0], mirror: xy}":                               4,
	"{prism: [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]], width: 2}":         6,
	"{prism: [[0, 0], [0, 2], [2, 0], [0, 0]], width: 1}":                         2,
	"{cylinder: [1, 2], bevel: 0, sides: 64}":                                     2 * math.Pi,
	"{cone: [1, 3], sides: 64, axis: y}":                                          math.Pi,
	"{lathe: [[1, 2], [1, 0]], sides: 64}":                                        2 * math.Pi,
	"{sphere: [1, 2, 3], sides: 64}":                                              8 * math.Pi,
	"{torus: [2, 1], sides: 64}":                                                  0.9 * 4 * math.Pi * math.Pi,
	"{capsule: [1, 12], sides: 64}":                                               11.2 * math.Pi,
	"{limb: [[0, 0, 0, 1], [5, 0, 0, 1], [10, 0, 0, 1]], sides: 64, curve: true}": 11.2 * math.Pi,
}

func TestShapesAreClosedAndFaceOutward(t *testing.T) {
	for part, want := range shapes {
		m := parse(t, part)
		if got := volume(seal.Open(m).Mesh(true), vec{}); math.Abs(got/want-1) > 0.03 {
			t.Errorf("%s has the volume %.3f, want %.3f", part, got, want)
		}
		for _, mesh := range []*draw.Mesh{seal.Open(m).Mesh(true), seal.Open(m).Mesh(false)} {
			if a, b := volume(mesh, vec{}), volume(mesh, vec{3, 5, 7}); math.Abs(a/b-1) > 1e-3 {
				t.Errorf("%s has a hole", part)
			}
			for triangle := range slices.Chunk(mesh.Indices, 3) {
				a, b, c := mesh.Vertices[triangle[0]], mesh.Vertices[triangle[1]], mesh.Vertices[triangle[2]]
				if b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Dot(a.Normal) <= 0 {
					t.Fatalf("%s has a normal that points inward at %v", part, a.Position)
				}
			}
		}
	}
}

func TestBounds(t *testing.T) {
	for part, want := range map[string]level.Box{
		"{box: [2, 4, 6], axis: x, bevel: 0}":                                 {Min: vec{-1, -2, -3}, Max: vec{1, 2, 3}},
		"{box: [2, 4, 6], rotate: [0, 0, 90], offset: [1, 0, 0], scale: 2}":   {Min: vec{-4, 0, -6}, Max: vec{4, 4, 6}},
		"{box: 2, at: [3, 0, 0], repeat: 4}":                                  {Min: vec{-4, -4, -1}, Max: vec{4, 4, 1}},
		"{box: 2, repeat: {count: 3, step: [0, 0, 5]}}":                       {Min: vec{-1, -1, -1}, Max: vec{1, 1, 11}},
		"{box: 2, parts: [{box: 50, show: flame}, {box: 2, at: [0, -4, 0]}]}": {Min: vec{-1, -5, -1}, Max: vec{1, 1, 1}},
	} {
		if got := parse(t, part).Bounds(); !near(got.Min, want.Min) || !near(got.Max, want.Max) {
			t.Errorf("%s has the bounds %v, want %v", part, got, want)
		}
	}
}

func TestAnimation(t *testing.T) {
	pose := model.Pose{Time: 0.5, Walk: 0.25, Stride: 0.5}
	pose.Set("aim", 3)
	for animation, want := range map[string]vec{
		"{move: [0, 0, 2]}":                            {1, 0, 2},
		"{move: [0, 0, 2], period: 1s, phase: 0.25}":   {1, 0, -2},
		"{turn: [0, 0, 180], by: time}":                {0, 1, 0},
		"{move: [0, 4, 0], by: walk}":                  {1, 2, 0},
		"{move: [0, 0, 4], by: step, phase: -0.25}":    {1, 0, 2},
		"{move: [0, 0, 4], by: step, phase: 0.25}":     {1, 0, 0},
		"{turn: [0, 30, 0], channel: aim}":             {0, 0, -1},
		"{grow: 1, channel: other}":                    {1, 0, 0},
		"[{grow: 1, channel: aim}, {move: [1, 0, 0]}]": {8, 0, 0},
	} {
		m := parse(t, "{animate: "+animation+", parts: [{name: tip, at: [1, 0, 0], box: 1}]}")
		place, ok := m.Locate("tip", pose)
		if got := place.Col(3).Vec3(); !ok || !near(got, want) {
			t.Errorf("%s puts the tip at %v, want %v", animation, got, want)
		}
		bones, vertices := seal.Open(m).AppendBones(nil, &pose, mgl32.Ident4(), 1), seal.Open(m).Mesh(false).Vertices
		var middle vec
		for _, v := range vertices {
			middle = middle.Add(v.Posed(bones).Mul(1 / float32(len(vertices))))
		}
		if !near(middle, want) {
			t.Errorf("%s puts the tip's mesh at %v, want %v", animation, middle, want)
		}
	}
}

func TestMirroredLegsAlternate(t *testing.T) {
	m := parse(t, "{box: 1, at: [0, 1, 0], mirror: y, animate: {move: [1, 0, 0], by: walk}}")
	if bones := seal.Open(m).AppendBones(nil, &model.Pose{Walk: 0.25, Stride: 1}, mgl32.Ident4(), 1); bones[1].Rows[0][3] != 1 || bones[2].Rows[0][3] != -1 {
		t.Errorf("got %v", bones)
	}
}

func TestPoseHoldsFewChannels(t *testing.T) {
	var pose model.Pose
	for i := range model.MaxChannels + 1 {
		if pose.Set(fmt.Sprint(i), 1) != (i < model.MaxChannels) || !pose.Set("0", 2) {
			t.Errorf("channel %d", i)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           "m.yaml:1:1: the file has no models",
		"models: {M: {bxo: 1}}":                      `m.yaml:1:14: unknown key "bxo"`,
		"models: {M: {box: 1, sphere: 1}}":           "a part has one shape",
		"models: {M: {box: 1, lumps: 1}}":            "a box has no lumps",
		"models: {M: {box: -1}}":                     "expected a number from",
		"models: {M: {box: 1, material: tin}}":       `unknown material "tin"`,
		"models: {M: {use: M}}":                      `unknown earlier model "M"`,
		"models: {M: {name: nothing}}":               "has nothing to see",
		"models: {M: {box: 1, animate: {by: walk}}}": "changes nothing",
		"models: {M: {prism: [[0, 0]], width: 1}}":   "a list of 3 to 64 points",
		"materials:\n  a:\n    color: #ff0000":       "with the quotes",
		"models: {M: {repeat: 64, parts: [{repeat: 64, parts: [{repeat: 64}]}]}}": "limit of 4096 parts",
		"models: {M: {repeat: 64, parts: [{repeat: 8, name: n, box: 1}]}}":        "limit of 255 moving",
		"models: {M: {repeat: 64, parts: [{repeat: 8, sphere: 1, sides: 64}]}}":   "limit of 262144 vertices",
		"models: {M: {scale: 1000000, box: 1000000}}":                             "reaches past the limit",
	} {
		if _, err := model.Parse("m.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestCopiesPastTheLimitAreNeverMade(t *testing.T) {
	text := []byte("models: {M: {parts: [" + strings.Repeat("{repeat: 64, mirror: xyz}, ", 2000) + "]}}")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := model.Parse("m.yaml", text)
	runtime.ReadMemStats(&after)
	// All the copies would take 70 MiB.
	if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 35 || !strings.Contains(fmt.Sprint(err), "limit of 4096 parts") {
		t.Errorf("%d MiB gave %v", used, err)
	}
}

func TestAnimationsCountTowardALibrarysLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("fills a library")
	}
	text := "models:\n _m: {box: 1, parts: [{repeat: 63, mirror: xy, animate: [" + strings.Repeat("{glow: 1}, ", 16) + "]}]}\n"
	for i := range 500 {
		text += fmt.Sprintf(" m%d: {use: _m}\n", i)
	}
	if _, err := model.Parse("m.yaml", []byte(text)); !strings.Contains(fmt.Sprint(err), "past the limit of 2097152") {
		t.Errorf("got %v", err)
	}
}

func TestReadFS(t *testing.T) {
	files := fstest.MapFS{
		"a.yaml": {Data: []byte("\ufeffmodels:\r\n    _piece: {box: 2, material: late}\r\n")},
		"b.yaml": {Data: []byte("{materials: {late: {}}, models: {Whole: {use: _piece}}}")},
	}
	library, err := model.ReadFS(files, "*.yaml")
	if err != nil || len(library.All()) != 1 || library.Get("Whole").Bounds().Max != (vec{1, 1, 1}) {
		t.Fatal(library, err)
	}
	files["c.yaml"] = &fstest.MapFile{Data: []byte("models: {Whole: {box: 1}}")}
	for pattern, want := range map[string]string{"*.yaml": `c.yaml:1:10: "Whole" is among the models already, at b.yaml:1:34`, "*.yml": "no such file"} {
		if _, err := model.ReadFS(files, pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", pattern, err, want)
		}
	}
}

// checkDrawable fails if the GPU would read past a buffer.
func checkDrawable(t *testing.T, m *model.Model) {
	pose := model.Pose{Time: 0.3, Walk: 0.1, Stride: 1}
	if clips := m.Clips(); len(clips) > 0 {
		pose.Clip = clips[0]
	}
	bones := seal.Open(m).AppendBones(nil, &pose, mgl32.Ident4(), 1)
	for _, mesh := range []*draw.Mesh{seal.Open(m).Mesh(true), seal.Open(m).Mesh(false)} {
		for _, index := range mesh.Indices {
			if int(index) >= len(mesh.Vertices) || int(slices.Max(mesh.Vertices[index].Bones[:])) >= len(bones) {
				t.Fatalf("vertex %d, or one of its bones, does not exist", index)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fixture.Models)
	for part := range shapes {
		f.Add("models: {_a: " + part + ", M: {use: _a, repeat: 2, animate: {grow: 1}}}")
	}
	f.Fuzz(func(t *testing.T, text string) {
		if library, err := model.Parse("m.yaml", []byte(text)); err == nil {
			for _, m := range library.All() {
				checkDrawable(t, m)
			}
		}
	})
}
