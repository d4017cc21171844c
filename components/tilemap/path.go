package tilemap

import (
	"cmp"
	"container/heap"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// The limits on a path.
const (
	// MaxSearched is how many cells a search tries before it gives up.
	MaxSearched = 1 << 16
	maxJump     = 16 // tiles, up or across
	maxFall     = 64
)

// avoided is what a path never enters.
const avoided = level.BlocksBodies | level.Lava | level.Slime

// Walker is what a path is for.
type Walker struct {
	Box level.Box
	// In a side view it falls, unless it Flies. It can jump up Climb tiles, and over a gap of Leap, each up to 16.
	Climb, Leap int
	Flies       bool
}

// Waypoint is a place on a path.
type Waypoint struct {
	Position mgl32.Vec3
	Jump     bool // it is reached by one
}

// Path is the waypoints that are still ahead.
type Path []Waypoint

// search finds a path between places. A place is the lowest cell of those that the walker covers.
type search struct {
	*Map
	walker    Walker
	footprint image.Point
	falls     bool
	goal      image.Point
	reached   map[image.Point]arrival
	open      frontier
}

type arrival struct {
	from image.Point
	cost float64
	jump bool
}

// Path returns a shortest way from one position to the cells at another, as the tiles are now, or false if it finds
// none. It keeps out of lava and slime. In a side view, a position in the air stands for the floor below it.
func (m *Map) Path(walker Walker, from, to mgl32.Vec3) (Path, bool) {
	size := m.toMap(walker.Box.Size())
	walker.Climb = min(walker.Climb, maxJump)
	walker.Leap = min(walker.Leap, maxJump)
	s := &search{
		Map: m, walker: walker, footprint: image.Pt(floor(size[0]+skin)+1, floor(size[1]+skin)+1),
		falls: m.space.Plane() == components.PlaneSideView && !walker.Flies, reached: map[image.Point]arrival{},
	}
	start, placed := s.placeAt(from)
	goal, ok := s.placeAt(to)
	if !placed || !ok {
		return nil, false
	}
	s.goal = goal
	s.reach(start, arrival{from: start})
	for len(s.open) > 0 && len(s.reached) < MaxSearched {
		next := heap.Pop(&s.open).(candidate)
		switch {
		case next.place == goal:
			return s.path(start, from), true
		case next.cost > s.reached[next.place].cost: // a shorter way there was found since
		case s.falls:
			s.walkFrom(next.place)
		default:
			s.roamFrom(next.place)
		}
	}
	return nil, false
}

func (s *search) isFree(place image.Point) bool {
	return s.contentsIn(image.Rectangle{Min: place, Max: place.Add(s.footprint)})&avoided == 0
}

// landing returns where the walker comes to rest from a free place, or false if it falls too far or into harm.
func (s *search) landing(place image.Point) (image.Point, bool) {
	for range maxFall {
		below := s.contentsIn(image.Rect(place.X, place.Y-1, place.X+s.footprint.X, place.Y))
		if below&avoided != 0 {
			return place, below&level.BlocksBodies != 0
		}
		place.Y--
	}
	return place, false
}

// placeAt returns the nearest place to a position that the walker can be in.
func (s *search) placeAt(position mgl32.Vec3) (best image.Point, found bool) {
	corner := s.CellAt(position.Add(s.walker.Box.Min))
	var nearest float32
	var bestDrop int
	for i := range 9 {
		place := corner.Add(image.Pt(i%3-1, i/3-1))
		if !s.isFree(place) {
			continue
		}
		distance := detmath.Distance(s.positionOf(place, position), position)
		drop := 0
		if s.falls {
			rest, ok := s.landing(place)
			if !ok {
				continue
			}
			drop = place.Y - rest.Y
			place = rest
		}
		if !found || cmp.Or(cmp.Compare(drop, bestDrop), cmp.Compare(distance, nearest)) < 0 {
			best, nearest, bestDrop, found = place, distance, drop, true
		}
	}
	return best, found
}

// positionOf returns that of the walker in a place. Along the third axis it is as another position.
func (s *search) positionOf(place image.Point, like mgl32.Vec3) mgl32.Vec3 {
	box, vertical := s.walker.Box, s.vertical()
	at := s.toWorld(float32(place.X)+float32(float32(s.footprint.X)/2), float32(place.Y)+float32(float32(s.footprint.Y)/2)).Sub(box.Center())
	if s.falls {
		at[vertical] = float32((float32(place.Y)+skin)*s.size) - box.Min[vertical]
	}
	at[3-vertical] = like[3-vertical]
	return at
}

// roamFrom tries the eight neighbours of a place, and cuts no corner.
func (s *search) roamFrom(place image.Point) {
	for i := range 9 {
		way := image.Pt(i%3-1, i/3-1)
		if way != (image.Point{}) && s.isFree(place.Add(way)) && s.isFree(place.Add(image.Pt(way.X, 0))) && s.isFree(place.Add(image.Pt(0, way.Y))) {
			s.step(place, place.Add(way), false)
		}
	}
}

// walkFrom tries going up, then across, and then down to a floor. Going up, or over a gap, takes a jump.
func (s *search) walkFrom(place image.Point) {
	for up := 0; up <= s.walker.Climb && s.isFree(place.Add(image.Pt(0, up))); up++ {
		for _, side := range [...]int{-1, 1} {
			farthest := 1
			if up > 0 {
				farthest += s.walker.Leap
			}
			for across := 1; across <= farthest && s.isFree(place.Add(image.Pt(side*across, up))); across++ {
				over := place.Add(image.Pt(side*across, up))
				rest, ok := s.landing(over)
				// A jump cannot be both as high and as long as it can be.
				if ok && (across == 1 || rest.Y-place.Y < s.walker.Climb) {
					s.step(place, rest, up > 0)
				}
				if rest == over {
					break
				}
			}
		}
	}
}

func (s *search) step(from, to image.Point, jump bool) {
	cost := s.reached[from].cost + distance(from, to)
	if jump {
		cost++
	}
	if known, ok := s.reached[to]; !ok || cost < known.cost {
		s.reach(to, arrival{from, cost, jump})
	}
}

func (s *search) reach(place image.Point, by arrival) {
	s.reached[place] = by
	heap.Push(&s.open, candidate{place, by.cost, by.cost + distance(place, s.goal)})
}

func distance(a, b image.Point) float64 {
	way := b.Sub(a)
	return math.Sqrt(float64(way.X*way.X + way.Y*way.Y))
}

// path follows the arrivals back from the goal, and keeps only the places where the way bends.
func (s *search) path(start image.Point, like mgl32.Vec3) (path Path) {
	var onward image.Point
	jumpsOn := false
	for place := s.goal; ; place = s.reached[place].from {
		by := s.reached[place]
		way := place.Sub(by.from)
		if place == s.goal || way != onward || by.jump || jumpsOn {
			path = append(path, Waypoint{s.positionOf(place, like), by.jump})
		}
		if place == start {
			slices.Reverse(path)
			return path
		}
		onward = way
		jumpsOn = by.jump
	}
}

type candidate struct {
	place          image.Point
	cost, estimate float64
}

// frontier is a heap of the places to try, with the least estimate first.
type frontier []candidate

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(item any)     { *f = append(*f, item.(candidate)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
