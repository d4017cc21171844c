package main

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

func TestTheDefenceHoldsAndEveryTowerEarns(t *testing.T) {
	g, err := newGame()
	if err == nil {
		err = g.play()
	}
	if err != nil {
		t.Fatal(err)
	}
	if g.siege.Lives <= 0 || len(g.plots) > 0 {
		t.Errorf("%d lives and %d empty plots are left", g.siege.Lives, len(g.plots))
	}
	for e := range components.Buildings(g.world, defenders) {
		if ecs.Get[Tower](g.world, e).Earned == 0 {
			t.Errorf("a %s earned nothing", g.world.KindName(g.world.KindOf(e)))
		}
	}
}

func TestTheShieldActsBeforeHealth(t *testing.T) {
	for harm, want := range map[components.Harm]float32{0: 10, HarmElectric: 50} {
		w := ecs.NewWorld(Schema)
		knight, err := w.Spawn(KindKnight)
		if err != nil {
			t.Fatal(err)
		}
		damage := components.Damage{Amount: 70, Harm: harm}
		if components.SendDamage(w, knight, &damage); damage.Dealt != want {
			t.Errorf("%v: health lost %v, want %v", harm, damage.Dealt, want)
		}
	}
}
