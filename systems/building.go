package systems

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// buildings grows constructions, and switches power and regeneration.
func buildings(w *ecs.World) func(ecs.Tick) {
	query := ecs.NewQuery[struct {
		Entity    []ecs.Entity
		Buildable []components.Buildable
		Health    []components.Health
		Team      []components.Team
	}](w)
	return func(tick ecs.Tick) {
		var hasMain [256]ecs.Opt[bool]
		for table := range query.Tables() {
			for i, e := range table.Entity {
				b, health, side := &table.Buildable[i], &table.Health[i], table.Team[i].Side
				if !b.Intact() {
					continue
				}
				if !hasMain[side].OK {
					hasMain[side] = ecs.Some(components.HasMain(w, side))
				}
				health.RegenPaused = !b.Active() || !hasMain[side].Value
				setPower(w, e, b, !b.CutOff && (hasMain[side].Value || !b.NeedsMain))
				if b.Stage == components.StageConstructing {
					construct(w, e, b, health, tick.Elapsed)
				}
			}
		}
	}
}

func setPower(w *ecs.World, e ecs.Entity, b *components.Buildable, powered bool) {
	if powered == b.Powered {
		return
	}
	if b.Powered = powered; powered {
		components.SendPowerUp(w, e)
	} else {
		components.SendPowerDown(w, e)
	}
}

func construct(w *ecs.World, e ecs.Entity, b *components.Buildable, health *components.Health, elapsed ecs.Duration) {
	gained := float32(1)
	if b.BuildTime > 0 {
		gained = float32(min(elapsed, b.BuildTime-b.Built)) / float32(b.BuildTime)
	}
	health.Restore(gained * (1 - b.StartHealth) * health.MaxHealth)
	if b.Built = min(b.Built+elapsed, b.BuildTime); b.Built == b.BuildTime {
		b.Stage = components.StageStanding
		components.SendFinishConstruction(w, e)
	}
}
