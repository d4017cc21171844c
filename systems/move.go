package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

var upright = mgl32.Vec3{0, 0, 1}

// Move is one step of a living mover, as a game's own moves get it: after the
// ground is found, and before jumping, friction and acceleration. They may
// change Input, SpeedScale, Gravity and the components' predicted fields.
// Setting Transform.Up makes another surface the floor.
type Move struct {
	*netsync.Step
	Transform *components.Transform
	Body      *components.Body
	Mover     *components.Mover

	Input      components.Input
	SpeedScale float32 // of Mover.Speed
	Gravity    float32 // against Transform.Up

	// Ground is what it stands on, while Mover.Grounded.
	Ground   components.Contact
	Swimming bool

	space   *components.Space
	plane   components.Plane
	elapsed ecs.Duration
	bumped  ecs.Entity
	alone   ecs.Opt[level.Box] // positions at which it can meet no other body, and no mover of the level
	// at is the position less origin, which is the carrier's. A client has a carrier at another
	// place than the server, and gets the very same result only by leaving that out of its sums.
	at, origin mgl32.Vec3
	carrier    components.Collider // at zero
	onDeck     bool                // so the carrier stops nothing
	resumes    bool                // the last step in this world was the one before
	number     int64
}

// Movement returns the step that moves a Mover or a Spectator. It runs the
// game's own moves in order, and must not be given any that keep the Move.
func Movement(moves ...func(*Move)) netsync.StepFunc {
	return func(s *netsync.Step) {
		input, t := netsync.Input[components.Input](s), ecs.Get[components.Transform](s.World, s.Entity)
		if spectator := ecs.Get[components.Spectator](s.World, s.Entity); spectator != nil {
			fly(s, spectator, t, input)
		} else if ecs.Has[components.Mover](s.World, s.Entity) {
			newMove(s, input, netsync.StepDuration).run(moves)
		}
	}
}

func fly(s *netsync.Step, spectator *components.Spectator, t *components.Transform, input components.Input) {
	if spectator.Following == ecs.None {
		t.Yaw, t.Pitch, t.Up = input.Yaw, input.Pitch, upright
		t.Velocity = detmath.Scale(freeWish(components.SpaceOf(s.World).Plane(), input), spectator.Speed)
		t.Position = detmath.AddScaled(t.Position, t.Velocity, s.Seconds())
	}
}

func newMove(s *netsync.Step, input components.Input, elapsed ecs.Duration) *Move {
	w, e := s.World, s.Entity
	m, ok := ecs.Service[*Move](w) // one for each world, so that a step allocates nothing
	if !ok {
		m = new(Move)
		ecs.Provide(w, m)
	}
	*m = Move{
		Step: s, Transform: ecs.Get[components.Transform](w, e), Body: ecs.Get[components.Body](w, e),
		Mover: ecs.Get[components.Mover](w, e), Input: input, SpeedScale: 1, space: spaceFor(s), elapsed: elapsed,
		resumes: s.Number == m.number+1, number: s.Number,
	}
	m.plane = m.space.Plane()
	m.Gravity = m.space.Gravity()
	if m.Mover.Slowed > 0 {
		m.SpeedScale = m.Mover.SlowScale
	}
	return m
}

func (m *Move) run(moves []func(*Move)) {
	t, mover := m.Transform, m.Mover
	if attachment := ecs.Get[components.Attachment](m.World, m.Entity); attachment != nil && attachment.To != ecs.None {
		m.sit()
		return
	}
	m.enterFrame()
	m.feelContents()
	m.lookAround()
	mover.Grounded = mover.Grounded && m.findGround(m.probe(), m.probe()/m.elapsed.Seconds()/2)

	held := m.Input.Jump
	if dead(m.Step) {
		m.Input, t.Up = components.Input{Yaw: t.Yaw}, upright
	} else {
		t.Yaw, t.Pitch = m.Input.Yaw, m.Input.Pitch
		up := t.Up
		for _, move := range moves {
			move(m)
		}
		m.placeAt(t.Position)
		if t.Up != up {
			mover.Grounded = m.findGround(m.probe(), math.MaxFloat32)
		}
	}
	m.crouch()
	if m.Jumping() && mover.Grounded && mover.JumpSpeed > 0 && !m.Swimming && m.plane != components.PlaneTopDown {
		m.Launch(detmath.Scale(m.up(), mover.JumpSpeed))
		m.Announce(components.MotionJump)
	}

	from := t.Position
	m.accelerate()
	t.Velocity = m.plane.Flatten(t.Velocity)
	m.advance()
	m.leaveFrame()
	m.touch(from)
	mover.JumpHeld = held
	mover.Sliding, mover.Slowed = max(mover.Sliding-m.elapsed, 0), max(mover.Slowed-m.elapsed, 0)
	m.space.Moved(m.Entity)
}

// Jumping reports whether the jump button went down on this step.
func (m *Move) Jumping() bool { return m.Input.Jump && !m.Mover.JumpHeld }

// Launch adds to the velocity, and leaves the ground.
func (m *Move) Launch(velocity mgl32.Vec3) {
	m.Transform.Velocity, m.Mover.Grounded = m.Transform.Velocity.Add(velocity), false
}

// Announce emits a predicted Moved event.
func (m *Move) Announce(motion components.Motion) {
	netsync.Effect(m.Step, m.Entity, components.Moved{Motion: motion, Yaw: m.Transform.Yaw})
}

// Trace returns where the body would stop on its way from one position to another.
func (m *Move) Trace(from, to mgl32.Vec3) components.Contact {
	return m.traceExcept(from, to, ecs.None)
}

func (m *Move) traceExcept(from, to mgl32.Vec3, except ecs.Entity) components.Contact {
	if near := &m.alone.Value; m.alone.OK && holds(near, from) && holds(near, to) {
		return components.Contact{Hit: m.space.TraceTerrain(m.Body.Box(), from, to, level.BlocksBodies)}
	}
	return m.space.Trace(components.Sweep{Box: m.Body.Box(), From: from, To: to, Ignore: m.Entity, Except: except, Walking: true})
}

// lookAround searches for other bodies once, which spares most steps a search for each trace.
func (m *Move) lookAround() {
	t, mover := m.Transform, m.Mover
	reach := mover.StepHeight + 2*m.probe() + float32((detmath.Len(t.Velocity)+mover.Speed)*m.elapsed.Seconds())
	near := level.BoxAround(t.Position).Grow(reach)
	covered := level.Box{Min: near.Min.Add(m.Body.Min), Max: near.Max.Add(m.Body.Max)}.Grow(m.probe())
	if m.leaveBrushworks(covered) {
		return
	}
	for e := range m.space.Touching(covered) {
		if e != m.Entity {
			return
		}
	}
	m.alone = ecs.Some(near)
}

func holds(box *level.Box, p mgl32.Vec3) bool {
	return p[0] >= box.Min[0] && p[0] <= box.Max[0] && p[1] >= box.Min[1] && p[1] <= box.Max[1] && p[2] >= box.Min[2] && p[2] <= box.Max[2]
}

// crouch lowers the top of the box, and raises it again where there is room.
func (m *Move) crouch() {
	switch {
	case m.Input.Crouch && !m.Swimming:
		m.Body.Stature = m.Mover.CrouchStature
	case m.Body.Stature < 1 && !m.trace(m.at, detmath.AddScaled(m.at, upright, m.Body.Max.Z()-m.Body.Box().Max.Z())).Blocked:
		m.Body.Stature = 1
	}
}

func (m *Move) up() mgl32.Vec3 { return components.Unit(m.Transform.Up) }

// flatten removes the part of v that lies along a unit normal.
func flatten(v, normal mgl32.Vec3) mgl32.Vec3 {
	return v.Sub(detmath.Scale(normal, detmath.Dot(v, normal)))
}

func limited(v mgl32.Vec3) mgl32.Vec3 { return detmath.Scale(v, 1/max(detmath.Len(v), 1)) }
