package main

import (
	"maps"
	"slices"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
)

const testPlayers = 2

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCharacter(t *testing.T, player int) *ecs.World {
	w := ecs.NewWorld(Schema)
	_, err := spawnHolder(w, KindHero, firstHero+player)
	must(t, err)
	return w
}

// soundSnapshot has had one trade, of item 0.
func soundSnapshot(t *testing.T) snapshot {
	s := snapshot{worlds: map[string]*ecs.World{}, characters: map[string]*ecs.World{}}
	for i, zone := range zones {
		s.worlds[zone] = ecs.NewWorld(Schema)
		must(t, spawnChests(s.worlds[zone], i))
	}
	for player := range testPlayers {
		s.characters[accountOf(player)] = newCharacter(t, player)
	}
	east := s.worlds["east"]
	put(east, ecs.None, Put{Item: first[Item](east), Into: first[Holder](east)})
	return s
}

func first[T any](w *ecs.World) ecs.Entity {
	entities, _ := each[T](w)
	return entities[0]
}

// copyItem gives the first character a copy of the last chest's last item, and returns the original.
func copyItem(t *testing.T, s snapshot) ecs.Entity {
	entities, items := each[Item](s.worlds["west"])
	item := items[len(items)-1]
	item.Holder = first[Holder](s.characters["0"])
	_, err := s.characters["0"].Spawn(KindLoot, ecs.With(item))
	must(t, err)
	return entities[len(entities)-1]
}

func TestTheAuditFindsEachSortOfHarm(t *testing.T) {
	const character = "the character of account 1"
	for name, c := range map[string]struct {
		change                  func(*testing.T, snapshot)
		lost, duplicated, stale []string
	}{
		"an item changes hands": {
			change: func(t *testing.T, s snapshot) { s.worlds["west"].Despawn(copyItem(t, s)) },
		},
		"a doubled item": {
			change:     func(t *testing.T, s snapshot) { copyItem(t, s) },
			duplicated: []string{"item 59"},
		},
		"a lost item": {
			change: func(_ *testing.T, s snapshot) { s.characters["1"].Despawn(first[Item](s.characters["1"])) },
			lost:   []string{"item 65"},
		},
		"a lost character": {
			change: func(_ *testing.T, s snapshot) { delete(s.characters, "1") },
			lost:   []string{"item 65", "item 66", "item 67", "item 68", "item 69", character},
		},
		"a replaced character": {
			change: func(t *testing.T, s snapshot) { s.characters["1"] = newCharacter(t, 1) },
			lost:   []string{character},
		},
		"a character that stays in a world too": {
			change: func(t *testing.T, s snapshot) {
				hero := ecs.Get[Holder](s.characters["1"], first[Holder](s.characters["1"]))
				_, err := s.worlds["east"].Spawn(KindHero, ecs.With(*hero))
				must(t, err)
			},
			duplicated: []string{character},
		},
		"a stored trade is undone": {
			change: func(_ *testing.T, s snapshot) {
				east := s.worlds["east"]
				ecs.Get[Item](east, first[Item](east)).Trades--
				ecs.Resource[Ledger](east).Trades--
			},
			stale: []string{"item 0"},
		},
		"half of a trade is stored": {
			change: func(_ *testing.T, s snapshot) { ecs.Resource[Ledger](s.worlds["west"]).Trades++ },
			stale:  []string{"the count of trades"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := soundSnapshot(t)
			r := &run{audit: newAudit(), board: newBoard(testPlayers)}
			r.audit.check(s)
			c.change(t, s)
			r.audit.check(s)
			r.audit.checkComplete(testPlayers)
			expect(t, "lost", r.audit.lost, c.lost)
			expect(t, "duplicated", r.audit.duplicated, c.duplicated)
			expect(t, "stale", r.audit.stale, c.stale)
			isSound := len(c.lost)+len(c.duplicated)+len(c.stale) == 0
			if err := r.verdict(r.report(0)); isSound != (err == nil) {
				t.Errorf("the verdict is %v", err)
			}
		})
	}
}

func expect(t *testing.T, what string, got findings, want []string) {
	t.Helper()
	if !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestACharacterThatWasNeverStoredIsLost(t *testing.T) {
	a := newAudit()
	a.check(soundSnapshot(t))
	a.checkComplete(testPlayers + 1)
	expect(t, "lost", a.lost, []string{"the character of account 2"})
}

func TestTheAuditFindsAWriteAfterALeaseWasEnded(t *testing.T) {
	ended := ecs.NewWorld(Schema, ecs.StartTick(40))
	for loaded, want := range map[int64][]string{40: nil, 41: {"the woken server of east"}} {
		reopened := ecs.NewWorld(Schema, ecs.StartTick(50))
		*ecs.Resource[Ledger](reopened).tickOf(1) = loaded
		a := newAudit()
		if isFenced := a.checkFenced("east", ended, reopened); isFenced != (want == nil) {
			t.Errorf("after loading tick %d, fenced is %v", loaded, isFenced)
		}
		expect(t, "stale", a.stale, want)
	}
}
