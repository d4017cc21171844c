package main

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// A bot is stuck for the whole of any spell of stuckTicks or more in which it stays within
// stuckRadius of where the spell began, and does not mean to. So is one that has no path to anywhere.
const (
	stuckTicks  = 20
	stuckRadius = 64
	baseReach   = 400 // from a building that stood at the start
)

// tally counts ticks of bots' lives, and times the matches.
type tally struct {
	alive, stuck, holding int
	played, spent         time.Duration
}

func (t *tally) add(other tally) {
	t.alive, t.stuck, t.holding = t.alive+other.alive, t.stuck+other.stuck, t.holding+other.holding
	t.played, t.spent = t.played+other.played, t.spent+other.spent
}

func (t *tally) shares() (stuck, holding, speed float64) {
	alive := float64(max(t.alive, 1))
	return float64(t.stuck) / alive, float64(t.holding) / alive, float64(t.played) / float64(max(t.spent, 1))
}

// raid is when a team first reached the enemy's base and first hurt it, in seconds, or 0.
type raid struct {
	Reached float64 `json:"reached_s"`
	Hurt    float64 `json:"hurt_s"`
}

type spell struct {
	player ecs.Entity
	from   mgl32.Vec3
	ticks  int
}

// watcher follows a match from outside.
type watcher struct {
	world  *ecs.World
	spells []spell
	bases  [game.Humans + 1][]ecs.Entity
	raids  [game.Humans + 1]raid
	built  map[string]int
	tally  tally
}

func newWatcher(w *ecs.World, players []ecs.Entity) *watcher {
	watch := &watcher{world: w, built: map[string]int{}}
	for _, player := range players {
		watch.spells = append(watch.spells, spell{player: player})
	}
	for side := range watch.bases {
		for e := range components.Buildings(w, uint8(side)) {
			watch.bases[side] = append(watch.bases[side], e)
		}
	}
	ecs.OnAdd(w, func(e ecs.Entity, _ *game.Structure) { watch.built[w.KindName(w.KindOf(e))]++ })
	return watch
}

func (watch *watcher) look() {
	w := watch.world
	for i := range watch.spells {
		s := &watch.spells[i]
		avatar := ecs.Get[game.Player](w, s.player).Avatar
		if !components.Living(w, avatar) {
			s.ticks = 0
			continue
		}
		at := ecs.Get[components.Transform](w, avatar).Position
		watch.count(s, ecs.Get[game.Bot](w, s.player), at)
		watch.checkRaid(components.SideOf(w, avatar), at)
	}
}

func (watch *watcher) count(s *spell, bot *game.Bot, at mgl32.Vec3) {
	watch.tally.alive++
	if bot.Holding {
		watch.tally.holding++
	}
	if s.ticks == 0 || bot.Holding || !bot.NoWay && at.Sub(s.from).Len() > stuckRadius {
		s.from, s.ticks = at, 0
	}
	if s.ticks++; s.ticks == stuckTicks {
		watch.tally.stuck += stuckTicks
	} else if s.ticks > stuckTicks {
		watch.tally.stuck++
	}
}

func (watch *watcher) checkRaid(side uint8, at mgl32.Vec3) {
	w, r := watch.world, &watch.raids[side]
	if r.Reached > 0 && r.Hurt > 0 {
		return
	}
	for _, e := range watch.bases[game.Enemy(side)] {
		if structure := ecs.Get[game.Structure](w, e); structure != nil {
			if r.Reached == 0 && ecs.Get[components.Transform](w, e).Position.Sub(at).Len() < baseReach {
				r.Reached = float64(w.Now()) / 1000
			}
			if r.Hurt == 0 && structure.RaidedUntil > 0 {
				r.Hurt = float64(w.Now()) / 1000
			}
		}
	}
}
