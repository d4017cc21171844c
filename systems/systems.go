package systems

import (
	"fmt"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// The names of the stock systems in the order that they run, for [ecs.Before] and [ecs.After].
const (
	Drift      = "stock.drift"  // early
	Movers     = "stock.movers" // early
	Index      = "stock.index"  // early
	Buildings  = "stock.buildings"
	Regenerate = "stock.regenerate"
	Turrets    = "stock.turrets"
	Missiles   = "stock.missiles"
	Spectators = "stock.spectators" // late
	Sight      = "stock.sight"      // late
)

// Add gives a world its level, which may be nil, an entity for each mover in it, and the
// stock systems. The world's schema must import that of package components. It fails if a weapon's
// missile has an open parameter, which would otherwise show only when it is fired.
func Add(w *ecs.World, l *level.Level) error {
	if err := tryMissiles(w); err != nil {
		return err
	}
	space := components.NewSpace(w, l)
	spawnMovers(w, space)
	w.AddSystem(Drift, drift(w), ecs.Early)
	w.AddSystem(Movers, newMovers(w, space).run, ecs.Early)
	w.AddSystem(Index, func(ecs.Tick) { space.Index() }, ecs.Early)
	w.AddSystem(Buildings, buildings(w))
	w.AddSystem(Regenerate, regenerate(w))
	w.AddSystem(Turrets, turrets(w, space))
	w.AddSystem(Missiles, missiles(w, space))
	w.AddSystem(Spectators, spectators(w), ecs.Late)
	w.AddSystem(Sight, newSight(w, l).update, ecs.Late)
	return nil
}

func tryMissiles(w *ecs.World) error {
	trial := ecs.NewWorld(w.Raw().Schema(), ecs.Mirror())
	for _, kind := range ecs.KindsWith[components.Weapon](w) {
		if missile := ecs.OfKind[components.Weapon](w, kind).Missile; missile != ecs.NoKind {
			if _, err := trial.Spawn(missile); err != nil {
				return fmt.Errorf("systems: the weapon %s cannot fire: %w", w.KindName(kind), err)
			}
		}
	}
	return nil
}

// drift moves what nothing else moves by its velocity, through any obstacle.
func drift(w *ecs.World) func(ecs.Tick) {
	query := ecs.NewQuery[struct {
		Transform  []components.Transform
		Mover      ecs.Without[components.Mover]
		Missile    ecs.Without[components.Missile]
		Spectator  ecs.Without[components.Spectator]
		Trajectory ecs.Without[components.Trajectory]
	}](w)
	return func(tick ecs.Tick) {
		for table := range query.Tables() {
			for i := range table.Transform {
				t := &table.Transform[i]
				t.Position = detmath.AddScaled(t.Position, t.Velocity, tick.Seconds())
			}
		}
	}
}

// regenerate heals for just the part of the tick that follows the delay.
func regenerate(w *ecs.World) func(ecs.Tick) {
	query := ecs.NewQuery[struct{ Health []components.Health }](w)
	return func(tick ecs.Tick) {
		for table := range query.Tables() {
			for i := range table.Health {
				if h := &table.Health[i]; h.Regen > 0 && !h.RegenPaused {
					h.Restore(h.Regen * h.RegenScale * min(tick.Now.Sub(h.RegenFrom), tick.Elapsed).Seconds())
				}
			}
		}
	}
}

// spectators takes each spectator to what it follows.
func spectators(w *ecs.World) func(ecs.Tick) {
	query := ecs.NewQuery[struct {
		Spectator []components.Spectator
		Transform []components.Transform
	}](w)
	return func(ecs.Tick) {
		for table := range query.Tables() {
			for i := range table.Spectator {
				if followed := ecs.Get[components.Transform](w, table.Spectator[i].Following); followed != nil {
					table.Transform[i] = *followed
				} else if !w.Alive(table.Spectator[i].Following) {
					table.Spectator[i].Following = ecs.None
				}
			}
		}
	}
}
