package assets_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/render/model"
)

// Aim a turret, and find where its muzzle flash goes.
func Example() {
	art, err := assets.Load()
	if err != nil {
		log.Fatal(err)
	}
	var pose model.Pose
	pose.Set(assets.ChannelYaw, 90)
	muzzle, _ := art.Look("MachineGun").Model.Locate(assets.PartMuzzle, pose)
	fmt.Printf("%s, %.0f to the left\n", art.Look("TurretGun").Fire.Effect.Name(), muzzle.Col(3).Y())
	// Output: muzzleFlash, 28 to the left
}
