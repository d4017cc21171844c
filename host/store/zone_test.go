package store_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

func TestAWorldAndItsCharactersOutlastTheServer(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{zone: store.Config{Note: func(*ecs.World) []byte { return []byte("a map") }}})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 2, spawnItem(t, g.world(), 1, ann))
		spawnItem(t, g.world(), 3, g.chest())
		g.close()
		equal(t, "stored", storedItems(t, db), "ann:[1 2] island:[3]")
		equal(t, "held", heldCharacters(t, db), 0)

		g = start(t, db, setup{})
		equal(t, "note", string(g.zone.Note()), "a map")
		equal(t, "before the login", itemsIn(g.world()), "[3]")
		p, ann := g.join("ann")
		equal(t, "after it", itemsIn(g.world()), "[1 2 3]")
		equal(t, "character", g.zone.Character(p.Peer()), ann)
		equal(t, "characters", len(entitiesOf(g.world(), hamlet.KindGuard)), 1)
		g.Settle()
	})
}

func TestCheckpointsArePeriodic(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{zone: store.Config{Interval: 5 * time.Millisecond}})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		g.await("the item", func() bool { return storedItems(t, db) == "ann:[1] island:[]" })
	})
}

func TestALogoutStoresTheWorldAndTheOtherPlayers(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		_, bob := g.join("bob")
		fromChest := spawnItem(t, g.world(), 1, g.chest())
		fromBob := spawnItem(t, g.world(), 2, bob)
		g.checkpoint()
		g.give(fromChest, ann)
		g.give(fromBob, ann)
		g.Loop.SetPaused(true)
		g.leave(p)
		equal(t, "in the world", itemsIn(g.world()), "[]")
		g.await("the release", func() bool { return heldCharacters(t, db) == 1 })
		equal(t, "stored", storedItems(t, db), "ann:[1 2] bob:[] island:[]")
	})
}

func TestManyLogoutsShareACopy(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{})
		for i := range 10 {
			g.join(fmt.Sprint("player", i))
		}
		stall := make(chan struct{})
		faults.stall.Store(&stall)
		for _, p := range g.Server.Peers() {
			p.Kick("")
			g.Tick() // which does not wait for the database
			time.Sleep(2 * time.Millisecond)
		}
		equal(t, "unstored", g.zone.Status().Unstored, 10)
		close(stall)
		g.await("the releases", func() bool { return g.zone.Status().Held == 0 })
		if count := g.zone.Status().Checkpoints; count > 2 {
			t.Errorf("got %d checkpoints", count)
		}
	})
}

func TestASecondLoginKeepsTheCharacter(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db, faults := openWithFaults(t, location)
		g := start(t, db, setup{})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		faults.down.Store(true)
		second, again := g.join("ann")
		equal(t, "avatar", again, ann)
		faults.down.Store(false)
		g.leave(second)
		g.await("the release", func() bool { return heldCharacters(t, db) == 0 })
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
	})
}

func TestALoginThatNeverBecomesASessionIsFreed(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{server: netsync.ServerConfig{OnJoin: func(*netsync.Peer) error { return errors.New("banned") }}})
		contains(t, g.refusal("ann"), "banned")
		g.await("the release", func() bool { return heldCharacters(t, db) == 0 })
		equal(t, "checkpoints", g.zone.Status().Checkpoints, 0)
	})
}

func TestAnAccountHasSeveralCharacters(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		const account = `o'hara"; DROP TABLE chitin_zones; -- $1 ü`
		for i, name := range []string{"mage", "Knight"} {
			p, e := g.join(account + "/" + name)
			spawnItem(t, g.world(), int32(i), e)
			g.leave(p)
		}
		g.await("the releases", func() bool { return g.zone.Status().Held == 0 })
		names, err := db.Characters(t.Context(), account)
		must(t, err)
		equal(t, "names", fmt.Sprint(names), "[Knight mage]")
		g.join(account + "/Knight")
		equal(t, "items", itemsIn(g.world()), "[1]")
		for _, token := range []string{"a\x00b", "ann/\xff", fmt.Sprintf("%257d", 1)} {
			contains(t, g.refusal(token), "cannot be loaded")
		}
	})
}

func TestCharactersFollowAChangeOfWorld(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		first := g.world()
		spawnItem(t, first, 1, ann)
		spawnItem(t, first, 2, g.chest())
		next := ecs.NewWorld(hamlet.Schema, ecs.Rate(20))
		spawnItem(t, next, 3, spawn(t, next, hamlet.KindRock))
		must(t, g.Server.ChangeWorld(next))
		g.Settle()
		equal(t, "left behind", itemsIn(first), "[2]")
		equal(t, "in the next", itemsIn(next), "[1 3]")
		equal(t, "avatar", next.KindOf(p.Peer().Avatar()), hamlet.KindGuard)
		g.await("a checkpoint", func() bool { return storedItems(t, db) == "ann:[1] island:[3]" })
	})
}

func TestADeadCharacterDoesNotReturnWithItsLoot(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		loot := spawnItem(t, g.world(), 1, ann)
		g.checkpoint()
		g.give(loot, g.chest())
		g.world().Despawn(ann)
		g.checkpoint()
		equal(t, "stored", storedItems(t, db), "island:[1]")
		g.leave(p)
		contains(t, g.log, "a character is dead")
		g.await("the release", func() bool { return g.zone.Status().Held == 0 })
		_, ann = g.join("ann")
		equal(t, "the new one", g.world().KindOf(ann), hamlet.KindGuard)
		equal(t, "items", itemsIn(g.world()), "[1]")
	})
}

func TestWhichEntityIsTheCharacter(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		_, bob := g.join("bob")
		w := g.world()
		spawnItem(t, w, 1, ann)
		other := spawn(t, w, hamlet.KindGuard)
		spawnItem(t, w, 2, other)
		p.Peer().SetAvatar(other)
		g.checkpoint()
		equal(t, "with another avatar", storedItems(t, db), "ann:[1] bob:[] island:[2]")
		w.Despawn(ann)
		g.checkpoint()
		equal(t, "after a respawn", storedItems(t, db), "ann:[2] bob:[] island:[]")
		must(t, g.zone.SetCharacter(p.Peer(), spawn(t, w, hamlet.KindGuard)))
		g.checkpoint()
		equal(t, "with a corpse", storedItems(t, db), "ann:[] bob:[] island:[2]")
		contains(t, g.zone.SetCharacter(p.Peer(), bob), "another player's")
		contains(t, g.zone.SetCharacter(p.Peer(), ann), "no such entity")
		contains(t, g.zone.SetCharacter(p.Peer(), spawn(t, w, hamlet.KindSpark)), "not saved")
	})
}

func TestACarriedPlayerStaysWhenItsCarrierLeaves(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		p, ann := g.join("ann")
		_, bob := g.join("bob")
		spawnItem(t, g.world(), 1, bob)
		must(t, ecs.Add[hamlet.Held](g.world(), bob, ecs.With(hamlet.Held{By: ann})))
		g.checkpoint()
		equal(t, "carried", storedItems(t, db), "ann:[] bob:[1] island:[]")
		g.leave(p)
		g.checkpoint()
		equal(t, "put down", storedItems(t, db), "ann:[] bob:[1] island:[]")
		equal(t, "alive", g.world().Alive(bob), true)
	})
}

func TestOnLeaveComesBeforeTheCharacterIsStored(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{server: netsync.ServerConfig{OnLeave: func(p *netsync.Peer, _ netsync.Disconnect) {
			spawnItem(t, p.Server().World(), 1, p.Avatar())
		}}})
		g.join("ann")
		g.close()
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
	})
}

func TestWithNoConfigAKeyIsAnAccountAndItsAvatarIsItsCharacter(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		zone, err := db.Claim(t.Context(), "island", store.Config{})
		must(t, err)
		w := ecs.NewWorld(hamlet.Schema)
		server, err := zone.NewServer(w, netsync.ServerConfig{OnEnter: func(p *netsync.Peer) {
			p.SetAvatar(spawn(t, w, hamlet.KindGuard))
			spawnItem(t, w, 1, p.Avatar())
		}})
		must(t, err)
		p := nettest.Drive(t, server, ecs.NewLoop(server)).Join(netsync.ClientConfig{}, nettest.Conditions{}).Peer()
		p.SetAvatar(ecs.None)
		must(t, zone.Close(t.Context()))
		equal(t, "stored", storedItems(t, db), p.Key().String()+":[1] island:[]")
	})
}

func TestASystemMayCloseTheServer(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		g.world().AddSystem("quit", func(ecs.Tick) { g.Server.Close("bye") })
		g.checkpoint()
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
		g.close()
		equal(t, "stored at last", storedItems(t, db), "ann:[1] island:[]")
	})
}

func TestCharactersOnly(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{zone: store.Config{CharactersOnly: true}})
		_, ann := g.join("ann")
		spawnItem(t, g.world(), 1, ann)
		spawnItem(t, g.world(), 2, g.chest())
		g.checkpoint()
		equal(t, "stored", storedItems(t, db), "ann:[1]")
	})
}

func TestAStoredWorldIsNotOverwrittenUnread(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		spawnItem(t, g.world(), 1, g.chest())
		g.close()
		zone, err := db.Claim(t.Context(), "island", store.Config{})
		must(t, err)
		_, err = zone.Load(ecs.NewWorld(nil))
		if _, ok := errors.AsType[save.Losses](err); !ok {
			t.Errorf("got %v, want losses", err)
		}
		_, err = zone.NewServer(ecs.NewWorld(nil), netsync.ServerConfig{})
		contains(t, err, "has not been loaded")
		must(t, zone.Close(t.Context()))
		equal(t, "stored", storedItems(t, db), "island:[1]")
	})
}

func TestACharacterThatCannotLoadStaysAsItIs(t *testing.T) {
	type charm struct{ Power int32 } // which a new world does not know
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		_, ann := g.join("ann")
		must(t, ecs.Add[charm](g.world(), spawnItem(t, g.world(), 1, ann)))
		g.close()

		g = start(t, db, setup{})
		contains(t, g.refusal("ann"), "cannot be loaded")
		contains(t, g.log, "charm")
		g.close()

		g = start(t, db, setup{zone: store.Config{AcceptLosses: true, Migrate: func(m *save.Migrant) error {
			if m.Kind() == "Item" {
				m.Set(ecs.With(hamlet.Memory{Kept: int32(m.Old("Memory.kept").Int()) + 100}))
			}
			return nil
		}}})
		p, _ := g.join("ann")
		equal(t, "items", itemsIn(g.world()), "[101]")
		contains(t, g.log, "has lost data")
		g.leave(p)
		g.await("the release", func() bool { return heldCharacters(t, db) == 0 })

		_, err := db.DB().Exec(`UPDATE chitin_characters SET data = $1`, []byte("damaged"))
		must(t, err)
		contains(t, g.refusal("ann"), "cannot be loaded")
		equal(t, "held", heldCharacters(t, db), 0)
	})
}

func TestRunStoresAtShutdown(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, location string) {
		db := open(t, location)
		g := start(t, db, setup{})
		_, ann := g.join("ann")
		ctx, stop := context.WithCancel(t.Context())
		g.Loop.Post(func() {
			spawnItem(t, g.world(), 1, ann)
			stop()
		})
		must(t, g.zone.Run(ctx, g.Loop))
		equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
	})
}
