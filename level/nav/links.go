package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const (
	dropSpeed    = 0.3  // of the body's, with which it steps off a ledge
	jumpSafety   = 0.96 // of its jump speed, with which a jump must work
	runUp        = 2    // columns
	maxJumpReach = 64   // columns

	// Costs in spacings walked, on top of the time that a move takes.
	dropCost    = 4
	jumpCost    = 12
	gapJumpCost = 30
	doubtCost   = 200 // for a launch that fails from the very edge of its pad, with all its steering
)

// linkLedges looks for drops and jumps wherever a walk cannot go on.
func (b *builder) linkLedges() {
	for i := range int32(len(b.places)) {
		b.show(&b.places[i], &b.places[i])
		for heading := range compass {
			from := &b.places[i]
			if next := from.next[heading]; from.trigger != nil || next != none && from.mayWalkTo(&b.places[next]) {
				continue
			}
			b.linkDrop(i, heading)
			if b.body.JumpSpeed > 0 {
				b.linkJump(i, heading)
			}
		}
	}
	b.shown = [2]berth{}
}

func (b *builder) linkDrop(i int32, heading int) {
	from, way := b.places[i].position, compassVector(heading)
	edge := from.Add(detmath.Scale(way, b.body.Spacing).Vec3(0))
	if b.trace(from, edge).Blocked {
		return
	}
	below := b.trace(edge, edge.Sub(up(b.body.MaxDrop)))
	t := b.triggerOn(edge, below.Position)
	if t == nil && !below.Blocked || t != nil && t.Kind == level.Hurt || b.holds(below) && from.Z()-below.Position.Z() <= b.body.StepHeight {
		return
	}
	velocity := detmath.Scale(detmath.Normalize(way), dropSpeed*b.body.Speed).Vec3(0)
	f := flight{position: edge, velocity: velocity, coast: sqrt(2 * b.body.StepHeight / b.body.Gravity)}
	longest, _ := b.body.timeToFall(0, -b.body.MaxDrop)
	f.patience = min(float32(1.5*longest)+flightStep, maxFlightSeconds)
	// Left alone it shows where a drop tends to go; braking finds a narrow ledge below.
	for _, push := range [...]mgl32.Vec2{{}, detmath.Scale(detmath.Normalize(way), -safety)} {
		f.push = push
		to := b.endOf(f)
		if to == none {
			continue
		}
		if depth := from.Z() - b.places[to].position.Z(); depth > b.body.StepHeight && depth <= b.body.MaxDrop {
			if cost, ok := b.reaches(f, to); ok {
				b.found = append(b.found, link{from: i, to: to, cost: dropCost + cost, move: Drop, heading: uint8(heading)})
				return
			}
		}
	}
}

// linkJump links a place to the first one along a heading that needs a jump and is in range.
func (b *builder) linkJump(i int32, heading int) {
	body, from, way := &b.body, b.places[i].position, detmath.Scale(compassVector(heading), b.body.Spacing)
	speed := float32(body.JumpSpeed * jumpSafety)
	longest, _ := body.timeToFall(speed, -body.MaxDrop)
	reach := min(maxJumpReach, 2+longest*safety*body.Speed/detmath.Len(way))
	top := b.trace(from, from.Add(up(speed*speed/(2*body.Gravity)))).Position
	reach = float32(reach * b.trace(top, top.Add(detmath.Scale(way, reach).Vec3(0))).Fraction)
	x, y := b.columnOf(from)
	highestPassed := from.Z() - body.MaxDrop
	for k := int32(1); float32(k) <= reach+0.5; k++ {
		to := b.highestBelow(x+k*compass[heading][0], y+k*compass[heading][1], top.Z())
		if to == none {
			continue
		}
		// Ground no higher than what came before is for a drop and a walk.
		z := b.places[to].position.Z()
		if z <= highestPassed+body.StepHeight && k > 1 || k == 1 && z < from.Z() {
			highestPassed = max(highestPassed, z)
			continue
		}
		if k == 1 && z <= from.Z()+body.StepHeight {
			return
		}
		// Aim past the brink where there is room.
		if next := b.places[to].next[heading]; next == none || !b.places[next].plain() || !b.tryJump(i, next, heading, speed, k > 1) {
			b.tryJump(i, to, heading, speed, k > 1)
		}
		return
	}
}

func (g *Graph) highestBelow(x, y int32, z float32) int32 {
	for first, i := g.column(x, y); i > first; i-- {
		if p := &g.places[i-1]; p.position.Z() <= z && !p.harmful && g.has(p) {
			return i - 1
		}
	}
	return none
}

func (b *builder) tryJump(i, to int32, heading int, speed float32, overGap bool) bool {
	from, target := b.places[i].position, b.places[to].position
	l := link{from: i, to: to, cost: jumpCost, move: Jump}
	f := flight{position: from, velocity: up(speed)}
	if overGap {
		seconds, ok := b.body.timeToFall(speed, target.Z()-from.Z())
		if !ok || apart(from, target) > seconds*safety*b.body.Speed {
			return false
		}
		for range runUp {
			if l.from = b.places[l.from].next[opposite(heading)]; l.from == none || !b.places[l.from].plain() {
				return false
			}
		}
		// Running downhill, a body is in the air when it should jump.
		if b.places[l.from].position.Z()-from.Z() > b.body.Spacing/16 {
			return false
		}
		l.cost, l.hasVia, l.via = gapJumpCost, true, from
		f.velocity = detmath.Scale(target.Sub(from).Vec2(), 1/seconds).Vec3(speed)
	}
	cost, ok := b.reaches(f, to)
	if ok {
		l.cost += cost
		b.found = append(b.found, l)
	}
	return ok
}

// linkTriggers links each place on a pad or in a teleporter that the body can
// get to. Flights add such places as they go.
func (b *builder) linkTriggers() {
	entered := make([]bool, len(b.places))
	for _, l := range b.found {
		entered[l.to] = true
	}
	standing := b.columns[len(b.columns)-1]
	exits := map[*level.Trigger]int32{}
	for i := int32(0); int(i) < len(b.places); i++ {
		p := b.places[i]
		atRim := slices.ContainsFunc(p.next[:], func(n int32) bool { return n != none && b.places[n].trigger == nil })
		switch {
		case p.trigger == nil, i < standing && !entered[i] && !atRim:
		case p.trigger.Kind == level.JumpPad:
			b.linkPad(i)
		default:
			if _, known := exits[p.trigger]; !known {
				exits[p.trigger] = b.exitOf(p.trigger)
			}
			if to := exits[p.trigger]; to != none {
				b.found = append(b.found, link{from: i, to: to, cost: dropCost, move: Teleport})
			}
		}
	}
}

func (b *builder) exitOf(teleporter *level.Trigger) int32 {
	at, ok := b.unstick(teleporter.Target, b.body.Box.Size().Z())
	if !ok {
		return none
	}
	return b.endOf(flight{position: at})
}

// linkPad links a place on a pad to where it throws the body, and to where
// gentle steering in each direction takes it instead.
func (b *builder) linkPad(i int32) {
	pad := b.places[i].trigger
	f := flight{position: b.places[i].position, velocity: pad.Launch(b.body.Gravity), pad: pad}
	pushes := []mgl32.Vec2{{}}
	for heading := range compass {
		pushes = append(pushes, detmath.Scale(detmath.Normalize(compassVector(heading)), safety/2))
	}
	early := f
	early.position, early.control = b.firstTouch(&b.places[i]), 1
	var tried []int32
	for _, f.push = range pushes {
		to := b.endOf(f)
		if to == none || slices.Contains(tried, to) {
			continue
		}
		tried = append(tried, to)
		if cost, ok := b.reaches(f, to); ok {
			if f.push != (mgl32.Vec2{}) {
				cost += gapJumpCost
			}
			if _, ok := b.reaches(early, to); !ok {
				cost += doubtCost
			}
			b.found = append(b.found, link{from: i, to: to, cost: cost, move: Launch})
		}
	}
}

// firstTouch returns about where a body that walks to a place first touches its pad.
func (b *builder) firstTouch(p *place) mgl32.Vec3 {
	inside := p.position
	for _, heading := range [...]int{0, 2, 4, 6, 1, 3, 5, 7} {
		if next := p.next[heading]; next != none && b.places[next].trigger == nil {
			for outside := b.places[next].position; apart(inside, outside) > float32(b.body.Spacing/8)+b.level.Skin(); {
				if middle := detmath.Scale(inside.Add(outside), 0.5); b.triggerOn(middle, middle) == p.trigger {
					inside = middle
				} else {
					outside = middle
				}
			}
			inside, _ = b.unstick(inside, b.body.Spacing)
			break
		}
	}
	return inside
}
