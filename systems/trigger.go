package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// feelContents applies the brushes and the terrain that the body starts the step in.
func (m *Move) feelContents() {
	t, box := m.Transform, m.Body.Box()
	contents := m.space.Contents(box, t.Position)
	if contents&level.BlocksBodies != 0 {
		// Rounding for the wire can leave the box a little inside a surface.
		free, _ := m.space.Unstick(box, t.Position, detmath.Len(box.Size())/2, level.BlocksBodies)
		m.placeAt(free)
	}
	if m.onDeck {
		return
	}
	m.Swimming = contents&level.Liquid != 0 && m.space.Contents(level.Box{}, t.Position.Add(box.Center()))&level.Liquid != 0
	if contents&level.Lava != 0 {
		m.hurt(ecs.Resource[components.Physics](m.World).LavaDamage)
	} else if contents&level.Slime != 0 {
		m.hurt(ecs.Resource[components.Physics](m.World).SlimeDamage)
	}
}

// touch applies the bodies and triggers that the move met.
func (m *Move) touch(from mgl32.Vec3) {
	m.touchBody(m.bumped)
	if m.Mover.Grounded && m.Ground.Entity != m.bumped {
		m.touchBody(m.Ground.Entity)
	}
	l, t, box := m.space.Level(), m.Transform, m.Body.Box()
	if l == nil {
		return
	}
	if t.Position.Z()+box.Max.Z() < l.Bounds().Min.Z() && !m.Predicting {
		components.Kill(m.World, m.Entity, components.Die{})
	}

	wasOnPad := m.Mover.OnPad
	m.Mover.OnPad = false
	for trigger := range l.Touching(box, from, t.Position) {
		switch trigger.Kind {
		case level.JumpPad:
			m.Mover.Carrier = ecs.None
			t.Velocity, t.Up = trigger.Launch(m.space.Gravity()), upright
			if m.Mover.Grounded, m.Mover.OnPad = false, true; !wasOnPad {
				m.Announce(components.MotionLaunch)
			}
		case level.Teleporter:
			t.Position, t.Yaw, t.Up, m.Mover.Grounded = trigger.Target, trigger.Yaw, upright, false
			t.Velocity = detmath.Scale(components.Direction(trigger.Yaw, 0), detmath.Len(t.Velocity.Vec2()))
			m.Mover.Carrier = ecs.None
			m.Teleport()
			m.Announce(components.MotionTeleport)
		case level.Hurt:
			m.hurt(trigger.Damage)
		}
		if !dead(m.Step) {
			activate(m.World, trigger.Activates, m.Entity)
		}
		for i := range l.Triggers() {
			if &l.Triggers()[i] == trigger {
				components.SendTriggered(m.World, m.Entity, &components.Triggered{Index: int32(i)})
			}
		}
	}
}

func (m *Move) touchBody(other ecs.Entity) {
	if other != ecs.None {
		components.SendTouch(m.World, m.Entity, &components.Touch{Other: other})
		components.SendTouch(m.World, other, &components.Touch{Other: m.Entity})
	}
}

func (m *Move) hurt(perSecond float32) {
	components.SendDamage(m.World, m.Entity, &components.Damage{Amount: perSecond * m.elapsed.Seconds(), Harm: components.HarmPure})
}
