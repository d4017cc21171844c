package game

import (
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
	return refuseIf(people(w, c.Side, player)-people(w, Enemy(c.Side), player) >= ecs.Resource[Match](w).MaxLead, RefusalTeamFull)
}

// people counts a side's players that are not bots, but for one.
func people(w *ecs.World, side uint8, except ecs.Entity) (count int32) {
	for e := range Players(w) {
		if e != except && components.SideOf(w, e) == side && !ecs.Get[components.Client](w, e).Bot {
			count++
		}
	}
	return count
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
