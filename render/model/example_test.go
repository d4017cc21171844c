package model_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/render/model"
)

func Example() {
	library, err := model.Parse("models.yaml", []byte(`
models:
  Turret:
    parts:
      - cylinder: [4, 10]
      - at: [0, 0, 8]
        animate: {turn: [0, 0, 1], channel: yaw}
        parts:
          - box: [12, 4, 4]
          - {name: muzzle, at: [6, 0, 0]}`))
	if err != nil {
		log.Fatal(err)
	}
	turret := library.Get("Turret")
	var pose model.Pose
	pose.Set("yaw", 90)
	muzzle, _ := turret.Locate("muzzle", pose)
	fmt.Printf("%v %.0f\n", turret.Channels(), muzzle.Col(3).Vec3())
	// Output: [yaw] [0 6 8]
}
