package journal_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/journal"
)

type Dice struct{ Total int }

func newGame(seed uint64, sides int) *ecs.World {
	w := ecs.NewWorld(nil, ecs.Seed(seed))
	dice := ecs.NewQuery[struct{ Dice []Dice }](w)
	w.AddSystem("roll", func(ecs.Tick) {
		for table := range dice.Tables() {
			for i := range table.Dice {
				table.Dice[i].Total += 1 + w.Rand().IntN(sides)
			}
		}
	})
	return w
}

func addDice(w *ecs.World) error {
	_, err := w.Spawn(ecs.NoKind, ecs.With(Dice{}))
	return err
}

func Example() {
	var file bytes.Buffer
	w := newGame(7, 6)
	recorder, err := journal.Record(&file, w, nil) // or journal.Create, for a file
	if err != nil {
		log.Fatal(err)
	}
	for w.Tick() < 50 {
		if w.Tick() == 20 { // a change from outside the world
			recorder.AddEntry([]byte("add dice"))
			_ = addDice(w)
		}
		recorder.Step() // a world that has a server is stepped by that, as ever
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	j, err := journal.Parse(file.Bytes()) // or journal.ReadFile
	if err != nil {
		log.Fatal(err)
	}
	for _, sides := range []int{6, 100} {
		again := newGame(0, sides)
		replay, err := j.Load(again)
		if err != nil {
			log.Fatal(err)
		}
		replay.OnEntry = func([]byte) error { return addDice(again) }
		for err == nil {
			err = replay.Step()
		}
		fmt.Printf("%d sides: %.35s\n", sides, err)
	}
	// Output:
	// 6 sides: EOF
	// 100 sides: the replay first differs at tick 21
}
