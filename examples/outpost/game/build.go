package game

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// builder is an actor with a tool in hand.
type builder struct {
	actor
	tool *Tool
	t    *components.Transform
	body *components.Body
}

func builderOf(w *ecs.World, player ecs.Entity) (b builder, refusal components.Refusal) {
	if b.actor, refusal = actorOf(w, player); refusal != components.RefusalNone {
		return b, refusal
	}
	b.tool = ecs.OfKind[Tool](w, ecs.Get[components.Arsenal](w, b.Avatar).Held)
	b.t, b.body = ecs.Get[components.Transform](w, b.Avatar), ecs.Get[components.Body](w, b.Avatar)
	return b, refuseIf(b.tool == nil, RefusalNotBuilder)
}

// PlanAhead plans a building in front of a player: on the surface that it stands on,
// or on a wall or ceiling that it looks at if the building can cling there.
// It changes nothing. On a client, call components.Space.Index first.
func PlanAhead(w *ecs.World, player ecs.Entity, what ecs.Kind) components.Plan {
	b, refusal := builderOf(w, player)
	rules := ecs.OfKind[components.Buildable](w, what)
	if refusal != components.RefusalNone || rules == nil {
		return components.Plan{Kind: what, Up: upright, Refusal: cmp.Or(refusal, RefusalNoSuchThing)}
	}
	space, box, own := components.SpaceOf(w), ecs.OfKind[components.Body](w, what).Box(), b.body.Box()
	up, view := components.Unit(b.t.Up), b.t.Facing()
	ahead := cmp.Or(components.Unit(flatten(view, up)), components.Direction(b.t.Yaw, 0))
	// Boxes do not turn, so they part sooner along an axis than along a diagonal.
	distance := (own.Max.X()+box.Max.X())/max(mgl32.Abs(ahead[0]), mgl32.Abs(ahead[1]), mgl32.Abs(ahead[2])) + b.tool.Gap
	from, _ := space.Unstick(box, b.body.EyeAt(b.t).Sub(box.Center()), detmath.Len(box.Size())/2, level.BlocksBodies)

	if rules.MaxSlope >= 90 {
		toward := detmath.AddScaled(from, view, distance+b.tool.Reach)
		if hit := space.TraceScenery(box, from, toward, level.BlocksBodies); hit.Blocked && detmath.Dot(hit.Normal, up) < 0.5 {
			return PlanAt(w, player, what, from, toward)
		}
	}
	from = space.TraceScenery(box, from, detmath.AddScaled(from, up, b.tool.Gap), level.BlocksBodies).Position
	from = space.TraceScenery(box, from, detmath.AddScaled(from, ahead, distance), level.BlocksBodies).Position
	return PlanAt(w, player, what, from, from.Sub(detmath.Scale(up, b.tool.Range/2)))
}

// PlanAt is components.PlanBuilding with the game's rules for a player: tool, momentum,
// build points, reach and wait. Whatever the refusal, the plan says where the building would stand.
func PlanAt(w *ecs.World, player ecs.Entity, what ecs.Kind, from, toward mgl32.Vec3) components.Plan {
	plan := components.PlanBuilding(w, what, components.SideOf(w, player), from, toward)
	b, refusal := builderOf(w, player)
	if plan.Refusal = cmp.Or(refusal, checkItem[Structure](w, b.side, what), plan.Refusal); plan.Refusal == components.RefusalNone {
		plan.Yaw = b.t.Yaw
		plan.Refusal = cmp.Or(afford(w, &plan), b.checkSite(&plan))
	}
	return plan
}

func (b builder) checkSite(plan *components.Plan) components.Refusal {
	middle := plan.Position.Add(ecs.OfKind[components.Body](b.w, plan.Kind).Box().Center())
	if !(detmath.Distance(plan.Position, b.t.Position) <= b.tool.Range) || !components.SpaceOf(b.w).Sees(b.body.EyeAt(b.t), middle) {
		return RefusalTooFar
	}
	// A building that was started in this very system takes up no room yet.
	newest := EconomyOf(b.w, b.side).Newest
	return refuseIf(b.BuildWait > 0 || b.w.Alive(newest) && !ecs.Has[Structure](b.w, newest), RefusalBusy)
}

// afford adds marked buildings to those that the plan replaces, the earliest marked first, until its cost is met.
func afford(w *ecs.World, plan *components.Plan) components.Refusal {
	economy, cost := EconomyOf(w, plan.Side), ecs.OfKind[components.Buildable](w, plan.Kind).Cost
	if economy == nil { // a client that has only just joined the team
		return RefusalBusy
	}
	short := cost - economy.Free()
	for _, e := range plan.Replaces {
		short -= refund(w, e)
	}
	if cost == 0 || short <= 0 {
		return components.RefusalNone
	}
	var marked []ecs.Entity
	for e, b := range components.Buildings(w, plan.Side) {
		if b.Marked && ecs.Has[Structure](w, e) && refund(w, e) > 0 && !slices.Contains(plan.Replaces, e) {
			marked = append(marked, e)
		}
	}
	slices.SortStableFunc(marked, func(a, b ecs.Entity) int {
		return cmp.Compare(ecs.Get[Structure](w, a).MarkedAt, ecs.Get[Structure](w, b).MarkedAt)
	})
	for _, e := range marked {
		if short > 0 && (w.KindOf(e) == plan.Kind || !components.Essential(w, e, plan.Replaces...)) {
			plan.Replaces, short = append(plan.Replaces, e), short-refund(w, e)
		}
	}
	return refuseIf(short > 0, RefusalNoBuildPoints)
}

// plan finds the surface that the command names, a little way below it.
func (c Build) plan(w *ecs.World, player ecs.Entity) components.Plan {
	const slack = 4
	return PlanAt(w, player, c.What, c.At, c.At.Sub(detmath.Scale(components.Unit(c.Up), slack)))
}

// Check is the refusal of [PlanAt] there.
func (c Build) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	return c.plan(w, player).Refusal
}

func (c Build) apply(w *ecs.World, player ecs.Entity) {
	b, _ := builderOf(w, player)
	rules, economy := ecs.OfKind[components.Buildable](w, c.What), EconomyOf(w, b.side)
	building, err := c.plan(w, player).Build(w, b.Avatar)
	must(err)
	economy.Newest, economy.Spent = building, economy.Spent+rules.Cost
	b.BuildWait = scaled(rules.BuildTime, b.tool.BuildWait)
	ecs.Resource[Match](w).Built++
}

// Aimed returns the team's building that a player with a tool looks at and can reach, or None.
func Aimed(w *ecs.World, player ecs.Entity) ecs.Entity {
	b, refusal := builderOf(w, player)
	if refusal != components.RefusalNone {
		return ecs.None
	}
	eye := b.body.EyeAt(b.t)
	e := components.SpaceOf(w).Trace(components.Sweep{From: eye, To: detmath.AddScaled(eye, b.t.Facing(), b.tool.Reach), Ignore: b.Avatar}).Entity
	if b.checkReach(e) != components.RefusalNone {
		return ecs.None
	}
	return e
}

// checkReach refuses all but the team's intact buildings within the tool's reach.
func (b builder) checkReach(e ecs.Entity) components.Refusal {
	if !ecs.Has[Structure](b.w, e) || !ecs.Get[components.Buildable](b.w, e).Intact() {
		return components.RefusalNotBuildable
	}
	if components.SideOf(b.w, e) != b.side {
		return RefusalWrongTeam
	}
	return refuseIf(gap(b.w, b.body.EyeAt(b.t), e) > b.tool.Reach, RefusalTooFar)
}

// gap returns how far a point is from a body's box.
func gap(w *ecs.World, from mgl32.Vec3, e ecs.Entity) float32 {
	box := ecs.Get[components.Body](w, e).Bounds(ecs.Get[components.Transform](w, e))
	for axis, x := range from {
		from[axis] = max(box.Min[axis]-x, x-box.Max[axis], 0)
	}
	return detmath.Len(from)
}

// Check needs a tool, and the building within its reach.
func (c Mark) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	b, refusal := builderOf(w, player)
	if refusal != components.RefusalNone {
		return refusal
	}
	return b.checkReach(c.Building)
}

func (c Mark) apply(w *ecs.World, _ ecs.Entity) {
	b := ecs.Get[components.Buildable](w, c.Building)
	b.Marked, ecs.Get[Structure](w, c.Building).MarkedAt = !b.Marked, w.Now()
}

// Check is that of [Mark], and spares the main building and the last spawn.
func (c Deconstruct) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	if refusal := Mark(c).Check(w, player); refusal != components.RefusalNone {
		return refusal
	}
	return cmp.Or(
		refuseIf(components.Essential(w, c.Building), components.RefusalEssential),
		refuseIf(ecs.Get[Player](w, player).BuildWait > 0, RefusalBusy),
	)
}

func (c Deconstruct) apply(w *ecs.World, player ecs.Entity) {
	b, _ := builderOf(w, player)
	b.BuildWait = scaled(ecs.Get[components.Buildable](w, c.Building).BuildTime, b.tool.DeconstructWait)
	components.Deconstruct(w, c.Building, b.Avatar)
}
