package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const (
	patience    = 1.0  // seconds on the ground without progress before a follower gives up
	lookAhead   = 0.08 // seconds of travel to the point that it heads for
	braking     = 5    // per second: the speed that coasting sheds over each unit of distance
	cornerSpeed = 0.25 // of the body's, at the sharpest turn

	// Shares of braking: a body settles on its speed early before it leaves the
	// ground, and earlier still going downhill, where it has little grip.
	takeOffBraking  = 0.5
	downhillBraking = 0.2
)

// Status is how following a path stands.
type Status uint8

// The statuses.
const (
	Moving  Status = iota
	Arrived        // at the last waypoint
	Lost           // blocked or off the path: find a new one
)

// Motion is the state of a body.
type Motion struct {
	Position, Velocity mgl32.Vec3
	Grounded           bool

	// Movers is where the level's movers are. Without it the follower walks at
	// doors until they open, and onto lifts whether they are there or not. On a
	// mover, Velocity is relative to that.
	Movers Movers
}

// Steering is what a body should do in its next step of movement.
type Steering struct {
	Direction mgl32.Vec2 // to push in, in world space: of length one, or zero to coast
	Jump      bool
	Status    Status
	Waiting   bool // it is Moving, but waits for a mover or rides one
}

// Follower steers one body along a path. It suits movement with inertia, in
// which friction stops a running body within a fifth of a second's travel.
type Follower struct {
	graph    *Graph
	path     []Waypoint
	resumed  []Waypoint     // its own room for a path
	next     int            // the waypoint that it is making for
	from     mgl32.Vec3     // where that leg begins
	pad      *level.Trigger // that it begins on, if any
	last     mgl32.Vec3     // the body's position a step ago
	started  bool
	advanced bool    // has passed a waypoint
	partial  bool    // a Memory had no room for the rest of the path
	airborne bool    // has left the ground on this leg
	hopped   bool    // likewise
	waiting  bool    // for a mover
	missed   bool    // has seen that away from its stop
	inside   bool    // the leg before was in the way of the same one
	closest  float32 // that it has come to the waypoint
	waited   float32 // seconds since then
}

// Follow returns a follower at the start of a path that this graph gave.
func (g *Graph) Follow(path []Waypoint) *Follower { return &Follower{graph: g, path: path} }

// Remaining returns the waypoints that are still ahead.
func (f *Follower) Remaining() []Waypoint { return f.path[f.next:] }

// Steer returns what to do for the next step of movement, which lasts the
// given seconds. Call it before every step. It does not allocate.
func (f *Follower) Steer(m Motion, seconds float32) Steering {
	if !f.started {
		f.started, f.from, f.last, f.closest = true, m.Position, m.Position, math.MaxFloat32
	}
	if f.AtMover() {
		f.skipToRide(m)
	}
	for f.next < len(f.path) && f.legIsDone(m, seconds) {
		f.advance()
	}
	f.last = m.Position
	if f.next == len(f.path) && f.partial {
		return Steering{Status: Lost}
	} else if f.next == len(f.path) {
		return Steering{Status: Arrived}
	}
	body, to := &f.graph.body, f.path[f.next]
	f.airborne = f.airborne || !m.Grounded
	if f.AtMover() {
		if f.mustWait(m, &f.path[f.next]) {
			return f.wait(m, seconds)
		}
		f.stopWaiting()
		m = f.carried(m)
	}
	if f.isLost(m, seconds) {
		return Steering{Status: Lost}
	}
	switch {
	case to.Move == Walk:
		// A hop frees a body from most snags.
		hop := m.Grounded && f.waited > patience/2 && !f.hopped && body.JumpSpeed > 0 && to.guard != pressing
		f.hopped = f.hopped || hop
		return Steering{Direction: f.run(m, f.pointAhead(m), f.speedLimit(m)), Jump: hop}
	case to.Move == Drop && m.Position.Z() >= f.from.Z()-body.StepHeight:
		// Steering for the landing any sooner could put the body back on the ledge.
		way := detmath.Normalize(compassVector(int(to.heading)))
		ahead := detmath.Dot(m.Position.Sub(f.from).Vec2(), way) + body.Spacing
		return Steering{Direction: f.run(m, f.from.Add(detmath.Scale(way, ahead).Vec3(0)), dropSpeed*body.Speed)}
	case !m.Grounded:
		return Steering{Direction: body.airSteering(m.Position, m.Velocity, to.Position, seconds)}
	case to.Move == Launch && f.isOn(f.pad, m):
		return Steering{Direction: f.run(m, f.pad.Bounds.Center(), body.Speed)}
	case to.Move == Jump:
		return Steering{Direction: body.airSteering(m.Position, m.Velocity.Vec2().Vec3(body.JumpSpeed), to.Position, seconds), Jump: true}
	}
	return Steering{Direction: f.run(m, to.Position, dropSpeed*body.Speed)}
}

// advance begins the next leg.
func (f *Follower) advance() {
	passed := &f.path[f.next]
	f.from, f.closest, f.waited = passed.Position, math.MaxFloat32, 0
	f.pad, f.airborne, f.hopped = passed.Trigger, false, false
	f.next, f.advanced = f.next+1, true
	f.waiting, f.missed = false, false
	number := f.graph.mechanismOf(passed)
	f.inside = number != 0 && f.AtMover() && f.graph.mechanismOf(&f.path[f.next]) == number
}

func (f *Follower) legIsDone(m Motion, seconds float32) bool {
	body, to := &f.graph.body, f.path[f.next]
	if to.guard != unguarded {
		if done, known := f.guardedLegIsDone(m); known {
			return done
		}
		m = f.carried(m)
	}
	switch {
	case to.Trigger != nil:
		return f.hasEntered(to.Trigger, m)
	case to.Move != Walk:
		return m.Grounded && (f.airborne || to.Move == Teleport) && apart(m.Position, to.Position) <= searchRadius*body.Spacing &&
			mgl32.Abs(m.Position.Z()-to.Position.Z()) <= body.StepHeight+body.riseOver(body.Spacing/4)
	}
	left := to.Position.Sub(m.Position)
	if m.Grounded && !body.sameFloor(m.Position, to.Position) || !m.Grounded && f.upcoming() == Jump {
		return false
	}
	radius := max(body.Spacing/3, length(m.Velocity.Vec2())*seconds)
	if !f.advanced && f.upcoming() == Walk {
		radius = body.Spacing
	}
	passed := detmath.Dot(left.Vec2(), to.Position.Sub(f.from).Vec2()) < 0
	return length(left.Vec2()) <= radius || passed && length(left.Vec2()) <= 2*body.Spacing
}

func (f *Follower) hasEntered(trigger *level.Trigger, m Motion) bool {
	if trigger.Kind == level.Teleporter {
		return detmath.LenSqr(m.Position.Sub(trigger.Target)) < detmath.LenSqr(m.Position.Sub(f.last))
	}
	if trigger.Kind == level.Volume {
		return f.isOn(trigger, m)
	}
	// A fast body can be through the pad within one step.
	launch := trigger.Launch(f.graph.body.Gravity)
	return f.isOn(trigger, m) || detmath.Distance(m.Velocity, launch) < detmath.Len(launch)/16 && !m.Grounded
}

func (f *Follower) isOn(pad *level.Trigger, m Motion) bool {
	for t := range f.graph.level.Touching(f.graph.body.Box, m.Position, m.Position) {
		if t == pad {
			return true
		}
	}
	return false
}

// upcoming returns the move after the present one.
func (f *Follower) upcoming() Move {
	if f.next+1 < len(f.path) {
		return f.path[f.next+1].Move
	}
	return Walk
}

func (f *Follower) isLost(m Motion, seconds float32) bool {
	body, to := &f.graph.body, f.path[f.next]
	if distance := detmath.Distance(to.Position, m.Position); distance < f.closest-float32(body.Spacing/4) {
		f.closest, f.waited = distance, 0
	} else if m.Grounded {
		f.waited += seconds
	} else {
		f.waited += seconds * patience / maxFlightSeconds
	}
	fellShort := m.Grounded && (to.Move == Jump && f.airborne ||
		to.Move == Launch && detmath.Len(m.Velocity) < body.Speed && !f.isOn(f.pad, m))
	strayed := to.Move == Walk && m.Grounded && apart(m.Position, f.pointAhead(m)) > 2*searchRadius*body.Spacing
	limit := float32(patience)
	if number := f.graph.mechanismOf(&to); number != 0 && m.Movers == nil {
		limit += f.graph.mechanism(number).cycle()
	}
	return f.waited > limit || fellShort || strayed
}

// pointAhead returns a point on the leg a little beyond the body. Heading for
// it brings the body back to the line.
func (f *Follower) pointAhead(m Motion) mgl32.Vec3 {
	to := f.path[f.next]
	leg := to.Position.Sub(f.from).Vec2()
	along := detmath.Dot(m.Position.Sub(f.from).Vec2(), direction(leg)) + float32(f.graph.body.Spacing/4) + float32(length(m.Velocity.Vec2())*lookAhead)
	if !to.takesOver() {
		along = min(along, length(leg))
	}
	return f.from.Add(detmath.Scale(direction(leg), max(along, 0)).Vec3(0))
}

// speedLimit returns the speed from which the body can still coast down to
// what each of the next few waypoints allows.
func (f *Follower) speedLimit(m Motion) float32 {
	body := &f.graph.body
	limit, from, distance := body.Speed, f.from, apart(m.Position, f.path[f.next].Position)
	for i := f.next; distance*braking*downhillBraking < limit && !f.path[i].takesOver(); i++ {
		here := f.path[i].Position
		if i+1 == len(f.path) {
			return min(limit, float32(cornerSpeed*body.Speed)+float32(distance*braking))
		}
		next := f.path[i+1]
		turn := detmath.Dot(direction(here.Sub(from).Vec2()), direction(next.Position.Sub(here).Vec2()))
		allowed := max(cornerSpeed, turn) * body.Speed
		if next.guard != unguarded && f.mayWait(m, i+1) {
			return min(limit, float32(waitingSpeed*body.Speed)+float32(distance*braking))
		}
		if next.Move == Drop {
			allowed = min(allowed, dropSpeed*body.Speed)
		} else if seconds, ok := body.timeToFall(body.JumpSpeed, next.Position.Z()-here.Z()); ok && next.Move == Jump {
			allowed = min(allowed, max(cornerSpeed*body.Speed, apart(here, next.Position)/seconds*1.1))
		}
		share := float32(1)
		if f.path[i].atEdge && here.Z() < m.Position.Z()-float32(body.Spacing/16) {
			share = downhillBraking
		} else if next.Move != Walk {
			share = takeOffBraking
		}
		limit = min(limit, allowed+float32(distance*braking*share))
		if next.Move != Walk {
			break
		}
		from, distance = here, distance+apart(here, next.Position)
	}
	return limit
}

// run returns the push that takes the body toward a point, against its sideways drift.
func (f *Follower) run(m Motion, toward mgl32.Vec3, limit float32) mgl32.Vec2 {
	heading, velocity := direction(toward.Sub(m.Position).Vec2()), m.Velocity.Vec2()
	forward := detmath.Dot(velocity, heading)
	if limit < f.graph.body.Speed && forward > limit {
		if m.Grounded {
			return mgl32.Vec2{}
		}
		return direction(detmath.Scale(heading, limit).Sub(velocity))
	}
	drift := velocity.Sub(detmath.Scale(heading, forward))
	return direction(detmath.Scale(heading, f.graph.body.Speed).Sub(drift.Mul(2)))
}
