package game

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// HandleDamage starts or renews the poison of a boosted attacker.
func (p *Poison) HandleDamage(ctx PoisonContext, m *components.Damage) {
	w, now := ctx.World, ctx.Now()
	if alien := ecs.Get[Alien](w, m.Source); alien == nil || now >= alien.BoostEnds || now < p.ImmuneUntil || m.Harm.Has(HarmVenomless) {
		return
	}
	if !p.Poisoned {
		PoisonHurt.Every(w, ctx.Entity, p.Period)
	}
	p.Poisoned, p.Source, p.Ends = true, m.Source, now.Add(p.Lasts)
}

// ThinkHurt deals the poison's damage until it has run its course.
func (p *Poison) ThinkHurt(ctx PoisonContext, _ ecs.Duration) {
	w, now := ctx.World, ctx.Now()
	components.SendDamage(w, ctx.Entity, &components.Damage{Amount: p.Damage, Source: p.Source, Via: p.Via, Harm: HarmVenomless})
	if now >= p.Ends || ctx.Health().Dead {
		p.cure(w, ctx.Entity)
	}
}

func (p *Poison) cure(w *ecs.World, self ecs.Entity) {
	if p.Poisoned {
		p.Poisoned = false
		PoisonHurt.Stop(w, self)
	}
}

// Check needs a medkit, and a wound or poison.
func (UseMedkit) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	a, refusal := actorOf(w, player)
	if refusal != components.RefusalNone {
		return refusal
	}
	if kit := ecs.Get[Medkit](w, a.Avatar); kit == nil || !kit.Carried {
		return RefusalDoNotHave
	}
	return refuseIf(ecs.Get[components.Health](w, a.Avatar).Share() == 1 && !ecs.Get[Poison](w, a.Avatar).Poisoned, RefusalUnhurt)
}

func (UseMedkit) apply(w *ecs.World, player ecs.Entity) {
	avatar := ecs.Get[Player](w, player).Avatar
	kit, poison, health := ecs.Get[Medkit](w, avatar), ecs.Get[Poison](w, avatar), ecs.Get[components.Health](w, avatar)
	poison.cure(w, avatar)
	poison.ImmuneUntil = w.Now().Add(kit.Immunity)
	kit.Carried, kit.Owed, kit.Elapsed = false, health.MaxHealth-health.Health, 0
	MedkitDose.Once(w, avatar, kit.FirstGap)
}

// ThinkDose restores a little health, and sets the next dose.
func (k *Medkit) ThinkDose(ctx MedkitContext, elapsed ecs.Duration) {
	dose := min(k.Dose, k.Owed)
	ctx.Health().Restore(dose)
	if k.Owed, k.Elapsed = k.Owed-dose, k.Elapsed+elapsed; k.Owed > 0 {
		MedkitDose.Once(ctx.World, ctx.Entity, max(k.FirstGap*(k.WarmUp-k.Elapsed)/k.WarmUp, k.LastGap))
	}
}

// ThinkTreat cares for the humans on the pad.
func (m *Medipad) ThinkTreat(ctx MedipadContext, elapsed ecs.Duration) {
	w, former := ctx.World, m.Patient
	if m.Patient = ecs.None; !ctx.Buildable().Active() {
		return
	}
	box := ctx.Body().Bounds(ctx.Transform())
	for e := range components.SpaceOf(w).Touching(level.Box{Min: box.Min, Max: detmath.AddScaled(box.Max, upright, m.Height)}) {
		kit, health := ecs.Get[Medkit](w, e), ecs.Get[components.Health](w, e)
		if kit == nil || health.Dead {
			continue
		}
		ecs.Get[Poison](w, e).cure(w, e)
		if health.Share() == 1 && !kit.Carried {
			kit.Carried = true
			EmitEquipped(w, e)
		}
		if (health.Share() < 1 || ecs.Get[Stamina](w, e).Used > 0) && (e == former || m.Patient == ecs.None) {
			m.Patient = e
		}
	}
	if stamina := ecs.Get[Stamina](w, m.Patient); stamina != nil {
		stamina.Used = max(stamina.Used-whole(m.Stamina*elapsed.Seconds()), 0)
		components.SendHeal(w, m.Patient, &components.Heal{Amount: m.Health * elapsed.Seconds()})
	}
}
