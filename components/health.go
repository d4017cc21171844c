package components

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// Living reports whether an entity has Health and has not died.
func Living(w *ecs.World, e ecs.Entity) bool {
	h := ecs.Get[Health](w, e)
	return h != nil && !h.Dead
}

// Kill ends a life whatever its health and armour, and reports whether there was one.
func Kill(w *ecs.World, e ecs.Entity, how Die) bool {
	if !Living(w, e) {
		return false
	}
	h := ecs.Get[Health](w, e)
	h.Health, h.Dead = min(h.Health, 0), true
	EmitDied(w, e, Died{Killer: how.Killer, Via: how.Via})
	SendDie(w, e, &how)
	return true
}

// OnCreate fills health that was not given.
func (h *Health) OnCreate(HealthContext) {
	if h.Health == 0 && !h.Dead {
		h.Health = h.MaxHealth
	}
}

// HandleDamage applies friendly fire and armour, takes the rest, and notes who dealt it.
// It stops damage that does no harm.
func (h *Health) HandleDamage(ctx HealthContext, m *Damage) {
	w, self := ctx.World, ctx.Entity
	modified := ApplyDamageModifier{Amount: m.Amount, Harm: m.Harm, At: m.At}
	if h.FriendlyFire != 1 && !m.Harm.Has(HarmUnprotected) && m.Source != self && Friends(w, m.Source, self) {
		modified.Amount *= h.FriendlyFire
	}
	if !h.Dead && modified.Amount > 0 && !m.Harm.Has(HarmPure) {
		SendApplyDamageModifier(w, self, &modified)
	}
	if h.Dead || !(modified.Amount > 0) {
		ctx.Stop()
		return
	}

	m.Dealt = min(modified.Amount, h.Health)
	h.Health, h.RegenFrom = h.Health-modified.Amount, ctx.Now().Add(h.RegenDelay)
	EmitWounded(w, self, Wounded{Amount: m.Dealt, Direction: m.Direction.Value})
	if m.Source != ecs.None && m.Source != self {
		h.charge(m.Source, m.Dealt)
		EmitHitMark(w, m.Source, HitMark{Amount: m.Dealt, Fatal: h.Health <= 0})
	}
	if h.Health <= 0 {
		Kill(w, self, Die{Killer: m.Source, Via: m.Via})
	}
}

// charge adds to an attacker's account. Where there is no room, the smallest gives way.
func (h *Health) charge(source ecs.Entity, amount float32) {
	accounts := h.Accounts.Items()
	if i := slices.IndexFunc(accounts, func(a Account) bool { return a.Source == source }); i >= 0 {
		accounts[i].Amount += amount
	} else if !h.Accounts.Append(Account{source, amount}) {
		smallest := slices.MinFunc(accounts, func(a, b Account) int { return cmp.Compare(a.Amount, b.Amount) })
		accounts[slices.Index(accounts, smallest)] = Account{source, amount}
	}
}

// HandleHeal restores health.
func (h *Health) HandleHeal(_ HealthContext, m *Heal) { m.Amount = h.Restore(m.Amount) }

// Restore heals the living up to their maximum, shrinks the accounts by as much, and returns how much that was.
func (h *Health) Restore(amount float32) float32 {
	healed := min(amount, h.MaxHealth-h.Health)
	if h.Dead || !(healed > 0) {
		return 0
	}
	h.Health = min(h.Health+amount, h.MaxHealth)
	var sum float32
	accounts := h.Accounts.Items()
	for _, account := range accounts {
		sum += account.Amount
	}
	if healed >= sum {
		h.Accounts.Resize(0)
		return healed
	}
	for i := range accounts {
		accounts[i].Amount *= 1 - healed/sum
	}
	return healed
}

// Revive returns to full health with no accounts, dead or not.
func (h *Health) Revive() {
	h.Health, h.Dead = h.MaxHealth, false
	h.Accounts.Resize(0)
}

// Shares yields each attacker and its account as a share of MaxHealth, for dividing a reward.
func (h *Health) Shares() iter.Seq2[ecs.Entity, float32] {
	return func(yield func(ecs.Entity, float32) bool) {
		for _, account := range h.Accounts.Items() {
			if !yield(account.Source, account.Amount/h.MaxHealth) {
				return
			}
		}
	}
}

// Share returns how full the health is, from 0 to 1.
func (h *Health) Share() float32 { return min(max(h.Health/h.MaxHealth, 0), 1) }

// Shown returns the health to display: rounded up, and 0 only for the dead.
func (h *Health) Shown() int {
	if h.Dead {
		return 0
	}
	return max(detmath.Int(math.Ceil(float64(h.Health))), 1)
}

// HandleDie clears the way, and starts the wait.
func (c *Corpse) HandleDie(ctx CorpseContext, _ *Die) {
	if body := ecs.Get[Body](ctx.World, ctx.Entity); body != nil {
		body.Solid = false
	}
	CorpseVanish.Once(ctx.World, ctx.Entity, c.Lasts)
}

// ThinkVanish despawns the entity, unless it was revived.
func (c *Corpse) ThinkVanish(ctx CorpseContext, _ ecs.Duration) {
	if ctx.Health().Dead {
		ctx.World.Despawn(ctx.Entity)
	}
}
