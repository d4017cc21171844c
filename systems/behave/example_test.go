package behave_test

import (
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/behave"
)

func Example() {
	type guard struct {
		health float32
		memory behave.Memory
	}
	var library behave.Library[*guard]
	library.ConditionWith("healthBelow", func(args *behave.Args) behave.Condition[*guard] {
		share := args.Float("share").Between(0, 1).Required()
		return func(g *guard) bool { return g.health < share }
	})
	library.Action("heal", func(g *guard, _ behave.Tick) behave.Status {
		if g.health += 0.25; g.health < 1 {
			return behave.Running
		}
		return behave.Success
	})
	library.Action("fight", func(g *guard, _ behave.Tick) behave.Status {
		g.health -= 0.375
		return behave.Running
	})

	trees, err := library.Parse("guard.yaml", []byte(`
guard:
  priorities:
    - if: {healthBelow: 0.4}
      do: recover
    - fight
recover: [heal, wait: 1s]
`), "guard")
	if err != nil {
		log.Fatal(err)
	}

	g := &guard{health: 1}
	for now := ecs.Time(0); now < 5000; now += 1000 {
		trees["guard"].Run(g, &g.memory, now, nil)
		fmt.Println(trees["guard"].Running(&g.memory))
	}
	// Output:
	// guard > fight (guard.yaml:6:7)
	// guard > fight (guard.yaml:6:7)
	// guard > recover > heal (guard.yaml:7:11)
	// guard > recover > heal (guard.yaml:7:11)
	// guard > recover > wait (guard.yaml:7:17)
}
