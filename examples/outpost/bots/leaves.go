package bots

import (
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems/behave"
)

type (
	library   = behave.Library[*agent]
	condition = behave.Condition[*agent]
	action    = behave.Action[*agent]
)

// leaves returns the conditions and actions that trees may name. docs/bots.md lists them.
func leaves(w *ecs.World) *library {
	var l library
	addConditions(&l, w)
	addActions(&l, w)
	return &l
}

func addConditions(l *library, w *ecs.World) {
	number := func(name, argument string, most float32, holds func(*agent, float32) bool) {
		l.ConditionWith(name, func(args *behave.Args) condition {
			value := args.Float(argument).Between(0, most).Required()
			return func(a *agent) bool { return holds(a, value) }
		})
	}
	const far = level.MaxCoordinate
	number("healthBelow", "share", 1, func(a *agent, share float32) bool { return a.healthShare() < share })
	number("ammoBelow", "share", 1, func(a *agent, share float32) bool { return a.ammoShare() < share })
	number("temperBelow", "share", 1, func(a *agent, share float32) bool { return a.Temper < share })
	number("foeHealthBelow", "share", 1, func(a *agent, share float32) bool {
		return a.foe != nil && a.foe.health.Health < share*a.foe.health.MaxHealth
	})
	number("creditsBelow", "credits", far, func(a *agent, credits float32) bool { return float32(a.player.Credits) < credits })
	number("foeWithin", "distance", far, func(a *agent, within float32) bool {
		return a.foe != nil && distance(a.FoeAt, a.transform.Position) <= within
	})
	number("preyWithin", "distance", far, func(a *agent, within float32) bool {
		return a.prey != nil && distance(a.prey.middle, a.transform.Position) <= within
	})
	number("homeWithin", "distance", far, func(a *agent, within float32) bool {
		return distance(a.heart(a.side), a.transform.Position) <= within
	})
	l.ConditionWith("stuckFor", func(args *behave.Args) condition {
		lasted := args.Duration("time").Required()
		return func(a *agent) bool { return a.now.Sub(a.AnchoredAt) >= lasted }
	})
	l.ConditionWith("after", func(args *behave.Args) condition {
		age := args.Duration("time").Required()
		return func(a *agent) bool { return a.now.Sub(0) >= age }
	})
	l.ConditionWith("is", func(args *behave.Args) condition {
		bodies := behave.ListOf(args, "bodies", ecs.KindsWith[game.Fighter](w), w.KindName).Required()
		return func(a *agent) bool { return slices.Contains(bodies, a.Body) }
	})
	l.Condition("preyArmed", func(a *agent) bool { return a.prey != nil && a.armed(a.prey) })
	l.Condition("raiding", func(a *agent) bool { return a.Raiding })
	l.Condition("builder", (*agent).isBuilder)
	l.Condition("hasTool", func(a *agent) bool { return a.tool() != ecs.NoKind })
	l.Condition("vitalWork", func(a *agent) bool { return a.team.Project.Vital })
	l.Condition("canRespawn", func(a *agent) bool {
		return nearest(a.ownBuildings(), a.transform.Position, working[components.Spawner](a.world)) != nil
	})
}

func addActions(l *library, w *ecs.World) {
	number := func(name, argument string, most, usual float32, act func(*agent, behave.Tick, float32) behave.Status) {
		l.ActionWith(name, func(args *behave.Args) action {
			value := args.Float(argument).Between(0, most).Or(usual)
			return func(a *agent, tick behave.Tick) behave.Status { return act(a, tick, value) }
		})
	}
	kinds := func(name, argument string, choices []ecs.Kind, act func(*agent, []ecs.Kind) behave.Status) {
		l.ActionWith(name, func(args *behave.Args) action {
			wishes := behave.ListOf(args, argument, choices, w.KindName).Required()
			return func(a *agent, _ behave.Tick) behave.Status { return act(a, wishes) }
		})
	}
	command := func(name string, c game.Command) {
		l.Action(name, func(a *agent, _ behave.Tick) behave.Status { return outcome(a.do(c)) })
	}
	const far = level.MaxCoordinate
	number("heal", "until", 1, 1, (*agent).heal)
	number("shoot", "playersWithin", far, far, (*agent).shoot)
	number("reload", "below", 1, 1, (*agent).reload)
	number("roam", "depth", 1, 1, (*agent).roam)
	number("defend", "within", far, far, (*agent).defend)
	number("goHome", "within", far, gateDistance, (*agent).goHome)
	kinds("buy", "wares", ecs.KindsWith[game.Ware](w), (*agent).buy)
	kinds("evolve", "classes", ecs.KindsWith[game.Alien](w), (*agent).evolve)
	command("medkit", game.UseMedkit{})
	command("suicide", game.Suicide{})
	l.Action("bite", (*agent).bite)
	l.Action("throw", (*agent).throw)
	l.Action("fight", (*agent).fight)
	l.Action("wreck", (*agent).wreck)
	l.Action("rally", (*agent).rally)
	l.Action("raid", (*agent).raid)
	l.Action("resupply", (*agent).resupply)
	l.Action("build", (*agent).build)
	l.Action("repair", (*agent).repair)
	l.Action("douse", (*agent).douse)
	l.Action("stay", func(a *agent, _ behave.Tick) behave.Status { return a.hold() })
}
