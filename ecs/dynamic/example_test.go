package dynamic_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/dynamic"
	game "github.com/chitin-ecs/chitin/internal/testgame"
)

func ExampleLoad() {
	schema, err := dynamic.Load("testdata/winter.yaml", game.Schema)
	if err != nil {
		log.Fatal(err)
	}
	w := ecs.NewWorld(schema)
	frost, err := dynamic.With(w, "Frost", dynamic.Values{"chill": 3})
	if err != nil {
		log.Fatal(err)
	}
	kind, _ := w.KindNamed("Snowman")
	snowman, err := w.Spawn(kind, frost)
	if err != nil {
		log.Fatal(err)
	}
	game.SendDamage(w, snowman, &game.Damage{Amount: 5})
	fmt.Println(w.Describe(snowman))
	// Output: Snowman #2.1 Health{MaxHealth:20 Lost:5 Deaths:0} Frost{chill:3}
}
