package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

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
				at = detmath.AddScaled(at, t.Up, body.Box().Size().Z())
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

// runGhosts briefs followers, and parts them from players that they may no longer watch.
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
		} else if followed != ecs.None {
			ghost.brief(w, followed)
		}
	}
}

// brief tells of a followed avatar. A spectator may join either team, so it learns no economy that people play by.
func (g *Ghost) brief(w *ecs.World, followed ecs.Entity) {
	if arsenal := ecs.Get[components.Arsenal](w, followed); arsenal != nil {
		if slot := arsenal.Slot(arsenal.Held); slot != nil {
			g.Ammo, g.Clips = slot.Ammo, slot.Clips
		}
	}
	side, p := components.SideOf(w, followed), ecs.Get[Player](w, PlayerOf(w, followed))
	if economy := EconomyOf(w, side); economy != nil && p != nil && people(w, side, ecs.None) == 0 {
		g.Briefed, g.Credits, g.BuildPoints, g.Momentum, g.Unlocked = true, p.Credits, economy.Free(), economy.Momentum, economy.Unlocked
	}
}
