package bots

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/level"
)

const (
	siteTries  = 40
	aisle      = 72  // left between buildings and beside walls, for the widest body
	crampedFor = 500 // units from the ideal that it would go to keep the aisles
	wallReach  = 160
	headroom   = 72 // over a spawn or a pad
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
	least := float32(math.MaxFloat32)
	for _, floor := range append(places[:min(count, siteTries-1)], ideal) {
		cost := distance(floor, ideal)
		if cost >= least || !a.space.Sees(lookout, floor.Add(above(32))) {
			continue
		}
		plan := a.planAt(project, floor, ideal)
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
	gate := compass(a.between(0, 360)).Mul(gateDistance).Vec3(0)
	if gates := a.land.gates; len(gates) > 0 {
		gate = gates[a.world.Rand().IntN(len(gates))]
	}
	switch where {
	case game.BotPlacingFront, game.BotPlacingWall:
		return center, center.Add(gate.Mul(a.between(0.35, 0.9)))
	case game.BotPlacingRear:
		return center, center.Add(compass(a.between(0, 360)).Mul(gateDistance / 2).Vec3(0)).Sub(gate.Mul(0.1))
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

// planAt stands a building on a floor, or hangs it on the wall that faces the ideal site from there.
func (a *agent) planAt(project game.BotProject, floor, ideal mgl32.Vec3) components.Plan {
	from := floor.Add(above(a.mover.StepHeight - ecs.OfKind[components.Body](a.world, project.What).Min.Z()))
	toward := from.Sub(above(3 * a.mover.StepHeight))
	if project.Where == game.BotPlacingWall {
		toward = from.Add(heading(ideal, floor).Mul(wallReach).Vec3(0))
	}
	return components.PlanBuilding(a.world, project.What, a.side, from, toward)
}

// crowding returns a cost for narrowing the way, and one that rules a site out if it would smother something.
func (a *agent) crowding(plan components.Plan) (cost float32) {
	const never = math.MaxFloat32
	l, own := a.atlas.level, ecs.OfKind[components.Body](a.world, plan.Kind).Box()
	tall := level.Box{Min: own.Min.Add(above(a.mover.StepHeight)), Max: own.Max.Add(above(headroom))}
	if ecs.OfKind[components.Spawner](a.world, plan.Kind) != nil && l.Contents(tall.Grow(8), plan.Position)&level.BlocksBodies != 0 {
		return never
	}
	margin := mgl32.Vec3{aisle, aisle, 0}
	roomy := level.Box{Min: own.Min.Sub(margin).Add(above(2 * a.mover.StepHeight)), Max: own.Max.Add(margin).Add(above(2 * a.mover.StepHeight))}
	for trigger := range l.Touching(own.Grow(aisle), plan.Position, plan.Position) {
		if trigger.Kind != level.Volume {
			return never
		}
	}
	if plan.Up.Z() > 0.5 && l.Contents(roomy, plan.Position)&level.BlocksBodies != 0 {
		cost += crampedFor / 2
	}
	box := own.Translate(plan.Position)
	for i := range a.ownBuildings() {
		if other := a.ownBuildings()[i].box; other.Overlaps(box.Grow(aisle / 4)) {
			return never
		} else if other.Overlaps(box.Grow(aisle)) {
			cost += crampedFor
		}
	}
	return cost
}
