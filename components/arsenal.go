package components

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// OnCreate hands out the loadout, unless slots were given.
func (a *Arsenal) OnCreate(ctx ArsenalContext) {
	if a.Slots.Len() == 0 {
		a.Reset(ctx.World)
	}
}

// Reset replaces what is carried with the loadout, as after a change of kind.
func (a *Arsenal) Reset(w *ecs.World) {
	*a = Arsenal{Loadout: a.Loadout, Shots: a.Shots}
	for _, weapon := range a.Loadout.Items() {
		a.Give(w, weapon)
	}
}

// Slot returns a carried weapon's ammunition, or nil.
func (a *Arsenal) Slot(weapon ecs.Kind) *Slot {
	if i := a.find(weapon); i >= 0 {
		return &a.Slots.Items()[i]
	}
	return nil
}

func (a *Arsenal) find(weapon ecs.Kind) int {
	return slices.IndexFunc(a.Slots.Items(), func(s Slot) bool { return s.Weapon == weapon })
}

// Give adds a weapon with full ammunition, or refills one that is carried. It
// reports false if the kind is no weapon, or there is no room.
func (a *Arsenal) Give(w *ecs.World, kind ecs.Kind) bool {
	weapon := ecs.OfKind[Weapon](w, kind)
	if weapon == nil || a.Slot(kind) == nil && !a.Slots.Append(Slot{Weapon: kind}) {
		return false
	}
	*a.Slot(kind) = Slot{Weapon: kind, Ammo: weapon.Clip, Clips: weapon.Clips}
	if a.Held == ecs.NoKind {
		a.Held = kind
	}
	return true
}

// Take removes a weapon. If it was in hand, the first of the rest takes its place.
func (a *Arsenal) Take(weapon ecs.Kind) {
	if i := a.find(weapon); i >= 0 {
		a.Slots.Delete(i)
	}
	if a.Held == weapon {
		a.Held, a.Reloading, a.Charge = ecs.NoKind, false, 0
		if a.Slots.Len() > 0 {
			a.Held = a.Slots.Items()[0].Weapon
		}
	}
}
