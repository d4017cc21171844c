package level

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// turnRate, in degrees a second, times a leg on which a mover only turns.
const turnRate = 90

var (
	moverKindNames  = []string{"door", "button", "lift", "train", "rotating", "bobbing"}
	blockingNames   = []string{TurnBack: "turnBack", Wait: "wait", Crush: "crush"}
	endingNames     = []string{Loop: "loop", BackAndForth: "backAndForth", Stop: "stop"}
	activationNames = []string{"approach", "touch", "standing", "damage"} // by bit

	moverKeys = []string{
		"kind", "min", "max", "material", "contents", "boxes", "ramps", "stairs",
		"pivot", "blocked", "damage", "class", "name", "properties",
	}
	doorKeys = []string{"move", "turn", "speed", "time", "ease", "stay", "activation", "reach", "activates", "group"}
	// kindKeys has the further keys of each of moverKindNames.
	kindKeys = [][]string{
		doorKeys, doorKeys, doorKeys,
		{"path", "speed", "time", "wait", "spline", "ease", "ending", "phase", "spin"},
		{"spin"},
		{"move", "turn", "period", "phase", "spin"},
	}
)

// moverItem is a mover while it is read. Its route is relative to its pivot until the end.
type moverItem struct {
	Mover
	node   *yamldoc.Node
	fields fields
	size   mgl32.Vec3
}

func (m *moverItem) longestSide() float32 { return max(m.size[0], m.size[1], m.size[2]) }

func (r *mapReader) readMovers(items []*yamldoc.Node) {
	if len(items) > MaxMovers {
		r.Errorf(items[MaxMovers].Pos, "the map has %d movers; the limit is %d", len(items), MaxMovers)
		return
	}
	for _, n := range items {
		m := r.readMover(n)
		r.source.Movers = append(r.source.Movers, m.Mover)
		r.links.movers = append(r.links.movers, m.fields)
	}
	r.linkMovers()
}

func (r *mapReader) readMover(n *yamldoc.Node) *moverItem {
	m := &moverItem{node: n}
	if !n.Is(yamldoc.Map) {
		r.Expected(n, "a mapping such as {kind: door, min: [0, 0, 0], max: [2, 1, 3]}")
		return m
	}
	r.Require(n, "kind")
	kind, known := r.OneOf(n.Get("kind"), "kind", moverKindNames...)
	if !known {
		m.Entity.Name, _ = r.String(n.Get("name")) // so that those which activate it are not blamed too
		return m
	}
	errorsBefore := r.ErrorCount()
	m.fields = r.Fields(n, slices.Concat(moverKeys, kindKeys[kind])...)
	m.Kind = min(MoverKind(kind), Train)
	m.Entity = r.entity(m.fields)
	m.Entity.Class = cmp.Or(m.Entity.Class, moverKindNames[kind])
	m.Ease, _ = r.Bool(m.fields["ease"])
	m.Spin = r.angles(m.fields["spin"])
	m.Damage = min(r.notNegative(m.fields["damage"], 0), MaxCoordinate)
	if blocking, ok := r.OneOf(m.fields["blocked"], "answer to being blocked", blockingNames...); ok {
		m.Blocking = Blocking(blocking)
	}
	pivot := r.readMoverShape(m)
	if r.ErrorCount() > errorsBefore {
		m.size = mgl32.Vec3{1, 1, 1} // so that no default that comes from it is blamed too
	}
	switch moverKindNames[kind] {
	case "train":
		r.readTrain(m)
	case "rotating":
		r.Require(n, "spin")
		m.Route = []Waypoint{{}}
	case "bobbing":
		r.readBobbing(m)
	default:
		r.readDoor(m)
	}
	for i := range m.Route {
		at := &m.Route[i].Position
		*at = at.Add(pivot)
		if !inRange(at[:]...) {
			r.Errorf(n.Pos, "its route goes past the limit of %g", float32(MaxCoordinate))
		}
	}
	m.Entity.Position = pivot
	return m
}

// readMoverShape gives a mover its brushes, relative to its pivot, and returns that.
func (r *mapReader) readMoverShape(m *moverItem) mgl32.Vec3 {
	f := m.fields
	world := r.source.Brushes
	r.source.Brushes = nil
	r.shapes = nil
	r.defaultMaterial = r.material(f["material"], 0)
	if f["min"] != nil || f["max"] != nil {
		r.addBoxes(m.node, r.shapeOf(m.node, f))
	} else if f["contents"] != nil {
		r.Errorf(f["contents"].Pos, "contents goes with min and max; give it to each of the boxes instead")
	}
	r.readShapes(f)
	m.Brushes = r.source.Brushes
	r.source.Brushes = world
	if len(r.shapes) == 0 {
		r.Errorf(m.node.Pos, "this mover has no shape; give it min and max, or boxes, ramps or stairs")
		return mgl32.Vec3{}
	}
	bounds := r.shapes[0]
	for _, box := range r.shapes {
		bounds = bounds.Union(box)
	}
	m.size = bounds.Size()
	pivot, given := r.point(f["pivot"])
	if !given {
		pivot = bounds.Center()
	}
	for _, b := range m.Brushes {
		for i := range b.Sides {
			b.Sides[i].Distance -= detmath.Dot(b.Sides[i].Normal, pivot)
		}
	}
	return pivot
}

// readDoor also reads a button or a lift.
func (r *mapReader) readDoor(m *moverItem) {
	f := m.fields
	// A lip stays out, so that no face of the mover lies in that of the wall.
	share, travel := float32(31.0/32), 750*time.Millisecond
	m.Activation = ByApproach
	m.Stay = 2 * time.Second
	switch m.Kind {
	case Button:
		share, travel = 0.5, 250*time.Millisecond
		m.Activation = ByTouch | ByStanding
		m.Stay = time.Second
	case Lift:
		travel = 0
		m.Activation = ByStanding
	}
	end := Waypoint{Position: r.move(f["move"], detmath.Scale(m.size, share)), Angles: r.angles(f["turn"])}
	if f["move"] == nil && f["turn"] == nil {
		if m.Kind != Door {
			r.Require(m.node, "move")
		}
		end.Position[2] = share * m.size.Z()
	}
	m.Route = []Waypoint{{}, end}
	if f["speed"] != nil && end.Position == (mgl32.Vec3{}) {
		r.Errorf(f["speed"].Pos, "speed is a length a second, and this does not move; give it a time")
	}
	usual := pace{speed: max(m.size.X(), m.size.Y()), time: travel}
	m.Route[0].Travel = r.travel(m.node, r.pace(f, usual), m.Route[0], end)
	m.Route[1].Travel = m.Route[0].Travel

	if f["stay"].Is(yamldoc.Scalar) && f["stay"].Text == "forever" {
		m.Stay = -1
	} else {
		m.Stay = r.duration(f["stay"], m.Stay)
	}
	if f["activation"] != nil {
		m.Activation = 0
	}
	for _, item := range r.oneOrMore(f["activation"]) {
		if bit, ok := r.OneOf(item, "activation", activationNames...); ok {
			m.Activation |= 1 << bit
		}
	}
	m.Reach = r.positive(f["reach"], m.longestSide())
}

func (r *mapReader) readTrain(m *moverItem) {
	f := m.fields
	m.Spline, _ = r.Bool(f["spline"])
	m.Phase = r.duration(f["phase"], 0)
	if ending, ok := r.OneOf(f["ending"], "ending", endingNames...); ok {
		m.Ending = Ending(ending)
	}
	usual := r.pace(f, pace{speed: m.longestSide()})
	wait := r.duration(f["wait"], 0)
	if !r.Require(m.node, "path") {
		return
	}
	path := r.List(f["path"])
	if len(path) < 2 || len(path) > MaxWaypoints {
		r.Expected(f["path"], fmt.Sprintf("a list of 2 to %d waypoints", MaxWaypoints))
		return
	}
	paces := make([]pace, len(path))
	for i, n := range path {
		own := fields{"move": n}
		if n.Is(yamldoc.Map) {
			own = r.Fields(n, "move", "turn", "wait", "speed", "time")
		}
		at, _ := r.point(own["move"])
		m.Route = append(m.Route, Waypoint{Position: at, Angles: r.angles(own["turn"]), Wait: r.duration(own["wait"], wait)})
		paces[i] = r.pace(own, usual)
	}
	for i, n := range path {
		m.Route[i].Travel = r.travel(n, paces[i], m.Route[i], m.Route[(i+1)%len(path)])
	}
}

// readBobbing makes a route that starts in the middle of its swing, where the map has the mover.
func (r *mapReader) readBobbing(m *moverItem) {
	f := m.fields
	to := Waypoint{Position: r.move(f["move"], m.size), Angles: r.angles(f["turn"])}
	if f["move"] == nil && f["turn"] == nil {
		to.Position[2] = m.size.Z()
	}
	period := r.duration(f["period"], 4*time.Second)
	if period == 0 {
		r.Expected(f["period"], "a time above 0")
	}
	to.Travel = period / 2
	from := Waypoint{Position: to.Position.Mul(-1), Angles: to.Angles.Mul(-1), Travel: to.Travel}
	m.Route = []Waypoint{from, to}
	m.Ease = true
	m.Phase = period/4 + r.duration(f["phase"], 0)
}

// move reads an offset, or a direction in which to go the length that size has along it.
func (r *mapReader) move(n *yamldoc.Node, size mgl32.Vec3) mgl32.Vec3 {
	if !n.Is(yamldoc.Scalar) {
		offset, _ := r.point(n)
		return offset
	}
	i, ok := r.OneOf(n, "direction", "-x", "+x", "-y", "+y", "-z", "+z")
	if !ok {
		return mgl32.Vec3{}
	}
	return unit(i/2, float32(i%2*2-1)*size[i/2])
}

// pace is the time that a leg takes, or if that is zero, its speed.
type pace struct {
	speed float32
	time  time.Duration
}

func (r *mapReader) pace(f fields, fallback pace) pace {
	switch {
	case f["speed"] != nil && f["time"] != nil:
		r.Errorf(f["time"].Pos, "give speed or time, not both")
	case f["speed"] != nil:
		return pace{speed: r.positive(f["speed"], 1)}
	case f["time"] != nil:
		return pace{time: max(r.duration(f["time"], 0), time.Millisecond)}
	}
	return fallback
}

func (r *mapReader) travel(n *yamldoc.Node, p pace, from, to Waypoint) time.Duration {
	if p.time > 0 || p.speed <= 0 {
		return p.time
	}
	seconds := float64(detmath.Distance(to.Position, from.Position)) / float64(p.speed)
	if seconds == 0 {
		seconds = float64(detmath.Distance(to.Angles, from.Angles)) / turnRate
	}
	if seconds > maxMoverTime.Seconds() {
		r.Errorf(n.Pos, "at this speed it takes more than the limit of 24h to get there")
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
}
