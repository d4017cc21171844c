package maps_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func ExampleLoad() {
	m, err := maps.Load(maps.Builtin) // or "pak1-maps.pk3:oasago2"
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Level.Name(), "starts with a", m.Layout[0].Name)
	// Output: Cinder Station starts with a reactor
}
