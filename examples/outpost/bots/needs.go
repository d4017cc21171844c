package bots

import (
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/systems/behave"
)

const boosterDetour = 800 // that an alien goes past nearer creep

// visit goes to within a distance of a building's middle, and fails if there is none.
func (a *agent) visit(building *thing, within float32) behave.Status {
	if building == nil {
		return behave.Failure
	}
	if distance(a.transform.Position, building.middle) <= within {
		return behave.Success
	}
	status := a.travel(building.feet(), 0)
	if status == behave.Success {
		a.orders.push = heading(a.feet(), building.middle)
		return behave.Running
	}
	return status
}

// heal goes to a medipad, a booster or creep, and stays until it has a share of its health.
func (a *agent) heal(_ behave.Tick, until float32) behave.Status {
	if a.healthShare() >= until {
		return behave.Success
	}
	seek := a.findCreep
	if a.side == game.Humans {
		seek = a.mountMedipad
	}
	if status := seek(); status != behave.Success {
		return status
	}
	a.Raiding = false
	return a.hold()
}

// findCreep succeeds near a booster, or on creep if that is much nearer.
func (a *agent) findCreep() behave.Status {
	w, at := a.world, a.transform.Position
	place := best(a.ownBuildings(), func(t *thing) float32 {
		switch {
		case !ecs.Has[game.Creep](w, t.entity):
		case working[game.Booster](w)(t):
			return 1 / (1 + distance(at, t.middle))
		case t.buildable.Active() && ecs.Get[components.Transform](w, t.entity).Up.Z() > 0.5:
			return 1 / (boosterDetour + distance(at, t.middle))
		}
		return 0
	})
	if place == nil {
		return behave.Failure
	}
	within := ecs.Get[game.Creep](w, place.entity).Radius
	if booster := ecs.Get[game.Booster](w, place.entity); booster != nil {
		within = booster.Range
	}
	if a.crowdedOut() {
		within += stride
	}
	return a.visit(place, max(0.9*within, 1.5*(a.body.Max[0]+float32(place.box.Size().X()/2))))
}

// mountMedipad succeeds on a pad, or in the queue beside one that is in use.
func (a *agent) mountMedipad() behave.Status {
	const queue, busyDetour = 130, 400
	w, feet := a.world, a.feet()
	busy := func(t *thing) bool {
		patient := ecs.Get[game.Medipad](w, t.entity).Patient
		return patient != ecs.None && patient != a.player.Avatar
	}
	pad := best(a.ownBuildings(), func(t *thing) float32 {
		if !working[game.Medipad](w)(t) {
			return 0
		} else if busy(t) {
			return 1 / (busyDetour + distance(feet, t.middle))
		}
		return 1 / (1 + distance(feet, t.middle))
	})
	switch {
	case pad == nil:
		return behave.Failure
	case busy(pad):
		return a.travel(pad.feet(), queue)
	case ecs.Get[game.Medipad](w, pad.entity).Patient == a.player.Avatar:
		return behave.Success
	}
	return a.visit(pad, 0)
}

func (a *agent) visitArmoury() behave.Status {
	armoury := nearest(a.ownBuildings(), a.transform.Position, working[game.Armoury](a.world))
	if armoury == nil {
		return behave.Failure
	}
	return a.visit(armoury, ecs.Get[game.Armoury](a.world, armoury.entity).Range*0.8)
}

// resupply waits at an armoury until its ammunition is refilled.
func (a *agent) resupply(behave.Tick) behave.Status {
	if a.ammoShare() >= 1 {
		return behave.Success
	}
	if status := a.visitArmoury(); status != behave.Success {
		return status
	}
	a.Raiding = false
	return a.hold()
}

// upgrade returns the first of some wishes that is open and affordable, unless the bot has it or an earlier one.
func (a *agent) upgrade(wishes []ecs.Kind, has func(ecs.Kind) bool, tradeIn func(ecs.Kind) int32) ecs.Kind {
	for _, kind := range wishes {
		if has(kind) {
			break
		}
		if game.IsUnlocked(a.world, kind) && a.priceOf(kind)-tradeIn(kind) <= a.player.Credits {
			return kind
		}
	}
	return ecs.NoKind
}

func (a *agent) priceOf(kind ecs.Kind) int32 { return ecs.OfKind[game.Item](a.world, kind).Price }

// buy fetches the best of some wares that it can afford. It fails if it has that already.
func (a *agent) buy(wares []ecs.Kind) behave.Status {
	w := a.world
	gear := game.Gear(w, a.player.Avatar)
	ware := a.upgrade(wares, func(kind ecs.Kind) bool { return slices.Contains(gear, kind) }, func(kind ecs.Kind) int32 {
		for _, old := range gear {
			if held := ecs.OfKind[game.Ware](w, old); held != nil && held.Place == ecs.OfKind[game.Ware](w, kind).Place {
				return a.priceOf(old)
			}
		}
		return 0
	})
	if ware == ecs.NoKind {
		return behave.Failure
	}
	if status := a.visitArmoury(); status != behave.Success {
		return status
	}
	return outcome(a.do(game.Buy{Ware: ware}))
}

// evolve becomes the best of some classes that it can afford, where it stands.
func (a *agent) evolve(classes []ecs.Kind) behave.Status {
	class := a.upgrade(classes, func(kind ecs.Kind) bool { return kind == a.Body }, func(ecs.Kind) int32 { return a.priceOf(a.Body) })
	return outcome(class != ecs.NoKind && a.do(game.Evolve{Class: class}))
}

// goHome returns to the team's main building, or to where that began.
func (a *agent) goHome(_ behave.Tick, within float32) behave.Status {
	return a.travel(a.heart(a.side), within)
}

// douse spits on a burning building.
func (a *agent) douse(behave.Tick) behave.Status {
	const spitRange = 220
	w := a.world
	spit := a.weapon(a.weapon(a.arsenal.Held).Secondary)
	if ecs.OfKind[game.Douses](w, spit.Missile) == nil {
		return behave.Failure
	}
	fire := nearest(a.ownBuildings(), a.transform.Position, func(t *thing) bool {
		ignitable := ecs.Get[components.Ignitable](w, t.entity)
		return ignitable != nil && ignitable.Burning
	})
	if status := a.visit(fire, spitRange); status != behave.Success {
		return status
	}
	a.aimAt(fire, spit)
	a.orders.altFire = true
	return a.hold()
}
