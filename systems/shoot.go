package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

// hand is one step of the weapon that a player holds.
type hand struct {
	*components.Arsenal
	step   *netsync.Step
	input  components.Input
	weapon *components.Weapon
	slot   *components.Slot
}

// Shoot is the step that switches, reloads, charges and fires an Arsenal's
// weapons. Hits are tested in the shooter's view.
func Shoot(s *netsync.Step) {
	a := ecs.Get[components.Arsenal](s.World, s.Entity)
	if a == nil || dead(s) {
		return
	}
	h := hand{Arsenal: a, step: s, input: netsync.Input[components.Input](s)}
	h.regain()
	h.change()
	if h.weapon, h.slot = ecs.OfKind[components.Weapon](s.World, a.Held), a.Slot(a.Held); h.weapon != nil && h.slot != nil {
		h.reload()
		// The cooldown keeps its remainder, so a period need not be a multiple of the step.
		for ready := true; ready && a.Cooldown < netsync.StepDuration; {
			ready = h.pull()
		}
	}
	a.Cooldown = max(a.Cooldown-netsync.StepDuration, 0)
}

func (h *hand) regain() {
	for i := range h.Slots.Items() {
		slot := &h.Slots.Items()[i]
		weapon := ecs.OfKind[components.Weapon](h.step.World, slot.Weapon)
		if weapon == nil || weapon.Regain == 0 || slot.Ammo >= weapon.Clip {
			slot.Regained = 0
			continue
		}
		for slot.Regained += netsync.StepDuration; slot.Regained >= weapon.Regain && slot.Ammo < weapon.Clip; slot.Ammo++ {
			slot.Regained -= weapon.Regain
		}
	}
}

// change takes another weapon in hand. That ends a reload, but not the wait after a shot.
func (h *hand) change() {
	next := ecs.OfKind[components.Weapon](h.step.World, h.input.Weapon)
	if next == nil || h.input.Weapon == h.Held || h.Slot(h.input.Weapon) == nil {
		return
	}
	if held := ecs.OfKind[components.Weapon](h.step.World, h.Held); h.Reloading && held != nil {
		h.Cooldown -= held.Reload + held.Raise
	}
	h.Held, h.Cooldown, h.Reloading, h.Charge = h.input.Weapon, max(h.Cooldown, next.Raise), false, 0
}

func (h *hand) reload() {
	wanted := h.input.Reload || h.slot.Ammo < h.weapon.AmmoPerShot && h.weapon.ChargeTime == 0 || h.slot.Ammo == 0
	if wanted && !h.Reloading && h.Charge == 0 && h.slot.Clips > 0 && h.slot.Ammo < h.weapon.Clip {
		h.Reloading, h.Cooldown = true, h.Cooldown+h.weapon.Reload+h.weapon.Raise
	}
	if h.Reloading && h.Cooldown < netsync.StepDuration {
		h.Reloading, h.slot.Ammo, h.slot.Clips = false, h.weapon.Clip, max(h.slot.Clips, 1)-1
	}
}

// pull acts on the buttons, and reports whether it fired.
func (h *hand) pull() bool {
	switch {
	case h.weapon.ChargeTime > 0 && (h.input.Fire || h.Charge > 0):
		return h.charge()
	case h.input.AltFire && h.fire(h.weapon.Secondary, 1):
		return true
	}
	return (h.input.Fire || h.weapon.Automatic && h.enemyInReach()) && h.fire(h.Held, 1)
}

func (h *hand) charge() bool {
	full, weapon := h.weapon.ChargeTime, h.weapon
	if h.input.Fire {
		affordable := full
		if weapon.Clip > 0 && h.slot.Ammo < weapon.AmmoPerShot {
			affordable = full * ecs.Duration(h.slot.Ammo) / ecs.Duration(weapon.AmmoPerShot)
		}
		if h.Charge = min(h.Charge+netsync.StepDuration, affordable); h.Charge == full && weapon.Backfires {
			h.backfire()
		}
		return false
	}
	charge := h.Charge
	h.Charge = 0
	return charge > weapon.MinCharge && h.fire(h.Held, float32(charge)/float32(full))
}

func (h *hand) backfire() {
	s, kind := h.step, h.weapon.Missile
	h.Charge = 0
	if missile := ecs.OfKind[components.Missile](s.World, kind); h.spend(h.weapon, 1) && missile != nil {
		at, blast := h.shot(h.Held).From, components.Strike{Attack: missile.Splash, Source: s.Entity, Via: kind}
		netsync.Effect(s, s.Entity, components.Burst{Via: kind, At: at})
		blast.Splash(s.World, at, ecs.None)
	}
}

func (h *hand) fire(kind ecs.Kind, power float32) bool {
	weapon := ecs.OfKind[components.Weapon](h.step.World, kind)
	if weapon == nil || !h.spend(weapon, power) {
		return false
	}
	shot := h.shot(kind)
	shot.Power = power
	h.Shots++
	_ = shot.Fire(h.step.World)                      // Add has tried every missile
	return h.Slot(h.Held) == h.slot && !dead(h.step) // a handler may have changed either
}

// spend takes a shot's ammunition and time, if there is enough.
func (h *hand) spend(weapon *components.Weapon, power float32) bool {
	const rounding = 1e-4
	if cost := uint16(math.Ceil(float64(float32(weapon.AmmoPerShot)*power) - rounding)); h.weapon.Clip > 0 {
		if cost > h.slot.Ammo {
			return false
		}
		h.slot.Ammo -= cost
	}
	h.Cooldown += max(weapon.Period, 1)
	return true
}

func (h *hand) shot(weapon ecs.Kind) components.Shot {
	s := h.step
	shot := components.Fired{Weapon: weapon, Yaw: h.input.Yaw, Pitch: h.input.Pitch, Seed: h.Shots}.Shot(s.World, s.Entity)
	shot.Player = Rewound(s)
	return shot
}

// enemyNear rules out most of a puppet's steps with one search, which is quicker than tracing the blow.
func (h *hand) enemyNear(eye mgl32.Vec3) bool {
	w, self := h.step.World, h.step.Entity
	for e := range components.SpaceOf(w).Touching(level.BoxAround(eye).Grow(h.weapon.Attack.Range + h.weapon.Width)) {
		if e != self && !components.Friends(w, self, e) {
			return true
		}
	}
	return false
}

func (h *hand) enemyInReach() bool {
	w, shot := h.step.World, h.shot(h.Held)
	if present := h.step.Peer == nil && !h.step.Predicting; present && !h.enemyNear(shot.From) {
		return false
	}
	strike := components.Strike{Attack: h.weapon.Attack, Source: shot.Shooter}
	for c := range shot.Pellets(w) {
		if components.Living(w, c.Entity) && !components.Friends(w, shot.Shooter, c.Entity) && strike.Affects(w, c.Entity) {
			return true
		}
	}
	return false
}
