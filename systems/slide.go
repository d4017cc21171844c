package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// probe is how near a floor must be to stand on. It follows the body's size, so that no unit of length is assumed.
func (m *Move) probe() float32 { return float32(detmath.Distance(m.Body.Max, m.Body.Min) / 64) }

func (m *Move) walkable(c *components.Contact) bool {
	return c.Blocked && !c.StartSolid && float64(detmath.Dot(c.Normal, m.up())) >= detmath.Cos(float64(mgl32.DegToRad(m.Mover.MaxSlope)))
}

// findGround settles on a floor within a depth, unless the body is leaving it faster than a speed.
func (m *Move) findGround(depth, leaving float32) bool {
	t := m.Transform
	if m.plane == components.PlaneTopDown { // the floor is everywhere
		m.Ground = components.Contact{Hit: level.Hit{Blocked: true, Position: t.Position, Normal: upright}, Entity: m.findDeck()}
		return true
	}
	below := m.trace(m.at, m.at.Sub(detmath.Scale(m.up(), depth)))
	if !m.walkable(&below) || detmath.Dot(t.Velocity, below.Normal) > leaving {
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
		fall = detmath.Scale(up, -m.Gravity*m.elapsed.Seconds()/2)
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
		sinking, drop := max(-detmath.Dot(velocity, up), 0), detmath.Dot(from.Sub(m.at), up)
		m.land(float32(math.Sqrt(float64(max(float32(sinking*sinking)+float32(2*m.Gravity*drop), 0)))))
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
		contact := m.trace(at, detmath.AddScaled(at, velocity, seconds).Add(lift))
		if at, seconds = contact.Position, seconds*(1-contact.Fraction); !contact.Blocked {
			break
		}
		if contact.Entity != ecs.None {
			m.bumped = contact.Entity
		}
		if !contact.OnBody() {
			lift = detmath.AddScaled(lift, contact.Normal, m.space.Skin())
		}
		normal := contact.Normal
		if !m.walkable(&contact) {
			// To a walker, a slope that is too steep is a wall.
			if walled = true; m.Mover.Grounded && detmath.Dot(normal, m.up()) > 0 {
				normal = components.Unit(flatten(normal, m.up()))
			}
		}
		met[i], velocity = normal, velocity.Sub(detmath.Scale(normal, min(detmath.Dot(velocity, normal), 0)))
		for _, earlier := range met[:i] {
			if detmath.Dot(velocity, earlier) < 0 && detmath.Dot(earlier, normal) < same {
				crease := components.Unit(detmath.Cross(earlier, normal))
				velocity = detmath.Scale(crease, detmath.Dot(velocity, crease))
			}
		}
	}
	return at, velocity, walled
}

// stepUp tries the move again from a step higher, and keeps that if it gets farther and ends on a floor.
func (m *Move) stepUp(from, velocity mgl32.Vec3) {
	t, up, height := m.Transform, m.up(), m.Mover.StepHeight
	if m.Swimming { // it floats by its middle, and could otherwise climb no bank
		height += float32(m.Body.Box().Size().Z() / 2)
	}
	if height == 0 && m.Body.Box().Size().Z() == 0 {
		return // or else the least lift would take it over other flat bodies
	}
	raised := m.trace(from, detmath.AddScaled(from, up, height+float32(m.probe()/16))).Position
	over, velocity, _ := m.slide(raised, velocity)
	down := m.trace(over, over.Add(from.Sub(raised)).Sub(detmath.Scale(up, m.probe())))
	if m.walkable(&down) && detmath.Len(flatten(down.Position.Sub(from), up)) > detmath.Len(flatten(m.at.Sub(from), up)) {
		m.moveTo(down.Position)
		t.Velocity = velocity
	}
}
