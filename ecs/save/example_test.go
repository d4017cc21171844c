package save_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	game "github.com/chitin-ecs/chitin/ecs/save/internal/after"
)

type Score struct{ Points int }

func newGame(mapName string) *ecs.World {
	fmt.Println("playing on", mapName)
	w := ecs.NewWorld(nil, ecs.Seed(1))
	players := ecs.NewQuery[struct{ Score []Score }](w)
	w.AddSystem("score", func(ecs.Tick) {
		for table := range players.Tables() {
			for i := range table.Score {
				table.Score[i].Points += w.Rand().IntN(10)
			}
		}
	})
	return w
}

func Example() {
	w := newGame("station")
	if _, err := w.Spawn(ecs.NoKind, ecs.With(Score{})); err != nil {
		log.Fatal(err)
	}
	w.Step()
	data, err := save.Marshal(w, []byte("station")) // or save.WriteFile, for a file
	if err != nil {
		log.Fatal(err)
	}

	s, err := save.Parse(data) // or save.ReadFile
	if err != nil {
		log.Fatal(err)
	}
	loaded := newGame(string(s.Note()))
	if err := s.Load(loaded); err != nil {
		log.Fatal(err)
	}
	w.Step()
	loaded.Step()
	fmt.Println(loaded.Tick(), loaded.Hash() == w.Hash())
	// Output:
	// playing on station
	// playing on station
	// 2 true
}

func ExampleLosses() {
	s, err := save.ReadFile("testdata/format1.save")
	if err != nil {
		log.Fatal(err)
	}
	w := ecs.NewWorld(nil) // a schema with none of the save's kinds
	if losses, ok := errors.AsType[save.Losses](s.Load(w)); ok {
		fmt.Println(losses) // ask the player, and then call s.LoadWithLosses(w)
	}
	// Output:
	// loading the save would lose data:
	//   game.Crate: the kind is gone, and its entities with it (1 in the save)
	//   game.Match: the component is gone (1 in the save)
	//   game.Tower: the kind is gone, and its entities with it (2 in the save)
}

func ExampleMigrate() {
	s, err := save.ReadFile("testdata/format1.save")
	if err != nil {
		log.Fatal(err)
	}
	// Bags once had spare keys. Now they are locked unless they had one.
	upgrade := func(m *save.Migrant) error {
		if m.Has("Bag.spare") {
			locked := m.Take("Bag.spare").Int() == 0
			m.Set(game.BagValues{Locked: ecs.Some(locked)}.Apply)
			fmt.Println(m.Kind(), "is locked:", locked)
		}
		return nil
	}
	w := ecs.NewWorld(game.Schema)
	fmt.Println(s.Load(w, save.Migrate(upgrade)))
	// Output:
	// Crate is locked: false
	// <nil>
}

func ExampleMarshalEntity() {
	town := newGame("town")
	hero, err := town.Spawn(ecs.NoKind, ecs.With(Score{Points: 12}))
	if err != nil {
		log.Fatal(err)
	}
	data, err := save.MarshalEntity(town, hero) // with its children, if it has any
	if err != nil {
		log.Fatal(err)
	}

	saved, err := save.ParseEntity(data)
	if err != nil {
		log.Fatal(err)
	}
	dungeon := newGame("dungeon")
	hero, err = saved.Spawn(dungeon)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[Score](dungeon, hero).Points)
	// Output:
	// playing on town
	// playing on dungeon
	// 12
}
