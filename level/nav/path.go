package nav

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

const (
	searchRadius = 6   // columns around a point in which its place may be
	greed        = 1.5 // a path may cost this much more than the best, for a far shorter search
	maxStraight  = 64  // places that one straight walk may replace
	obstacleCost = 40  // in spacings walked, for each place in an obstacle
)

// Waypoint is a position for the body on a path.
type Waypoint struct {
	Position mgl32.Vec3
	Move     Move           // how to get here from the waypoint before
	Trigger  *level.Trigger // the pad or teleporter that takes over here, the volume that starts a mover, or nil

	heading uint8 // in which a drop leaves its ledge
	atEdge  bool
	runUp   bool // it ends the one for a jump
	guard   guard
	stop    uint8  // that the guard is about
	mover   uint16 // likewise: the first of a mechanism, or the one to press
}

// takesOver reports whether a pad or a teleporter does so here.
func (w *Waypoint) takesOver() bool { return w.Trigger != nil && w.Trigger.Kind != level.Volume }

// Path returns waypoints from where the body stands to the reachable place
// nearest to a goal, within six spacings of it. Points in the air stand for the
// ground below them. It reports false if there is no way. Paths keep clear of
// walls and edges where they can, and never enter lava, slime or a hurt volume.
//
// Obstacles are boxes in the world, such as buildings. A path ends outside them,
// and goes round them unless that is a long way or there is none.
//
// Path takes doors and lifts to be at rest, and uses no train. See [Graph.PathAmong].
func (g *Graph) Path(from, to mgl32.Vec3, obstacles ...level.Box) ([]Waypoint, bool) {
	return g.PathAmong(nil, from, to, obstacles...)
}

// PathAmong is [Graph.Path] with the level's movers where they are now. So it
// can start on a lift that is under way or lead out from under one, leaves out
// the button of a door that is open, and takes trains as ferries.
func (g *Graph) PathAmong(movers Movers, from, to mgl32.Vec3, obstacles ...level.Box) ([]Waypoint, bool) {
	s, ok := g.searches.Get().(*search)
	if !ok {
		s = &search{visits: make([]visit, len(g.places))}
	}
	defer func() {
		s.here.now = nil
		g.searches.Put(s)
	}()
	s.obstacles = append(s.obstacles[:0], obstacles...)
	s.here = g.among(movers)
	s.begin(g)
	start, by := g.findStart(&s.here, from)
	if start == none {
		return nil, false
	}
	goal := g.findGoal(s, start, to)
	if goal == none || !s.run(g, start, goal, true) {
		return nil, false
	}
	path := append(make([]Waypoint, 0, 32), g.waypointAt(start, &by))
	if g.machinery == nil {
		return g.appendRoute(path, s), true
	}
	path, ok = g.appendErrandRoute(path, s)
	return g.guardLegs(path), ok
}

func (g *Graph) findGoal(s *search, start int32, to mgl32.Vec3) int32 {
	to = g.settle(to)
	accept := func(i int32) bool {
		return !s.isBlocked(i) && !g.places[i].away && g.estimate(start, i) < unreachable/2 && g.inSight(to, g.places[i].position)
	}
	if g.machinery != nil {
		if goal := g.nearest(to, searchRadius, func(i int32) bool { return !g.isExposed(&g.places[i]) && accept(i) }); goal != none {
			return goal
		}
	}
	return g.nearest(to, searchRadius, accept)
}

// Straight reports whether the body can walk from where it stands straight to
// the ground at or below a point, meeting no wall, ledge, trigger or harm, and
// no mover but a door that opens for it. It makes no trace, and so is cheap
// enough to ask before each dodge or chase.
func (g *Graph) Straight(from, to mgl32.Vec3) bool {
	x, y := g.columnOf(from)
	at := g.highestBelow(x, y, from.Z()+g.body.StepHeight)
	if at == none || !g.isDependable(&g.places[at]) {
		return false
	}
	at = g.walkLine(at, from, to, func(i int32) bool { return g.places[i].plain() && g.isDependable(&g.places[i]) })
	x, y = g.columnOf(to)
	return at != none && at == g.highestBelow(x, y, to.Z()+g.body.StepHeight)
}

// walkLine walks from a place through the columns under a line, and returns
// where that ends, or none if a place on the way is missing or not accepted.
func (g *Graph) walkLine(at int32, from, to mgl32.Vec3, accept func(int32) bool) int32 {
	x, y := g.columnOf(from)
	endX, endY := g.columnOf(to)
	startX, startY, steps := float32(x), float32(y), max(x-endX, endX-x, y-endY, endY-y)
	for i := int32(1); i <= steps; i++ {
		share := float32(i) / float32(steps)
		nextX, nextY := int32(startX+float32((float32(endX)-startX)*share)+0.5), int32(startY+float32((float32(endY)-startY)*share)+0.5)
		heading := slices.Index(compass[:], [2]int32{nextX - x, nextY - y})
		if heading < 0 {
			return none
		}
		if at, x, y = g.places[at].next[heading], nextX, nextY; at == none || !accept(at) {
			return none
		}
	}
	return at
}

// settle returns where the body would come to rest if put at a point.
func (s *space) settle(p mgl32.Vec3) mgl32.Vec3 {
	free, _ := s.unstick(p, detmath.Len(s.body.Box.Size())/2)
	if ground := s.trace(free, free.Vec2().Vec3(min(free.Z(), s.level.Bounds().Min.Z()-s.body.Box.Max.Z()))); ground.Blocked {
		return ground.Position
	}
	return p
}

// inSight keeps a point from being matched to a place behind a wall.
func (s *space) inSight(p, place mgl32.Vec3) bool {
	middle := s.body.Box.Center()
	hit, _ := s.sweep(level.Box{}, p.Add(middle), place.Add(middle), level.Solid)
	return !hit.Blocked
}

// nearest returns the nearest accepted place within radius columns of a point
// and not far above or below it, or none.
func (g *Graph) nearest(p mgl32.Vec3, radius int32, accept func(int32) bool) int32 {
	candidates := make([]entry, 0, 256)
	reach := searchRadius * g.body.Spacing
	for i := range g.around(p, radius) {
		if way := g.places[i].position.Sub(p); g.places[i].trigger == nil && mgl32.Abs(way.Z()) <= reach {
			candidates = append(candidates, entry{detmath.LenSqr(way), i})
		}
	}
	slices.SortFunc(candidates, func(a, b entry) int { return cmp.Or(cmp.Compare(a.priority, b.priority), int(a.place-b.place)) })
	for _, c := range candidates {
		if accept(c.place) {
			return c.place
		}
	}
	return none
}

// appendRoute turns a search's route of places, after its first, into as few straight moves as is safe.
func (g *Graph) appendRoute(path []Waypoint, s *search) []Waypoint {
	route := s.route
	for at := 0; at+1 < len(route); {
		if l, ok := g.linkBetween(&g.links, route[at], route[at+1]); ok {
			if l.errand != 0 {
				path = g.appendPress(path, g.errands[l.errand-1].press)
			}
			path = g.appendLink(path, &l)
			at++
			continue
		}
		end := at + 1
		for next := end + 1; next < min(len(route), at+maxStraight) && next <= end+4 && g.continues(route[next-1], route[next]); next++ {
			if g.isStraight(s, route[at:next+1]) {
				end = next
			}
		}
		at = end
		path = append(path, g.waypointAt(route[at], &link{move: Walk}))
	}
	return path
}

func (g *Graph) appendLink(path []Waypoint, l *link) []Waypoint {
	end := g.waypointAt(l.to, l)
	if l.hasVia && l.move == Walk {
		path = append(path, Waypoint{Position: l.via, guard: end.guard, stop: end.stop, mover: end.mover})
	} else if l.hasVia {
		path = append(path, Waypoint{Position: l.via, runUp: end.guard != unguarded})
	}
	return append(path, end)
}

// continues reports whether one leg may go on from a place to the next.
func (g *Graph) continues(from, to int32) bool {
	return g.adjacent(from, to) && g.places[from].relation == g.places[to].relation
}

func (g *Graph) adjacent(from, to int32) bool {
	return slices.Contains(g.places[from].next[:], to) && g.places[from].mayWalkTo(&g.places[to])
}

// linkBetween returns the cheapest link between two places that no walk joins.
func (g *Graph) linkBetween(table *linkTable, from, to int32) (best link, found bool) {
	if g.adjacent(from, to) {
		return best, false
	}
	for _, l := range table.at(from) {
		if l.to == to && (!found || l.cost < best.cost) {
			best, found = l, true
		}
	}
	return best, found
}

// isStraight reports whether one straight walk can replace a stretch of a route:
// it is straight already, or the line passes only open places that are no
// worse than its ends.
func (g *Graph) isStraight(s *search, stretch []int32) bool {
	first, last := &g.places[stretch[0]], &g.places[stretch[len(stretch)-1]]
	if !first.open || !last.open {
		stride := g.places[stretch[1]].position.Sub(first.position)
		for i := 2; i < len(stretch); i++ {
			if apart(g.places[stretch[i]].position, g.places[stretch[i-1]].position.Add(stride)) > float32(g.body.Spacing/1024)+g.level.Skin() {
				return false
			}
		}
		return true
	}
	return stretch[len(stretch)-1] == g.walkLine(stretch[0], first.position, last.position, func(i int32) bool {
		return g.places[i].open && g.places[i].weight <= max(first.weight, last.weight) && !s.isBlocked(i)
	})
}
