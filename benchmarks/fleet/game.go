package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host"
	"github.com/chitin-ecs/chitin/host/join"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/netsync"
)

//go:generate go tool chitin gen

var zones = [...]string{"east", "north", "west"}

// Holders are numbered: the chests of each zone in turn, and then a hero for each account.
// Each is born with items whose serials follow from its number, and no other item is made or destroyed.
const (
	chestsPerZone  = 4
	firstHero      = len(zones) * chestsPerZone
	itemsPerHolder = 5
)

func accountOf(player int) string { return strconv.Itoa(player) }

func newGame() host.Game {
	return host.Game{
		Name: "caravan", Schema: Schema, NewWorld: newWorld, ServerConfig: serverConfig, OnOpen: handleCommands,
		Store: &store.Config{NewCharacter: newHero},
	}
}

func newWorld(m *host.Match) (*ecs.World, error) {
	w := ecs.NewWorld(Schema, m.Options...)
	err := m.Load(w)
	if m.SavedNote == nil {
		err = spawnChests(w, slices.Index(zones[:], m.Room))
	}
	ledger := ecs.Resource[Ledger](w)
	ledger.Openings++
	*ledger.tickOf(ledger.Openings) = w.Tick()
	return w, err
}

// tickOf is the tick of the world that an opening of its room has loaded.
func (l *Ledger) tickOf(opening int32) *int64 { return &l.OpenedAt[int(opening)%len(l.OpenedAt)] }

func spawnChests(w *ecs.World, zone int) error {
	for i := range chestsPerZone {
		if _, err := spawnHolder(w, KindChest, zone*chestsPerZone+i); err != nil {
			return err
		}
	}
	return nil
}

func newHero(p *netsync.Peer) (ecs.Entity, error) {
	player, err := strconv.Atoi(p.Account().ID)
	if err != nil {
		return ecs.None, fmt.Errorf("an account is a player's number: %w", err)
	}
	return spawnHolder(p.Server().World(), KindHero, firstHero+player)
}

func spawnHolder(w *ecs.World, kind ecs.Kind, number int) (ecs.Entity, error) {
	holder, err := w.Spawn(kind, ecs.With(Holder{Number: int32(number), Birth: rand.Int64()}))
	for i := 0; i < itemsPerHolder && err == nil; i++ {
		_, err = w.Spawn(KindLoot, ecs.With(Item{Holder: holder, Serial: int32(number*itemsPerHolder + i)}))
	}
	return holder, err
}

func serverConfig(room *host.Room, _ *ecs.World) netsync.ServerConfig {
	return netsync.ServerConfig{
		Login: func(_ context.Context, login netsync.Login) (netsync.Account, error) {
			return netsync.Account{ID: login.Token}, nil
		},
		OnEnter: func(p *netsync.Peer) {
			hero := ecs.Get[Holder](room.World(), p.Avatar())
			hero.Entries++
			hero.Zone = int32(slices.Index(zones[:], room.Name()))
		},
	}
}

func handleCommands(room *host.Room) {
	netsync.OnCommand(room.Net(), func(from *netsync.Peer, c Put) { put(room.World(), from.Avatar(), c) })
	netsync.OnCommand(room.Net(), func(from *netsync.Peer, c Travel) {
		if c.Zone < 0 || int(c.Zone) >= len(zones) {
			return
		}
		// This is the only text that a player is sent, so any says that it stays.
		tellFailure := func(err error) {
			if err != nil {
				room.Tell(from, err.Error())
			}
		}
		room.Move(join.Place{Room: zones[c.Zone]}, tellFailure, from)
	})
}

// put counts a trade on the item and in the world. The two sums agree only if all that is stored is of one history.
func put(w *ecs.World, hero ecs.Entity, c Put) {
	item := ecs.Get[Item](w, c.Item)
	if item == nil || !ecs.Has[Holder](w, c.Into) || !mayTake(w, hero, item) {
		return
	}
	item.Holder = c.Into
	item.Trades++
	ecs.Resource[Ledger](w).Trades++
}

func mayTake(w *ecs.World, hero ecs.Entity, item *Item) bool {
	return item.Holder == hero || w.Alive(item.Holder) && w.KindOf(item.Holder) == KindChest
}

// each returns the entities that have a component, with a copy of it.
func each[T any](w *ecs.World) (entities []ecs.Entity, values []T) {
	type view struct {
		Entities []ecs.Entity
		Values   []T
	}
	for table := range ecs.NewQuery[view](w).Tables() {
		entities = append(entities, table.Entities...)
		values = append(values, table.Values...)
	}
	return entities, values
}
