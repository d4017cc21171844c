package components_test

import (
	"maps"
	"math"
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

func spawn(t *testing.T, w *ecs.World, inits ...ecs.Init) ecs.Entity {
	t.Helper()
	e, err := w.Spawn(ecs.NoKind, inits...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func newVictim(t *testing.T) (*ecs.World, ecs.Entity, *components.Health) {
	t.Helper()
	w := ecs.NewWorld(components.Schema)
	e := spawn(t, w, components.HealthValues{}.Apply)
	return w, e, ecs.Get[components.Health](w, e)
}

func TestAccountsLeaveOutOverkillAndSelf(t *testing.T) {
	w, e, health := newVictim(t)
	first, second := spawn(t, w), spawn(t, w)
	for _, damage := range []components.Damage{{Amount: 25, Source: first}, {Amount: 10, Source: e}, {Amount: 25, Source: first}, {Amount: 500, Source: second}} {
		components.SendDamage(w, e, &damage)
	}
	if got := maps.Collect(health.Shares()); !maps.Equal(got, map[ecs.Entity]float32{first: 0.5, second: 0.4}) || !health.Dead {
		t.Errorf("shares %v, dead %v", got, health.Dead)
	}
}

func TestTheSmallestAccountGivesWay(t *testing.T) {
	w, e, health := newVictim(t)
	smallest := spawn(t, w)
	components.SendDamage(w, e, &components.Damage{Amount: 1, Source: smallest})
	for range health.Accounts.Cap() {
		components.SendDamage(w, e, &components.Damage{Amount: 2, Source: spawn(t, w)})
	}
	if got := maps.Collect(health.Shares()); len(got) != health.Accounts.Cap() || got[smallest] != 0 {
		t.Errorf("shares %v", got)
	}
}

func TestSenselessAmountsDoNothing(t *testing.T) {
	w, e, health := newVictim(t)
	health.Health = 0.1
	for _, amount := range []float32{0, -5, float32(math.NaN())} {
		components.SendDamage(w, e, &components.Damage{Amount: amount})
		components.SendHeal(w, e, &components.Heal{Amount: amount})
	}
	if health.Health != 0.1 || health.Shown() != 1 {
		t.Errorf("health %v, shown as %v", health.Health, health.Shown())
	}
}

func TestHealingIsCappedAndForTheLiving(t *testing.T) {
	w, e, health := newVictim(t)
	health.Health = 90
	heal := components.Heal{Amount: 50}
	if components.SendHeal(w, e, &heal); heal.Amount != 10 || health.Health != 100 {
		t.Errorf("healed %v to %v", heal.Amount, health.Health)
	}
	if !components.Kill(w, e, components.Die{}) || components.Kill(w, e, components.Die{}) {
		t.Error("it must die exactly once")
	}
	if components.SendHeal(w, e, &heal); health.Health != 0 || health.Shown() != 0 {
		t.Errorf("the dead have %v health", health.Health)
	}
}
