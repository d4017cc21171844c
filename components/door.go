package components

import "github.com/chitin-ecs/chitin/ecs"

// HandleActivate has it open on the next tick, or stay open.
func (d *Door) HandleActivate(DoorContext, *Activate) { d.Wanted = true }

// HandleTouch starts a button or a lift that is at rest, and keeps a lift up while someone stands on it.
func (d *Door) HandleTouch(ctx DoorContext, m *Touch) {
	mover, trajectory := ecs.Get[Mover](ctx.World, m.Other), ctx.Trajectory()
	if mover == nil || trajectory.Direction != 0 || isDead(ctx.World, m.Other) {
		return
	}
	standing := mover.Grounded && mover.Carrier == ctx.Entity
	if d.Activation.Has(ActivationStanding) && standing || d.Activation.Has(ActivationTouch) && trajectory.Progress == 0 {
		d.Wanted = true
	}
}

// HandleDamage starts one that is to be shot.
func (d *Door) HandleDamage(_ DoorContext, m *Damage) {
	d.Wanted = d.Wanted || d.Activation.Has(ActivationDamage) && m.Amount > 0
}

func isDead(w *ecs.World, e ecs.Entity) bool {
	health := ecs.Get[Health](w, e)
	return health != nil && health.Dead
}
