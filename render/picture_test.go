//go:build cgo

package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

type vec = mgl32.Vec3

const width, height = 160, 90

var (
	downHall = scene.Camera{Position: vec{1, 4, 2}}
	ahead    = vec{5, 4, 2} // in the middle of that picture
	red      = mgl32.Vec4{1, 0, 0, 1}
)

// rig draws the fixture. A capture fails on any OpenGL error.
type rig struct {
	*testing.T
	window  *render.Window
	stage   *scene.Stage
	scene   *scene.Scene
	models  *model.Library
	effects *particle.Library
}

func open(t *testing.T, config render.Config) *render.Window {
	t.Helper()
	if runtime.GOOS == "darwin" {
		t.Skip("macOS opens windows only on the main thread")
	}
	config.Offscreen, config.Width, config.Height = true, width, height
	window, err := render.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(window.Close)
	return window
}

var sharedStage *scene.Stage

func newRig(t *testing.T, config render.Config) *rig {
	l, models, effects := fixture.Load(t)
	if sharedStage == nil {
		sharedStage = scene.NewStage(l, nil)
	}
	r := &rig{T: t, window: open(t, config), stage: sharedStage, models: models, effects: effects}
	r.scene = scene.New(r.stage)
	return r
}

type picture struct {
	*image.NRGBA
	scene scene.Scene
}

// shoot draws a new scene with whatever fill adds.
func (r *rig) shoot(camera scene.Camera, fill func(s *scene.Scene)) picture {
	r.Helper()
	r.scene = scene.New(r.stage)
	r.scene.Look.Vignette = 0
	if r.scene.Begin(camera, 0); fill != nil {
		fill(r.scene)
	}
	shot, err := r.window.Capture(r.scene, nil, width, height)
	if err != nil {
		r.Fatal(err)
	}
	return picture{shot, *r.scene}
}

func (r *rig) shootObject(o scene.Object) picture {
	r.Helper()
	return r.shoot(downHall, func(s *scene.Scene) { s.Add(o) })
}

// at returns the colour where a point of the world appears.
func (p picture) at(point vec) vec {
	place, _ := p.scene.Project(point, mgl32.Vec2{width, height})
	c := p.NRGBAAt(int(place[0]), int(place[1]))
	return vec{float32(c.R), float32(c.G), float32(c.B)}
}

func (r *rig) mostly(what string, c vec, channel int) {
	r.Helper()
	if c[channel] < 50 || c[channel] < 1.3*max(c[(channel+1)%3], c[(channel+2)%3]) {
		r.Errorf("%s has the colour %v, which is not mostly %c", what, c, "RGB"[channel])
	}
}

func (r *rig) brighter(what string, c, than vec, factor float32) {
	r.Helper()
	if c.Len() < factor*than.Len()+3 {
		r.Errorf("%s has the colour %v, which is not %v times as bright as %v", what, c, factor, than)
	}
}

func (r *rig) same(what string, c, as vec) {
	r.Helper()
	if c.Sub(as).Len() > 6 {
		r.Errorf("%s has the colour %v, want %v", what, c, as)
	}
}

func TestPictures(t *testing.T) {
	for name, quality := range map[string]render.Quality{"low": render.Low, "high": render.High} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && quality == render.High {
				t.Skip("its shaders are slow to compile")
			}
			r := newRig(t, render.Config{Quality: quality})
			empty := r.shoot(downHall, nil)
			r.checkLevel(empty)
			r.checkObjects(empty)
			r.checkSkin(empty)
			r.checkEffects(empty)
			r.checkLook(empty)
			r.checkMovers(empty)
		})
	}
}

func (r *rig) checkLevel(empty picture) {
	r.brighter("the floor under the light", empty.at(vec{6.5, 4, 0}), empty.at(vec{11, 1, 0}), 1.5)
	r.brighter("the floor across from the shelf's shadow", empty.at(vec{6.5, 0.7, 0}), empty.at(vec{6.5, 7.3, 0}), 1.25)
	vault := r.shoot(scene.Camera{Position: vec{21, 4, 1.5}}, nil)
	r.mostly("the lamp", vault.at(vec{23.9, 4, 1.1}), 1)
	r.brighter("the wall by the lamp", vault.at(vec{24, 4, 1.5}), vault.at(vec{24, 1, 1.5}), 1.3)
}

func (r *rig) checkMovers(empty picture) {
	l, err := level.Parse("map.yaml", []byte(fixture.Map+fixture.Movers))
	if err != nil {
		r.Fatal(err)
	}
	r.stage = scene.NewStage(l, nil)
	front := vec{6, 4, 1}
	r.mostly("a mover that is not placed", r.shoot(downHall, nil).at(front), 0)
	moved := r.shoot(downHall, func(s *scene.Scene) {
		s.PlaceMover(0, level.Pose{Position: vec{5, 2.5, 3}, Rotation: level.Rotation(vec{90, 0, 0})})
	})
	r.mostly("its plate, turned to the camera", moved.at(vec{4.5, 2.5, 3}), 1)
	r.same("the place that it has left", moved.at(front), empty.at(front))
}

func (r *rig) checkObjects(empty picture) {
	cube, face := r.models.Get("Cube"), vec{4.5, 4, 2}
	with := func(change func(*scene.Object)) picture {
		o := scene.Object{Model: cube, Position: ahead, Tint: red}
		change(&o)
		return r.shootObject(o)
	}
	plain := with(func(*scene.Object) {})
	r.mostly("a tinted cube", plain.at(face), 0)
	r.same("the wall beside it", plain.at(vec{5, 5, 2}), empty.at(vec{5, 5, 2}))
	r.same("a cube behind the wall", with(func(o *scene.Object) { o.Position[0] = 13 }).at(ahead), empty.at(ahead))
	r.brighter("a cube that is not burnt", plain.at(face), with(func(o *scene.Object) { o.Burn = 1 }).at(face), 1)

	r.mostly("a cube whose bone is not in the first row", r.shoot(downHall, func(s *scene.Scene) {
		for range 1100 {
			s.Add(scene.Object{Model: cube, Position: vec{11, 1, 1}, Scale: 0.1})
		}
		s.Add(scene.Object{Model: cube, Position: ahead, Tint: red})
	}).at(face), 0)

	half := with(func(o *scene.Object) { o.Unbuilt = 0.5 })
	r.same("the missing top of a cube", half.at(vec{4.5, 4, 2.4}), empty.at(vec{4.5, 4, 2.4}))
	r.mostly("its foot", half.at(vec{4.5, 4, 1.65}), 0)
	if got := with(func(o *scene.Object) { o.Fade = 0.5 }).at(face); got.Sub(plain.at(face).Add(empty.at(face)).Mul(0.5)).Len() > 20 {
		r.Errorf("a cube that has half faded has the colour %v, between %v and %v", got, plain.at(face), empty.at(face))
	}
	r.mostly("a ghost", with(func(o *scene.Object) { o.Ghost = true }).at(face).Sub(empty.at(face).Mul(0.5)), 0)
	r.mostly("a held cube that reaches into the wall", with(func(o *scene.Object) { o.FirstPerson, o.Position, o.Scale = true, vec{20, 0, 0}, 4 }).at(ahead), 0)

	under := vec{5.7, 4, 0}
	shadowed := with(func(o *scene.Object) { o.Position, o.Shadow = vec{6.25, 4, 0.5}, true })
	r.brighter("the floor without a shadow", empty.at(under), shadowed.at(under), 1.02)

	lamp := scene.Object{Model: r.models.Get("Lamp"), Position: ahead}
	on := r.shootObject(lamp)
	lamp.Dim = 1
	r.brighter("a lamp that is on", on.at(ahead), r.shootObject(lamp).at(ahead), 2)
	if beside := (vec{5, 4.5, 2}); r.window.Quality() != render.Low {
		r.brighter("the bloom beside it", on.at(beside), empty.at(beside), 1.05)
	}

	arm := scene.Object{Model: r.models.Get("Arm"), Position: ahead, Tint: red}
	arm.Pose.Set("yaw", 90)
	r.mostly("an arm swung to the left", r.shootObject(arm).at(vec{5, 5.5, 2}), 0)
}

func (r *rig) checkSkin(empty picture) {
	flag, err := model.ReadGLTF(fstest.MapFS{"flag.glb": {Data: fixture.Encode(r, fixture.Flag(r), true)}}, "flag.glb")
	if err != nil {
		r.Fatal(err)
	}
	o, corner := scene.Object{Model: flag, Position: vec{6, 5, 0}, Rotation: mgl32.QuatRotate(math.Pi, vec{0, 0, 1})}, vec{6, 3.2, 2.8}
	r.mostly("a glTF model", r.shootObject(o).at(corner), 0)
	o.Pose = model.Pose{Clip: "wave", Time: 1}
	r.same("the place that its corner has waved away from", r.shootObject(o).at(corner), empty.at(corner))
}

func (r *rig) checkEffects(empty picture) {
	wall, floor := vec{12, 4, 2}, vec{6.5, 4, 0}
	flash := r.shoot(downHall, func(s *scene.Scene) { s.AddLight(scene.Light{Position: vec{11, 4, 2}, Radius: 3, Color: vec{0, 0, 1}}) })
	r.mostly("a wall by a blue light", flash.at(wall), 2)
	r.same("the floor out of its reach", flash.at(floor), empty.at(floor))

	for pattern, where := range map[scene.Pattern]float32{scene.Blot: 0, scene.Creep: 0, scene.Spot: 0, scene.Ring: 1.95} {
		painted := r.shoot(scene.Camera{Position: vec{6.5, 4, 3}, Forward: vec{0, 0, -1}}, func(s *scene.Scene) {
			s.AddDecal(scene.Decal{Position: floor, Radius: 2, Pattern: pattern, Color: red})
		})
		r.mostly(fmt.Sprint("pattern ", pattern), painted.at(floor.Add(vec{where, 0, 0})), 0)
		if c := painted.at(floor.Add(vec{1.8, 1.8, 0})); c[0] > c[1]+4 {
			r.Errorf("pattern %d paints %v past its radius", pattern, c)
		}
	}

	scorched := r.shoot(downHall, func(s *scene.Scene) {
		s.AddDecal(scene.Decal{Position: floor, Radius: 2, Color: mgl32.Vec4{0, 0, 0, 0.8}})
	})
	r.brighter("the floor without a scorch", empty.at(floor), scorched.at(floor), 3)

	beam := r.shoot(downHall, func(s *scene.Scene) {
		s.AddBeam(scene.Beam{From: vec{5, 2, 2}, To: vec{5, 6, 2}, Width: 1, Color: red})
	})
	r.mostly("a beam", beam.at(vec{5, 3, 2.2}), 0)
	r.same("the wall past its end", beam.at(vec{5, 1.5, 2}), empty.at(vec{5, 1.5, 2}))

	system := particle.NewSystem(nil)
	system.Burst(r.effects.Get("puff"), particle.Source{Position: ahead})
	r.mostly("a particle", r.shoot(downHall, func(s *scene.Scene) { s.AddParticles(system) }).at(vec{5, 4.2, 2}), 2)
}

func (r *rig) checkLook(empty picture) {
	wall, cube := vec{12, 4, 2}, scene.Object{Model: r.models.Get("Cube"), Position: vec{2.2, 3, 2}, Tint: red}
	foggy := r.shoot(downHall, func(s *scene.Scene) {
		s.Look.Fog, s.Look.FogDistance = vec{0, 0, 0.6}, 6
		s.Add(cube)
	})
	r.mostly("a far wall in fog", foggy.at(wall), 2)
	r.mostly("a near cube in fog", foggy.at(cube.Position), 0)
	r.mostly("a tinted picture", r.shoot(downHall, func(s *scene.Scene) { s.Look.Tint = vec{0.5, 1, 0.5} }).at(wall), 1)
	r.brighter("a longer exposure", r.shoot(downHall, func(s *scene.Scene) { s.Look.Exposure = 4 }).at(wall), empty.at(wall), 1.5)
	grey := r.shoot(downHall, func(s *scene.Scene) {
		s.Look.Saturation = 0
		s.Add(cube)
	}).at(cube.Position)
	r.same("a red cube with no saturation", grey, vec{grey[0], grey[0], grey[0]})
}

func capture(t *testing.T, window *render.Window, c *canvas.Canvas, width, height int) *image.NRGBA {
	t.Helper()
	shot, err := window.Capture(nil, c, width, height)
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

func TestCanvas(t *testing.T) {
	window, c := open(t, render.Config{}), canvas.New()
	c.Begin(width, height)
	c.Fill(canvas.Rect{W: 160, H: 80}, red)
	c.Fill(canvas.Rect{X: 80, W: 80, H: 80}, mgl32.Vec4{0, 0, 1, 0.5})
	c.Image(canvas.Rect{Y: 640, W: 80, H: 80}, &image.NRGBA{Pix: []uint8{9, 99, 199, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, mgl32.Vec4{1, 1, 1, 1})
	c.Clip(canvas.Rect{X: 640, W: 640, H: 360})
	c.Disc(mgl32.Vec2{640, 360}, 160, red)
	shot := capture(t, window, c, width, height)
	for at, want := range map[image.Point][3]uint8{
		{0, 0}: {255, 0, 0}, {19, 9}: {127, 0, 128}, {20, 9}: {}, {19, 10}: {}, {5, 85}: {9, 99, 199},
		{85, 40}: {255, 0, 0}, {75, 40}: {}, {85, 50}: {}, {98, 27}: {},
	} {
		got := shot.NRGBAAt(at.X, at.Y)
		if (vec{float32(got.R) - float32(want[0]), float32(got.G) - float32(want[1]), float32(got.B) - float32(want[2])}).Len() > 2 {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}

	// Text that is crisp has edges one pixel wide at any size, where stretched text has wider ones.
	for _, rows := range []int{180, 720} {
		c.Begin(rows, rows)
		c.Text(100, 100, "I", canvas.Style{Size: 300})
		shot, full, partial := capture(t, window, c, rows, rows), 0, 0
		for x := range rows {
			if pixel := shot.NRGBAAt(x, rows*290/720); pixel == (color.NRGBA{255, 255, 255, 255}) {
				full++
			} else if pixel.R > 0 {
				partial++
			}
		}
		if full < rows/25 || full > rows/12 || partial > 2 {
			t.Errorf("at %d rows, a stem has %d full pixels and %d partial ones", rows, full, partial)
		}
	}
}
