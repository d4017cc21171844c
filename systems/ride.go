package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// sit is the step of a mover that is attached, and can only look around.
func (m *Move) sit() {
	m.space.Follow(m.Entity)
	if !dead(m.Step) {
		m.Transform.Yaw = m.Input.Yaw
		m.Transform.Pitch = m.Input.Pitch
	}
	m.Mover.Carrier = ecs.None
	m.Mover.JumpHeld = m.Input.Jump
}

// enterFrame starts the step at the rider's place on its carrier, wherever that is by now.
func (m *Move) enterFrame() {
	m.at = m.Transform.Position
	if m.Mover.Carrier == ecs.None {
		return
	}
	if !m.Predicting || m.resumes { // or else the position is the server's, and of another time
		m.space.NoteRiderMoved(m.Entity)
	}
	if !m.Predicting {
		m.space.Carry(m.Entity)
	}
	carrier, ok := m.space.Collider(m.Mover.Carrier)
	m.onDeck = m.plane == components.PlaneTopDown && ecs.Has[components.Deck](m.World, m.Mover.Carrier)
	if body := ecs.Get[components.Body](m.World, m.Mover.Carrier); !ok || body != nil && !body.Solid && !m.onDeck {
		m.at = m.Transform.Position
		m.board(ecs.None)
		return
	}
	m.origin = carrier.Pose.Position
	carrier.Pose.Position = mgl32.Vec3{}
	m.carrier = carrier
	at := carrier.Pose.Turn(m.Mover.Offset)
	// The carrier may have risen into it before it landed, or tilted since.
	if out, inside := carrier.Overlap(m.Body.Box(), at); inside && !m.onDeck && detmath.Dot(out, m.up()) > 0 {
		at = at.Add(out)
	}
	m.moveTo(at)
}

// leaveFrame ends the step on whatever the mover now rides.
func (m *Move) leaveFrame() {
	t, mover := m.Transform, m.Mover
	under := ecs.None
	switch {
	case mover.Grounded:
		under = m.Ground.Entity
	case mover.Carrier != ecs.None && m.jumpsAboveCarrier():
		under = mover.Carrier
	}
	switch {
	case under != mover.Carrier:
		m.board(under)
	case under != ecs.None:
		const noise = 1.0 / 256 // of finding the ground again, which must not add up
		if offset := m.carrier.Pose.TurnBack(m.at); t.Velocity != (mgl32.Vec3{}) || detmath.Distance(offset, mover.Offset) > noise*m.probe() {
			mover.Offset = offset
		}
		mover.Placed = t.Position
	}
}

// findDeck returns the one that a top-down mover is over, or none. It keeps to its carrier for as long as it can.
func (m *Move) findDeck() (deck ecs.Entity) {
	bounds := m.carrier.Bounds()
	if m.onDeck && holds(&bounds, mgl32.Vec3{m.at.X(), m.at.Y(), bounds.Min.Z()}) {
		return m.carrier.Entity
	}
	if m.alone.OK {
		return ecs.None
	}
	box := m.Body.Box()
	at := m.Transform.Position
	middle := level.BoxAround(detmath.AddScaled(at, upright, box.Min.Z()-m.probe()), detmath.AddScaled(at, upright, box.Max.Z()))
	for e := range m.space.Touching(middle) {
		if e != m.Entity && e != m.carrier.Entity && ecs.Has[components.Deck](m.World, e) && e > deck {
			deck = e
		}
	}
	return deck
}

// jumpsAboveCarrier reports whether a rider in the air is within a jump of its carrier. Another player lets go of it at once.
func (m *Move) jumpsAboveCarrier() bool {
	if ecs.Has[components.Mover](m.World, m.Mover.Carrier) {
		return false
	}
	height := m.Mover.StepHeight + 2*m.probe()
	if m.Gravity > 0 {
		height += m.Mover.JumpSpeed * m.Mover.JumpSpeed / (2 * m.Gravity)
	}
	return m.trace(m.at, m.at.Sub(detmath.Scale(m.up(), height))).Entity == m.Mover.Carrier
}

// board changes the carrier, perhaps to none, and keeps the velocity in the world.
func (m *Move) board(e ecs.Entity) {
	t, mover := m.Transform, m.Mover
	carrier, ok := m.space.Collider(e)
	if !ok || m.space.Holds(m.Entity, e) {
		e = ecs.None
	}
	t.Velocity = t.Velocity.Add(m.space.Velocity(mover.Carrier)).Sub(m.space.Velocity(e))
	if mover.Grounded {
		t.Velocity = flatten(t.Velocity, m.Ground.Normal)
	}
	mover.Carrier = e
	mover.Offset = mgl32.Vec3{}
	if e != ecs.None {
		mover.Offset = carrier.Pose.ToLocal(t.Position)
		mover.Placed = t.Position
	}
}

// moveTo sets the position, from the origin.
func (m *Move) moveTo(at mgl32.Vec3) {
	m.at = at
	m.Transform.Position = at.Add(m.origin)
}

// placeAt sets the position in the world.
func (m *Move) placeAt(position mgl32.Vec3) {
	if position != m.at.Add(m.origin) {
		m.moveTo(position.Sub(m.origin))
	}
}

// trace is [Move.Trace] for positions from the origin.
func (m *Move) trace(from, to mgl32.Vec3) components.Contact {
	if m.carrier.Entity == ecs.None {
		return m.traceExcept(from, to, ecs.None)
	}
	own := level.Hit{Fraction: 1, Position: to}
	if !m.onDeck {
		own = m.carrier.Trace(m.Body.Box(), from, to)
	}
	other := m.traceExcept(from.Add(m.origin), to.Add(m.origin), m.carrier.Entity)
	switch {
	case other.Blocked && detmath.Distance(other.Position.Sub(m.origin), from) < detmath.Distance(own.Position, from)-m.space.Skin(), other.Blocked && !own.Blocked:
		other.Position = detmath.Lerp(from, to, other.Fraction)
		return other
	case own.Blocked:
		return components.Contact{Hit: own, Entity: m.carrier.Entity}
	}
	return components.Contact{Hit: own}
}

// leaveBrushworks takes the body out of the level's movers within a box, and reports whether there are any. Rounding
// can leave it a little inside one, and a client does not run the system that pushes it.
func (m *Move) leaveBrushworks(near level.Box) (found bool) {
	for e := range m.space.MoversIn(near) {
		found = true
		collider, _ := m.space.Collider(e)
		at := m.Transform.Position
		if out, inside := collider.Overlap(m.Body.Box(), at); inside && e != m.carrier.Entity {
			m.placeAt(m.space.Slide(m.Body.Box(), at, at.Add(out), e))
		}
	}
	return found
}
