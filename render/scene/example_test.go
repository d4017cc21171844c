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

func ExampleScene_PlaceMover() {
	l, err := level.Parse("hall.yaml", []byte(`
rooms: [{min: [0, 0, 0], max: [12, 4, 4]}]
movers: [{kind: door, min: [6, 0, 0], max: [6.5, 4, 4], move: [0, 0, 3]}]`))
	if err != nil {
		log.Fatal(err)
	}
	s := scene.New(scene.NewStage(l, nil))

	// Each frame. A game takes the pose from the mover's entity.
	open := l.Movers()[0].Route[1].Pose()
	s.Begin(scene.Camera{Position: mgl32.Vec3{0.25, 2, 2}, FOV: 90}, 0)
	s.PlaceMover(0, open)

	fmt.Println(s.Project(open.Position, mgl32.Vec2{1280, 720}))
	// Output: [640 180] true
}
