package scene

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
)

type vec = mgl32.Vec3

var (
	size     = image.Pt(640, 360)
	detail   = draw.Detail{Lights: 3, FineAbove: 40, SpriteLayers: 1}
	downHall = Camera{Position: vec{1, 4, 2}}
	white    = mgl32.Vec4{1, 1, 1, 1}
)

var sharedStage *Stage

func hall(t *testing.T) (*Scene, *model.Library, *particle.Library) {
	l, models, effects := fixture.Load(t)
	if sharedStage == nil {
		sharedStage = NewStage(l, nil)
	}
	s := New(sharedStage)
	s.Begin(downHall, 0)
	return s, models, effects
}

func TestCulling(t *testing.T) {
	s, models, _ := hall(t)
	nan := float32(math.NaN())
	for at, want := range map[vec]int{
		{5, 4, 2}: 1, {3, 6.9, 2}: 1, // the second only pokes into view
		{-3, 4, 2}: 0, {1.5, 7.5, 2}: 0, {22, 4, 2}: 0, {nan, 4, 2}: 0,
	} {
		s.Begin(downHall, 0)
		s.Add(Object{Model: models.Get("Cube"), Position: at})
		s.AddLight(Light{Position: at, Radius: 1, Color: vec{1, 1, 1}})
		s.AddBeam(Beam{From: at, To: at, Width: 2, Color: white})
		if l := s.gather(size, detail); len(l.Instances) != want || len(l.Lights) != want || len(l.Sprites) != 6*want {
			t.Errorf("at %v: %d objects, %d lights and %d sprites, want %d of each", at, len(l.Instances), len(l.Lights), len(l.Sprites)/6, want)
		}
	}
}

func TestSurfaces(t *testing.T) {
	s, _, _ := hall(t)
	l := s.gather(size, detail)
	if len(l.Surfaces) != 1 || s.stage.level.Materials()[l.Surfaces[0].Material].Name != "wall" {
		t.Fatalf("the hall shows %+v", l.Surfaces)
	}
	indices := 0
	for i, count := range l.Surfaces[0].Counts {
		indices += int(count)
		for _, index := range l.Level.Indices[l.Surfaces[0].Offsets[i]/4:][:count] {
			if p := l.Level.Vertices[index].Position; p[0] > 12 {
				t.Errorf("%v is drawn", p)
			}
		}
	}
	if want := 6 * (5 + 6); indices != want {
		t.Errorf("%d indices are drawn, want %d: the shelf, and all of the hall but the wall behind", indices, want)
	}
	if s.Begin(Camera{Position: vec{-5, 4, 2}}, 0); len(s.gather(size, detail).Surfaces) != 3 {
		t.Errorf("from outside, %d materials show, want all 3", len(l.Surfaces))
	}
}

func TestBatches(t *testing.T) {
	s, models, _ := hall(t)
	cube, lamp := models.Get("Cube"), models.Get("Lamp")
	for i := range 100 {
		at := vec{11 - float32(i)/100, 4, 2}
		for _, o := range []Object{{Model: cube, Ghost: true}, {Model: cube}, {Model: lamp}, {Model: cube, Unbuilt: 0.5}, {Model: cube, Fade: 1}, {}} {
			o.Position = at
			s.Add(o)
		}
	}
	s.Add(Object{Model: lamp, FirstPerson: true})
	l := s.gather(size, detail)
	want := []draw.Batch{
		{Mesh: seal.Open(lamp).Mesh(true), Pass: draw.FirstPerson, Count: 1},
		{Mesh: seal.Open(cube).Mesh(false), Pass: draw.Opaque, First: 1, Count: 100},
		{Mesh: seal.Open(cube).Mesh(false), Pass: draw.Opaque, First: 101, Count: 100, Cut: true},
		{Mesh: seal.Open(lamp).Mesh(false), Pass: draw.Opaque, First: 201, Count: 100},
		{Mesh: seal.Open(cube).Mesh(false), Pass: draw.Translucent, First: 301, Count: 100},
	}
	if len(l.Batches) != len(want) {
		t.Fatalf("got %+v", l.Batches)
	}
	for i, b := range l.Batches {
		if b != want[i] {
			t.Errorf("batch %d is %+v, want %+v", i, b, want[i])
		}
	}
	if near, far := l.Bones[int(l.Instances[1].FirstBone)], l.Bones[int(l.Instances[100].FirstBone)]; near.Rows[0][3] >= far.Rows[0][3] {
		t.Error("a batch does not go from near to far")
	}
}

func TestProjectAgreesWithTheMatrix(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), New(nil)
	vector := func() vec { return vec{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5} }
	for i := range 500 {
		camera := Camera{Position: vector().Mul(9), Forward: vector(), Up: vector(), FOV: 30 + 90*random.Float32()}
		if i%10 == 0 {
			camera.Up = camera.Forward
		}
		s.Begin(camera, 0)
		point := camera.Position.Add(camera.Forward.Normalize().Add(vector()).Mul(5))
		clip := s.gather(size, detail).ViewProjection.Mul4x1(point.Vec4(1))
		want := mgl32.Vec2{320 + 320*clip[0]/clip[3], 180 - 180*clip[1]/clip[3]}
		if got, ahead := s.Project(point, mgl32.Vec2{640, 360}); !ahead || !(got.Sub(want).Len() < 0.5) || mgl32.Abs(clip[2]) > clip[3] {
			t.Fatalf("%+v: got %v, %v, want %v", camera, got, ahead, want)
		}
	}
	s.Begin(Camera{Forward: vec{0, 0, -1}}, 0)
	if got, _ := s.Project(vec{1, 1, -5}, mgl32.Vec2{640, 360}); got[0] <= 320 || got[1] >= 180 {
		t.Errorf("from above, +x and +y go to %v, not right and up", got)
	}
	s.Begin(Camera{}, 0)
	if got, ahead := s.Project(vec{-5, 1, 0}, mgl32.Vec2{640, 360}); ahead || got[0] >= 320 {
		t.Errorf("a point behind and to the left gives %v, %v", got, ahead)
	}
}

func TestHeldLooksTheSameAtAnyFOV(t *testing.T) {
	s, models, _ := hall(t)
	var places []mgl32.Vec2
	for _, fov := range []float32{50, 110} {
		s.Begin(Camera{Position: vec{3, 3, 1}, Forward: vec{1, 2, 0.5}, FOV: fov}, 0)
		tip, _, ok := s.Locate(Object{Model: models.Get("Arm"), Position: vec{0, -0.5, -0.5}, FirstPerson: true}, "tip")
		at, _ := s.Project(tip, mgl32.Vec2{640, 360})
		if places = append(places, at); !ok || at[0] <= 320 || at[1] <= 180 || at.Sub(places[0]).Len() > 0.1 {
			t.Errorf("the tip is at %v", places)
		}
	}
}

func TestLightsThatShowMostAreKept(t *testing.T) {
	s, _, _ := hall(t)
	for x := float32(11); x > 2; x-- {
		s.AddLight(Light{Position: vec{x, 4, 2}, Radius: 2, Color: vec{1, 1, 1}})
	}
	if l := s.gather(size, detail).Lights; len(l) != 3 || l[0].Position[0] != 3 || l[2].Position[0] != 5 {
		t.Errorf("got %+v", l)
	}
}

// layersAt counts the triangles over a point of the floor.
func layersAt(triangles []draw.DecalVertex, p vec) (count int) {
	for i := 0; i < len(triangles); i += 3 {
		inside := true
		for j := range 3 {
			a, b := triangles[i+j].Position, triangles[i+(j+1)%3].Position
			inside = inside && a[2] == 0 && b.Sub(a).Cross(p.Sub(a))[2] > 0
		}
		if inside {
			count++
		}
	}
	return count
}

func TestCreepCoversEachPointOnce(t *testing.T) {
	s, _, _ := hall(t)
	random := rand.New(rand.NewPCG(2, 2))
	floor := func() vec { return vec{5 + 6*random.Float32(), 1 + 6*random.Float32(), 0} }
	var patches []Decal
	for range 12 {
		patches = append(patches, Decal{Position: floor().Add(vec{0, 0, random.Float32() / 2}), Radius: 0.6 + 2*random.Float32(), Pattern: Creep, Color: white})
		s.AddDecal(patches[len(patches)-1])
	}
	s.AddDecal(patches[0])
	triangles := s.gather(size, detail).Decals[draw.Creep]
	for range 2000 {
		p, covered := floor(), false
		for _, d := range patches {
			covered = covered || d.Position.Sub(p).Len() < d.Radius
		}
		if n := layersAt(triangles, p); covered && n != 1 {
			t.Fatalf("%v lies under %d layers", p, n)
		}
	}
}

func TestDecalsStayOnTheirSide(t *testing.T) {
	s, _, _ := hall(t)
	s.Begin(Camera{Position: vec{1, 4, 1}}, 0)
	s.AddDecal(Decal{Position: vec{6.5, 5.5, 2.1}, Radius: 0.4, Color: white})
	if n := len(s.gather(size, detail).Decals[draw.Blot]); n != 0 {
		t.Errorf("a blot on the shelf shows from below, with %d vertices", n)
	}
}

func TestSpritesAreSortedAndThinned(t *testing.T) {
	s, _, effects := hall(t)
	system := particle.NewSystem(nil)
	system.Burst(effects.Get("blast"), particle.Source{Position: vec{3.5, 4, 2}})
	system.Step(0.3)
	s.AddParticles(system)
	all := s.gather(size, draw.Detail{SpriteLayers: 100}).Sprites
	for i := 1; i < len(s.sorted); i++ {
		if s.sorted[i].depth > s.sorted[i-1].depth {
			t.Fatal("sprites do not go from far to near")
		}
	}
	if few := s.gather(size, detail).Sprites; len(all) != 6*40 || len(few) < 6*8 || len(few) > 6*14 {
		t.Errorf("of 40 large puffs, %d are drawn with room and %d without", len(all)/6, len(few)/6)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	s, models, effects := hall(t)
	system, frames := particle.NewSystem(s.stage.level), 0
	frame := func() {
		frames++
		s.Begin(Camera{Position: vec{1 + 20*float32(frames%2), 4, 2}}, float64(frames))
		system.Step(0.1)
		system.Burst(effects.Get("blast"), particle.Source{Position: vec{8, 4, 0}})
		system.Stream(effects.Get("blast"), particle.Source{Position: vec{8, 4, 1}}, vec{8, 5, 1})
		s.AddParticles(system)
		for i := range 20 {
			at := vec{4 + float32(i), 4, 0.5}
			s.Add(Object{Model: models.Get("Arm"), Position: at, Shadow: true})
			s.AddDecal(Decal{Position: at, Radius: 2, Pattern: Creep, Color: white})
			s.AddBeam(Beam{From: at, To: vec{9, 1, 3}, Width: 0.1, Jitter: 0.1, Color: white})
		}
		s.gather(size, detail)
	}
	for range 120 {
		frame()
	}
	if n := testing.AllocsPerRun(20, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
