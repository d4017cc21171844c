package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// probe is how near a floor must be to stand on. It follows the body's size, so that no unit of length is assumed.
func (m *Move) probe() float32 { return m.Body.Max.Sub(m.Body.Min).Len() / 64 }

func (m *Move) walkable(c *components.Contact) bool {
	return c.Blocked && !c.StartSolid && float64(c.Normal.Dot(m.up())) >= math.Cos(float64(mgl32.DegToRad(m.Mover.MaxSlope)))
}

// findGround settles on a floor within a depth, unless the body is leaving it faster than a speed.
func (m *Move) findGround(depth, leaving float32) bool {
	t := m.Transform
	if m.plane == components.PlaneTopDown { // the floor is everywhere
		m.Ground = components.Contact{Hit: level.Hit{Blocked: true, Position: t.Position, Normal: upright}, Entity: m.findDeck()}
		return true
	}
	below := m.trace(m.at, m.at.Sub(m.up().Mul(depth)))
	if !m.walkable(&below) || t.Velocity.Dot(below.Normal) > leaving {
		return false
	}
	m.moveTo(below.Position)
	m.Ground = below
	m.Ground.Position = t.Position
	return true
}

// advance moves by the velocity, and ends on the ground or in the air.
func (m *Move) advance() {
	t, mover, up := m.Transform, m.Mover, m.up()
	from, velocity, grounded := m.at, t.Velocity, mover.Grounded
	// Half of the step's gravity before the move and half after gives the exact arc.
	var fall mgl32.Vec3
	if !grounded && !m.Swimming {
		fall = up.Mul(-m.Gravity * m.elapsed.Seconds() / 2)
	}
	to, slid, walled := m.slide(from, velocity.Add(fall))
	m.moveTo(to)
	t.Velocity = slid
	if walled && (grounded || m.Swimming) && m.plane != components.PlaneTopDown {
		m.stepUp(from, velocity)
	}
	t.Velocity = t.Velocity.Add(fall)

	if grounded {
		mover.Grounded = m.findGround(mover.StepHeight+m.probe(), math.MaxFloat32)
	} else {
		mover.Grounded = m.findGround(m.probe(), 0)
	}
	if !mover.Grounded {
		return
	}
	t.Velocity = flatten(t.Velocity, m.Ground.Normal)
	if !grounded && !m.Swimming {
		sinking, drop := max(-velocity.Dot(up), 0), from.Sub(m.at).Dot(up)
		m.land(float32(math.Sqrt(float64(max(sinking*sinking+2*m.Gravity*drop, 0)))))
	}
}

func (m *Move) land(speed float32) {
	if speed*speed > 2*m.Gravity*(m.Mover.StepHeight+m.probe()) {
		m.Announce(components.MotionLand)
	}
	cushioned := m.Ground.Material != nil && m.Ground.Material.Cushioned
	components.SendLand(m.World, m.Entity, &components.Land{Speed: speed, Onto: m.Ground.Entity, Cushioned: cushioned})
}

// slide moves for the step, along whatever it meets, and reports whether any of that was too steep to walk on.
func (m *Move) slide(at, velocity mgl32.Vec3) (_, _ mgl32.Vec3, walled bool) {
	const same = 0.999
	var met [4]mgl32.Vec3
	var lift mgl32.Vec3 // off what it has met, or else rounding could turn a slide along that into a push against it
	seconds := m.elapsed.Seconds()
	for i := 0; i < len(met) && velocity != (mgl32.Vec3{}); i++ {
		contact := m.trace(at, at.Add(velocity.Mul(seconds)).Add(lift))
		if at, seconds = contact.Position, seconds*(1-contact.Fraction); !contact.Blocked {
			break
		}
		if contact.Entity != ecs.None {
			m.bumped = contact.Entity
		}
		if !contact.OnBody() {
			lift = lift.Add(contact.Normal.Mul(m.space.Skin()))
		}
		normal := contact.Normal
		if !m.walkable(&contact) {
			// To a walker, a slope that is too steep is a wall.
			if walled = true; m.Mover.Grounded && normal.Dot(m.up()) > 0 {
				normal = components.Unit(flatten(normal, m.up()))
			}
		}
		met[i], velocity = normal, velocity.Sub(normal.Mul(min(velocity.Dot(normal), 0)))
		for _, earlier := range met[:i] {
			if velocity.Dot(earlier) < 0 && earlier.Dot(normal) < same {
				crease := components.Unit(earlier.Cross(normal))
				velocity = crease.Mul(velocity.Dot(crease))
			}
		}
	}
	return at, velocity, walled
}

// stepUp tries the move again from a step higher, and keeps that if it gets farther and ends on a floor.
func (m *Move) stepUp(from, velocity mgl32.Vec3) {
	t, up, height := m.Transform, m.up(), m.Mover.StepHeight
	if m.Swimming { // it floats by its middle, and could otherwise climb no bank
		height += m.Body.Box().Size().Z() / 2
	}
	if height == 0 && m.Body.Box().Size().Z() == 0 {
		return // or else the least lift would take it over other flat bodies
	}
	raised := m.trace(from, from.Add(up.Mul(height+m.probe()/16))).Position
	over, velocity, _ := m.slide(raised, velocity)
	down := m.trace(over, over.Add(from.Sub(raised)).Sub(up.Mul(m.probe())))
	if m.walkable(&down) && flatten(down.Position.Sub(from), up).Len() > flatten(m.at.Sub(from), up).Len() {
		m.moveTo(down.Position)
		t.Velocity = velocity
	}
}
