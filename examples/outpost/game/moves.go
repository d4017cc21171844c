package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

const step = netsync.StepDuration

// Steps returns what a step of input does. Give it to each client, and to the puppet of the bots.
func Steps() []netsync.StepFunc {
	return append(systems.Steps(
		moveOf((*WallWalk).move), moveOf((*Stamina).move), moveOf((*WallJump).move), moveOf((*Human).fly),
		moveOf((*Leap).move), moveOf((*Pounce).move), moveOf((*Trample).move), moveOf((*Barbs).move), moveOf((*Fighter).squash),
	), pounceHit)
}

// moveOf runs a component's move for the movers that have it.
func moveOf[T any](move func(*T, *systems.Move)) func(*systems.Move) {
	return func(m *systems.Move) {
		if component := ecs.Get[T](m.World, m.Entity); component != nil {
			move(component, m)
		}
	}
}

// perStep returns a step's part of an amount for each second.
func perStep(perSecond int32) int32 { return int32(int64(perSecond) * int64(step) / int64(ecs.Second)) }

// flatten removes the part of v that lies along a unit normal.
func flatten(v, normal mgl32.Vec3) mgl32.Vec3 {
	return v.Sub(detmath.Scale(normal, detmath.Dot(v, normal)))
}

func cos(degrees float32) float32 { return detmath.Cos(mgl32.DegToRad(degrees)) }

// onWall reports whether a mover's floor is one that it could not stand on without clinging.
func onWall(t *components.Transform, mover *components.Mover) bool {
	return t.Up.Z() < cos(mover.MaxSlope)
}

// foothold reports whether a move ended on part of the level that can be climbed or jumped off.
func foothold(c *components.Contact) bool {
	return c.Blocked && !c.StartSolid && c.Material != nil && !c.Material.Sky && !c.Material.Slick
}

func (c *WallWalk) move(m *systems.Move) {
	const same = 0.999
	t, clung := m.Transform, c.Clinging
	if c.Clinging = false; !m.Input.Crouch || m.Swimming {
		t.Up = upright
		return
	}
	m.Input.Crouch = false
	up := components.Unit(t.Up)
	ahead := m.Trace(t.Position, detmath.AddScaled(t.Position, components.Unit(m.Wish()), c.Reach))
	if !foothold(&ahead) && !m.Mover.Grounded && !clung {
		ahead = m.Trace(t.Position, detmath.AddScaled(t.Position, components.Unit(t.Velocity), c.Reach))
	}
	switch {
	case foothold(&ahead) && detmath.Dot(ahead.Normal, up) < same:
		// The speed that would go into the surface goes along it.
		if into := -detmath.Dot(t.Velocity, ahead.Normal); m.Mover.Grounded {
			t.Velocity = detmath.AddScaled(t.Velocity, components.Unit(flatten(up, ahead.Normal)), max(into, 0))
		}
		t.Position, t.Up, t.Velocity = ahead.Position, ahead.Normal, flatten(t.Velocity, ahead.Normal)
	case m.Mover.Grounded && foothold(&m.Ground):
		if detmath.Dot(m.Ground.Normal, up) < same {
			t.Up = m.Ground.Normal
		}
	case m.Mover.Grounded || !clung || !c.roundEdge(m):
		t.Up = upright
		return
	}
	c.Clinging = !m.Jumping()
}

// roundEdge takes hold of the side of the surface that the body has just walked off.
func (c *WallWalk) roundEdge(m *systems.Move) bool {
	t, up := m.Transform, components.Unit(m.Transform.Up)
	course := flatten(t.Velocity, up)
	below := m.Trace(t.Position, t.Position.Sub(detmath.Scale(up, c.Reach))).Position
	side := m.Trace(below, below.Sub(detmath.Scale(components.Unit(course), float32(detmath.Len(course)*m.Seconds())+c.Reach)))
	if !foothold(&side) {
		return false
	}
	t.Position, t.Up = side.Position, side.Normal
	t.Velocity = flatten(course, side.Normal).Sub(detmath.Scale(components.Unit(flatten(up, side.Normal)), detmath.Dot(course, side.Normal)))
	return true
}

func (j *WallJump) move(m *systems.Move) {
	j.Wait = max(j.Wait-step, 0)
	if m.Mover.Grounded || m.Swimming || j.Wait > 0 || !m.Jumping() && !(j.Repeats && m.Input.Jump) {
		return
	}
	t, wish, right := m.Transform, m.Wish(), components.Direction(m.Input.Yaw-90, 0)
	for _, toward := range [...]mgl32.Vec3{components.Unit(wish), right, right.Mul(-1), detmath.Cross(upright, right)} {
		wall := m.Trace(t.Position, detmath.AddScaled(t.Position, toward, j.Reach))
		if !foothold(&wall) || mgl32.Abs(wall.Normal.Z()) >= cos(m.Mover.MaxSlope) {
			continue
		}
		if stamina := ecs.Get[Stamina](m.World, m.Entity); stamina != nil && !stamina.payForJump() {
			return
		}
		direction := detmath.AddScaled(detmath.AddScaled(detmath.Scale(wall.Normal, j.Away), upright, j.Upward), flatten(wish, wall.Normal), j.Along)
		t.Velocity = t.Velocity.Sub(detmath.Scale(wall.Normal, min(detmath.Dot(t.Velocity, wall.Normal), 0)))
		m.Launch(detmath.Scale(components.Unit(direction), m.Mover.JumpSpeed))
		t.Velocity = detmath.Scale(components.Unit(t.Velocity), min(detmath.Len(t.Velocity), j.MaxSpeed))
		j.Wait = j.Period
		m.Announce(MotionWallJump)
		return
	}
}

func (s *Stamina) move(m *systems.Move) {
	input, moving := netsync.Input[Input](m.Step), m.Input.Move != mgl32.Vec2{}
	slow := input.Walk || m.Input.Crouch
	s.Running = input.Sprint && moving && !slow && (s.Running && s.Used < s.Most || s.Most-s.Used >= s.Jump)
	gain := s.Jogging
	switch {
	case !moving:
		gain = s.Resting
	case s.Running:
		gain, m.SpeedScale = -s.Sprinting, m.SpeedScale*s.SprintScale
	case input.Walk:
		gain, m.SpeedScale = s.Walking, m.SpeedScale*s.WalkScale
	case slow:
		gain = s.Walking
	}
	if s.Winded > 0 {
		gain, s.Winded = gain-s.Winding, max(s.Winded-step, 0)
	}
	s.Used = min(max(s.Used-perStep(gain), 0), s.Most)
	// What cannot walk, as when a trapper has caught it, cannot jump away either.
	if m.Jumping() && m.Mover.Grounded && !m.Swimming && (m.SpeedScale == 0 || !s.payForJump()) {
		m.Input.Jump = false
	}
}

func (s *Stamina) payForJump() bool {
	if s.Most-s.Used < s.Jump {
		return false
	}
	s.Used += s.Jump
	return true
}

// fly lights a jetpack at the top of a jump, or on a new press in mid-air.
func (h *Human) fly(m *systems.Move) {
	jet := ecs.OfKind[Thruster](m.World, h.Pack)
	if jet == nil {
		return
	}
	switch wanted := m.Input.Jump && !m.Mover.Grounded && !m.Swimming && m.SpeedScale > 0; {
	case !wanted || h.FuelUsed >= jet.Fuel:
		h.Thrusting = false
	case !h.Thrusting && (m.Jumping() || m.Transform.Velocity.Z() <= 0) && jet.Fuel-h.FuelUsed > jet.Ignition:
		h.Thrusting, h.FuelUsed = true, h.FuelUsed+jet.Ignition
		m.Announce(MotionThrust)
	}
	if !h.Thrusting {
		h.FuelUsed = max(h.FuelUsed-perStep(jet.Recharge), 0)
		return
	}
	h.FuelUsed = min(h.FuelUsed+perStep(jet.Burn), jet.Fuel)
	m.Accelerate(upright, jet.Speed, jet.Acceleration)
}

// move hurries the barb that is coming back.
func (b *Barbs) move(m *systems.Move) {
	alien, arsenal, period := ecs.Get[Alien](m.World, m.Entity), ecs.Get[components.Arsenal](m.World, m.Entity), b.OnCreep
	if alien.Healing > alien.OnCreep {
		period = b.NearBooster
	}
	if slot := arsenal.Slot(arsenal.Held); slot != nil && slot.Regained > 0 && alien.Healing >= alien.OnCreep {
		slot.Regained += max(step*ecs.OfKind[components.Weapon](m.World, slot.Weapon).Regain/period-step, 0)
	}
}

// squash hurts a lighter enemy that the body stands on.
func (f *Fighter) squash(m *systems.Move) {
	if under := ecs.Get[components.Body](m.World, m.Ground.Entity); under != nil && m.Mover.Grounded && m.Body.Mass-under.Mass > f.SquashFrom {
		f.press(m.World, m.Entity, m.Ground.Entity, f.Squash*(m.Body.Mass-under.Mass)*m.Seconds())
	}
}
