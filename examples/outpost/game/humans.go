package game

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// Gear lists the wares that a human's avatar carries. A client knows all of them only for its own.
func Gear(w *ecs.World, avatar ecs.Entity) []ecs.Kind {
	human := ecs.Get[Human](w, avatar)
	if human == nil {
		return nil
	}
	var gear []ecs.Kind
	for _, slot := range ecs.Get[components.Arsenal](w, avatar).Slots.Items() {
		gear = append(gear, slot.Weapon)
	}
	gear = append(gear, w.KindOf(avatar), human.Pack, human.Grenade)
	return slices.DeleteFunc(gear, func(kind ecs.Kind) bool { return ecs.OfKind[Ware](w, kind) == nil })
}

// trade is wares given up for at most one other.
type trade struct {
	actor
	sold   []ecs.Kind
	bought ecs.Kind
}

func (c Buy) trade(w *ecs.World, player ecs.Entity) (t trade, refusal components.Refusal) {
	t.actor, refusal = actorOf(w, player)
	if refusal = cmp.Or(refusal, checkItem[Ware](w, t.side, c.Ware)); refusal != components.RefusalNone {
		return t, refusal
	}
	place, suit := ecs.OfKind[Ware](w, c.Ware).Place, ecs.OfKind[Human](w, c.Ware)
	t.bought, t.sold = c.Ware, slices.DeleteFunc(Gear(w, t.Avatar), func(kind ecs.Kind) bool {
		at := ecs.OfKind[Ware](w, kind).Place
		return at != place && (at != PlaceBack || suit == nil || suit.TakesPack)
	})
	switch {
	case slices.Contains(t.sold, c.Ware):
		return t, RefusalAlreadyHave
	case place == PlaceBack && !ecs.Get[Human](w, t.Avatar).TakesPack:
		return t, RefusalConflict
	case t.cost() > t.Credits:
		return t, RefusalNoCredits
	}
	return t, t.check()
}

func (c Sell) trade(w *ecs.World, player ecs.Entity) (t trade, refusal components.Refusal) {
	if t.actor, refusal = actorOf(w, player); refusal != components.RefusalNone {
		return t, refusal
	}
	if t.sold = []ecs.Kind{c.Ware}; !slices.Contains(Gear(w, t.Avatar), c.Ware) {
		return t, RefusalDoNotHave
	}
	return t, t.check()
}

// Check needs an armoury, and the price less that of what is in the way. RefusalNoArmoury comes
// after the refusals that going there would not mend.
func (c Buy) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	_, refusal := c.trade(w, player)
	return refusal
}

// Check needs an armoury and the ware.
func (c Sell) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	_, refusal := c.trade(w, player)
	return refusal
}

func (c Buy) apply(w *ecs.World, player ecs.Entity) {
	t, _ := c.trade(w, player)
	t.close()
}

func (c Sell) apply(w *ecs.World, player ecs.Entity) {
	t, _ := c.trade(w, player)
	t.close()
}

func (t *trade) cost() int32 {
	if t.bought == ecs.NoKind {
		return -priceOf(t.w, t.sold...)
	}
	return priceOf(t.w, t.bought) - priceOf(t.w, t.sold...)
}

// class returns the kind that the body has after the trade.
func (t *trade) class() ecs.Kind {
	switch {
	case ecs.OfKind[Human](t.w, t.bought) != nil:
		return t.bought
	case slices.Contains(t.sold, t.Class):
		return cmp.Or(ecs.Get[Human](t.w, t.Avatar).Bare, t.Class)
	}
	return t.Class
}

func (t *trade) check() components.Refusal {
	w, served := t.w, false
	for e, b := range components.Buildings(w, t.side) {
		armoury := ecs.Get[Armoury](w, e)
		served = served || armoury != nil && b.Active() && detmath.Distance(positionOf(w, e), positionOf(w, t.Avatar)) <= armoury.Range
	}
	switch {
	case !served:
		return RefusalNoArmoury
	case t.BuildWait > 0 && slices.ContainsFunc(t.sold, func(kind ecs.Kind) bool { return ecs.OfKind[Tool](w, kind) != nil }):
		return RefusalBusy
	}
	_, fits := roomFor(w, t.Avatar, t.class())
	return refuseIf(!fits, components.RefusalNoRoom)
}

func (t *trade) close() {
	w := t.w
	human, arsenal := ecs.Get[Human](w, t.Avatar), ecs.Get[components.Arsenal](w, t.Avatar)
	t.credit(w, -t.cost())
	for _, kind := range t.sold {
		arsenal.Take(kind)
		human.stow(ecs.OfKind[Ware](w, kind).Place, ecs.NoKind)
	}
	if ware := ecs.OfKind[Ware](w, t.bought); ware != nil {
		if human.stow(ware.Place, t.bought); ware.Place == PlaceHand && arsenal.Give(w, t.bought) {
			arsenal.Held, arsenal.Reloading, arsenal.Charge = t.bought, false, 0
		}
	}
	if class := t.class(); class != t.Class {
		t.become(w, class)
	}
	EmitEquipped(w, t.Avatar)
}

func (h *Human) stow(place Place, ware ecs.Kind) {
	switch place {
	case PlaceBack:
		h.Pack, h.FuelUsed, h.Thrusting = ware, 0, false
		h.Blips.Resize(0)
	case PlaceBelt:
		h.Grenade = ware
	}
}

// Check needs a grenade or a firebomb.
func (Throw) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	a, refusal := actorOf(w, player)
	if refusal != components.RefusalNone {
		return refusal
	}
	human := ecs.Get[Human](w, a.Avatar)
	return refuseIf(human == nil || human.Grenade == ecs.NoKind, RefusalDoNotHave)
}

func (Throw) apply(w *ecs.World, player ecs.Entity) {
	avatar := ecs.Get[Player](w, player).Avatar
	human, t := ecs.Get[Human](w, avatar), ecs.Get[components.Transform](w, avatar)
	shot := components.Fired{Weapon: human.Grenade, Yaw: t.Yaw, Pitch: t.Pitch}.Shot(w, avatar)
	human.Grenade = ecs.NoKind
	must(shot.Fire(w))
}

// HandleDamage makes a jetpack leak.
func (h *Human) HandleDamage(ctx HumanContext, m *components.Damage) {
	if jet := ecs.OfKind[Thruster](ctx.World, h.Pack); jet != nil {
		h.FuelUsed = int32(min(float32(h.FuelUsed)+float32(jet.Leak*m.Amount), float32(jet.Fuel)))
	}
}

// HandleDie shuts off a jetpack.
func (h *Human) HandleDie(HumanContext, *components.Die) { h.Thrusting = false }

// ThinkScan puts the nearest enemies on a radar.
func (h *Human) ThinkScan(ctx HumanContext, _ ecs.Duration) {
	w, at := ctx.World, ctx.Transform().Position
	scanner := ecs.OfKind[Scanner](w, h.Pack)
	if h.Blips.Resize(0); scanner == nil || ctx.Health().Dead {
		return
	}
	var found []ecs.Entity
	for e := range components.SpaceOf(w).Near(at, scanner.Range) {
		if hostile(w, ctx.Entity, e) && components.Living(w, e) {
			found = append(found, e)
		}
	}
	slices.SortFunc(found, func(a, b ecs.Entity) int {
		return cmp.Or(cmp.Compare(detmath.Distance(positionOf(w, a), at), detmath.Distance(positionOf(w, b), at)), cmp.Compare(a, b))
	})
	// In the order of their handles, blips keep their places in the list, and those at rest cost no traffic.
	found = found[:min(len(found), h.Blips.Cap())]
	slices.Sort(found)
	for _, e := range found {
		h.Blips.Append(Blip{At: positionOf(w, e), Structure: ecs.Has[Structure](w, e)})
	}
}
