package nav

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Weights keep paths off walls and well away from edges.
const (
	nearEdgeWeight = 2
	wallWeight     = 3
	edgeWeight     = 8
	waterWeight    = 2 // added to the others
	harmWeight     = 20
)

var noNeighbours = [...]int32{none, none, none, none, none, none, none, none}

// findPlaces fills the columns. Where a wall is in the way of a column but not
// of its whole cell, the place is shifted to stand against the wall, which is
// how doors barely wider than the body are found.
func (b *builder) findPlaces() error {
	b.columns = make([]int32, 1, b.width*b.height+1)
	for i := range b.width * b.height {
		column := detmath.AddScaled(b.origin, mgl32.Vec2{float32(i % b.width), float32(i / b.width)}, b.body.Spacing)
		first := len(b.places)
		b.fillColumn(column)
		if b.machinery != nil {
			b.relateColumn(column, first)
			if err := b.checkMoverSteps(); err != nil {
				return err
			}
		}
		slices.SortFunc(b.places[first:], func(p, q place) int { return cmp.Compare(p.position.Z(), q.position.Z()) })
		if len(b.places) > MaxPlaces {
			return fmt.Errorf("nav: at a Spacing of %v the level has more than the limit of %d places", b.body.Spacing, MaxPlaces)
		}
		b.columns = append(b.columns, int32(len(b.places)))
	}
	return nil
}

func (b *builder) fillColumn(column mgl32.Vec2) {
	first := len(b.places)
	b.floors = b.appendFloors(b.floors[:0], b.body.Box, column)
	if len(b.floors) == 0 {
		return
	}
	for _, floor := range b.floors {
		b.addPlace(floor, false)
	}
	b.floors = b.appendFloors(b.floors[:0], slimmed(b.body.Box, b.body.Spacing*0.499), column)
	for _, floor := range b.floors {
		b.addShiftedPlace(floor, first)
	}
}

func (b *builder) inMap(p mgl32.Vec3) bool {
	return b.level.Cluster(p.Add(b.body.Box.Center())) != level.NoCluster
}

func (b *builder) addPlace(floor level.Hit, shifted bool) {
	p := place{position: floor.Position, next: noNeighbours, weight: 1, shifted: shifted}
	if !b.holds(floor) || !b.inMap(p.position) {
		return
	}
	if p.trigger = b.triggerOn(p.position, p.position); p.trigger != nil && p.trigger.Kind == level.Hurt {
		return
	}
	contents := b.level.Contents(b.body.Box, p.position)
	if p.harmful = contents&harmfulContents != 0; p.harmful {
		p.weight += harmWeight
	} else if contents&level.Water != 0 {
		p.weight += waterWeight
	}
	b.places = append(b.places, p)
}

// addShiftedPlace looks for room for the whole body near where a slimmer one
// stands, unless the column, whose places begin at first, has a place there.
func (b *builder) addShiftedPlace(floor level.Hit, first int) {
	isTaken := func(at mgl32.Vec3) bool {
		return slices.ContainsFunc(b.places[first:], func(p place) bool { return b.body.sameFloor(p.position, at) })
	}
	if !b.holds(floor) || isTaken(floor.Position) || !b.inMap(floor.Position) {
		return
	}
	spacing := b.body.Spacing
	for _, lift := range [...]float32{0, b.body.StepHeight + b.body.riseOver(spacing/4)} {
		free, ok := b.unstick(floor.Position.Add(up(lift)), spacing*0.75)
		shift := free.Sub(floor.Position)
		if !ok || max(mgl32.Abs(shift.X()), mgl32.Abs(shift.Y())) > spacing/2 {
			continue
		}
		if ground := b.trace(free, free.Sub(up(lift+spacing))); b.holds(ground) && !isTaken(ground.Position) {
			b.addPlace(ground, true)
			return
		}
	}
}

// joinPlaces finds the walks between columns: first along the axes, since four
// of those around a square settle its diagonals without a trace.
func (b *builder) joinPlaces() {
	for _, headings := range [...][2]int{{0, 2}, {1, 3}} {
		for column := range b.width * b.height {
			for i := b.columns[column]; i < b.columns[column+1]; i++ {
				for _, heading := range headings {
					b.join(i, column%b.width, column/b.width, heading)
				}
			}
		}
	}
	b.shown = [2]berth{}
}

func (b *builder) join(i, x, y int32, heading int) {
	from := &b.places[i]
	diagonal := heading%2 == 1
	reach := 2*b.body.StepHeight + b.body.riseOver(2*b.body.Spacing) + float32(4*b.level.Skin())
	for j, end := b.column(x+compass[heading][0], y+compass[heading][1]); j < end; j++ {
		to := &b.places[j]
		if mgl32.Abs(to.position.Z()-from.position.Z()) > reach {
			continue
		}
		b.show(from, to)
		// Places that are not always there together are joined by links.
		crosses := from.layer() != to.layer()
		if crosses && !b.canCross(from, to) || !crosses && (from.next[heading] != none || to.next[opposite(heading)] != none) {
			continue
		}
		if diagonal && b.squareIsClear(i, j, heading) || b.canWalk(from.position, to.position) && b.avoidsOtherTriggers(from, to) {
			if crosses {
				b.cross(i, j, heading)
			} else {
				from.next[heading], to.next[opposite(heading)] = j, i
			}
		} else if !diagonal && (from.shifted || to.shifted) && from.plain() && to.plain() {
			b.linkRoundCorner(i, j)
		}
	}
}

// squareIsClear relies on any obstacle being, to the body's position, at least
// as wide as the body: too wide to hide inside a square of walks.
func (b *builder) squareIsClear(from, to int32, diagonal int) bool {
	left, right := diagonal+1, diagonal-1
	a, c := b.places[from].next[left], b.places[from].next[right]
	if a == none || c == none || b.places[a].next[right] != to || b.places[c].next[left] != to {
		return false
	}
	return !slices.ContainsFunc([]int32{from, to, a, c}, func(i int32) bool { return b.places[i].shifted || !b.places[i].plain() })
}

func (b *builder) avoidsOtherTriggers(from, to *place) bool {
	t := b.triggerOn(from.position, to.position)
	return t == nil || t == from.trigger || t == to.trigger
}

// linkRoundCorner joins two places by a walk along each axis in turn, as it
// takes to line up with a narrow door.
func (b *builder) linkRoundCorner(i, j int32) {
	for _, ends := range [...][2]int32{{i, j}, {j, i}} {
		from, to := b.places[ends[0]].position, b.places[ends[1]].position
		corner, ok := b.walkToward(from, mgl32.Vec2{from.X(), to.Y()})
		if ok && b.canWalk(from, corner) && b.canWalk(corner, to) && b.triggerOn(corner, corner) == nil {
			const cost = 2 * edgeWeight
			b.addWalk(link{from: i, to: j, cost: cost, hasVia: true, via: corner})
			b.addWalk(link{from: j, to: i, cost: cost, hasVia: true, via: corner})
			return
		}
	}
}

// weighPlaces marks the open places, and makes those near trouble costly.
func (b *builder) weighPlaces() {
	atEdge := make([]bool, len(b.places))
	for i := range b.places {
		p := &b.places[i]
		p.open = p.plain() && !p.shifted
		b.show(p, p)
		for heading, next := range p.next {
			if next == none {
				beyond := p.position.Add(detmath.Scale(compassVector(heading), b.body.Spacing).Vec3(0))
				p.open, atEdge[i] = false, atEdge[i] || !b.trace(p.position, beyond).Blocked
			} else if n := &b.places[next]; n.shifted || !n.plain() {
				p.open, atEdge[i] = false, atEdge[i] || !n.plain()
			} else if n.relation != p.relation {
				p.open = false
			}
		}
	}
	b.shown = [2]berth{}
	for i := range b.places {
		switch p := &b.places[i]; {
		case atEdge[i]:
			p.weight += edgeWeight - 1
		case p.shifted || slices.Contains(p.next[:], none):
			p.weight += wallWeight - 1
		case !p.open || slices.ContainsFunc(p.next[:], func(n int32) bool { return atEdge[n] }):
			p.weight += nearEdgeWeight - 1
		}
	}
}
