package nav_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
)

func Example() {
	l, err := level.Parse("hall.yaml", []byte(`
rooms: [{min: [0, 0, 0], max: [20, 4, 5]}]
boxes: [{min: [8, 0, 0], max: [12, 4, 1]}] # a block across the hall
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	graph, err := nav.Build(l, nav.Body{
		Box:   level.Box{Min: mgl32.Vec3{-0.5, -0.5, 0}, Max: mgl32.Vec3{0.5, 0.5, 1.8}},
		Speed: 10, Gravity: 25, StepHeight: 0.5, JumpSpeed: 8.5, AirAcceleration: 10, MaxDrop: 5,
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	start := mgl32.Vec3{2, 2, 0}
	path, _ := graph.Path(start, mgl32.Vec3{18, 2, 0})
	for _, waypoint := range path {
		if waypoint.Move != nav.Walk {
			fmt.Printf("%v to a height of %.0f\n", waypoint.Move, waypoint.Position.Z())
		}
	}

	// Before each step of movement, a follower says what to do.
	follower := graph.Follow(path)
	steering := follower.Steer(nav.Motion{Position: start, Grounded: true}, 0.02)
	fmt.Printf("push along x: %.0f\n", steering.Direction.X())
	// Output:
	// jump to a height of 1
	// drop to a height of 0
	// push along x: 1
}

// liftAt stands for a game's world, such as a components.Space, which knows where each mover is.
type liftAt level.Pose

func (l liftAt) MoverPose(int) level.Pose { return level.Pose(l) }

func ExampleMovers() {
	l, err := level.Parse("tower.yaml", []byte(`
rooms: [{min: [0, 0, 0], max: [20, 4, 9]}]
boxes: [{min: [12, 0, 0], max: [20, 4, 6]}] # too high for a jump
movers: [{kind: lift, min: [9, 0, 0], max: [12, 4, 0.25], move: [0, 0, 5.75]}]
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	graph, err := nav.Build(l, nav.Body{
		Box:   level.Box{Min: mgl32.Vec3{-0.5, -0.5, 0}, Max: mgl32.Vec3{0.5, 0.5, 1.8}},
		Speed: 10, Gravity: 25, StepHeight: 0.5,
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	route := l.Movers()[0].Route
	down, up := liftAt(route[0].Pose()), liftAt(route[1].Pose())
	start := mgl32.Vec3{8, 2, 0}
	path, _ := graph.PathAmong(up, start, mgl32.Vec3{18, 2, 6})
	for _, waypoint := range path {
		if waypoint.Move != nav.Walk {
			fmt.Printf("%v to a height of %.0f\n", waypoint.Move, waypoint.Position.Z())
		}
	}

	follower := graph.Follow(path)
	for _, lift := range []liftAt{up, down} {
		steering := follower.Steer(nav.Motion{Position: start, Grounded: true, Movers: lift}, 0.02)
		fmt.Printf("with the lift at %.0f, waiting: %v\n", lift.Position.Z(), steering.Waiting)
	}
	// Output:
	// ride to a height of 6
	// with the lift at 6, waiting: true
	// with the lift at 0, waiting: false
}
