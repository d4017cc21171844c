package main

import (
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

func isAlive(w *ecs.World, player ecs.Entity) bool {
	health := ecs.Get[components.Health](w, ecs.Get[game.Player](w, player).Avatar)
	return health != nil && !health.Dead
}

// An outfit is a class and, for a human, a weapon and a grenade.
type outfit struct{ class, weapon, grenade ecs.Kind }

// outfits covers a side's classes and weapons.
func outfits(w *ecs.World, side uint8) (all []outfit) {
	if side == game.Aliens {
		for _, class := range ecs.KindsWith[game.Alien](w) {
			all = append(all, outfit{class: class})
		}
		return all
	}
	classes := ecs.KindsWith[game.Human](w)
	grenades := []ecs.Kind{game.KindGrenade, game.KindFirebomb}
	weapons := slices.DeleteFunc(ecs.KindsWith[components.Weapon](w), func(kind ecs.Kind) bool {
		return ecs.OfKind[game.Ware](w, kind) == nil && kind != game.KindBlaster || slices.Contains(grenades, kind)
	})
	for i, weapon := range weapons {
		all = append(all, outfit{classes[i%len(classes)], weapon, grenades[i%len(grenades)]})
	}
	return all
}

func (o outfit) name(w *ecs.World) string {
	if o.weapon == ecs.NoKind {
		return w.KindName(o.class)
	}
	return w.KindName(o.class) + " with " + w.KindName(o.weapon)
}

// putOn changes a living player's body where it stands.
func (o outfit) putOn(w *ecs.World, player ecs.Entity) {
	p := ecs.Get[game.Player](w, player)
	p.Class = o.class
	avatar := p.Avatar
	at := ecs.Get[components.Transform](w, avatar).Position
	at[2] += ecs.Get[components.Body](w, avatar).Min.Z() - ecs.OfKind[components.Body](w, o.class).Min.Z()
	arsenal := *ecs.OfKind[components.Arsenal](w, o.class)
	arsenal.Reset(w)
	if arsenal.Give(w, o.weapon) {
		arsenal.Held = o.weapon
	}
	check(w.Become(avatar, o.class, components.At(at), ecs.With(arsenal)))
	if human := ecs.Get[game.Human](w, avatar); human != nil {
		human.Grenade = o.grenade
	}
}

// coverage holds the kinds that have attacked, and the weapons and missiles that they used.
type coverage map[ecs.Kind]bool

func (c coverage) watch(w *ecs.World) {
	ecs.OnEmit(w, func(shooter ecs.Entity, fired components.Fired) {
		c[w.KindOf(shooter)] = true
		c[fired.Weapon] = true
	})
	ecs.OnAdd(w, func(e ecs.Entity, _ *components.Missile) { c[w.KindOf(e)] = true })
}

// missing names the classes and weapons that were never in play.
func (c coverage) missing() (names []string) {
	w := ecs.NewWorld(game.Schema)
	for _, kind := range slices.Concat(ecs.KindsWith[game.Fighter](w), ecs.KindsWith[components.Weapon](w)) {
		weapon := ecs.OfKind[components.Weapon](w, kind)
		if !c[kind] && (weapon == nil || !c[weapon.Missile]) {
			names = append(names, w.KindName(kind))
		}
	}
	return names
}
