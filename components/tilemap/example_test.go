package tilemap_test

import (
	"fmt"
	"image"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

func Example() {
	const grass, stone = 0, 1
	w := ecs.NewWorld(tilemap.Schema) // or a schema that imports it
	tiles, err := tilemap.New(w, tilemap.Config{Contents: map[uint8]level.Contents{stone: level.Solid}, Absent: stone})
	if err == nil {
		err = tiles.Fill(image.Rect(0, 0, 9, 3), grass)
	}
	if err != nil {
		log.Fatal(err)
	}
	tiles.Set(image.Pt(4, 0), stone)
	tiles.Set(image.Pt(4, 1), stone)

	from, to := tiles.Center(image.Pt(0, 0)), tiles.Center(image.Pt(8, 0))
	walker := tilemap.Walker{Box: level.Box{Min: mgl32.Vec3{-0.4, -0.4, 0}, Max: mgl32.Vec3{0.4, 0.4, 0}}}
	report := func() {
		path, _ := tiles.Path(walker, from, to)
		fmt.Println("in sight:", components.SpaceOf(w).Sees(from, to), "- a straight path:", len(path) == 2)
	}
	report()
	tiles.Set(image.Pt(4, 0), grass) // dig
	report()
	// Output:
	// in sight: false - a straight path: false
	// in sight: true - a straight path: true
}
