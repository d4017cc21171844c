package game

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

func (l *Leap) move(m *systems.Move) {
	if l.Wait = max(l.Wait-step, 0); l.Wait > 0 || !m.Mover.Grounded || !netsync.Input[Input](m.Step).Ability {
		return
	}
	t := m.Transform
	switch {
	case onWall(t, m.Mover):
		// Looking into the wall, it leaps along the view's mirror image.
		view, up := t.Facing(), components.Unit(t.Up)
		t.Velocity, l.Wait = detmath.Scale(view.Sub(detmath.Scale(up, 2*min(detmath.Dot(view, up), 0))), l.WallSpeed), l.WallPeriod
		t.Up = upright
	case m.Input.Move.Y() <= 0 && m.Input.Move != mgl32.Vec2{}:
		yaw, _ := components.Angles(m.Wish())
		t.Velocity, l.Wait = detmath.Scale(components.Direction(yaw, l.MinPitch), l.SideSpeed), l.SidePeriod
	default:
		pitch := mgl32.Clamp(m.Input.Pitch, l.MinPitch, l.MaxPitch)
		speed := math.Sqrt(float64(l.Distance*m.Gravity) / detmath.Sin(float64(mgl32.DegToRad(2*pitch))))
		t.Velocity, l.Wait = detmath.Scale(components.Direction(m.Input.Yaw, pitch), float32(speed)), l.Period
	}
	if walk := ecs.Get[WallWalk](m.World, m.Entity); walk != nil {
		walk.Clinging = false
	}
	m.Mover.Grounded = false
	m.Announce(MotionPounce)
}

func (p *Pounce) move(m *systems.Move) {
	if p.Flying && (m.Mover.Grounded || m.Swimming) {
		arsenal := ecs.Get[components.Arsenal](m.World, m.Entity)
		p.Flying, p.Payload, arsenal.Cooldown = false, 0, max(arsenal.Cooldown, p.Recovery)
	}
	if netsync.Input[Input](m.Step).Ability && !p.Flying {
		p.Charge, m.SpeedScale = min(p.Charge+step, p.FullCharge), m.SpeedScale*p.ChargingScale
		return
	}
	if p.Charge > 0 && p.Charge >= p.MinCharge && m.Mover.Grounded {
		p.Flying, p.Payload = true, p.Charge
		m.Launch(detmath.Scale(m.Transform.Facing(), p.Speed*p.power()))
		m.Announce(MotionPounce)
	}
	p.Charge = 0
}

func (p *Pounce) power() float32 { return float32(p.Payload) / float32(p.FullCharge) }

// pounceHit lands a pounce on the first enemy in reach, as the player saw it.
func pounceHit(s *netsync.Step) {
	w := s.World
	p := ecs.Get[Pounce](w, s.Entity)
	if p == nil || p.Payload == 0 || !components.Living(w, s.Entity) {
		return
	}
	t := ecs.Get[components.Transform](w, s.Entity)
	eye, view := ecs.Get[components.Body](w, s.Entity).EyeAt(t), t.Facing()
	contact := components.SpaceOf(w).Trace(components.Sweep{
		Box: level.Box{}.Grow(p.Width), From: eye, To: detmath.AddScaled(eye, view, p.Attack.Range), Ignore: s.Entity, Past: systems.Rewound(s),
	})
	strike := components.Strike{Attack: p.Attack.Scaled(p.power()), Source: s.Entity, Via: w.KindOf(s.Entity)}
	if components.Living(w, contact.Entity) && strike.Affects(w, contact.Entity) {
		p.Payload = 0
		strike.Hit(w, contact.Entity, contact.Wound, view, 0)
	}
}

func (r *Trample) move(m *systems.Move) {
	forward := m.Input.Move.Y() > 0
	switch r.Wait = max(r.Wait-step, 0); {
	case !forward:
		r.Charge, r.Left = 0, 0
	case r.Left > 0:
		r.Left = max(r.Left-step, 0)
	case netsync.Input[Input](m.Step).Ability:
		r.Charge = min(r.Charge+step, r.FullCharge)
	case r.Charge > r.MinCharge:
		r.Charge, r.Left = 0, r.FullRun*r.Charge/r.FullCharge
		r.Rammed.Resize(0)
		m.Announce(MotionCharge)
	default:
		r.Charge = 0
	}
	r.Running = r.Left > 0
	m.SpeedScale *= 1 + float32(r.Boost*r.power())
}

func (r *Trample) power() float32 { return float32(r.Left) / float32(r.FullRun) }

// HandleTouch tramples what a charge runs into: a player again and again, and a building once.
func (r *Trample) HandleTouch(ctx TrampleContext, m *components.Touch) {
	w, self := ctx.World, ctx.Entity
	strike := components.Strike{Attack: r.Attack.Scaled(r.power()), Source: self, Via: w.KindOf(self)}
	if r.Left == 0 || r.Wait > 0 || !components.Living(w, self) || !components.Living(w, m.Other) || !strike.Affects(w, m.Other) {
		return
	}
	if ecs.Has[Structure](w, m.Other) {
		if slices.Contains(r.Rammed.Items(), m.Other) {
			return
		}
		r.remember(m.Other)
	}
	r.Wait = r.Period
	strike.Hit(w, m.Other, middleOf(w, m.Other), ctx.Transform().Facing(), 0)
}

// remember notes a building that this run has hit. A full list forgets the earliest, which lies farthest behind.
func (r *Trample) remember(building ecs.Entity) {
	if r.Rammed.Len() == r.Rammed.Cap() {
		r.Rammed.Set(r.Rammed.Items()[1:])
	}
	r.Rammed.Append(building)
}
