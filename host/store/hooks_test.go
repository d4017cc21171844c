package store_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/host/store"
	"github.com/chitin-ecs/chitin/internal/hamlet"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

// openFile is for what does not depend on the database.
func openFile(t *testing.T) *store.Store { return open(t, filepath.Join(t.TempDir(), "game.db")) }

func (g *game) guards() int { return len(entitiesOf(g.world(), hamlet.KindGuard)) }

func TestALogoutDropsNoLoot(t *testing.T) {
	db := openFile(t)
	indexed := map[ecs.Entity]bool{}
	g := start(t, db, setup{prepare: func(w *ecs.World) {
		ecs.OnAdd(w, func(e ecs.Entity, _ *hamlet.Aim) { indexed[e] = true })
		ecs.OnRemove(w, func(e ecs.Entity, _ *hamlet.Aim) {
			delete(indexed, e)
			spawnItem(t, w, 7, ecs.None)
		})
	}})
	for range 3 {
		p, _ := g.join("ann")
		equal(t, "indexed", len(indexed), 1)
		g.leave(p)
		equal(t, "indexed after a logout", len(indexed), 0)
	}
	equal(t, "after the logouts", itemsIn(g.world()), "[]")
	equal(t, "warnings", strings.Count(g.log.String(), "no loot is doubled"), 1)
	_, ann := g.join("ann")
	g.world().Despawn(ann)
	equal(t, "after a death", itemsIn(g.world()), "[7]")
}

func TestHooksThatDespawnTheAvatarLoseNothing(t *testing.T) {
	db := openFile(t)
	var g *game
	despawnAll := func() { ecs.NewQuery[struct{ Aim []hamlet.Aim }](g.world()).DespawnAll() }
	g = start(t, db, setup{server: netsync.ServerConfig{
		OnEnter: func(p *netsync.Peer) { g.world().Despawn(p.Avatar()) },
		OnLeave: func(p *netsync.Peer, _ netsync.Disconnect) {
			for item := range g.world().Children(p.Avatar()) {
				if ecs.Get[hamlet.Memory](g.world(), item).Kept == 2 { // as a flag is dropped
					g.give(item, g.chest())
				}
			}
			g.world().Despawn(p.Avatar())
		},
		OnChangeWorld: func(*ecs.World) { despawnAll() },
	}})
	p, ann := g.join("ann")
	spawnItem(t, g.world(), 1, ann)
	spawnItem(t, g.world(), 2, ann)
	g.leave(p)
	equal(t, "guards", g.guards(), 0)
	g.checkpoint()
	equal(t, "stored", storedItems(t, db), "ann:[1] island:[2]")

	g.join("ann")
	must(t, g.Server.ChangeWorld(ecs.NewWorld(hamlet.Schema)))
	g.Tick()
	g.close()
	equal(t, "in the next world", storedItems(t, db), "ann:[1] island:[]")
	for _, hook := range []string{"OnEnter", "OnLeave", "OnChangeWorld"} {
		equal(t, hook+"'s warnings", strings.Count(g.log.String(), hook+" despawns"), 1)
	}
}

func TestOnLeaveCanEndACharacterOnPurpose(t *testing.T) {
	db := openFile(t)
	var g *game
	g = start(t, db, setup{server: netsync.ServerConfig{OnLeave: func(p *netsync.Peer, _ netsync.Disconnect) { g.zone.DespawnCharacter(p) }}})
	p, ann := g.join("ann")
	spawnItem(t, g.world(), 1, ann)
	g.checkpoint()
	g.leave(p)
	g.checkpoint()
	equal(t, "stored", storedItems(t, db), "island:[]")
}

func TestOnEnterMayCloseTheServer(t *testing.T) {
	db := openFile(t)
	g := start(t, db, setup{server: netsync.ServerConfig{OnEnter: func(p *netsync.Peer) {
		spawnItem(t, p.Server().World(), 1, p.Avatar())
		p.Server().Close("bye")
	}}})
	contains(t, g.refusal("ann"), "bye")
	g.close()
	equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
}

func TestAnOnEnterThatSpawnsDoesNotReplaceTheCharacter(t *testing.T) {
	for _, noNewCharacter := range []bool{true, false} {
		db := openFile(t)
		onEnter := func(p *netsync.Peer) {
			w := p.Server().World()
			p.SetAvatar(spawn(t, w, hamlet.KindGuard))
			spawnItem(t, w, 9, p.Avatar())
		}
		g := start(t, db, setup{noNewCharacter: noNewCharacter, server: netsync.ServerConfig{OnEnter: onEnter}})
		for number := range int32(3) {
			p, ann := g.join("ann")
			equal(t, "the avatar", ann, g.zone.Character(p.Peer()))
			equal(t, "guards", g.guards(), 1)
			spawnItem(t, g.world(), number, ann)
			g.leave(p)
		}
		g.close()
		want := map[bool]string{true: "ann:[0 1 2 9] island:[]", false: "ann:[0 1 2] island:[]"}
		equal(t, "stored", storedItems(t, db), want[noNewCharacter])
		equal(t, "warnings", strings.Count(g.log.String(), "which is undone"), 1)
	}
}

func TestOnEnterMayGiveAnotherSortOfAvatar(t *testing.T) {
	onEnter := func(p *netsync.Peer) { p.SetAvatar(spawn(t, p.Server().World(), hamlet.KindRope)) }
	g := start(t, openFile(t), setup{server: netsync.ServerConfig{OnEnter: onEnter}})
	_, avatar := g.join("ann")
	equal(t, "the avatar", g.world().KindOf(avatar), hamlet.KindRope)
	contains(t, g.log, "not stored for it")
}

func TestALogoutEndsNoOtherCharacter(t *testing.T) {
	db := openFile(t)
	g := start(t, db, setup{})
	p, ann := g.join("ann")
	_, bob := g.join("bob")
	_, cy := g.join("cy")
	w := g.world()
	p.Peer().SetAvatar(bob)
	seat := spawn(t, w, hamlet.KindSpark, ecs.With(hamlet.Held{By: ann})) // which is not saved
	must(t, ecs.Add[hamlet.Held](w, cy, ecs.With(hamlet.Held{By: seat})))
	g.leave(p)
	g.checkpoint()
	equal(t, "the one that it played is alive", w.Alive(bob), true)
	equal(t, "the one that it carried is alive", w.Alive(cy), true)
}

func TestNothingIsStoredAfterAPanic(t *testing.T) {
	places := map[string]func(g *game, fail func()){
		"a system": func(g *game, fail func()) {
			g.world().AddSystem("trade", func(ecs.Tick) { fail() })
			g.Tick()
		},
		"a command": func(g *game, fail func()) {
			netsync.OnCommand(g.Server, func(*netsync.Peer, hamlet.Burn) { fail() })
			p := g.Join(netsync.ClientConfig{Token: "bob"}, nettest.Conditions{})
			must(t, netsync.Send(p.Client, hamlet.Burn{}))
			g.Settle()
		},
		"posted work": func(g *game, fail func()) {
			g.Loop.Post(fail)
			_ = g.zone.Run(context.Background(), g.Loop)
		},
		"a hook at shutdown": func(g *game, fail func()) {
			ecs.OnRemove(g.world(), func(ecs.Entity, *hamlet.Aim) { fail() })
			g.close()
		},
	}
	for place, run := range places {
		t.Run(place, func(t *testing.T) {
			db := openFile(t)
			g := start(t, db, setup{})
			_, ann := g.join("ann")
			spawnItem(t, g.world(), 1, ann)
			g.checkpoint()
			func() {
				defer func() { equal(t, "the panic", fmt.Sprint(recover()), "halfway") }()
				run(g, func() {
					spawnItem(t, g.world(), 1, g.chest())
					panic("halfway")
				})
			}()
			contains(t, g.zone.Close(t.Context()), "panicked")
			equal(t, "stored", storedItems(t, db), "ann:[1] island:[]")
			equal(t, "held", heldCharacters(t, db), 0)
		})
	}
}
