package particle_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/render/particle"
)

func Example() {
	library, err := particle.Parse("effects.yaml", []byte(`
effects:
  sparks: {particles: {count: 30, size: 2, speed: [100, 300], life: 500ms}}`))
	if err != nil {
		log.Fatal(err)
	}
	system := particle.NewSystem(nil)
	system.Burst(library.Get("sparks"), particle.Source{})
	for range 2 {
		system.Step(0.3) // and then give it to Scene.AddParticles
		fmt.Println(system.Len())
	}
	// Output:
	// 30
	// 0
}
