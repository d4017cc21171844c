// Package gallery is one frame with all that the back end can draw, for comparing its pictures between platforms.
package gallery

import (
	"errors"
	"image"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/internal/fixture"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

// Width and Height are those of its pictures.
const Width, Height = 320, 180

type vec = mgl32.Vec3

// New takes the binary form of [fixture.Flag].
func New(flagFile []byte) (*scene.Scene, *canvas.Canvas, error) {
	hall, levelErr := level.Parse("map.yaml", []byte(fixture.Map+fixture.Movers))
	models, modelsErr := model.Parse("models.yaml", []byte(fixture.Models))
	effects, effectsErr := particle.Parse("effects.yaml", []byte(fixture.Effects))
	flag, flagErr := model.ReadGLTF(fstest.MapFS{"flag.glb": {Data: flagFile}}, "flag.glb")
	if err := errors.Join(levelErr, modelsErr, effectsErr, flagErr); err != nil {
		return nil, nil, err
	}
	red := mgl32.Vec4{1, 0, 0, 1}
	s := scene.New(scene.NewStage(hall, nil))
	s.Begin(scene.Camera{Position: vec{1, 4, 2}}, 1)
	s.PlaceMover(0, level.Pose{Position: vec{6, 1.5, 3}, Rotation: level.Rotation(vec{30, 0, 0})})

	cube := models.Get("Cube")
	for range 600 { // more bones than one row of their texture holds
		s.Add(scene.Object{Model: cube, Position: vec{11, 4, 1}})
	}
	s.Add(scene.Object{Model: cube, Position: vec{6, 6.5, 0.5}, Tint: red, Unbuilt: 0.4, Shadow: true})
	s.Add(scene.Object{Model: cube, Position: vec{5, 2, 0.8}, Tint: red, Ghost: true})
	s.Add(scene.Object{Model: cube, Position: vec{2, -1.6, -1}, Scale: 0.5, FirstPerson: true})
	s.Add(scene.Object{Model: models.Get("Lamp"), Position: vec{5, 4, 3}})
	s.Add(scene.Object{Model: flag, Position: vec{7, 7, 1}, Rotation: mgl32.QuatRotate(3, vec{0, 0, 1}), Pose: model.Pose{Clip: "wave", Time: 0.3}})
	s.AddLight(scene.Light{Position: vec{8, 1, 1}, Radius: 3, Color: vec{0, 0.3, 1}})
	s.AddDecal(scene.Decal{Position: vec{6, 4, 0}, Radius: 1.5, Pattern: scene.Creep, Color: mgl32.Vec4{0.4, 0.5, 0.1, 1}})
	s.AddBeam(scene.Beam{From: vec{5, 3, 1.2}, To: vec{5, 5, 1.4}, Width: 0.2, Color: red})
	system := particle.NewSystem(nil)
	system.Burst(effects.Get("puff"), particle.Source{Position: vec{8, 3, 2}})
	s.AddParticles(system)

	c := canvas.New()
	c.Begin(Width, Height)
	c.Text(20, 10, "Gallery", canvas.Style{Size: 80})
	c.Image(canvas.Rect{Y: 640, W: 80, H: 80}, &image.NRGBA{Pix: []uint8{9, 99, 199, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, mgl32.Vec4{1, 1, 1, 1})
	c.Clip(canvas.Rect{X: 1200, W: 80, H: 80})
	c.Disc(mgl32.Vec2{1200, 80}, 60, red)
	return s, c, nil
}
