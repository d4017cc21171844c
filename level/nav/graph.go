package nav

import (
	"fmt"
	"iter"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/level"
)

// Limits on a graph. Past one, Build returns an error that names it.
const (
	MaxColumns = 1 << 23 // the level's area over the square of the spacing
	MaxPlaces  = 1 << 21

	maxFlightSteps = 1 << 25 // simulated while looking for drops, jumps and launches
	maxMoverSteps  = 1 << 26 // traces of movers, and places searched for the ways from their switches
)

// Move is a way to get to a waypoint.
type Move uint8

// The moves.
const (
	Walk     Move = iota // over level ground, slopes and steps
	Drop                 // off a ledge
	Jump                 // up a ledge or over a gap
	Launch               // through the air from a jump pad
	Teleport             // out of a teleporter
	Ride                 // on a lift or a train
)

func (m Move) String() string {
	return [...]string{"walk", "drop", "jump", "launch", "teleport", "ride"}[m]
}

// Graph is the places where a body can stand in a level, and the moves between
// them. It never changes, and any number of goroutines may use it at once.
type Graph struct {
	space
	origin        mgl32.Vec2 // of column 0
	width, height int32      // in columns
	columns       []int32    // places[columns[i]:columns[i+1]] are in column i, lowest first
	places        []place    // those of the columns, then those in mid-air

	links, reverse linkTable
	// The links that start a mechanism and then go to it, if the level has movers.
	errandLinks, reverseErrands linkTable
	errands                     []errand

	landmarks []landmarkCosts // by place
	main      []int32         // the open places of the main area
	searches  sync.Pool
}

const none = -1

// compass lists the steps to the columns around one, anticlockwise from +x.
var compass = [8][2]int32{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func opposite(heading int) int { return (heading + 4) % len(compass) }

func compassVector(heading int) mgl32.Vec2 {
	return mgl32.Vec2{float32(compass[heading][0]), float32(compass[heading][1])}
}

// place is a position where the body stands, or where it meets a trigger in mid-air.
type place struct {
	position mgl32.Vec3
	next     [len(compass)]int32 // the places that a straight walk joins it to, or none
	weight   uint8               // multiplies the cost of walking to it
	shifted  bool                // off its column, to clear a wall
	harmful  bool
	open     bool           // the body can walk anywhere within half a spacing of it
	trigger  *level.Trigger // the pad or teleporter that takes the body away
	relation
}

// mayWalkTo lets a body leave harm but not enter it, and enter a trigger but not leave it.
func (p *place) mayWalkTo(other *place) bool {
	return p.trigger == nil && (p.harmful || !other.harmful)
}

func (p *place) plain() bool { return p.trigger == nil && !p.harmful }

// link is a move other than a straight walk to the next column.
type link struct {
	from, to int32
	cost     float32 // in spacings walked
	move     Move
	heading  uint8 // in which a drop leaves its ledge
	hasVia   bool
	stop     uint8      // at which a ride ends
	via      mgl32.Vec3 // to walk to first: a corner, or the end of a run-up
	errand   int32      // counted from 1, if it begins at an activator
}

// Build works out where a body can go in a level. The same arguments always
// give the same graph.
func Build(l *level.Level, body Body) (*Graph, error) {
	body, err := body.withDefaults()
	if err != nil {
		return nil, err
	}
	area := l.Bounds()
	size := detmath.Scale(area.Size().Vec2(), 1/body.Spacing).Add(mgl32.Vec2{2, 2})
	if columns := size.X() * size.Y(); !(columns <= MaxColumns) {
		return nil, fmt.Errorf("nav: at a Spacing of %v the level has %.0f columns; the limit is %d", body.Spacing, columns, MaxColumns)
	}
	b := builder{Graph: &Graph{
		space:  space{level: l, body: body, moverSteps: new(int)},
		origin: area.Min.Sub(body.Box.Center()).Vec2(),
		width:  int32(size.X()),
		height: int32(size.Y()),
	}}
	b.midAir = map[midAirKey]int32{}
	b.entrances = map[uint16][]link{}
	b.presses = map[activator][]press{}
	b.findMechanisms()
	if err := b.findPlaces(); err != nil {
		return nil, err
	}
	b.joinPlaces()
	b.weighPlaces()
	if b.machinery != nil {
		b.linkRides()
		b.weighMoverPlaces()
	}
	b.linkLedges()
	b.linkTriggers()
	if b.flightSteps > maxFlightSteps {
		return nil, fmt.Errorf("nav: the level's ledges and pads need more than the limit of %d steps of flight", maxFlightSteps)
	}
	b.links, b.reverse = b.tabulate(b.found)
	if b.machinery != nil {
		b.errandLinks, b.reverseErrands = b.tabulate(b.findErrands())
	}
	if err := b.checkMoverSteps(); err != nil {
		return nil, err
	}
	b.moverSteps = nil
	b.placeLandmarks()
	return b.Graph, nil
}

// builder is a graph under construction.
type builder struct {
	*Graph
	found       []link
	midAir      map[midAirKey]int32
	flightSteps int
	floors      []level.Hit // room to work in

	entrances map[uint16][]link // by mechanism: the walks that need it to have been started
	presses   map[activator][]press
}

func (b *builder) checkMoverSteps() error {
	if *b.moverSteps > maxMoverSteps {
		return fmt.Errorf("nav: the level's movers need more than the limit of %d traces and steps of search", maxMoverSteps)
	}
	return nil
}

func (b *builder) tabulate(links []link) (byStart, byEnd linkTable) {
	byStart = newLinkTable(links, len(b.places), func(l link) int32 { return l.from })
	byEnd = newLinkTable(links, len(b.places), func(l link) int32 { return l.to })
	return byStart, byEnd
}

// Places returns how many places [Graph.Place] has.
func (g *Graph) Places() int { return len(g.main) }

// Place returns one of the roomy places in the level's main area, each of which
// can be reached from all the others. Pick one at random to roam. The main area
// is the one that holds the most entities, or else the largest. None is on a
// mover or in its way. Where a train joins them, it takes [Graph.PathAmong].
func (g *Graph) Place(i int) mgl32.Vec3 { return g.places[g.main[i]].position }

// columnOf returns the column nearest to a point, which may be off the grid.
func (g *Graph) columnOf(p mgl32.Vec3) (x, y int32) {
	offset := detmath.Scale(p.Vec2().Sub(g.origin), 1/g.body.Spacing)
	round := func(v float32) int32 {
		if !(v > -MaxColumns) { // or NaN
			return -MaxColumns
		}
		return int32(math.Round(float64(min(v, MaxColumns))))
	}
	return round(offset.X()), round(offset.Y())
}

// column returns the range of the places in a column.
func (g *Graph) column(x, y int32) (first, end int32) {
	if x < 0 || y < 0 || x >= g.width || y >= g.height {
		return 0, 0
	}
	i := y*g.width + x
	return g.columns[i], g.columns[i+1]
}

// around yields the places in the columns within radius of a point's.
func (g *Graph) around(p mgl32.Vec3, radius int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		x, y := g.columnOf(p)
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				for i, end := g.column(x+dx, y+dy); i < end; i++ {
					if !yield(i) {
						return
					}
				}
			}
		}
	}
}

// within yields the places in a box.
func (g *Graph) within(box level.Box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		left, bottom := g.columnOf(box.Min)
		right, top := g.columnOf(box.Max)
		for y := max(bottom, 0); y <= min(top, g.height); y++ {
			for x := max(left, 0); x <= min(right, g.width); x++ {
				for i, end := g.column(x, y); i < end; i++ {
					if p := g.places[i].position; box.Overlaps(level.Box{Min: p, Max: p}) && !yield(i) {
						return
					}
				}
			}
		}
	}
}

// linkTable finds links by the place at one of their ends.
type linkTable struct {
	starts []int32
	links  []link
}

func newLinkTable(links []link, places int, key func(link) int32) linkTable {
	t := linkTable{make([]int32, places+2), make([]link, len(links))}
	for _, l := range links {
		t.starts[key(l)+2]++
	}
	for i := 2; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	for _, l := range links {
		t.links[t.starts[key(l)+1]] = l
		t.starts[key(l)+1]++
	}
	return t
}

func (t *linkTable) at(place int32) []link { return t.links[t.starts[place]:t.starts[place+1]] }

func walkCost(heading int, to *place) float32 {
	return [2]float32{1, math.Sqrt2}[heading&1] * float32(to.weight)
}

// movesFrom calls visit for each move out of a place.
func (g *Graph) movesFrom(i int32, visit func(to int32, cost float32)) {
	g.directMovesFrom(i, visit)
	if len(g.errandLinks.links) > 0 {
		for _, l := range g.errandLinks.at(i) {
			visit(l.to, l.cost)
		}
	}
}

// directMovesFrom leaves out errands.
func (g *Graph) directMovesFrom(i int32, visit func(to int32, cost float32)) {
	from := &g.places[i]
	for heading, next := range &from.next {
		if next != none && from.mayWalkTo(&g.places[next]) {
			visit(next, walkCost(heading, &g.places[next]))
		}
	}
	for _, l := range g.links.at(i) {
		visit(l.to, l.cost)
	}
}

// movesInto calls visit for each move into a place.
func (g *Graph) movesInto(i int32, visit func(from int32, cost float32)) {
	to := &g.places[i]
	for heading, next := range &to.next {
		if next != none && g.places[next].mayWalkTo(to) {
			visit(next, walkCost(heading, to))
		}
	}
	for _, l := range g.reverse.at(i) {
		visit(l.from, l.cost)
	}
	if len(g.reverseErrands.links) > 0 {
		for _, l := range g.reverseErrands.at(i) {
			visit(l.from, l.cost)
		}
	}
}
