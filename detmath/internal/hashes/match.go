package main

import (
	"fmt"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/bots"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
)

// playMatch runs four minutes of bots. Each life has the next outfit, which would take them far longer to earn.
func playMatch(m *maps.Map, seen coverage) {
	w := must(game.NewWorld(m, ecs.Seed(1)))
	seen.watch(w)
	crew := must(bots.Add(w, must(bots.Survey(m))))
	for range 8 {
		must(crew.Join(game.Aliens))
		must(crew.Join(game.Humans))
	}
	lives := map[uint8]int{}
	wasAlive := map[ecs.Entity]bool{}
	for w.Tick() < 2400 {
		for _, side := range []uint8{game.Aliens, game.Humans} {
			game.EconomyOf(w, side).Momentum = 300 // which unlocks every building
		}
		w.Step()
		for _, player := range crew.Players() {
			if side := components.SideOf(w, player); isAlive(w, player) && !wasAlive[player] {
				lives[side]++
				all := outfits(w, side)
				all[lives[side]%len(all)].putOn(w, player)
			}
			wasAlive[player] = isAlive(w, player)
		}
		if w.Tick()%200 == 0 {
			fmt.Printf("match, tick %d: %016x\n", w.Tick(), w.Hash())
		}
	}
}
