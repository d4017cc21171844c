package game_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

func Example() {
	station, err := maps.Load(maps.Builtin)
	if err != nil {
		log.Fatal(err)
	}
	w, err := game.NewWorld(station, ecs.Seed(1))
	if err != nil {
		log.Fatal(err)
	}

	player := game.AddPlayer(w, "Player 1", false)
	game.Do(w, player, game.JoinTeam{Side: game.Aliens})
	game.Do(w, player, game.Choose{Starter: game.KindDretch})
	w.Step()

	fmt.Println(w.KindName(ecs.Get[game.Player](w, player).Class))
	fmt.Println(game.Explain(game.Do(w, player, game.Evolve{Class: game.KindTyrant})))
	// Output:
	// Dretch
	// Your team needs more momentum.
}
