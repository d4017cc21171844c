package inspect_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect"
	game "github.com/chitin-ecs/chitin/inspect/internal/yard"
)

func Example() {
	tuner, err := inspect.NewTuner(game.Schema, "internal/yard", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = tuner.Close() }()

	w := ecs.NewWorld(game.Schema)
	tuner.Apply(w)
	loop := ecs.NewLoop(w)
	loop.AfterStep(func() { tuner.Apply(w) })

	inspector, err := inspect.New(loop, w, inspect.Config{Tuner: tuner})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = inspector.Close() }()
	url, err := inspector.Listen("")
	if err != nil {
		log.Fatal(err)
	}

	// A game prints the URL, and calls loop.Run.
	fmt.Println(strings.HasPrefix(url, "http://127.0.0.1:"))
	// Output: true
}

func ExampleEdit_Apply() {
	w := ecs.NewWorld(game.Schema)
	knight, _ := w.Spawn(game.KindKnight)
	fmt.Println(inspect.Edit{Entity: knight, Field: "Raider.speed", Value: "-1"}.Apply(w))
	fmt.Println(inspect.Edit{Entity: knight, Field: "Raider.speed", Value: "4.5"}.Apply(w))
	fmt.Println(ecs.Get[game.Raider](w, knight).Speed)
	// Output:
	// -1 is below the minimum of 0
	// <nil>
	// 4.5
}
