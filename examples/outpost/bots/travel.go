package bots

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/level/nav"
	"github.com/chitin-ecs/chitin/systems/behave"
)

const (
	beeline    = 700 // the farthest that it walks with no path
	sameGoal   = 48  // a goal that moves less than this, or than a third of the way to it, keeps its path
	routePause = 500 * ecs.Millisecond
	noWayPause = 2 * ecs.Second

	stride    = 96 // that must be clear for a dodge
	headway   = 64 // that it must move to count as free
	snagTime  = 1500 * ecs.Millisecond
	shakeTime = 400 * ecs.Millisecond
)

// travel heads for a point on the floor. It succeeds within a distance of it, or
// as near as a path leads, and fails if there is no path.
func (a *agent) travel(goal mgl32.Vec3, within float32) behave.Status {
	feet := a.feet()
	left := distance(feet, goal)
	if left <= within {
		return behave.Success
	}
	if left < beeline && (a.mover.Grounded || !a.Routed) && a.openWay(goal) {
		a.orders.push, a.Routed, a.NoWay = heading(feet, goal), false, false
		return behave.Running
	}
	moved := distance(goal, a.Goal) > max(sameGoal, left/3)
	if (moved || !a.Routed) && (a.mover.Grounded || a.swimming()) && (a.now >= a.RouteAt || moved && a.NoWay) {
		a.findRoute(goal)
		moved = false
	}
	if !a.Routed {
		if a.NoWay && !moved {
			return behave.Failure
		}
		return behave.Running
	}
	if a.follower.Resume(a.gait.Graph, a.route()); len(a.follower.Remaining()) > 0 {
		a.orders.follow = true
	} else if !moved {
		return behave.Success
	}
	return behave.Running
}

func (a *agent) findRoute(goal mgl32.Vec3) {
	a.obstacles = a.obstacles[:0]
	for _, side := range sides {
		for i := range a.roster.buildings[side] {
			if b := &a.roster.buildings[side][i]; side == a.side || b.structure.Spotted {
				a.obstacles = append(a.obstacles, b.box)
			}
		}
	}
	feet := a.feet()
	for i := range a.roster.fighters[a.side] {
		mate := &a.roster.fighters[a.side][i]
		if mate.entity != a.player.Avatar && detmath.Len(mate.velocity) < a.mover.Speed/4 && distance(mate.middle, feet) < beeline/2 {
			a.obstacles = append(a.obstacles, mate.box)
		}
	}
	path, ok := a.gait.PathAmong(a.space, feet.Add(above(1)), goal.Add(above(1)), a.obstacles...)
	a.Goal, a.Routed, a.NoWay, a.RouteAt = goal, ok, !ok, a.now.Add(routePause)
	if !ok {
		a.RouteAt = a.now.Add(noWayPause)
		return
	}
	// From the top of a building, the floor below cannot be reached.
	for len(path) > 1 && path[0].Move == nav.Walk && path[1].Move == nav.Walk && feet.Z()-path[0].Position.Z() > a.mover.StepHeight &&
		detmath.Len(path[0].Position.Sub(feet).Vec2()) < stride {
		path = path[1:]
	}
	a.gait.Follow(path).Store(a.route())
}

// keepClear takes a bot that has stopped on a lift, under one or in a crusher out of its way.
func (a *agent) keepClear() {
	if a.orders.follow || !a.inMoversWay() {
		return
	}
	if a.Routed {
		a.follower.Resume(a.gait.Graph, a.route())
	}
	if (!a.Routed || len(a.follower.Remaining()) == 0) && a.mover.Grounded && a.now >= a.RouteAt {
		a.findRoute(a.feet())
		a.follower.Resume(a.gait.Graph, a.route())
	}
	if a.Routed && len(a.follower.Remaining()) > 0 {
		a.orders.follow = true
		a.orders.hold = false
	}
}

// inMoversWay leaves out the doors that stay open for it.
func (a *agent) inMoversWay() bool {
	l, feet := a.atlas.level, a.feet()
	return len(l.Movers()) > 0 && l.InMoversWay(a.body.Bounds(a.transform).Grow(1)) && !a.gait.Straight(feet, feet)
}

// openWay reports whether it can walk straight to a point, meeting no building but one that stands there.
func (a *agent) openWay(goal mgl32.Vec3) bool { return a.wayBetween(a.feet(), goal) }

func (a *agent) wayBetween(feet, goal mgl32.Vec3) bool {
	for _, side := range sides {
		for i := range a.roster.buildings[side] {
			b := &a.roster.buildings[side][i]
			if a.blocks(b, feet, goal) && b.middle.Vec2() != goal.Vec2() {
				return false
			}
		}
	}
	return a.gait.Straight(feet, goal)
}

func (a *agent) blocks(t *thing, from, to mgl32.Vec3) bool {
	const graze = 1
	half, height := a.body.Max[0]-graze, a.body.Max[2]-a.body.Min[2]
	low, high := &t.box.Min, &t.box.Max
	swept := level.Box{
		Min: mgl32.Vec3{low[0] - half, low[1] - half, low[2] - height},
		Max: mgl32.Vec3{high[0] + half, high[1] + half, high[2] - a.mover.StepHeight},
	}
	return crosses(&swept, from, to)
}

func (a *agent) swimming() bool {
	return a.atlas.level.Contents(level.Box{}, a.body.Bounds(a.transform).Center())&level.Liquid != 0
}

// towardBank returns the way to the nearest dry place that is not far overhead,
// since no path leads out of a pool with steep sides.
func (a *agent) towardBank() (way mgl32.Vec2) {
	feet, least := a.feet(), float32(beeline)
	for i := range a.gait.Places() {
		p := a.gait.Place(i)
		if rise := p.Z() - feet.Z(); rise > 0 && rise < stride && distance(feet, p) < least &&
			a.atlas.level.Contents(level.Box{}, p.Add(above(1)))&level.Liquid == 0 {
			way, least = heading(feet, p), distance(feet, p)
		}
	}
	return way
}

// canStep reports whether a few paces in a direction are safe. Slopes up to about 30 degrees pass.
func (a *agent) canStep(direction mgl32.Vec2) bool {
	return a.openWay(a.feet().Add(detmath.Scale(direction, stride).Vec3(stride / 3)))
}

// weave pushes along a direction and from side to side of a line, as far as the ground allows.
func (a *agent) weave(along, line mgl32.Vec2, sideways float32) {
	if a.now >= a.DodgeUntil {
		a.Dodge, a.DodgeUntil = float32(2*a.world.Rand().IntN(2)-1), a.now.Add(scaled(a.skill.DodgePeriod, a.between(0.5, 1.5)))
	}
	for range 2 {
		if way := unit(detmath.AddScaled(along, rightOf(line), a.Dodge*sideways)); a.canStep(way) {
			a.orders.push = way
			return
		}
		a.Dodge = -a.Dodge
	}
	if a.canStep(along) {
		a.orders.push = along
	}
}

// hold stays on purpose.
func (a *agent) hold() behave.Status {
	a.orders.hold = true
	return behave.Running
}

// crowdedOut reports whether the bot has been brought to a stop, and so should settle for being near its goal.
func (a *agent) crowdedOut() bool { return a.Holding || a.now.Sub(a.AnchoredAt) > snagTime/2 }

// struggle notices that the bot is getting nowhere, and then jumps about.
func (a *agent) struggle() {
	o, at := &a.orders, a.transform.Position
	if a.Holding = o.hold; o.hold || !a.NoWay && distance(at, a.Anchor) > headway {
		a.Anchor, a.AnchoredAt = at, a.now
	}
	if a.NoWay && a.now >= a.ShakeUntil && a.swimming() {
		a.Shake, a.ShakeUntil = a.towardBank(), a.now.Add(shakeTime)
	} else if a.now.Sub(a.AnchoredAt) > snagTime && a.now.Sub(a.ShakeUntil) > snagTime {
		a.ShakeUntil = a.now.Add(shakeTime)
		for range 6 {
			if a.Shake = compass(a.between(0, 360)); a.canStep(a.Shake) {
				break
			}
		}
	}
	if a.now < a.ShakeUntil && !o.hold {
		o.push, o.follow, o.jump = a.Shake, false, true
	}
	if !o.follow && o.push != (mgl32.Vec2{}) {
		a.Routed = false
	}
}
