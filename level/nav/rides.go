package nav

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const rideCost = 20 // in spacings walked, on top of the time that it takes

// linkRides links a place on each mover that can carry the body to where that takes it.
func (b *builder) linkRides() {
	for i := range b.movers {
		m := &b.movers[i]
		if m.mechanism == 0 {
			continue
		}
		switch whole := b.mechanism(m.mechanism); {
		case len(whole.others) == 0:
		case whole.train:
			b.linkFerry(i, whole)
		default:
			b.linkLift(i, whole)
		}
	}
}

func (b *builder) linkLift(i int, whole *mechanism) {
	m := &b.movers[i]
	if l, ok := b.findRide(i, atRest, atEnd, m.course); ok {
		l.cost += b.costOf(whole.delay + whole.travel)
		ok = m.Activation&byContact != 0
		if p, found := b.pressAboard(i, whole, b.places[l.from].position); found && !ok {
			l.from = p.place
			l.errand = b.addErrand(errand{p, p.place})
			ok = true
		}
		if ok {
			whole.lifts = true
			b.found = append(b.found, l)
		}
	}
	// One that a switch has called goes back by itself, unless its load holds it.
	if m.Activation&byContact != 0 || !whole.returns() {
		return
	}
	back := slices.Clone(m.course)
	slices.Reverse(back)
	if l, ok := b.findRide(i, atEnd, atRest, back); ok {
		l.cost += b.costOf(whole.stay + whole.travel)
		whole.lifts = true
		b.found = append(b.found, l)
	}
}

// pressAboard returns the way to start a mover while standing on it that is nearest to a spot.
func (b *builder) pressAboard(i int, whole *mechanism, spot mgl32.Vec3) (best press, found bool) {
	var least float32
	for _, a := range whole.activators {
		for _, p := range b.pressesOf(a) {
			at := b.places[p.place].position
			gap := apart(spot, at) + apart(at, p.point)
			if b.spend(1) && (!found || gap < least) && b.isWellOn(i, at) && b.isWellOn(i, p.point.Vec2().Vec3(at.Z())) {
				best, least, found = p, gap, true
			}
		}
	}
	return best, found
}

// linkFerry links each stop of a train to the next in its direction, or directions.
func (b *builder) linkFerry(i int, whole *mechanism) {
	m := &b.movers[i]
	add := func(from, to uint8, course []level.Pose) {
		if l, ok := b.findRide(i, from, to, course); ok {
			l.cost += b.costOf(whole.cycle() / float32(len(whole.others)))
			b.found = append(b.found, l)
		}
	}
	for k, from := range whole.others {
		to := whole.others[(k+1)%len(whole.others)]
		if from < to {
			course := slices.Clone(m.course[m.sampleAt(from) : m.sampleAt(to)+1])
			add(from, to, course)
			if !m.loops() {
				slices.Reverse(course)
				add(to, from, course)
			}
		} else if from > to && m.loops() {
			add(from, to, slices.Concat(m.course[m.sampleAt(from):], m.course[:m.sampleAt(to)+1]))
		}
	}
}

// findRide links the place nearest to the middle of a mover, of those that it carries along a course with nothing in the way.
func (b *builder) findRide(i int, from, to uint8, course []level.Pose) (link, bool) {
	seats, ends := b.placesOn(i, from), b.placesOn(i, to)
	if len(seats) == 0 || len(ends) == 0 {
		return link{}, false
	}
	first, last := course[0], course[len(course)-1]
	b.sortByDistance(seats, first.ToWorld(b.movers[i].Bounds.Center()).Vec2().Vec3(b.lowest(seats)))
	// A body never stands just where it means to, so a place with room around it is better.
	for _, room := range [...]float32{b.body.Spacing / 2, 0} {
		for _, seat := range seats {
			local := first.ToLocal(b.places[seat].position)
			if !b.rideIsClear(i, local, course, room) {
				continue
			}
			arrival := last.ToWorld(local)
			b.sortByDistance(ends, arrival)
			if b.spend(len(ends)) && detmath.Distance(b.places[ends[0]].position, arrival) <= 2*b.body.Spacing {
				return link{from: seat, to: ends[0], cost: rideCost, move: Ride, stop: to}, true
			}
		}
	}
	return link{}, false
}

func (b *builder) lowest(places []int32) float32 {
	z := b.places[places[0]].position.Z()
	for _, i := range places {
		z = min(z, b.places[i].position.Z())
	}
	return z
}

func (b *builder) sortByDistance(places []int32, to mgl32.Vec3) {
	slices.SortStableFunc(places, func(p, q int32) int {
		return cmp.Compare(detmath.LenSqr(b.places[p].position.Sub(to)), detmath.LenSqr(b.places[q].position.Sub(to)))
	})
}

// placesOn returns the places at which the body stands on a mover at a stop.
func (b *builder) placesOn(i int, stop uint8) (found []int32) {
	m := &b.movers[i]
	b.shown[0] = berth{m.mechanism, stop}
	area := m.poseAt(stop).Bounds(m.Bounds).Translate(b.body.Box.Center().Mul(-1)).Grow(detmath.Len(b.body.Box.Size()))
	for k := range b.within(area) {
		if p := &b.places[k]; b.spend(1) && p.mechanism == m.mechanism && p.plain() && b.has(p) && b.stands(p.position) && b.isWellOn(i, p.position) {
			found = append(found, k)
		}
	}
	b.shown = [2]berth{}
	return found
}

// rideIsClear reports whether a body at a position in a mover's frame, with room around it, meets nothing on a course.
func (b *builder) rideIsClear(i int, local mgl32.Vec3, course []level.Pose, room float32) bool {
	without := b.showing(berth{b.movers[i].mechanism, absent})
	without.body.Box = slimmed(b.body.Box, -room)
	without.body.Box.Min[2] += b.tolerance() // a lift may sink a little into its floor
	for k := 1; k < len(course); k++ {
		from, to := course[k-1].ToWorld(local), course[k].ToWorld(local)
		tips := course[k].Turn(course[0].TurnBack(up(1))).Z() < b.body.MinNormalZ
		if !b.spend(1) || tips || without.trace(from, to).Blocked || b.triggerOn(from, to) != nil ||
			b.level.Trace(b.body.Box, from, to, harmfulContents).Blocked {
			return false
		}
	}
	return true
}
