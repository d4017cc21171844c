package game

import "example.com/m/base"

// OnCreate reaches an imported component that has this one's name.
func (h *Health) OnCreate(ctx HealthContext) {
	if h.Name.String() == "Boo" {
		ctx.Health().Perks |= base.PerksFast
		ctx.Owned().Owner = ctx.Entity
	}
}
