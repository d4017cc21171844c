package scene

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/particle"
)

var sharedCrate *Stage

// crate returns the hall with its mover, and a place for that which is in view.
func crate(t *testing.T) (*Scene, level.Pose) {
	if sharedCrate == nil {
		sharedCrate = stageOf(t, fixture.Map+fixture.Movers)
	}
	s := New(sharedCrate)
	s.Begin(downHall, 0)
	return s, level.Pose{Position: vec{9, 4, 1}}
}

func drawnMover(l *draw.List) *draw.Mover {
	if len(l.Surfaces) == 0 {
		return nil
	}
	return l.Surfaces[len(l.Surfaces)-1].Mover
}

func TestMoversAreCulledWhereTheyAre(t *testing.T) {
	s, _ := crate(t)
	for at, want := range map[vec]bool{{9, 4, 1}: true, {-3, 4, 2}: false, {22, 4, 2}: false, {float32(math.NaN()), 4, 2}: false} {
		s.Begin(downHall, 0)
		s.PlaceMover(0, level.Pose{Position: at})
		s.PlaceMover(1, level.Pose{})
		if m := drawnMover(s.gather(size, detail)); (m != nil) != want || want && m.Place.Col(3).Vec3() != at {
			t.Errorf("at %v it is drawn as %+v", at, m)
		}
	}
	s.Begin(downHall, 0)
	if m := drawnMover(s.gather(size, detail)); m == nil || m.Place.Col(3).Vec3() != (vec{6.5, 4, 1}) {
		t.Errorf("in a frame that does not place it, it is drawn as %+v", m)
	}
}

func TestAMoverTakesTheLightOfItsPlaceAndLeavesNoShadow(t *testing.T) {
	s, _ := crate(t)
	if bare, _, _ := hall(t); !bytes.Equal(s.stage.mesh.Lightmap.Pix, bare.stage.mesh.Lightmap.Pix) {
		t.Error("the mover changed the lightmap")
	}
	const bottom, top = 4, 5
	lightIn := func(pose level.Pose, side int) float32 {
		s.PlaceMover(0, pose)
		return draw.Luma(drawnMover(s.gather(size, detail)).Light[side])
	}
	under, aside := level.Pose{Position: vec{6.5, 4, 1}}, level.Pose{Position: vec{11, 1, 1}}
	upsideDown := level.Pose{Position: under.Position, Rotation: level.Rotation(vec{0, 0, 180})}
	bright := lightIn(under, top)
	if lightIn(aside, top) > 0.7*bright || lightIn(under, bottom) > 0.7*bright || lightIn(upsideDown, bottom) < 0.99*bright {
		t.Errorf("its top has %v under the light, %v aside; its bottom %v, and %v when that is on top",
			bright, lightIn(aside, top), lightIn(under, bottom), lightIn(upsideDown, bottom))
	}
}

func TestAMoverKeepsItsLightmap(t *testing.T) {
	page := image.NewRGBA(image.Rect(0, 0, 1, 1))
	page.Pix[0] = 100
	triangle := level.Surface{Indices: []uint32{0, 1, 2}, Vertices: []level.Vertex{{Position: vec{0, 0, 0}}, {Position: vec{1, 0, 0}}, {Position: vec{0, 1, 0}}}}
	l, err := level.New(level.Source{
		Lightmaps: []*image.RGBA{page},
		Movers:    []level.Mover{{Surfaces: []level.Surface{triangle}, Route: []level.Waypoint{{Position: vec{5, 0, 0}}}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	s := New(NewStage(l, nil))
	light, m := floorLight(t, s.stage, vec{0.2, 0.2, 0}), drawnMover(s.gather(size, detail))
	if light[0] < 10*light[1] || m.Light[5] != (vec{1, 1, 1}) {
		t.Errorf("its lightmap has %v, which is multiplied by %v", light, m.Light[5])
	}
}

func TestDecalsPaintMoversButCreepDoesNot(t *testing.T) {
	s, pose := crate(t)
	s.PlaceMover(0, pose)
	top := vec{9, 4, 1.5}
	s.AddDecal(Decal{Position: top, Radius: 0.4, Pattern: Spot, Color: white})
	s.AddDecal(Decal{Position: top, Radius: 0.4, Pattern: Creep, Color: white})
	l := s.gather(size, detail)
	if len(l.Decals[draw.Spot]) == 0 || l.Decals[draw.Spot][0].Position.Z() != 1.5 || len(l.Decals[draw.Creep]) != 0 {
		t.Errorf("the spot is %v, and the creep %v", l.Decals[draw.Spot], l.Decals[draw.Creep])
	}
}

func TestMarksTravelWithAMoverAndSparksBounceOffIt(t *testing.T) {
	effects, err := particle.Parse("effects.yaml", []byte(`
effects:
  hole: {mark: {radius: 0.2, color: [1, 0, 0], life: 1h}}
  spark: {particles: {size: 0.01, speed: 1, spread: 0, bounce: 1, life: 1h}}`))
	if err != nil {
		t.Fatal(err)
	}
	s, pose := crate(t)
	system := particle.NewSystem(s.stage.level)
	frame := func() {
		system.Step(0.1)
		s.Begin(downHall, 0)
		s.PlaceMover(0, pose)
		s.AddParticles(system)
		s.gather(size, detail)
	}
	system.Burst(effects.Get("hole"), particle.Source{Position: vec{8.5, 4, 1}})
	system.Burst(effects.Get("spark"), particle.Source{Position: vec{8, 4, 1}, Direction: vec{1, 0, 0}})
	for range 15 {
		frame()
	}
	if at := s.effects.Sprites[0].Position; at.X() > 8 {
		t.Errorf("the spark went on to %v", at)
	}
	pose.Position[2] += 0.4 // so that the mover is still where the mark was made
	frame()
	astray := func(v draw.DecalVertex) bool { return v.Position.Sub(vec{8.5, 4, 1.4}).Len() > 0.25 }
	if blot := s.list.Decals[draw.Blot]; len(blot) == 0 || slices.ContainsFunc(blot, astray) {
		t.Errorf("the mark is %v", blot)
	}
	if n := testing.AllocsPerRun(10, frame); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}
