package level_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

func Example() {
	l, err := level.Parse("yard.yaml", []byte(`
rooms:
  - {min: [0, 0, 0], max: [10, 10, 4]}
  - {min: [12, 0, 0], max: [20, 10, 4]}
triggers:
  - {min: [4, 0, 0], max: [5, 10, 1], damage: 20}
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	body := level.Box{Min: mgl32.Vec3{-0.5, -0.5, 0}, Max: mgl32.Vec3{0.5, 0.5, 1.8}}
	from, to := mgl32.Vec3{2, 5, 0.1}, mgl32.Vec3{15, 5, 0.1}

	hit := l.Trace(body, from, to, level.BlocksBodies)
	fmt.Printf("stopped at %.1f by a wall facing %v\n", hit.Position, hit.Normal)
	for trigger := range l.Touching(body, from, hit.Position) {
		fmt.Println("damage on the way:", trigger.Damage)
	}
	fmt.Println("can see next door:", l.Sees(l.Cluster(from), l.Cluster(to)))
	// Output:
	// stopped at [9.5 5.0 0.1] by a wall facing [-1 0 0]
	// damage on the way: 20
	// can see next door: false
}

func ExampleNew() {
	slope := level.Box{Max: mgl32.Vec3{4, 4, 3}}
	l, err := level.New(level.Source{Brushes: []level.Brush{level.RampBrush(slope, level.East, level.Solid, 0)}})
	if err != nil {
		fmt.Println(err)
		return
	}
	hit := l.Ray(mgl32.Vec3{2, 2, 10}, mgl32.Vec3{2, 2, 0}, level.Solid)
	fmt.Printf("%.1f %.1f\n", hit.Position, hit.Normal)
	// Output: [2.0 2.0 1.5] [-0.6 0.0 0.8]
}

func ExampleMover() {
	l, err := level.Parse("gate.yaml", []byte(`
rooms:
  - {min: [0, 0, 0], max: [10, 2, 3]}
movers:
  - {kind: door, name: gate, min: [5, 0, 0], max: [5.5, 2, 3]}
  - {kind: button, min: [0, 0.8, 1], max: [0.2, 1.2, 1.4], move: -x, activates: gate}
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	door, button := &l.Movers()[0], &l.Movers()[1]
	fmt.Println("the button starts", button.Activates, "which opens in", door.Route[0].Travel)
	for _, waypoint := range door.Route {
		hit := door.Trace(waypoint.Pose(), level.Box{}, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{9, 1, 1}, level.Solid)
		fmt.Printf("a shot ends at %.1f\n", hit.Position)
	}
	// Output:
	// the button starts [0] which opens in 750ms
	// a shot ends at [5.0 1.0 1.0]
	// a shot ends at [9.0 1.0 1.0]
}
