package components_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// Health works by itself, with no other component and no system.
func Example() {
	w := ecs.NewWorld(components.Schema)
	spawn := func() ecs.Entity {
		e, err := w.Spawn(ecs.NoKind, components.HealthValues{}.Apply)
		if err != nil {
			log.Fatal(err)
		}
		return e
	}
	victim, first, second := spawn(), spawn(), spawn()

	components.SendDamage(w, victim, &components.Damage{Amount: 30, Source: first})
	components.SendDamage(w, victim, &components.Damage{Amount: 20, Source: second})
	components.SendHeal(w, victim, &components.Heal{Amount: 10})

	health := ecs.Get[components.Health](w, victim)
	fmt.Println("health", health.Shown())
	for _, share := range health.Shares() {
		fmt.Printf("owes %.2f\n", share)
	}
	// Output:
	// health 60
	// owes 0.24
	// owes 0.16
}
