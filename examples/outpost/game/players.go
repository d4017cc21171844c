package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// AddPlayer adds a spectator, and returns its lasting entity, which has a [Player].
// The name is made printable and unlike any other.
func AddPlayer(w *ecs.World, name string, bot bool) (player ecs.Entity) {
	w.Batch(func() {
		var err error
		player, err = w.Spawn(KindParticipant, components.ClientValues{Name: ecs.Some(freeName(w, name, ecs.None)), Bot: ecs.Some(bot)}.Apply)
		must(err)
		avatar, err := w.Spawn(KindSpectating, AvatarValues{Player: ecs.Some(player)}.Apply, lookout(w, Neutral))
		must(err)
		must(ecs.Add[Player](w, player, PlayerValues{Avatar: ecs.Some(avatar)}.Apply))
	})
	return player
}

// RemovePlayer takes a player and its avatar out of the match. Those who hurt it are paid.
func RemovePlayer(w *ecs.World, player ecs.Entity) {
	if p := ecs.Get[Player](w, player); p != nil {
		avatar := p.Avatar
		retire(w, avatar)
		w.Despawn(avatar)
		w.Despawn(player)
	}
}

// retire settles a body's accounts and removes its missiles, which would otherwise change sides with it.
func retire(w *ecs.World, avatar ecs.Entity) {
	if components.Living(w, avatar) {
		payForKill(w, avatar)
	}
	for table := range directoryOf(w).missiles.Tables() {
		for i, e := range table.Entity {
			if table.Missile[i].Owner == avatar {
				w.Despawn(e)
			}
		}
	}
}

// Check refuses a person the team that already leads by too many people.
func (c JoinTeam) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	client := ecs.Get[components.Client](w, player)
	switch {
	case !ecs.Has[Player](w, player) || c.Side > Humans:
		return RefusalNoSuchThing
	case c.Side == components.SideOf(w, player):
		return RefusalAlreadyHave
	case flooding(w, player):
		return RefusalFlooding
	case c.Side == Neutral || client.Bot:
		return components.RefusalNone
	}
	var people [Humans + 1]int32
	for e := range Players(w) {
		if side := components.SideOf(w, e); e != player && side <= Humans && !ecs.Get[components.Client](w, e).Bot {
			people[side]++
		}
	}
	return refuseIf(people[c.Side]-people[Enemy(c.Side)] >= ecs.Resource[Match](w).MaxLead, RefusalTeamFull)
}

func (c JoinTeam) apply(w *ecs.World, player ecs.Entity) {
	speak(w, player)
	setSide(w, player, c.Side)
}

// setSide starts a player afresh on a side, with no body and no credits.
func setSide(w *ecs.World, player ecs.Entity, side uint8) {
	p := ecs.Get[Player](w, player)
	retire(w, p.Avatar)
	p.Credits, p.Refund, p.Unpaid, p.Class, p.Choice, p.Place, p.BuildWait = 0, 0, 0, ecs.NoKind, ecs.NoKind, 0, 0
	ecs.Get[components.Team](w, player).Side = side
	ecs.Get[components.Team](w, p.Avatar).Side = side
	if peer := peerOf(w, player); peer != nil {
		peer.SetTeam(int(side))
	}
	EmitJoined(w, player, Joined{Side: side})
	haunt(w, p.Avatar)
}

// haunt makes an avatar a ghost that follows nobody.
func haunt(w *ecs.World, avatar ecs.Entity) {
	side, kind := components.SideOf(w, avatar), KindWaiting
	if side == Neutral {
		kind = KindSpectating
	}
	must(w.Become(avatar, kind, lookout(w, side), components.SpectatorValues{Following: ecs.Some(ecs.None)}.Apply))
	teleported(w, avatar)
}

// lookout places a ghost: a team's above one of its spawns, so that the dead cannot spy, and a spectator at the overview.
func lookout(w *ecs.World, side uint8) ecs.Init {
	match := ecs.Resource[Match](w)
	at, yaw := match.Overview, match.OverviewYaw
	for e := range components.Buildings(w, side) {
		if spawner := ecs.Get[components.Spawner](w, e); spawner != nil {
			t := ecs.Get[components.Transform](w, e)
			at, yaw = t.Position, t.Yaw+180
			if body := ecs.OfKind[components.Body](w, spawner.RoomFor); body != nil {
				at = at.Add(t.Up.Mul(body.Box().Size().Z()))
			}
			break
		}
	}
	return standing(at, yaw)
}

// standing is an Init for a Transform that is upright and at rest.
func standing(at mgl32.Vec3, yaw float32) ecs.Init {
	return ecs.With(components.Transform{Position: at, Yaw: components.Turn(0, yaw), Up: upright})
}

// Check lets a spectator follow any player in a team, and a team's ghost only its teammates.
func (c Follow) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	p, side := ecs.Get[Player](w, player), components.SideOf(w, player)
	switch {
	case p == nil:
		return RefusalNoSuchThing
	case p.Class != ecs.NoKind:
		return RefusalAlive
	case !ecs.Has[Ghost](w, p.Avatar):
		return RefusalBusy
	case c.Player == ecs.None:
		return components.RefusalNone
	case !ecs.Has[Player](w, c.Player) || c.Player == player:
		return RefusalNoSuchThing
	}
	return refuseIf(!mayWatch(side, components.SideOf(w, c.Player)), RefusalWrongTeam)
}

func mayWatch(side, watched uint8) bool {
	return watched != Neutral && (side == Neutral || side == watched)
}

func (c Follow) apply(w *ecs.World, player ecs.Entity) {
	avatar := ecs.Get[Player](w, player).Avatar
	spectator := ecs.Get[components.Spectator](w, avatar)
	if followed := ecs.Get[Player](w, c.Player); followed != nil {
		spectator.Following = followed.Avatar
		teleported(w, avatar)
	} else if spectator.Following = ecs.None; components.SideOf(w, player) != Neutral {
		haunt(w, avatar)
	}
}

// runGhosts tells followers of ammunition, and parts them from players that they may no longer watch.
func runGhosts(w *ecs.World) {
	for e, p := range Players(w) {
		ghost := ecs.Get[Ghost](w, p.Avatar)
		if ghost == nil {
			continue
		}
		*ghost = Ghost{}
		followed := ecs.Get[components.Spectator](w, p.Avatar).Following
		if followed != ecs.None && !mayWatch(components.SideOf(w, e), components.SideOf(w, followed)) {
			haunt(w, p.Avatar)
		} else if arsenal := ecs.Get[components.Arsenal](w, followed); arsenal != nil {
			if slot := arsenal.Slot(arsenal.Held); slot != nil {
				ghost.Ammo, ghost.Clips = slot.Ammo, slot.Clips
			}
		}
	}
}
