package scene_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/scene"
)

func Example() {
	l, err := level.Parse("hall.yaml", []byte(`
rooms: [{min: [0, 0, 0], max: [12, 8, 4]}]
lights: [{at: [6, 4, 3], radius: 9}]`))
	if err != nil {
		log.Fatal(err)
	}
	s := scene.New(scene.NewStage(l, nil))

	// Each frame, before the scene goes to a window:
	blast := mgl32.Vec3{9, 4, 0}
	s.Begin(scene.Camera{Position: mgl32.Vec3{1, 4, 2}, FOV: 90}, 0)
	s.AddLight(scene.Light{Position: blast, Radius: 4, Color: mgl32.Vec3{1, 0.6, 0.2}})
	s.AddDecal(scene.Decal{Position: blast, Radius: 1, Color: mgl32.Vec4{0, 0, 0, 0.8}})

	fmt.Println(s.Project(blast, mgl32.Vec2{1280, 720}))
	// Output: [640 450] true
}
