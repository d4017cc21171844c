package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// Free returns the build points that the team can spend. Losing miners or points can leave it below zero.
func (e *Economy) Free() int32 { return e.Total - e.Spent - e.Queued }

// runBudgets counts each team's buildings, and returns lost points.
func runBudgets(w *ecs.World, elapsed ecs.Duration) {
	rules := ecs.Resource[Budget](w)
	for _, side := range [...]uint8{Aliens, Humans} {
		economy, total := EconomyOf(w, side), rules.Initial
		if economy == nil {
			continue
		}
		economy.Spent, economy.Spawns = 0, 0
		for e, b := range components.Buildings(w, side) {
			economy.Spent, b.CutOff = economy.Spent+b.Cost, false
			if mining := ecs.Get[components.Mining](w, e); mining != nil {
				total += float32(rules.PerMiner * mining.Efficiency)
			}
			if ecs.Has[components.Spawner](w, e) {
				economy.Spawns++
			}
		}
		economy.Total = whole(total) + economy.Captured
		economy.recover(rules, w.Now(), elapsed)
		if !rules.Transfer && economy.Spent > economy.Total {
			shed(w, side, economy.Spent-economy.Total)
		}
	}
}

func (e *Economy) recover(rules *Budget, now ecs.Time, elapsed ecs.Duration) {
	if e.Queued == 0 {
		e.Recovering = 0
		return
	}
	e.Recovering += elapsed
	period := float32(rules.Recovery) * doubled(now.Sub(0), rules.RecoveryDoubles)
	for ; e.Queued > 0 && float32(e.Recovering) >= period; e.Queued-- {
		e.Recovering -= ecs.Duration(detmath.Int(period))
	}
}

// shed cuts off buildings until a deficit is covered: the latest marked first, and then the farthest from the main building.
func shed(w *ecs.World, side uint8, deficit int32) {
	main := mainOf(w, side)
	if main == ecs.None {
		return
	}
	type load struct {
		*components.Buildable
		markedAt ecs.Time
		distance float32
	}
	var loads []load
	for e, b := range components.Buildings(w, side) {
		if s := ecs.Get[Structure](w, e); s != nil && b.NeedsMain && b.Cost > 0 {
			l := load{b, -1, detmath.Distance(positionOf(w, e), positionOf(w, main))}
			if b.Marked {
				l.markedAt = s.MarkedAt
			}
			loads = append(loads, l)
		}
	}
	slices.SortStableFunc(loads, func(a, b load) int {
		return cmp.Or(cmp.Compare(b.markedAt, a.markedAt), cmp.Compare(b.distance, a.distance))
	})
	for _, l := range loads {
		l.CutOff = deficit > 0
		deficit -= l.Cost
	}
}

// refund returns the build points that deconstructing a building frees at once.
func refund(w *ecs.World, e ecs.Entity) int32 {
	cost := ecs.Get[components.Buildable](w, e).Cost
	if ecs.Resource[Budget](w).Transfer {
		return cost
	}
	return int32(math.Round(float64(float32(cost) * ecs.Get[components.Health](w, e).Share())))
}

// OnCreate lets a dretch bite the building until it is finished.
func (s *Structure) OnCreate(ctx StructureContext) {
	if ctx.Buildable().Stage == components.StageConstructing {
		ctx.Body().Tags |= TagsSoft
	}
}

// HandleFinishConstruction rewards the team and the builder.
func (s *Structure) HandleFinishConstruction(ctx StructureContext, _ *components.FinishConstruction) {
	w, b, kind := ctx.World, ctx.Buildable(), ctx.World.KindOf(ctx.Entity)
	ctx.Body().Tags = ecs.OfKind[components.Body](w, kind).Tags
	s.Earned = earnMomentum(w, ctx.Team().Side, float32(b.Cost)*ecs.Resource[Momentum](w).PerBuilt)
	s.credit(ctx, 1)
	EmitCompleted(w, ctx.Entity, Completed{What: kind})
}

// credit gives the builder its score, or with a negative share takes it back.
func (s *Structure) credit(ctx StructureContext, share float32) {
	if w, b := ctx.World, ctx.Buildable(); !over(w) {
		score(w, PlayerOf(w, b.Builder), share*float32(b.Cost)*ecs.Resource[Rewards](w).ScorePerBuildPoint)
	}
}

// HandleDamage notes an enemy's blow, and warns the team.
func (s *Structure) HandleDamage(ctx StructureContext, m *components.Damage) {
	w, now := ctx.World, ctx.Now()
	if !hostile(w, ctx.Entity, m.Source) {
		return
	}
	if ecs.Has[Avatar](w, m.Source) {
		s.RaidedUntil = now.Add(ecs.Resource[Budget](w).TransferWithin)
	}
	if now >= s.QuietUntil {
		warn(w, ctx.Team().Side, ctx.Transform().Position)
	}
}

// HandleDie frees the building's points at once if it was deconstructed, and otherwise queues them.
func (s *Structure) HandleDie(ctx StructureContext, m *components.Die) {
	w, self, side, b := ctx.World, ctx.Entity, ctx.Team().Side, ctx.Buildable()
	economy := EconomyOf(w, side)
	if economy == nil {
		return
	}
	economy.Spent -= b.Cost
	if m.Deconstructed {
		economy.Queued += b.Cost - refund(w, self)
		addMomentum(w, side, -s.Earned*ctx.Health().Share())
		if b.Progress() == 1 {
			s.credit(ctx, -1)
		}
		return
	}
	economy.Queued += b.Cost
	// The fatal blow reaches HandleDamage only after this.
	s.Raided = ctx.Now() < s.RaidedUntil || ecs.Has[Avatar](w, m.Killer) && hostile(w, self, m.Killer)
	if match := ecs.Resource[Match](w); !match.Over {
		match.Destroyed++
	}
	EmitLost(w, headquarters(w, side), Lost{What: w.KindOf(self), By: PlayerOf(w, m.Killer)})
}

// HandleExplode pays the attackers, whose team may capture build points too.
func (s *Structure) HandleExplode(ctx StructureContext, _ *components.Explode) {
	w, self, side := ctx.World, ctx.Entity, ctx.Team().Side
	share := payAttackers(w, self)
	if share == 0 {
		return
	}
	earnMomentum(w, Enemy(side), worth(w, self)*share*ecs.Resource[Momentum](w).PerDestroyed)
	rules, loser, winner := ecs.Resource[Budget](w), EconomyOf(w, side), EconomyOf(w, Enemy(side))
	if rules.Transfer && s.Raided && loser != nil && winner != nil {
		points := whole(float32(ctx.Buildable().Cost) * rules.TransferShare)
		loser.Captured, winner.Captured = loser.Captured-points, winner.Captured+points
	}
}
