package tilemap_test

import (
	"testing"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/components/tilemap/internal/cave"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// travel steers a kind from A to B, and reports whether there was a path.
func (s *scene) travel(kind ecs.Kind, walker tilemap.Walker) bool {
	s.Helper()
	s.player = s.spawn(kind, 'A')
	s.play(components.Input{}, ecs.Second)
	walker.Box = ecs.OfKind[components.Body](s.w, kind).Box()
	path, found := s.Path(walker, s.position(s.player), s.Center(s.marks['B']))
	for len(path) > 0 && s.w.Now() < 30_000 {
		s.input, path = s.Steer(s.player, path)
		s.w.Step()
	}
	if found {
		equal(s, "the cell that it ends in", s.CellAt(s.position(s.player).Add(vec{0, 0, 0.5})), s.marks['B'])
		equal(s, "its health", ecs.Get[components.Health](s.w, s.player).Health, 100)
	}
	return found
}

const maze = `
	A....#......#..B
	.###.#.####.#.##
	.#...#.#..#.#...
	.#.###.#!!#.###.
	.#.....!..#.....`

func TestAMoverFollowsAPathFromAbove(t *testing.T) {
	for _, rate := range []int{10, 20, 60} {
		s := newScene(t, components.PlaneTopDown, maze, ecs.Rate(rate))
		equal(s, "there is a path", s.travel(cave.KindWalker, tilemap.Walker{}), true)
	}
}

func TestPathsFollowTheTilesAndTheBody(t *testing.T) {
	s := newScene(t, components.PlaneTopDown, `
		A..#..B
		...#...
		...#...`)
	find := func(half float32) bool {
		_, found := s.Path(tilemap.Walker{Box: level.Box{}.Grow(half)}, s.Center(s.marks['A']), s.Center(s.marks['B']))
		return found
	}
	equal(s, "a way through a wall", find(0.4), false)
	s.Set(s.CellAt(vec{3, 0, 0}), air)
	equal(s, "a way through a hole", find(0.4), true)
	equal(s, "the same for a wide body", find(0.9), false)
	s.Set(s.CellAt(vec{3, 1, 0}), air)
	equal(s, "a way through a wide hole", find(0.9), true)
}

const hills = `
	........................
	........................
	........................
	........................
	..........###...........
	........#####...........
	........#####...........
	A...#########..........B
	################!!######`

func TestAMoverJumpsAndDropsAlongAPath(t *testing.T) {
	for _, rate := range []int{10, 20, 60} {
		s := newScene(t, components.PlaneSideView, hills, ecs.Rate(rate))
		equal(s, "there is a path", s.travel(cave.KindJumper, tilemap.Walker{Climb: 2, Leap: 2}), true)
	}
	for _, walker := range []tilemap.Walker{{Climb: 1, Leap: 2}, {Climb: 2, Leap: 1}} {
		s := newScene(t, components.PlaneSideView, hills)
		equal(s, "a path for a weaker jumper", s.travel(cave.KindJumper, walker), false)
	}
}
