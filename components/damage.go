package components

import (
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// HandleApplyDamageModifier scales by the zone that was hit, or else by General.
func (a *Armor) HandleApplyDamageModifier(ctx ArmorContext, m *ApplyDamageModifier) {
	if !m.At.OK || m.Harm.Has(HarmNonLocational) {
		m.Amount *= a.General
		return
	}
	body, t := ctx.Body(), ctx.Transform()
	box, offset := body.Box(), m.At.Value.Sub(t.Position)
	height := float32(0.5) // a flat body is hit in its middle
	if box.Size().Z() > 0 {
		height = min(max((offset.Z()-box.Min.Z())/box.Size().Z(), 0), 1)
	}
	yaw, _ := Angles(offset)
	behind := abs(Turn(t.Yaw+180, yaw)) <= a.BackArc/2

	scale, highest := a.General, float32(-1)
	for _, zone := range a.Zones.Items() {
		start := zone.Above
		if body.Stature < 1 && zone.AboveCrouched > 0 {
			start = zone.AboveCrouched
		}
		if start <= height && start > highest {
			if scale, highest = zone.Front, start; behind {
				scale = zone.Back
			}
		}
	}
	m.Amount *= scale
}

// HandleDamage pushes by the amount before armour.
func (k *Knockback) HandleDamage(ctx KnockbackContext, m *Damage) {
	if !m.Harm.Has(HarmKnockback) || !m.Direction.OK || !(m.Amount > 0) {
		return
	}
	t, scale := ctx.Transform(), min(max(k.ReferenceMass/ctx.Body().Mass, k.MinScale), k.MaxScale)
	t.Velocity = detmath.AddScaled(t.Velocity, Unit(m.Direction.Value), k.Speed*m.Amount*scale)
	if mover := ecs.Get[Mover](ctx.World, ctx.Entity); mover != nil {
		mover.Sliding = max(mover.Sliding, k.Slide)
	}
}

// HandleLand hurts for a landing faster than SafeSpeed.
func (f *FallDamage) HandleLand(ctx FallDamageContext, m *Land) {
	if m.Cushioned || m.Speed <= f.SafeSpeed {
		return
	}
	share, safe := float32(1), float32(f.SafeSpeed*f.SafeSpeed)
	if m.Speed < f.WorstSpeed {
		share = floor((float32(m.Speed*m.Speed)-safe)/(float32(f.WorstSpeed*f.WorstSpeed)-safe)*float32(f.Grades)) / float32(f.Grades)
	}
	SendDamage(ctx.World, ctx.Entity, &Damage{Amount: floor(f.Damage * share)})
}
