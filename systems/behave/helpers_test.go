package behave_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/systems/behave"
)

// puppet is an agent whose leaves answer as a test tells them to.
type puppet struct {
	cues string // "p" makes that condition hold; "a+" makes that action succeed, and "a-" fail
	ran  []string
}

func puppets() *behave.Library[*puppet] {
	var library behave.Library[*puppet]
	for _, name := range []string{"p", "q"} {
		library.Condition(name, func(p *puppet) bool { return strings.Contains(p.cues, name) })
	}
	for _, name := range []string{"a", "b", "c"} {
		library.Action(name, func(p *puppet, tick behave.Tick) behave.Status {
			if tick.First {
				p.ran = append(p.ran, name)
			} else {
				p.ran = append(p.ran, fmt.Sprint(name, int64(tick.Elapsed/ecs.Second)))
			}
			switch {
			case strings.Contains(p.cues, name+"+"):
				return behave.Success
			case strings.Contains(p.cues, name+"-"):
				return behave.Failure
			}
			return behave.Running
		})
	}
	return &library
}

func load[Agent any](t testing.TB, library *behave.Library[Agent], name, text string) *behave.Tree[Agent] {
	t.Helper()
	trees, err := library.Parse("t.yaml", []byte(text), name)
	if err != nil {
		t.Fatal(err)
	}
	return trees[name]
}

// soldier is an agent for testdata/bots.yaml. Its leaves answer from mood, and
// sum up in trace all that they are told.
type soldier struct{ mood, trace uint64 }

func soldiers() *behave.Library[*soldier] {
	var library behave.Library[*soldier]
	act := func(id uint64) behave.Action[*soldier] {
		return func(s *soldier, tick behave.Tick) behave.Status {
			s.trace = s.trace*1099511628211 + id + uint64(tick.Elapsed)<<8
			return min(behave.Status(tick.Rand.IntN(12)), behave.Running)
		}
	}
	for i, name := range []string{"medkit", "grenade", "fight", "roam"} {
		library.Action(name, act(uint64(i)))
	}
	for i, name := range []string{"enemyNear", "enemyWeak", "rich"} {
		library.Condition(name, func(s *soldier) bool { return s.mood>>(8+i)&1 != 0 })
	}
	library.ConditionWith("healthBelow", func(args *behave.Args) behave.Condition[*soldier] {
		share := args.Float("share").Between(0, 1).Required()
		return func(s *soldier) bool { return float32(s.mood&255) < share*255 }
	})
	library.ActionWith("goTo", func(args *behave.Args) behave.Action[*soldier] {
		place := args.Choice("place", "Armoury", "Medipad").Required()
		if args.Bool("run").Or(false) && place == "Armoury" {
			args.Errorf("run", "nobody runs to the %s", place)
		}
		return act(uint64(place[0]))
	})
	library.ActionWith("buy", func(args *behave.Args) behave.Action[*soldier] {
		items := behave.ListOf(args, "items", []int{0, 1}, func(i int) string { return []string{"Rifle", "Helmet"}[i] }).Required()
		return act(uint64(10 + items[0]))
	})
	return &library
}

func botsFile(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/bots.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// career is all the state of one soldier's play.
type career struct {
	soldier soldier
	memory  behave.Memory
	source  rand.PCG
	now     ecs.Time
}

func (c *career) play(tree *behave.Tree[*soldier], random *rand.Rand, ticks int) {
	for range ticks {
		if random.IntN(10) == 0 {
			c.soldier.mood = random.Uint64()
		}
		c.now += 100
		tree.Run(&c.soldier, &c.memory, c.now, random)
	}
}
