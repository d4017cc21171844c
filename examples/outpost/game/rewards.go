package game

import (
	"math"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// Value returns the credits for killing a player's body or destroying a building alone, and 0 for anything else.
func Value(w *ecs.World, e ecs.Entity) float32 {
	rules := ecs.Resource[Rewards](w)
	switch {
	case ecs.Has[Structure](w, e):
		return rules.PerBuildPoint * worth(w, e)
	case ecs.Has[Human](w, e):
		return rules.PlayerValue + float32(rules.PriceShare*float32(priceOf(w, Gear(w, e)...)))
	case ecs.Has[Fighter](w, e):
		return rules.PlayerValue + float32(rules.PriceShare*float32(priceOf(w, w.KindOf(e))))
	}
	return 0
}

// worth is a building's value in build points.
func worth(w *ecs.World, e ecs.Entity) float32 {
	b, value := ecs.Get[components.Buildable](w, e), ecs.Get[Structure](w, e).Value
	if value == 0 {
		value = float32(b.Cost)
	}
	return value * b.Progress()
}

func priceOf(w *ecs.World, items ...ecs.Kind) (sum int32) {
	for _, kind := range items {
		sum += ecs.OfKind[Item](w, kind).Price
	}
	return sum
}

func (p *Player) credit(w *ecs.World, credits int32) {
	p.Credits = min(max(p.Credits+credits, 0), ecs.Resource[Rewards](w).MaxCredits)
}

// reward gives a player credits and the score that goes with them. A fine is a negative reward.
func reward(w *ecs.World, player ecs.Entity, credits int32) {
	ecs.Get[Player](w, player).credit(w, credits)
	score(w, player, float32(credits)*ecs.Resource[Rewards](w).ScorePerCredit)
	EmitPaid(w, player, Paid{Credits: credits})
}

func score(w *ecs.World, player ecs.Entity, points float32) {
	if client := ecs.Get[components.Client](w, player); client != nil {
		client.Score += int32(detmath.Int(math.Round(float64(points))))
	}
}

// payAttackers divides a victim's value among the enemy players that hurt it, and returns their shares together.
func payAttackers(w *ecs.World, victim ecs.Entity) (paid float32) {
	if over(w) {
		return 0
	}
	value := Value(w, victim)
	for source, share := range ecs.Get[components.Health](w, victim).Shares() {
		if player := PlayerOf(w, source); ecs.Has[Player](w, player) && hostile(w, victim, player) {
			reward(w, player, whole(value*share))
			paid += share
		}
	}
	return paid
}

func payForKill(w *ecs.World, victim ecs.Entity) {
	var playing float32
	for e := range Players(w) {
		if components.SideOf(w, e) != Neutral {
			playing++
		}
	}
	rules := ecs.Resource[Momentum](w)
	gain := rules.PerKillCredit * Value(w, victim) * payAttackers(w, victim) * rules.UsualPlayers / max(playing, 2)
	earnMomentum(w, Enemy(components.SideOf(w, victim)), gain)
}

// earnMomentum scales a gain by the age of the match, and returns what the team got.
func earnMomentum(w *ecs.World, side uint8, gain float32) float32 {
	rules := ecs.Resource[Momentum](w)
	gain *= rules.Base * doubled(w.Now().Sub(0), rules.BaseDoubles)
	addMomentum(w, side, gain)
	return gain
}

// addMomentum changes a team's momentum, and opens or locks its items.
func addMomentum(w *ecs.World, side uint8, change float32) {
	team := headquarters(w, side)
	economy, rules := ecs.Get[Economy](w, team), ecs.Resource[Momentum](w)
	if economy == nil {
		return
	}
	economy.Momentum = min(max(economy.Momentum+change, 0), rules.Most)
	was := economy.Unlocked
	economy.Unlocked = 0
	for _, kind := range directoryOf(w).items {
		item := ecs.OfKind[Item](w, kind)
		if item.Side != side {
			continue
		}
		wasOpen := item.Unlock <= was
		open := economy.Momentum >= item.Unlock || wasOpen && economy.Momentum >= float32(whole(rules.Relock*item.Unlock))
		if open {
			economy.Unlocked = max(economy.Unlocked, item.Unlock)
		}
		if open != wasOpen {
			EmitUnlocked(w, team, Unlocked{Item: kind, Open: open})
		}
	}
}

// ThinkDecay lets momentum fade.
func (e *Economy) ThinkDecay(ctx EconomyContext, elapsed ecs.Duration) {
	kept := doubled(-elapsed, ecs.Resource[Momentum](ctx.World).HalfLife)
	addMomentum(ctx.World, ctx.Team().Side, e.Momentum*(kept-1))
}

// IsUnlocked reports whether an item's side has the momentum for it. A client cannot tell that of the enemy's, and gets false.
func IsUnlocked(w *ecs.World, kind ecs.Kind) bool {
	item := ecs.OfKind[Item](w, kind)
	if item == nil || item.Unlock == 0 {
		return item != nil
	}
	economy := EconomyOf(w, item.Side)
	return economy != nil && item.Unlock <= economy.Unlocked
}
