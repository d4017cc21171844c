package game

import (
	"fmt"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/systems"
)

// The sides, as a components.Team and a netsync.Peer have them.
const (
	Neutral uint8 = iota // spectators, and the winner of a draw
	Aliens
	Humans
)

// SideName returns "aliens", "humans" or "none".
func SideName(side uint8) string {
	switch side {
	case Aliens:
		return "aliens"
	case Humans:
		return "humans"
	}
	return "none"
}

// Enemy returns the side that a side fights. Neutral fights nobody, and gives Neutral.
func Enemy(side uint8) uint8 {
	switch side {
	case Aliens:
		return Humans
	case Humans:
		return Aliens
	}
	return Neutral
}

// NewWorld starts a match on a map, with its buildings and no players. A save
// or a journal of a match on that map may be loaded into the world.
func NewWorld(m *maps.Map, options ...ecs.Option) (*ecs.World, error) {
	w := ecs.NewWorld(Schema, options...)
	if err := systems.Add(w, m.Level); err != nil {
		return nil, err
	}
	w.AddSystem("outpost.wages", func(t ecs.Tick) { runPlayers(w, t) }, ecs.Late)
	w.AddSystem("outpost.queue", func(ecs.Tick) { runQueues(w) }, ecs.Late)
	w.AddSystem("outpost.ghosts", func(ecs.Tick) { runGhosts(w) }, ecs.Late, ecs.Before(systems.Spectators))
	w.AddSystem("outpost.budget", func(t ecs.Tick) { runBudgets(w, t.Elapsed) }, ecs.Late)
	w.AddSystem("outpost.result", func(t ecs.Tick) { judge(w, t.Now) }, ecs.Late)

	match := ecs.Resource[Match](w)
	match.Map.Set(m.Name)
	match.MapHash.Set(m.Hash[:])
	match.Overview, match.OverviewYaw = m.Overview.Position, m.Overview.Yaw
	for _, side := range [...]uint8{Aliens, Humans} {
		if _, err := w.Spawn(KindHeadquarters, components.OnSide(side)); err != nil {
			return nil, err
		}
	}
	if err := place(w, m); err != nil {
		return nil, fmt.Errorf("map %q: %w", m.Name, err)
	}
	runBudgets(w, 0)
	return w, nil
}

// judge ends the match once a team can neither fight nor spawn, or the time is up.
func judge(w *ecs.World, now ecs.Time) {
	match := ecs.Resource[Match](w)
	age := now.Sub(0)
	switch {
	case match.Over || age <= match.Grace:
		return
	case beaten(w, Aliens):
		match.Winner = Humans
	case beaten(w, Humans):
		match.Winner = Aliens
	case age < match.TimeLimit:
		return
	}
	match.Over, match.EndedAt = true, now
	EmitMatchEnded(w, w.Resources(), MatchEnded{Winner: match.Winner})
}

func beaten(w *ecs.World, side uint8) bool {
	if economy := EconomyOf(w, side); economy != nil && economy.Spawns > 0 {
		return false
	}
	for e, p := range Players(w) {
		if p.Class != ecs.NoKind && components.SideOf(w, e) == side {
			return false
		}
	}
	return true
}

func over(w *ecs.World) bool { return ecs.Resource[Match](w).Over }
