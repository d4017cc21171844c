//go:build cgo

package render_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render"
	"github.com/chitin-ecs/chitin/render/canvas"
	"github.com/chitin-ecs/chitin/render/model"
	"github.com/chitin-ecs/chitin/render/scene"
)

// A game leaves out Offscreen, and calls Poll and Draw in a loop instead of Capture.
func Example() {
	window, err := render.Open(render.Config{Offscreen: true})
	if err != nil {
		log.Fatal(err)
	}
	defer window.Close()
	models, err := model.Parse("models.yaml", []byte(`
materials: {paint: {color: "#e02020"}}
models: {Ball: {sphere: 1, material: paint}}`))
	if err != nil {
		log.Fatal(err)
	}

	s, c := scene.New(nil), canvas.New()
	s.Begin(scene.Camera{Position: mgl32.Vec3{4, 0, 0}, Forward: mgl32.Vec3{-1, 0, 0}}, 0)
	s.Add(scene.Object{Model: models.Get("Ball")})
	c.Begin(320, 180)
	c.Text(20, 20, "A ball", canvas.Style{Size: 48})

	picture, err := window.Capture(s, c, 320, 180)
	if err != nil {
		log.Fatal(err)
	}
	middle := picture.NRGBAAt(160, 90)
	fmt.Println("red:", middle.R/2 > middle.G)
	// Output: red: true
}
