package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
)

// MemoryLen is the length of a [Memory].
const MemoryLen = 128

// Memory is a [Follower] with no pointers. The zero value is one that has
// arrived, and no content is unsafe to resume. To save it with the world, give a
// component the state {type: list, of: uint32, capacity: 128}, and use that in place:
//
//	memory := (*nav.Memory)(bot.Route.Resize(nav.MemoryLen))
type Memory [MemoryLen]uint32

// A memory is a header and then waypoints, each a position and a word of details.
const (
	atCount, atFlags, atPad, atClosest, atWaited, atFrom, atLast = 0, 1, 2, 3, 4, 5, 8

	headerLen, waypointLen = 11, 4
	rememberedWaypoints    = (MemoryLen - headerLen) / waypointLen

	headingShift, edgeShift, triggerShift = 3, 6, 7

	// A walk or a ride has a guard in place of a heading, and with one a stop and a mover in place of a trigger.
	stopShift, moverShift = 7, 14
)

func (f *Follower) flags() [8]*bool {
	return [...]*bool{&f.started, &f.advanced, &f.partial, &f.airborne, &f.hopped, &f.waiting, &f.missed, &f.inside}
}

// Store writes the follower to a memory, with as much of its path as fits. One
// resumed from it steers the same, and is [Lost] where the path was cut short.
func (f *Follower) Store(m *Memory) {
	kept := *f
	path := f.Remaining()
	if len(path) > rememberedWaypoints {
		path, kept.partial = path[:rememberedWaypoints], true
	}
	*m = Memory{
		atCount: uint32(len(path)), atPad: f.graph.numberOf(f.pad),
		atClosest: math.Float32bits(f.closest), atWaited: math.Float32bits(f.waited),
	}
	for i, flag := range kept.flags() {
		m[atFlags] |= bit(*flag) << i
	}
	putPosition(m[atFrom:], f.from)
	putPosition(m[atLast:], f.last)
	for i, w := range path {
		words := m[headerLen+i*waypointLen:]
		putPosition(words, w.Position)
		words[3] = f.graph.detailsOf(&w)
	}
}

// Resume makes f the follower that a memory holds, on the graph that gave its
// path. One Follower can serve many bodies in turn, and then allocates nothing.
func (f *Follower) Resume(g *Graph, m *Memory) {
	path := f.resumed[:0]
	for i := range min(m[atCount], rememberedWaypoints) {
		words := m[headerLen+i*waypointLen:]
		path = append(path, g.waypointFrom(position(words), words[3]))
	}
	*f = Follower{
		graph: g, path: path, resumed: path, pad: g.numbered(m[atPad]), from: position(m[atFrom:]), last: position(m[atLast:]),
		closest: math.Float32frombits(m[atClosest]), waited: math.Float32frombits(m[atWaited]),
	}
	for i, flag := range f.flags() {
		*flag = m[atFlags]>>i&1 != 0
	}
}

func (g *Graph) detailsOf(w *Waypoint) uint32 {
	details := uint32(w.Move) | bit(w.atEdge)<<edgeShift
	if w.guard == unguarded {
		return details | uint32(w.heading)<<headingShift | g.numberOf(w.Trigger)<<triggerShift
	}
	return details | uint32(w.guard)<<headingShift | uint32(w.stop)<<stopShift | uint32(w.mover)<<moverShift
}

// waypointFrom reverses detailsOf. Details that make no sense on this graph give a plain walk.
func (g *Graph) waypointFrom(at mgl32.Vec3, details uint32) Waypoint {
	w := Waypoint{Position: at, Move: min(Move(details&7), Ride), atEdge: details>>edgeShift&1 != 0}
	heading := uint8(details >> headingShift & 7)
	if w.Move != Ride && (w.Move != Walk || heading == 0) {
		w.heading = heading
		w.Trigger = g.numbered(details >> triggerShift)
		return w
	}
	mover := details >> moverShift
	w.guard = guard(heading)
	if g.machinery == nil || mover >= uint32(len(g.movers)) || w.guard >= guards ||
		w.guard != pressing && g.movers[mover].mechanism == 0 || w.Move == Ride && w.guard != docked {
		return Waypoint{Position: at}
	}
	w.mover = uint16(mover)
	w.stop = uint8(details >> stopShift & (1<<(moverShift-stopShift) - 1))
	return w
}

// numberOf counts the level's triggers from 1, and gives 0 for nil.
func (g *Graph) numberOf(t *level.Trigger) uint32 {
	for i, triggers := 0, g.level.Triggers(); t != nil && i < len(triggers); i++ {
		if t == &triggers[i] {
			return uint32(i + 1)
		}
	}
	return 0
}

func (g *Graph) numbered(number uint32) *level.Trigger {
	if triggers := g.level.Triggers(); number > 0 && uint64(number) <= uint64(len(triggers)) {
		return &triggers[number-1]
	}
	return nil
}

func putPosition(words []uint32, p mgl32.Vec3) {
	words[0], words[1], words[2] = math.Float32bits(p[0]), math.Float32bits(p[1]), math.Float32bits(p[2])
}

func position(words []uint32) mgl32.Vec3 {
	return mgl32.Vec3{math.Float32frombits(words[0]), math.Float32frombits(words[1]), math.Float32frombits(words[2])}
}

func bit(set bool) uint32 {
	if set {
		return 1
	}
	return 0
}
