package store_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// Items move among characters, bags, a chest and the ground, while players carry each other, die, pause and log out.
func TestEachCheckpointHasEachItemOnce(t *testing.T) {
	const items = 12
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 0))
		db := openFile(t)
		g := start(t, db, setup{})
		w := g.world()
		for number := range int32(items) {
			spawnItem(t, w, number, g.chest())
		}
		pick := func(from []ecs.Entity) ecs.Entity { return from[random.IntN(len(from))] }
		players := make([]*nettest.Player, 4)
		for step := range 150 {
			who := random.IntN(len(players))
			p := players[who]
			present := entitiesOf(w, hamlet.KindItem)
			holder := pick(append(append(entitiesOf(w, hamlet.KindGuard), g.chest(), ecs.None), present...))
			switch chance := random.IntN(20); {
			case p == nil:
				players[who], _ = g.join(fmt.Sprint("player", who))
			case chance < 2:
				g.leave(p)
				players[who] = nil
			case chance == 2:
				g.Tick() // which undoes cycles, and so may give it children
				dead := p.Peer().Avatar()
				for child := range w.Children(dead) {
					g.give(child, ecs.None)
				}
				w.Despawn(dead)
				p.Peer().SetAvatar(spawn(t, w, hamlet.KindGuard))
			case chance == 3:
				g.Loop.SetPaused(!g.Loop.Paused())
			case chance == 4 && !w.DescendsFrom(holder, p.Peer().Avatar()):
				must(t, ecs.Add[hamlet.Held](w, p.Peer().Avatar(), ecs.With(hamlet.Held{By: holder})))
			case chance < 8:
				g.checkpoint()
				copies := copiesIn(readContents(t, db))
				for number := range int32(items) {
					if copies[number] != 1 {
						t.Fatalf("with the seed %d, step %d stores %s", seed, step, storedItems(t, db))
					}
				}
			case len(present) > 0:
				g.give(pick(present), holder)
			}
		}
	}
}

// copiesIn counts the items of each number that outlast a tick.
func copiesIn(stored contents) map[int32]int {
	copies := map[int32]int{}
	for _, worlds := range []map[string]*ecs.World{stored.worlds, stored.characters} {
		for _, w := range worlds {
			w.Step()
			for _, e := range entitiesOf(w, hamlet.KindItem) {
				copies[ecs.Get[hamlet.Memory](w, e).Kept]++
			}
		}
	}
	return copies
}
