package components

import "github.com/chitin-ecs/chitin/ecs"

// OnSide is an [ecs.Init] that puts an entity in a team.
func OnSide(side uint8) ecs.Init { return TeamValues{Side: ecs.Some(side)}.Apply }

// SideOf returns an entity's side, or 0 if it has no Team.
func SideOf(w *ecs.World, e ecs.Entity) uint8 {
	if team := ecs.Get[Team](w, e); team != nil {
		return team.Side
	}
	return 0
}

// Friends reports whether two entities are on one side, other than 0.
func Friends(w *ecs.World, a, b ecs.Entity) bool {
	side := SideOf(w, a)
	return side != 0 && side == SideOf(w, b)
}
