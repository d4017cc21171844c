package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/m/base"
	"example.com/m/left"
	"example.com/m/probe/trace"
	"example.com/m/right"
	"github.com/chitin-ecs/chitin/ecs"
)

func TestAmendmentsReachAnImportedKindOnlyInThisWorld(t *testing.T) {
	for schema, want := range map[*ecs.Schema][]string{
		Schema:      {"left.Shield", "base.Health", "right.Owned"},
		base.Schema: {"base.Health"},
	} {
		w := ecs.NewWorld(schema)
		crate, err := base.SpawnBigCrate(w, base.BigCrateArgs{})
		if err != nil {
			t.Fatal(err)
		}
		base.SendDamage(w, crate, &base.Damage{Cause: CauseAcid})
		if got := trace.Take(); !slices.Equal(got, want) {
			t.Errorf("in %s, Damage went to %v", schema.Package, got)
		}
	}
}

func TestSpawnTakesValuesAndNamesOpenOnes(t *testing.T) {
	w := ecs.NewWorld(Schema)
	if _, err := SpawnGhost(w, GhostArgs{}); err == nil || !strings.Contains(err.Error(), "Health.name") {
		t.Errorf("got %v", err)
	}
	ghost, err := SpawnGhost(w, GhostArgs{
		Health:     HealthValues{Name: ecs.Some("Boo")},
		BaseHealth: base.HealthValues{Regen: ecs.Some[float32](7)},
	})
	if err != nil {
		t.Fatal(err)
	}
	const want = "{Max:400 Regen:7 Lost:0 Last:Cause(3) Perks:[Fast] Tilt:{W:1 V:[0 0 0]}}"
	if got := fmt.Sprintf("%+v", *ecs.Get[base.Health](w, ghost)); got != want {
		t.Error(got)
	}
	if owned := ecs.Get[right.Owned](w, ghost); owned.Owner != ghost || owned.Best.Count != 1 {
		t.Errorf("got %+v", owned)
	}
}

func TestEnumsPrintTheirNames(t *testing.T) {
	if got := fmt.Sprint(base.CauseFire, left.CauseShock, base.PerksFast|right.PerksTough, base.Perks(0)); got != "Fire Cause(2) [Fast, 1<<2] []" {
		t.Error(got)
	}
}

func TestThinkersKeepTheirPeriod(t *testing.T) {
	w := ecs.NewWorld(Schema)
	hero, _ := SpawnHero(w, HeroArgs{BaseHealth: base.HealthValues{Regen: ecs.Some[float32](1)}})
	heal, _ := HealthHeal.Due(w, hero)
	end, _ := base.MatchEnd.Due(w, w.Resources())
	if _, running := HealthFaint.Due(w, hero); running || heal != 250 || end != 90_000 {
		t.Errorf("Faint runs: %t; Heal is due at %v, End at %v", running, heal, end)
	}
}

func TestEmitCarriesTheEvent(t *testing.T) {
	w, got := ecs.NewWorld(Schema), ""
	for _, event := range w.Raw().Model().Events {
		got += fmt.Sprintln(event.Name, event.To == ecs.Everyone, event.Reliable)
	}
	ecs.OnEmit(w, func(_ ecs.Entity, event Won) { got += fmt.Sprintln(event) })
	ecs.OnEmit(w, func(_ ecs.Entity, event Hurt) { got += fmt.Sprintln(int(event.Cause), int(event.At)) })
	EmitWon(w, ecs.None)
	EmitHurt(w, ecs.None, Hurt{Cause: CauseAcid, At: 5})
	if got != "base.Burst false false\ngame.Won true true\ngame.Hurt false false\n{}\n3 5\n" {
		t.Error(got)
	}
}

func TestSpawnAndSendDoNotAllocate(t *testing.T) {
	w := ecs.NewWorld(base.Schema)
	allocations := testing.AllocsPerRun(100, func() {
		crate, _ := base.SpawnCrate(w, base.CrateArgs{Loot: base.LootValues{Slots: ecs.Some([]base.Slot{{Count: 3}})}})
		SendDie(w, crate, &Die{Words: "unheard"})
		w.Despawn(crate)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
