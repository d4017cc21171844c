package ecs_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
)

func TestAHandleNeverRepeats(t *testing.T) {
	w := ecs.NewWorld(nil)
	first := spawn(t, w, ecs.NoKind)
	w.Despawn(first)
	ecs.SkipToLastGeneration(w)
	last := spawn(t, w, ecs.NoKind)
	equal(t, "the last handle's index", last.Index(), first.Index())
	w.Despawn(last)

	data, err := save.Marshal(w, nil)
	must(t, err)
	saved, err := save.Parse(data)
	must(t, err)
	loaded := ecs.NewWorld(nil)
	must(t, saved.Load(loaded))
	equal(t, "the hash after a load", loaded.Hash(), w.Hash())
	for _, world := range []*ecs.World{w, loaded} {
		equal(t, "the next index", spawn(t, world, ecs.NoKind).Index(), first.Index()+1)
		equal(t, "the first is alive again", world.Alive(first), false)
	}
}
