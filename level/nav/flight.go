package nav

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const (
	flightStep       = 0.025 // seconds
	maxFlightSeconds = 12

	// A link must work with this share of the body's abilities, which leaves the
	// rest for a take-off that is a little off.
	safety = 0.8
)

// flight is a trip through the air.
type flight struct {
	position, velocity mgl32.Vec3
	pad                *level.Trigger // that it starts on
	patience           float32        // seconds after which it has failed; 0 means the most

	// Either it steers for a target, or it is pushed one way throughout.
	target  *place
	push    mgl32.Vec2
	coast   float32 // seconds before either begins
	control float32 // the share of its steering that it uses; 0 means safety

	seconds float32
	met     *level.Trigger // that ended it
}

// fly runs a flight until it lands or meets a trigger, and reports whether it
// did so unharmed.
func (b *builder) fly(f *flight) bool {
	for ; f.seconds < cmp.Or(f.patience, maxFlightSeconds) && b.flightSteps <= maxFlightSteps; f.seconds += flightStep {
		b.flightSteps++
		push := f.push
		if f.target != nil {
			push = detmath.Scale(b.body.airSteering(f.position, f.velocity, f.target.position, flightStep), cmp.Or(f.control, safety))
		}
		if f.seconds >= f.coast && detmath.Dot(f.velocity.Vec2(), direction(push)) < b.body.Speed {
			f.velocity = f.velocity.Add(detmath.Scale(push, b.body.AirAcceleration*flightStep).Vec3(0))
		}
		before := f.position
		landed := b.glide(f)
		switch t := b.triggerOn(before, f.position); t {
		case nil:
			f.pad = nil
		case f.pad:
			f.velocity, landed = t.Launch(b.body.Gravity), false
		default:
			f.met = t
			return t.Kind != level.Hurt
		}
		if landed {
			return true
		}
		if f.position.Z()+b.body.Box.Max.Z() < b.level.Bounds().Min.Z() {
			break
		}
	}
	return false
}

// glide advances a flight by a step, sliding along what it hits, and reports
// whether it has landed.
func (b *builder) glide(f *flight) bool {
	const maxSlides = 3
	halfPull := up(b.body.Gravity * flightStep / 2)
	f.velocity = f.velocity.Sub(halfPull)
	left := float32(flightStep)
	for range maxSlides {
		hit := b.trace(f.position, detmath.AddScaled(f.position, f.velocity, left))
		f.position, left = hit.Position, left*(1-hit.Fraction)
		if !hit.Blocked {
			break
		}
		if f.velocity = f.velocity.Sub(detmath.Scale(hit.Normal, detmath.Dot(f.velocity, hit.Normal)*1.001)); b.holds(hit) && f.velocity.Z() < b.body.Speed/2 {
			return true
		}
	}
	f.velocity = f.velocity.Sub(halfPull)
	return false
}

// reaches reports whether a flight that steers for a place gets there, and
// what that costs.
func (b *builder) reaches(f flight, to int32) (cost float32, ok bool) {
	f.target = &b.places[to]
	if !b.fly(&f) || f.met != f.target.trigger {
		return 0, false
	}
	if f.met == nil {
		near := apart(f.position, f.target.position) <= 2*b.body.Spacing && b.body.sameFloor(f.position, f.target.position)
		if !near || !b.canWalk(f.position, f.target.position) || b.level.Contents(b.body.Box, f.position)&harmfulContents != 0 {
			return 0, false
		}
	}
	// A landing with little room around it is worth a detour.
	const riskCost = 4
	return f.seconds*b.body.Speed/b.body.Spacing + float32(riskCost*float32(f.target.weight)), true
}

// midAirKey lets flights that meet a trigger at about the same point share a place.
type midAirKey struct {
	trigger *level.Trigger
	x, y, z int32
}

// endOf runs a flight and returns the place where it ends, or none.
func (b *builder) endOf(f flight) int32 {
	from := f.pad
	if !b.fly(&f) || f.met != nil && f.met == from {
		return none
	}
	if f.met == nil {
		best, lowest := int32(none), float32(0)
		for i := range b.around(f.position, 1) {
			p := &b.places[i]
			score := apart(p.position, f.position)/b.body.Spacing + float32(p.weight)
			if p.plain() && b.has(p) && b.body.sameFloor(p.position, f.position) && (best == none || score < lowest) {
				best, lowest = i, score
			}
		}
		return best
	}
	const shared = 2 // spacings
	x, y := b.columnOf(f.position)
	key := midAirKey{f.met, x / shared, y / shared, int32(f.position.Z() / (shared * b.body.Spacing))}
	if _, ok := b.midAir[key]; !ok {
		b.midAir[key] = int32(len(b.places))
		b.places = append(b.places, place{position: f.position, next: noNeighbours, trigger: f.met, weight: edgeWeight})
	}
	return b.midAir[key]
}
