package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// Weights that keep paths out of the way of movers. They are added to the others.
const (
	shaftWeight   = 6
	crusherWeight = 20
)

// relation is how a place depends on a mechanism.
type relation struct {
	berth      // the zero value if it does not
	on    bool // the mechanism is its floor. Otherwise that passes through it, or close by
	away  bool // it is there only while the mechanism is at that stop, which is not its usual one
}

// layer returns the same for all places that are there together.
func (r relation) layer() berth {
	if r.away {
		return r.berth
	}
	return berth{}
}

// has reports whether a place is there, with the space's mechanisms at their stops.
func (s *space) has(p *place) bool {
	return !p.away && !p.on || s.stopOf(p.mechanism) == p.stop
}

// show puts mechanisms where two places need them.
func (b *builder) show(p, q *place) { b.shown = [2]berth{p.layer(), q.layer()} }

// relateColumn notes how the places of a column, which begin at first, depend on
// mechanisms, and adds the places that are there at their other stops.
func (b *builder) relateColumn(column mgl32.Vec2, first int) {
	usual := len(b.places)
	var done []uint16
	for i := range b.grid.near(b.columnReach(b.body.Box.Grow(b.body.width()), column)) {
		number := b.movers[i].mechanism
		if number == 0 || !b.spend(1+len(done)) || slices.Contains(done, number) {
			continue
		}
		done = append(done, number)
		for k := first; k < usual; k++ {
			b.relate(&b.places[k], number)
		}
		for _, stop := range b.mechanism(number).others {
			b.addAwayPlaces(column, b.places[first:usual:usual], berth{number, stop})
		}
	}
}

// relate gives a place the mechanism that matters most to it.
func (b *builder) relate(p *place, number uint16) {
	m := b.mechanism(number)
	if p.on || !m.swept.Grow(b.body.width()).Overlaps(b.body.Box.Translate(p.position)) {
		return
	}
	on := b.isOn(p.position, number)
	if on && m.automatic {
		// The top of a door that has sunk into the floor is a doorway like any other.
		shut := b.showing(berth{number, atRest})
		on = !shut.trace(p.position, p.position).StartSolid
	}
	if on || (p.mechanism == 0 || b.mechanism(p.mechanism).automatic) && b.sweeps(m, p.position) {
		p.relation = relation{berth: berth{number, m.usual}, on: on}
	}
}

// isOn reports whether the body would have no ground at a position but for a mechanism.
func (b *builder) isOn(at mgl32.Vec3, number uint16) bool {
	without := b.showing(berth{number, absent})
	return b.stands(at) && !without.stands(at)
}

// sweeps reports whether a mechanism ever comes within half a width of the body at a position.
func (b *builder) sweeps(whole *mechanism, at mgl32.Vec3) bool {
	box := slimmed(b.body.Box, -b.body.width()/2)
	box.Min[2] += b.margin()
	for _, i := range whole.members {
		m := &b.movers[i]
		if !m.swept.Overlaps(box.Translate(at)) {
			continue
		}
		for k, pose := range m.course {
			// To the mover, it is the body that moves.
			to := at.Sub(m.course[min(k+1, len(m.course)-1)].Position.Sub(pose.Position))
			if b.spend(1) && m.Trace(pose, box, at, to, level.BlocksBodies).Blocked {
				return true
			}
			for turn := 1; m.spins() && turn < spinSamples && b.spend(1); turn++ {
				if m.Trace(m.spun(k, float32(turn)/spinSamples), box, at, to, level.BlocksBodies).Blocked {
					return true
				}
			}
		}
	}
	return false
}

// addAwayPlaces adds the places that a column has at a berth, beyond its usual ones.
func (b *builder) addAwayPlaces(column mgl32.Vec2, usual []place, at berth) {
	first := len(b.places)
	b.shown[0] = at
	b.fillColumn(column)
	kept := b.places[:first]
	for _, p := range b.places[first:] {
		p.relation = relation{berth: at, on: b.isOn(p.position, at.mechanism), away: true}
		isTwin := func(q place) bool { return b.body.sameFloor(p.position, q.position) && b.stands(q.position) }
		inPit := !p.on && b.mechanism(at.mechanism).lifts
		if b.spend(1) && !inPit && !slices.ContainsFunc(usual, isTwin) {
			kept = append(kept, p)
		}
	}
	b.places = kept
	b.shown = [2]berth{}
}

// addWalk adds a link that walks. One onto a place that is there only once a
// mechanism has been started is kept aside, as the end of errands.
func (b *builder) addWalk(l link) {
	from, to := &b.places[l.from], &b.places[l.to]
	if to.away && to.layer() != from.layer() && !b.mechanism(to.mechanism).train {
		b.entrances[to.mechanism] = append(b.entrances[to.mechanism], l)
	} else {
		b.found = append(b.found, l)
	}
}

// canCross reports whether two places of different layers are ever there together.
func (b *builder) canCross(p, q *place) bool {
	return !(p.away && q.away && p.mechanism == q.mechanism) && b.stands(p.position) && b.stands(q.position)
}

// cross links two places of different layers that a straight walk joins.
func (b *builder) cross(i, j int32, heading int) {
	for _, ends := range [...][2]int32{{i, j}, {j, i}} {
		if b.places[ends[0]].mayWalkTo(&b.places[ends[1]]) {
			b.addWalk(link{from: ends[0], to: ends[1], cost: walkCost(heading, &place{weight: edgeWeight})})
		}
	}
}

// weighMoverPlaces makes it costly to cross the way of a lift, a train or a crusher.
func (b *builder) weighMoverPlaces() {
	for i := range b.places {
		p := &b.places[i]
		if p.mechanism == 0 {
			continue
		}
		// An automatic door stays open while a body is near.
		switch m := b.mechanism(p.mechanism); {
		case m.automatic:
		case m.crushes && !p.on:
			p.weight += crusherWeight
		case m.lifts || m.train && !p.on:
			p.weight += shaftWeight
		}
	}
}

// isExposed reports whether a mover may hit or carry off a body that stays at a place.
func (s *space) isExposed(p *place) bool {
	if p.mechanism == 0 {
		return false
	}
	m := s.mechanism(p.mechanism)
	return p.away || m.lifts || !p.on && !m.automatic
}

// isDependable reports whether a body can walk to a place with no regard for movers.
func (s *space) isDependable(p *place) bool {
	if p.mechanism == 0 {
		return true
	}
	return !p.on && !p.away && !s.mechanism(p.mechanism).isDangerous()
}

// isOutOfUse reports whether a place needs a train that the body cannot watch
// for, or a mechanism that has left for good.
func (s *space) isOutOfUse(p *place) bool {
	if p.mechanism == 0 {
		return false
	}
	m := s.mechanism(p.mechanism)
	if s.now == nil {
		return m.train && p.away
	}
	if m.returns() || m.automatic || p.away || s.isIdle(m.members[0]) {
		return false
	}
	gone := s.among(nil)
	gone.shown[0] = berth{p.mechanism, atEnd}
	return !gone.stands(p.position)
}
