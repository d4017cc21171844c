package bsp

import (
	"encoding/binary"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

func load(t *testing.T, f *file) *level.Level {
	t.Helper()
	l, err := Parse("tiny.bsp", f.encode(t))
	check(t, err)
	return l
}

func groundAt(l *level.Level, x, y float32) level.Hit {
	return l.Ray(vec{x, y, 500}, vec{x, y, -500}, level.BlocksBodies)
}

func TestGeometry(t *testing.T) {
	l := load(t, tiny())
	for _, c := range []struct {
		name    string
		x, y, z float32
	}{
		{"floor", -100, 0, 0}, {"under water", 150, 150, 0}, {"trigger", 20, 20, 0},
		{"under a door", -180, -180, 0}, {"static model", -180, -80, 20}, {"under a lift", -180, 120, 0},
	} {
		if hit := groundAt(l, c.x, c.y); mgl32.Abs(hit.Position.Z()-c.z) > 0.01 || !hit.Material.Slick || hit.Material.Texture != "textures/floor" {
			t.Errorf("%s: ground is %+v, want z = %v", c.name, hit, c.z)
		}
	}
	if got := l.Contents(level.Box{}, vec{150, 150, 20}); got != level.Water {
		t.Errorf("the pool holds %v", got)
	}
	for x := float32(51); x < 150; x++ {
		share := (x - 50) / 100
		want := 200 * share * (1 - share)
		if hit := groundAt(l, x, -100); mgl32.Abs(hit.Position.Z()-want) > patchError || hit.Normal.Z() <= 0 {
			t.Errorf("the hump at x = %v is %+v, want z = %v", x, hit, want)
		}
	}
}

func TestEntitiesAndTriggers(t *testing.T) {
	l := load(t, tiny())
	if e := l.Entities(); l.Name() != "Tiny" || l.Gravity() != 600 || len(e) != 2 || e[0].Position != (vec{-100, 0, 30}) || e[0].Yaw != 90 || e[1].Name != "Top" {
		t.Errorf("%q, gravity %v, entities %v", l.Name(), l.Gravity(), e)
	}
	touch := func(at vec) *level.Trigger {
		found := slices.Collect(l.Touching(level.Box{}, at, at))
		if len(found) != 1 {
			t.Fatalf("%d triggers at %v", len(found), at)
		}
		return found[0]
	}
	if pad := touch(vec{20, 20, 10}); pad.Kind != level.JumpPad || !pad.Launch(600).ApproxEqual(vec{180, 0, 600}) {
		t.Errorf("pad %+v launches at %v", pad, pad.Launch(600))
	}
	if gate := touch(vec{20, 120, 10}); gate.Kind != level.Teleporter || gate.Target != (vec{200, 20, 310}) || gate.Yaw != 45 {
		t.Errorf("teleporter %+v", gate)
	}
	if hurt := touch(vec{20, 220, 10}); hurt.Kind != level.Hurt || hurt.Damage != 70 {
		t.Errorf("hurt volume %+v", hurt)
	}
}

// None of the real maps has these.
func TestRarerTriggers(t *testing.T) {
	const targets = `{ "classname" "target_position" "targetname" "top" "origin" "200 20 310" "angle" "45" }
		{ "classname" "Target_Teleporter" "targetname" "gate" "target" "top" }
		{ "classname" "target_push" "targetname" "spring" "target" "top" "origin" "100 20 10" }`
	for keys, want := range map[string]level.Trigger{
		`"classname" "trigger_hurt"`:                     {Kind: level.Hurt, Damage: 50},
		`"classname" "trigger_hurt" "spawnflags" "16"`:   {Kind: level.Hurt, Damage: 5},
		`"classname" "trigger_hurt" "spawnflags" "1"`:    {Kind: level.Volume},
		`"classname" "trigger_push" "target" "nowhere"`:  {Kind: level.Volume},
		`"classname" "trigger_multiple" "target" "gate"`: {Kind: level.Teleporter, Target: vec{200, 20, 310}, Yaw: 45},
		`"classname" "trigger_once" "target" "spring"`:   {Kind: level.JumpPad, Target: vec{120, 20, 310}},
	} {
		f := tiny()
		f.entities = []byte(targets + `{ "model" "*1" ` + keys + ` }`)
		if got := load(t, f).Triggers()[0]; got.Kind != want.Kind || got.Damage != want.Damage || got.Target != want.Target || got.Yaw != want.Yaw {
			t.Errorf("%s gives %+v", keys, got)
		}
	}
}

func TestSurfaces(t *testing.T) {
	l := load(t, tiny())
	s := l.Surfaces()
	if len(s) != 2 || s[0].Lightmap != 0 || s[1].Lightmap != level.NoLightmap || l.Lightmaps()[0].RGBAAt(5, 5) != (color.RGBA{10, 20, 30, 255}) {
		t.Fatalf("surfaces %+v", s)
	}
	for _, surface := range s {
		for corners := range slices.Chunk(surface.Indices, 3) {
			a, b, c := surface.Vertices[corners[0]].Position, surface.Vertices[corners[1]].Position, surface.Vertices[corners[2]].Position
			if b.Sub(a).Cross(c.Sub(a)).Z() <= 0 {
				t.Errorf("the triangle %v %v %v faces down", a, b, c)
			}
		}
	}
}

func TestVisibilityIsStoredOrElseComputed(t *testing.T) {
	f := tiny()
	for i, vis := range [][]byte{f.vis, nil, make([]byte, 8)} {
		f.vis = vis
		l, want := load(t, f), i > 0
		west, east := l.Cluster(vec{-9, -9, 9}), l.Cluster(vec{9, -9, 9})
		if l.Sees(west, east) != want || !l.Sees(west, west) {
			t.Errorf("with %d bytes of sets, Sees(%d, %d) is not %v", len(f.vis), west, east, want)
		}
	}
}

func TestHiddenFilesAreNoMaps(t *testing.T) {
	if got := Maps(fstest.MapFS{"maps/._a.bsp": {}, "maps/a.bsp": {}}); !slices.Equal(got, []string{"a"}) {
		t.Errorf("got %q", got)
	}
}

func TestDamageIsNamed(t *testing.T) {
	nan := float32(math.NaN())
	for want, damage := range map[string]func(f *file){
		"brush 1: it refers to sides 6 to 106, of 18":             func(f *file) { f.brushes[1].Sides.Count = 100 },
		"it refers to plane -1":                                   func(f *file) { f.sides[3].Plane = -1 },
		"there is no material 9":                                  func(f *file) { f.sides[3].Texture = 9 },
		"does not have length 1":                                  func(f *file) { f.planes[2].Normal[0] = nan },
		"do not enclose a volume":                                 func(f *file) { f.brushes[0].Sides.Count = 5 },
		"does not make a tree":                                    func(f *file) { f.nodes[0].Children[1] = 0 },
		"there is no cluster 2":                                   func(f *file) { f.leaves[1].Cluster = 2 },
		"do not hold 200 rows":                                    func(f *file) { f.vis[0] = 200 },
		"there is no vertex 7":                                    func(f *file) { f.indices[1] = 7 },
		"a vertex is out of range":                                func(f *file) { f.vertices[7].Position[2] = nan },
		"do not make a patch of 5 by 3":                           func(f *file) { f.faces[1].Width = 5 },
		"it refers to model 0, of 0":                              func(f *file) { f.models = nil },
		"its lightmaps take 7 bytes":                              func(f *file) { f.lightmaps = f.lightmaps[:7] },
		"entity 1: expected text in quotes":                       func(f *file) { f.entities = f.entities[:90] },
		"longer than the limit of 8192":                           func(f *file) { f.entities = []byte(`{"a" "` + strings.Repeat("b", 9000) + `"}`) },
		"too large: it has more than the limit of 65536 textures": func(f *file) { f.textures = make([]texture, maxTextures+1) },
		"the map has more than the limit of 8388608 indices":      func(f *file) { f.indices = make([]int32, maxElements+1) },

		"too large: face 31: it has more than the limit of 8388608": func(f *file) {
			f.indices = make([]int32, 1<<18)
			f.faces = slices.Repeat([]face{{Type: meshFace, Indices: run{0, 1 << 18}}}, 1000)
			f.models[0].Faces.Count = 1000
		},
	} {
		f := tiny()
		damage(f)
		if _, err := Parse("tiny.bsp", f.encode(t)); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "tiny.bsp: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for data, want := range map[string]string{"PK\x03\x04": "not a Quake 3 map", "IBSP\x2f" + strings.Repeat("\x00", 200): "format version 47"} {
		if _, err := Parse("x", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOverlappingLumpsAreRefused(t *testing.T) {
	data := make([]byte, 9360)
	h := header{Magic: [4]byte([]byte(magic)), Version: version}
	h.Lumps[planeLump], h.Lumps[indexLump] = run{0, 9360}, run{0, 9360}
	_, err := binary.Encode(data, binary.LittleEndian, h)
	check(t, err)
	if _, err := Parse("x", data); err == nil || !strings.Contains(err.Error(), "its lumps overlap") {
		t.Errorf("got %v", err)
	}
}

// small is tiny without the lightmap, so that most bytes have a meaning.
func small(t testing.TB) []byte {
	f := tiny()
	f.lightmaps = nil
	return f.encode(t)
}

func TestEveryTruncationIsRefused(t *testing.T) {
	data := small(t)
	for size := range data {
		if _, err := Parse("x", data[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d of %d bytes: %v", size, len(data), err)
		}
	}
}

// use reports whether data loads, and if so checks that the level answers sanely.
func use(t *testing.T, data []byte) bool {
	l, err := Parse("x", data)
	if err != nil {
		return false
	}
	box, from, to := level.Box{}.Grow(15), vec{-100, -100, 200}, vec{150, -90, -50}
	if hit := l.Trace(box, from, to, level.BlocksBodies); !(hit.Fraction >= 0 && hit.Fraction <= 1) {
		t.Errorf("trace gave %+v", hit)
	}
	for _, c := range l.AppendClusters(nil, level.BoxAround(from, to)) {
		if l.Sees(l.Cluster(from), c); int(c) >= l.Clusters() {
			t.Errorf("cluster %d of %d", c, l.Clusters())
		}
	}
	return true
}

func TestRandomDamageLoadsOrIsRefused(t *testing.T) {
	random, clean := rand.New(rand.NewPCG(1, 1)), small(t)
	loaded := 0
	for range 3000 {
		data := slices.Clone(clean)
		for range 3 {
			data[random.IntN(len(data))] = []byte{0, 0x7f, 0x80, 0xff, byte(random.Uint32())}[random.IntN(5)]
		}
		if use(t, data) {
			loaded++
		}
	}
	if loaded < 100 || loaded > 2900 {
		t.Errorf("%d of 3000 damaged maps loaded, so one outcome is barely tested", loaded)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(small(f))
	withoutSets := tiny()
	withoutSets.lightmaps, withoutSets.vis = nil, nil
	f.Add(withoutSets.encode(f))
	f.Fuzz(func(t *testing.T, data []byte) { use(t, data) })
}
