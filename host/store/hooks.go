package store

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// withHooks puts the zone's work around a game's hooks. Those may have been written with no store
// in mind, to spawn and despawn avatars, which must neither replace a character nor end it.
func (z *Zone) withHooks(game netsync.ServerConfig) netsync.ServerConfig {
	config := game
	config.Login = z.loginAfter(game.Login)
	config.RecordState = z.recordCharacter
	if z.isReplay() {
		config.Login = refuseLogin
		config.ReplayState = z.replayCharacter
	}
	config.OnEnter = func(p *netsync.Peer) {
		if z.enter(p) && game.OnEnter != nil {
			z.runOnEnter(p, game.OnEnter)
		}
	}
	config.OnLeave = func(p *netsync.Peer, why netsync.Disconnect) {
		if game.OnLeave != nil {
			z.adoptAvatars()
			z.protectCharacters("OnLeave", func() { game.OnLeave(p, why) })
		}
		z.leave(p)
	}
	config.OnChangeWorld = func(next *ecs.World) {
		if game.OnChangeWorld != nil {
			z.adoptAvatars()
			z.protectCharacters("OnChangeWorld", func() { game.OnChangeWorld(next) })
		}
		z.leaveWorld()
		z.lastTick = next.Tick()
	}
	config.AfterStep = func() {
		if game.AfterStep != nil {
			game.AfterStep()
		}
		z.afterStep()
	}
	return config
}

func (z *Zone) protectCharacters(hook string, run func()) {
	refuses := func(e ecs.Entity) bool {
		if !z.isCharacter(e) {
			return false
		}
		z.warnOnce(hook + " despawns a stored character, which is ignored; to end one there, call Zone.DespawnCharacter")
		return true
	}
	z.server.World().Raw().Protect(refuses, run)
}

func (z *Zone) runOnEnter(p *netsync.Peer, onEnter func(*netsync.Peer)) {
	w := z.server.World()
	var spawned []ecs.Entity
	stop := w.Raw().Observe(ecs.Observer{Spawned: func(e ecs.Entity) { spawned = append(spawned, e) }})
	defer stop()
	z.protectCharacters("OnEnter", func() { onEnter(p) })
	c := z.players[p]
	if c == nil {
		return
	}
	z.adoptAvatar(c)
	avatar := p.Avatar()
	if avatar == ecs.None || z.isCharacter(avatar) || !w.Alive(c.entity) {
		return
	}
	switch isMadeHere := z.config.NewCharacter == nil && !isUnsaved(w, avatar); {
	case isMadeHere || w.KindOf(avatar) == w.KindOf(c.entity):
		z.warnOnce("OnEnter gives an avatar to a player who has a character, which is undone; spawn it in Config.NewCharacter")
		p.SetAvatar(c.entity)
		z.discardAvatar(avatar, spawned)
	case !isUnsaved(w, avatar):
		z.warnOnce("OnEnter gives a player an avatar that is not its character, and so is not stored for it; see Zone.SetCharacter")
	}
}

// discardAvatar takes out as much of an avatar and its descendants as has just been spawned.
func (z *Zone) discardAvatar(avatar ecs.Entity, spawned []ecs.Entity) {
	stays := func(e ecs.Entity) bool { return !slices.Contains(spawned, e) || z.isCharacter(e) }
	if stays(avatar) {
		return
	}
	w := z.server.World()
	going := []ecs.Entity{avatar}
	for i := 0; i < len(going); i++ {
		for child := range w.Children(going[i]) {
			if !stays(child) && !slices.Contains(going, child) {
				going = append(going, child)
			}
		}
	}
	_ = w.Raw().Withdraw(ecs.Withdrawal{Entities: going, Apart: stays}) // OnEnter runs between ticks
}

func (z *Zone) warnOnce(text string) {
	if !z.warned[text] {
		z.warned[text] = true
		z.log.Warn(text)
	}
}
