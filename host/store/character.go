package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/save"
	"github.com/chitin-ecs/chitin/netsync"
)

type characterKey struct{ account, name string }

// state is a saved character. It has no data if there is none, or it has died.
type state struct {
	schema *save.Schema
	data   []byte
}

// character is one whose lease the zone holds.
type character struct {
	key   characterKey
	fence int64

	// These belong to the server's goroutine.
	entity ecs.Entity
	player *netsync.Peer

	// The zone's mutex guards the rest.
	logins  int // that the server has yet to release
	inWorld bool
	state   state // while it is not in the world
	// exits counts how often it has left the world, and storedExits how many of those the database has.
	exits, storedExits int
	freed              chan struct{} // from [Zone.Release]
}

// isIdle reports whether its lease can go.
func (c *character) isIdle() bool {
	return !c.inWorld && c.exits == c.storedExits && (c.logins == 0 || c.freed != nil)
}

// hasUnstoredExit reports whether it has left the world, and the database does not have that yet.
func (c *character) hasUnstoredExit() bool { return !c.inWorld && c.exits != c.storedExits }

// Character returns the entity that is stored for a player, or [ecs.None]. If that has been
// despawned and the player has another avatar, it is that one, and stays so once the tick has ended.
func (z *Zone) Character(p *netsync.Peer) ecs.Entity {
	c := z.players[p]
	if c == nil {
		return ecs.None
	}
	return z.rootOf(c)
}

func (z *Zone) rootOf(c *character) ecs.Entity {
	switch {
	case z.server.World().Alive(c.entity):
		return c.entity
	case c.player == nil || z.checkRoot(c, c.player.Avatar()) != nil:
		return ecs.None
	}
	return c.player.Avatar()
}

// adoptAvatars makes what rootOf says last. It runs only where a replay would run it too, so never for a checkpoint.
func (z *Zone) adoptAvatars() {
	for _, c := range z.players {
		if c != nil {
			z.adoptAvatar(c)
		}
	}
}

func (z *Zone) adoptAvatar(c *character) {
	if root := z.rootOf(c); root != ecs.None && root != c.entity {
		z.setRoot(c, root)
	}
}

// SetCharacter has another entity stored for a player, as for a respawn that leaves a corpse. The
// earlier one, with its children, is then part of the world. It does not change the avatar.
func (z *Zone) SetCharacter(p *netsync.Peer, e ecs.Entity) error {
	c := z.players[p]
	if c == nil {
		return errNoCharacter
	}
	if err := z.checkRoot(c, e); err != nil {
		return fmt.Errorf("store: %v cannot be a character: %w", e, err)
	}
	z.setRoot(c, e)
	return nil
}

// DespawnCharacter ends a player's character, with its children. It does so in
// OnEnter, OnLeave and OnChangeWorld too, where [ecs.World.Despawn] does not.
func (z *Zone) DespawnCharacter(p *netsync.Peer) {
	e := z.Character(p)
	delete(z.roots, e)
	z.server.World().Despawn(e)
}

var (
	errNoCharacter = errors.New("store: the zone holds no character for the player")
	errAnothers    = errors.New("it is another player's")
)

func (z *Zone) checkRoot(c *character, e ecs.Entity) error {
	w := z.server.World()
	switch other := z.roots[e]; {
	case !w.Alive(e) || e == w.Resources():
		return ecs.ErrNoEntity
	case isUnsaved(w, e):
		return save.ErrUnsaved
	case other != nil && other != c:
		return errAnothers
	}
	return nil
}

func isUnsaved(w *ecs.World, e ecs.Entity) bool {
	kind := w.Raw().Model().Kind(uint32(w.KindOf(e)))
	return kind != nil && kind.Transient
}

func (z *Zone) setRoot(c *character, e ecs.Entity) {
	delete(z.roots, c.entity)
	c.entity = e
	z.roots[e] = c
}

func (z *Zone) isCharacter(e ecs.Entity) bool { return z.roots[e] != nil }

// enter gives a player its character, or else kicks it and returns false.
func (z *Zone) enter(p *netsync.Peer) bool {
	if c, known := z.players[p]; known && c == nil {
		return true
	}
	key := keyOf(p.Account())
	c, err := z.holdKnown(key)
	if c == nil {
		err = cmp.Or(err, errors.New("it has been released"))
	} else {
		defer z.letGo(c)
		err = z.spawn(p, c)
	}
	if err != nil {
		z.log.Error("a character cannot be spawned", "account", key.account, "character", key.name, "err", err)
		delete(z.players, p)
		p.Kick("your character cannot be loaded")
		return false
	}
	c.player = p
	z.players[p] = c
	if c.entity != ecs.None {
		p.SetAvatar(c.entity)
	}
	return true
}

// spawn reads without the mutex what only this goroutine writes.
func (z *Zone) spawn(p *netsync.Peer, c *character) error {
	if c.inWorld {
		return nil
	}
	if c.state.data != nil || z.config.NewCharacter != nil {
		e, err := z.spawnEntity(p, c)
		if err != nil {
			return err
		}
		// A stored one is in the world from here on, even if a hook has despawned it.
		err = z.checkRoot(c, e)
		switch {
		case err == nil:
			z.setRoot(c, e)
		case c.state.data == nil:
			return fmt.Errorf("NewCharacter gave %v: %w", e, err)
		}
	}
	z.mutex.Lock()
	defer z.mutex.Unlock()
	c.inWorld = true
	c.state = state{}
	return nil
}

func (z *Zone) spawnEntity(p *netsync.Peer, c *character) (ecs.Entity, error) {
	if c.state.data == nil {
		return z.config.NewCharacter(p)
	}
	saved, err := c.state.schema.ParseEntity(c.state.data)
	if err != nil {
		return ecs.None, err
	}
	if !z.config.AcceptLosses {
		return saved.Spawn(z.server.World(), save.Migrate(z.config.Migrate))
	}
	e, losses, err := saved.SpawnWithLosses(z.server.World(), save.Migrate(z.config.Migrate))
	for _, loss := range losses {
		z.log.Warn("a character has lost data", "account", c.key.account, "character", c.key.name, "loss", loss.String())
	}
	return e, err
}

func (z *Zone) leave(p *netsync.Peer) {
	defer z.spareAvatar(p)
	z.adoptAvatars()
	c := z.players[p]
	delete(z.players, p)
	if c == nil {
		return
	}
	err := z.unload(c)
	c.player = nil
	if err != nil && !errors.Is(err, save.ErrMidTick) { // as when a system closes the server
		z.log.Error("a character stays in the world", "account", c.key.account, "character", c.key.name, "err", err)
	}
}

// spareAvatar keeps the server from despawning a character with a player who leaves: another's, or one that stays for checkpoints to find.
func (z *Zone) spareAvatar(p *netsync.Peer) {
	if z.isCharacter(p.Avatar()) {
		p.SetAvatar(ecs.None)
	}
}

// unload takes a character out of the world. It cannot change after that, so it agrees with any later copy of the world.
func (z *Zone) unload(c *character) error {
	if !c.inWorld {
		return nil
	}
	w := z.server.World()
	saved := state{schema: save.SchemaOf(w)}
	if root := z.rootOf(c); root != ecs.None {
		var err error
		saved.data, err = save.Extract(w, root, z.isCharacter)
		if err != nil && !errors.Is(err, save.ErrUnsaved) {
			return err
		}
	}
	if saved.data == nil && c.entity != ecs.None {
		z.log.Info("a character is dead, and its player will get a new one", "account", c.key.account, "character", c.key.name)
	}
	delete(z.roots, c.entity)
	c.entity = ecs.None
	z.mutex.Lock()
	defer z.mutex.Unlock()
	c.inWorld = false
	c.state = saved
	c.exits++
	z.wanted = true
	return nil
}

// leaveWorld takes every character out, for OnEnter to spawn in the next world.
func (z *Zone) leaveWorld() {
	z.adoptAvatars()
	for _, c := range z.inWorld() {
		if err := z.unload(c); err != nil {
			z.stop(fmt.Errorf("store: a character cannot go to the next world: %w", err))
		}
	}
	clear(z.journaled)
	z.mutex.Lock()
	defer z.mutex.Unlock()
	z.wanted = true
}

// inWorld lists the characters that are, in an order that repeats.
func (z *Zone) inWorld() (characters []*character) {
	z.mutex.Lock()
	for _, c := range z.held {
		if c.inWorld {
			characters = append(characters, c)
		}
	}
	z.mutex.Unlock()
	slices.SortFunc(characters, func(a, b *character) int {
		return cmp.Or(cmp.Compare(a.key.account, b.key.account), cmp.Compare(a.key.name, b.key.name))
	})
	return characters
}

// Release takes a player's character out of the world, for a transfer to another server, while the player stays connected. The channel
// is closed once a checkpoint has the character and another zone may take it. Call it between ticks, as with [ecs.Loop.Post].
func (z *Zone) Release(p *netsync.Peer) (<-chan struct{}, error) {
	c := z.players[p]
	if c == nil {
		return nil, errNoCharacter
	}
	z.adoptAvatars()
	if err := z.unload(c); err != nil {
		return nil, fmt.Errorf("store: %w", err)
	}
	z.players[p] = nil
	c.player = nil
	z.mutex.Lock()
	defer z.mutex.Unlock()
	c.freed = make(chan struct{})
	return c.freed, nil
}
