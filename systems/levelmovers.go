package systems

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/level"
)

// spawnMovers gives the level's movers their entities, unless the world has some.
func spawnMovers(w *ecs.World, space *components.Space) {
	l := space.Level()
	if l == nil || len(l.Movers()) == 0 || ecs.NewQuery[struct{ Brushwork []components.Brushwork }](w).Count() > 0 {
		return
	}
	for i := range l.Movers() {
		// Nothing is left open, so this cannot fail.
		_, _ = w.Spawn(components.KindLevelMover, moverInits(w, l, i)...)
	}
	space.Index()
}

func moverInits(w *ecs.World, l *level.Level, index int) []ecs.Init {
	m := &l.Movers()[index]
	trajectory := components.Trajectory{Spline: m.Spline, Ease: m.Ease, Ending: components.EndingStop, Spin: m.Spin}
	for _, point := range m.Route {
		trajectory.Route.Append(components.Waypoint{
			Position: point.Position, Angles: point.Angles, Wait: duration(point.Wait),
			Travel: max(duration(point.Travel), ecs.Millisecond), // or a door would be open and closed at once
		})
	}
	inits := append(zeroOpenParameters(w, components.KindLevelMover),
		ecs.With(components.Brushwork{Index: int32(index)}),
		ecs.With(components.Pusher{Blocking: components.Blocking(m.Blocking), Damage: m.Damage}))
	if m.Kind != level.Train {
		door := components.Door{Activation: components.Activation(m.Activation), Reach: m.Reach, Stay: duration(m.Stay), Group: -int32(m.Group)}
		return append(inits, ecs.With(door), ecs.With(trajectory))
	}
	trajectory.Ending = components.Ending(m.Ending)
	trajectory.Progress = m.Phase.Milliseconds()
	if !isActivated(l, index) {
		trajectory.Direction = 1
	}
	return append(inits, ecs.With(trajectory))
}

func duration(d time.Duration) ecs.Duration { return ecs.Duration(d.Milliseconds()) }

// zeroOpenParameters gives zero for what a game's mandatory components leave open, as it never meant them for a door.
func zeroOpenParameters(w *ecs.World, kind ecs.Kind) (inits []ecs.Init) {
	schema := w.Raw().Model()
	for _, open := range schema.Kind(uint32(kind)).Open {
		inits = append(inits, w.Raw().With(open.Component, []model.Setting{{Field: open.Field}}))
	}
	return inits
}

// isActivated reports whether a trigger or another mover starts one of a level's movers.
func isActivated(l *level.Level, index int) bool {
	return slices.ContainsFunc(l.Triggers(), func(t level.Trigger) bool { return slices.Contains(t.Activates, index) }) ||
		slices.ContainsFunc(l.Movers(), func(m level.Mover) bool { return slices.Contains(m.Activates, index) })
}

// activate sends Activate to some of the level's movers.
func activate(w *ecs.World, movers []int, by ecs.Entity) {
	for _, index := range movers {
		components.SendActivate(w, components.SpaceOf(w).Mover(index), &components.Activate{By: by})
	}
}
