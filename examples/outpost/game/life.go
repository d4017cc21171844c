package game

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// Check lets a team's player that is dead or waiting choose what to spawn with.
func (c Choose) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	a, refusal := actorOf(w, player)
	switch {
	case refusal == components.RefusalNone || refusal == RefusalBusy:
		return RefusalAlive
	case refusal != RefusalDead:
		return refusal
	case c.Starter == ecs.NoKind:
		return components.RefusalNone
	}
	return checkItem[Starter](w, a.side, c.Starter)
}

func (c Choose) apply(w *ecs.World, player ecs.Entity) {
	p := ecs.Get[Player](w, player)
	if p.Choice == ecs.NoKind {
		p.QueuedAt = w.Now()
	}
	p.Choice = c.Starter
}

// runQueues numbers each team's waiting players, and spawns the first for whom there is room.
func runQueues(w *ecs.World) {
	for _, side := range [...]uint8{Aliens, Humans} {
		queue := make([]actor, 0, 32)
		for e, p := range Players(w) {
			if components.SideOf(w, e) != side {
				continue
			}
			if p.Place = 0; p.Choice != ecs.NoKind && ecs.Has[Ghost](w, p.Avatar) {
				queue = append(queue, actor{p, w, e, side})
			}
		}
		slices.SortStableFunc(queue, func(a, b actor) int { return cmp.Compare(a.QueuedAt, b.QueuedAt) })
		place, served := int32(1), over(w)
		for _, a := range queue {
			if !served && a.spawn() {
				served = true
			} else {
				a.Place = place
				place++
			}
		}
	}
}

// spawn gives a waiting player the body that it chose, if a spawn is free.
func (a actor) spawn() bool {
	w := a.w
	class := cmp.Or(ecs.OfKind[Starter](w, a.Choice).Body, a.Choice)
	at, spawner, ok := components.TakeSpawn(w, a.side, class, a.DiedAt)
	if !ok {
		return false
	}
	arsenal := loadout(w, class)
	if arsenal.Give(w, a.Choice) {
		arsenal.Held = a.Choice
	}
	yaw := components.Turn(0, ecs.Get[components.Transform](w, spawner).Yaw+180)
	must(w.Become(a.Avatar, class, standing(at, yaw), ecs.With(arsenal)))
	a.Class, a.Choice = class, ecs.NoKind
	teleported(w, a.Avatar)
	EmitSpawned(w, a.Avatar, Spawned{Yaw: yaw})
	return true
}

func loadout(w *ecs.World, class ecs.Kind) components.Arsenal {
	arsenal := *ecs.OfKind[components.Arsenal](w, class)
	arsenal.Reset(w)
	return arsenal
}

// Check needs a living body.
func (Suicide) Check(w *ecs.World, player ecs.Entity) components.Refusal {
	_, refusal := actorOf(w, player)
	return refusal
}

func (Suicide) apply(w *ecs.World, player ecs.Entity) {
	avatar := ecs.Get[Player](w, player).Avatar
	components.Kill(w, avatar, components.Die{Killer: avatar})
}

// HandleDamage slows a human that is hit by something that slows, even if that does no harm.
func (f *Fighter) HandleDamage(ctx FighterContext, m *components.Damage) {
	slows, stamina := ecs.OfKind[Slows](ctx.World, m.Via), ecs.Get[Stamina](ctx.World, ctx.Entity)
	if slows == nil || stamina == nil || ctx.Health().Dead {
		return
	}
	if ctx.Mover().Slow(slows.Scale, slows.Lasts); slows.Winds {
		stamina.Winded = slows.Lasts
	}
}

// HandleDie pays the attackers, keeps the score, and leaves a corpse for a while.
func (f *Fighter) HandleDie(ctx FighterContext, m *components.Die) {
	w, self, player := ctx.World, ctx.Entity, ctx.Avatar().Player
	match, p, killer := ecs.Resource[Match](w), ecs.Get[Player](w, player), PlayerOf(w, m.Killer)
	ctx.Body().Solid = false
	if p == nil { // a body that code or the inspector spawned
		w.Despawn(self)
		return
	}
	payForKill(w, self)
	p.Class, p.DiedAt, p.BuildWait = ecs.NoKind, ctx.Transform().Position, 0
	FighterDepart.Once(w, self, match.RespawnDelay)
	EmitKilled(w, player, Killed{Killer: killer, Via: m.Via})
	if match.Over {
		return
	}
	p.Deaths++
	switch k := ecs.Get[Player](w, killer); {
	case hostile(w, self, m.Killer):
		if match.Kills++; k != nil {
			k.Kills++
		}
	case k != nil && killer != player && components.Friends(w, killer, player):
		reward(w, killer, -ecs.Resource[Rewards](w).TeamKill)
	}
}

// ThinkDepart turns the corpse into a ghost.
func (f *Fighter) ThinkDepart(ctx FighterContext, _ ecs.Duration) { haunt(ctx.World, ctx.Entity) }

// HandleLand crushes an enemy player that it lands on.
func (f *Fighter) HandleLand(ctx FighterContext, m *components.Land) {
	f.press(ctx.World, ctx.Entity, m.Onto, f.Crush*ctx.Body().Mass*m.Speed*m.Speed)
}

func (f *Fighter) press(w *ecs.World, self, under ecs.Entity, amount float32) {
	if ecs.Has[Fighter](w, under) && hostile(w, self, under) && components.Living(w, self) {
		components.SendDamage(w, under, &components.Damage{Amount: amount, Source: self, Via: w.KindOf(self), Harm: components.HarmNonLocational})
	}
}

// HandleStruck does what a weapon does besides damage: it repairs, or chains.
func (f *Fighter) HandleStruck(ctx FighterContext, m *components.Struck) {
	w := ctx.World
	if tool := ecs.OfKind[Tool](w, m.Via); tool != nil && components.Friends(w, ctx.Entity, m.Victim) {
		if b := ecs.Get[components.Buildable](w, m.Victim); b != nil && b.Stage == components.StageStanding {
			components.SendHeal(w, m.Victim, &components.Heal{Amount: tool.Repairs})
		}
	}
	if chains := ecs.OfKind[Chains](w, m.Via); chains != nil && m.Dealt > 0 {
		EmitZapped(w, m.Victim, Zapped{From: ctx.Body().EyeAt(ctx.Transform()), To: middleOf(w, m.Victim)})
		chains.jump(w, ctx.Entity, m)
	}
}

// runPlayers pays wages and refunds, and counts down the builders' waits.
func runPlayers(w *ecs.World, tick ecs.Tick) {
	rules := ecs.Resource[Rewards](w)
	for e, p := range Players(w) {
		p.BuildWait = max(p.BuildWait-tick.Elapsed, 0)
		if owed := p.Refund; owed > 0 {
			p.Refund = max(owed-float32(ecs.Resource[Evolution](w).RefundRate*tick.Seconds()), 0)
			p.credit(w, whole(owed)-whole(p.Refund))
		}
		if p.Class == ecs.NoKind || over(w) {
			continue
		}
		if p.Unpaid += tick.Elapsed; p.Unpaid >= rules.WagePeriod {
			p.Unpaid -= rules.WagePeriod
			p.credit(w, rules.Wage)
			EmitPaid(w, e, Paid{Credits: rules.Wage})
		}
	}
}
