package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
)

const (
	siteTries  = 40
	aisle      = 100 // left between buildings and beside walls, for the widest body
	crampedFor = 500 // units from the ideal that it would go to keep the aisles
	unusable   = 20 * crampedFor
	wallReach  = 200
	wallHeight = 124 // over the heads of all who pass
)

// chooseSite tries places near the ideal one for a project, and returns the best.
func (a *agent) chooseSite(project game.BotProject) (chosen components.Plan, ok bool) {
	center, ideal := a.idealSite(project.Where)
	walks, radius, lookout := a.land.walks, a.plans.BaseRadius, center.Add(above(64))
	var places [siteTries]mgl32.Vec3
	count := 0
	for i := range walks.Places() {
		if p := walks.Place(i); distance(p, center) < radius {
			slot := count
			if count++; slot >= siteTries {
				slot = a.world.Rand().IntN(count)
			}
			if slot < siteTries {
				places[slot] = p
			}
		}
	}
	least := float32(unusable / 2) // only what is vital may block a passage
	if project.Vital {
		least = unusable
	}
	for _, floor := range append(places[:min(count, siteTries-1)], ideal) {
		cost := distance(floor, ideal)
		if cost >= least || !a.space.Sees(lookout, floor.Add(above(32))) {
			continue
		}
		plan, hung := components.Plan{}, false
		if project.Where == game.BotPlacingWall {
			if plan, hung = a.hang(project.What, floor); !hung {
				cost += crampedFor
			}
		}
		if !hung {
			plan = a.stand(project.What, floor)
		}
		if plan.Refusal != components.RefusalNone || len(plan.Replaces) > 0 {
			continue
		}
		if cost += a.crowding(plan); cost < least {
			chosen, least, ok = plan, cost, true
		}
	}
	return chosen, ok
}

// idealSite returns the middle of the area to build in, and the best point of it.
func (a *agent) idealSite(where game.BotPlacing) (center, ideal mgl32.Vec3) {
	center = a.heart(a.side)
	gate := detmath.Scale(compass(a.between(0, 360)), gateDistance).Vec3(0)
	if gates := a.land.gates; len(gates) > 0 {
		gate = gates[a.world.Rand().IntN(len(gates))]
	}
	switch where {
	case game.BotPlacingFront, game.BotPlacingWall:
		return center, detmath.AddScaled(center, gate, a.between(0.35, 0.9))
	case game.BotPlacingRear:
		return center, center.Add(detmath.Scale(compass(a.between(0, 360)), gateDistance/2).Vec3(0)).Sub(detmath.Scale(gate, 0.1))
	case game.BotPlacingApart:
		center = a.claim()
	}
	return center, center
}

// claim returns a spot on the team's half that is far from its miners, and off the enemy's way.
func (a *agent) claim() (at mgl32.Vec3) {
	at, highest := a.land.home, float32(0)
	for _, s := range a.land.spots {
		score := float32(1)
		for i := range a.ownBuildings() {
			if t := &a.ownBuildings()[i]; ecs.Has[components.Mining](a.world, t.entity) {
				score *= min(distance(t.middle, s.at)/(1.5*ecs.Get[components.Mining](a.world, t.entity).Range), 1)
			}
		}
		if score *= (0.6 - s.depth()) * min(s.out+s.onward, longestRaid) * a.between(0.8, 1); score > highest {
			at, highest = s.at, score
		}
	}
	return at
}

// stand plans a building on a floor.
func (a *agent) stand(what ecs.Kind, floor mgl32.Vec3) components.Plan {
	from := floor.Add(above(a.mover.StepHeight - ecs.OfKind[components.Body](a.world, what).Min.Z()))
	return components.PlanBuilding(a.world, what, a.side, from, from.Sub(above(3*a.mover.StepHeight)))
}

// hang plans a building high on a wall near a floor, if the builder can walk to the foot of that.
func (a *agent) hang(what ecs.Kind, floor mgl32.Vec3) (components.Plan, bool) {
	from, first := floor.Add(above(wallHeight)), a.between(0, 360)
	for turn := float32(0); turn < 360; turn += 90 {
		plan := components.PlanBuilding(a.world, what, a.side, from, from.Add(detmath.Scale(compass(first+turn), wallReach).Vec3(0)))
		if plan.Refusal == components.RefusalNone && a.land.walks.Straight(floor, detmath.AddScaled(plan.Position, plan.Up, aisle/2)) {
			return plan, true
		}
	}
	return components.Plan{}, false
}

// narrowing returns a cost for each wall, ledge or building within an aisle of a box, and a far higher one for a passage.
func (a *agent) narrowing(box level.Box) (cost float32) {
	floor, reach := feetOf(box), float32(box.Size().X()/2)+aisle*0.8
	for _, way := range [...]mgl32.Vec3{{reach, 0, 0}, {0, reach, 0}} {
		slope := above(reach / 3)
		ahead, behind := !a.wayBetween(floor, floor.Add(way).Add(slope)), !a.wayBetween(floor, floor.Sub(way).Add(slope))
		if ahead && behind {
			cost += unusable / 2
		} else if ahead || behind {
			cost += crampedFor / 4
		}
	}
	return cost
}

// crowding returns a cost for narrowing the way, and one that rules a site out if it would smother something.
func (a *agent) crowding(plan components.Plan) (cost float32) {
	l, own := a.atlas.level, ecs.OfKind[components.Body](a.world, plan.Kind).Box()
	for trigger := range l.Touching(own.Grow(aisle/2), plan.Position, plan.Position) {
		if trigger.Kind != level.Volume {
			return unusable
		}
	}
	box, standing := own.Translate(plan.Position), plan.Up.Z() > 0.5
	if standing {
		cost += a.narrowing(box)
	}
	for i := range a.ownBuildings() {
		if other := a.ownBuildings()[i].box; other.Overlaps(box.Grow(aisle / 4)) {
			return unusable
		} else if standing && other.Min.Z() < box.Max.Z() && other.Overlaps(box.Grow(aisle)) {
			cost += unusable / 4
		}
	}
	return cost
}
