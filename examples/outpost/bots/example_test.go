package bots_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func Example() {
	m, err := maps.Load("testdata/hall.yaml") // or maps.Builtin
	if err != nil {
		log.Fatal(err)
	}
	atlas, err := bots.Survey(m)
	if err != nil {
		log.Fatal(err)
	}
	w, err := game.NewWorld(m)
	if err != nil {
		log.Fatal(err)
	}
	crew, err := bots.Add(w, atlas)
	if err != nil {
		log.Fatal(err)
	}
	if err := crew.Teach("calm.yaml", []byte("alien: roam\nhuman: [goHome, stay]")); err != nil {
		log.Fatal(err)
	}
	player, err := crew.Join(game.Humans)
	if err != nil {
		log.Fatal(err)
	}
	for range 20 {
		w.Step()
	}
	fmt.Println(crew.Doing(player))
	// Output: human > stay (calm.yaml:2:17)
}
