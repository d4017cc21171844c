package game

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// Command is one of the schema's commands. A client sends it with netsync.Send, and a bot gives it to [Do].
type Command interface {
	// Check says why a player may not do it now, or gives components.RefusalNone.
	// It changes nothing. On a client it answers from what that client knows, as a menu needs.
	Check(w *ecs.World, player ecs.Entity) components.Refusal

	apply(w *ecs.World, player ecs.Entity)
}

// Do carries out a player's command on the server, unless its Check refuses.
// Inside a system a change of body waits for the system's end, and until then that body is RefusalBusy.
func Do(w *ecs.World, player ecs.Entity, command Command) components.Refusal {
	refusal := command.Check(w, player)
	if refusal == components.RefusalNone {
		w.Batch(func() { command.apply(w, player) })
	}
	return refusal
}

func refuseIf(refused bool, why components.Refusal) components.Refusal {
	if refused {
		return why
	}
	return components.RefusalNone
}

// actor is a player with a living body.
type actor struct {
	*Player
	w    *ecs.World
	self ecs.Entity
	side uint8
}

func actorOf(w *ecs.World, player ecs.Entity) (actor, components.Refusal) {
	a := actor{ecs.Get[Player](w, player), w, player, components.SideOf(w, player)}
	switch {
	case a.Player == nil:
		return a, RefusalNoSuchThing
	case over(w):
		return a, RefusalMatchOver
	case a.side == Neutral:
		return a, RefusalNoTeam
	case a.Class == ecs.NoKind:
		return a, RefusalDead
	}
	return a, refuseIf(w.KindOf(a.Avatar) != a.Class, RefusalBusy)
}

// checkItem refuses a kind that has no T, is another side's, or is locked.
func checkItem[T any](w *ecs.World, side uint8, kind ecs.Kind) components.Refusal {
	item := ecs.OfKind[Item](w, kind)
	switch {
	case item == nil || ecs.OfKind[T](w, kind) == nil:
		return RefusalNoSuchThing
	case item.Side != side:
		return RefusalWrongTeam
	}
	return refuseIf(!IsUnlocked(w, kind), RefusalLocked)
}

// Explain returns a sentence that tells a player of a refusal. It is empty for RefusalNone.
func Explain(why components.Refusal) string {
	switch why {
	case components.RefusalNone:
		return ""
	case components.RefusalNotBuildable:
		return "That is not a building."
	case components.RefusalNoSurface:
		return "There is nothing to build on."
	case components.RefusalTooSteep:
		return "That surface is too steep."
	case components.RefusalNoRoom:
		return "There is no room."
	case components.RefusalNoMain:
		return "Your team needs a finished reactor or Overmind."
	case components.RefusalTooMany:
		return "Your team has one already. Mark it to move it."
	case components.RefusalEssential:
		return "Your team cannot do without its main building or its last spawn."
	case RefusalNoSuchThing:
		return "There is no such thing."
	case RefusalMatchOver:
		return "The match is over."
	case RefusalNoTeam:
		return "Join a team first."
	case RefusalWrongTeam:
		return "That is not for your team."
	case RefusalTeamFull:
		return "That team has too many players."
	case RefusalDead:
		return "You must be alive."
	case RefusalAlive:
		return "You cannot do that while alive."
	case RefusalLocked:
		return "Your team needs more momentum."
	case RefusalNoCredits:
		return "You cannot afford that."
	case RefusalNoBuildPoints:
		return "Your team needs more build points."
	case RefusalNoArmoury:
		return "You must be at a working armoury."
	case RefusalAlreadyHave:
		return "You have that already."
	case RefusalDoNotHave:
		return "You do not have that."
	case RefusalConflict:
		return "That does not fit your armour."
	case RefusalNotBuilder:
		return "You need a construction kit in hand, or to be a granger."
	case RefusalBusy:
		return "Wait a moment."
	case RefusalTooFar:
		return "That is out of reach."
	case RefusalEnemyNear:
		return "Humans are too close."
	case RefusalWallWalking:
		return "Come down to the floor first."
	case RefusalFarFromOvermind:
		return "You must be near the Overmind to take a cheaper form."
	case RefusalUnhurt:
		return "You are not hurt."
	case RefusalEmptyText:
		return "There is nothing to read in that."
	case RefusalFlooding:
		return "You are sending too much. Wait a second."
	}
	return "You cannot do that."
}
