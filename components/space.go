package components

import (
	"cmp"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/level"
)

const maxUnindexed = 64 // new bodies that searches try one by one

// Space is a world's level, terrain and bodies: it answers what is near, in the way
// or in sight. Like its world, it is for one goroutine at a time.
type Space struct {
	world       *ecs.World
	level       *level.Level
	cursor      level.Cursor
	physics     *Physics
	terrain     Terrain
	brushworks  brushworks
	movers      ecs.Access[Mover]
	attachments ecs.Access[Attachment]
	steps       wireSteps
	transforms  ecs.Access[Transform]
	bodies      ecs.Access[Body]
	all         *ecs.Query[bodyColumns]
	buildings   *ecs.Query[buildingColumns]

	grid      *spatial.Grid[placed]
	cell      float32
	indexed   []placed // by entity index
	unindexed []ecs.Entity
	restores  int
	searches  int // that are running, and so keep the grid from changing

	reach float32 // of the largest box, from its position
	slack float32 // the farthest that a body has moved since it was indexed
	moves moveHistory
}

type bodyColumns struct {
	Entity    []ecs.Entity
	Transform []Transform
	Body      []Body
}

// placed is a body's box in the world when it was indexed.
type placed struct {
	entity ecs.Entity
	box    level.Box
}

// NewSpace gives a world its level, which may be nil. systems.Add does this on
// a server. A client that predicts calls it for its own world. Any terrain stays.
func NewSpace(w *ecs.World, l *level.Level) *Space {
	s := &Space{
		world: w, level: l, physics: ecs.Resource[Physics](w),
		transforms: ecs.NewAccess[Transform](w), bodies: ecs.NewAccess[Body](w),
		all: ecs.NewQuery[bodyColumns](w), buildings: ecs.NewQuery[buildingColumns](w),
		movers: ecs.NewAccess[Mover](w), attachments: ecs.NewAccess[Attachment](w),
	}
	s.brushworks.all = ecs.NewQuery[brushworkColumns](w)
	if former, ok := ecs.Service[*Space](w); ok {
		s.terrain = former.terrain
	}
	ecs.Provide(w, s)
	s.Index()
	return s
}

// SpaceOf returns a world's space. If it has none, it gets one with no level.
func SpaceOf(w *ecs.World) *Space {
	if s, ok := ecs.Service[*Space](w); ok {
		return s
	}
	return NewSpace(w, nil)
}

// Level returns the level, or nil.
func (s *Space) Level() *level.Level { return s.level }

// Gravity returns the level's gravity, or else that of [Physics]. A top-down game has none.
func (s *Space) Gravity() float32 {
	if s.Plane() == PlaneTopDown {
		return 0
	}
	if s.level != nil && s.level.Gravity() != 0 {
		return s.level.Gravity()
	}
	return s.physics.Gravity
}

// Index notes where every body is. The stock systems call it on each tick. In a
// client's world, call it before searching.
func (s *Space) Index() {
	if s.searches > 0 {
		return
	}
	s.restores = s.world.Raw().Restores()
	var reach, moved float32
	for table := range s.all.Tables() {
		for i := range table.Body {
			reach = max(reach, table.Body[i].reachSquared())
		}
	}
	s.reach, s.slack, s.unindexed = sqrt(reach), 0, s.unindexed[:0]
	// Cells follow the size of the bodies, so that no unit of length is assumed.
	_, exponent := math.Frexp(float64(cmp.Or(s.reach, 1)))
	if cell := float32(math.Ldexp(4, exponent)); cell != s.cell {
		s.grid, s.cell = spatial.NewGrid[placed](cell), cell
	}
	for table := range s.all.Tables() {
		for i, e := range table.Entity {
			now := placed{e, table.Body[i].Bounds(&table.Transform[i])}
			if e.Index() >= len(s.indexed) {
				s.indexed = append(s.indexed, make([]placed, e.Index()+1-len(s.indexed))...)
			}
			if before := &s.indexed[e.Index()]; before.entity == e {
				moved = max(moved, shift(before.box, now.box))
			}
			s.indexed[e.Index()] = now
			s.grid.Add(now, table.Transform[i].Position)
		}
	}
	s.grid.Fill()
	s.moves.add(s.world.Now(), moved)
	s.indexBrushworks()
}

// Moved keeps searches exact after code moves or resizes a body in the middle of a tick.
func (s *Space) Moved(e ecs.Entity) {
	if body := s.bodies.Get(e); body != nil && s.isIndexed(e) {
		s.reach = max(s.reach, sqrt(body.reachSquared()))
		s.slack = max(s.slack, shift(s.indexed[e.Index()].box, body.Bounds(s.transforms.Get(e))))
	}
	if len(s.brushworks.placed) > 0 {
		s.placeBrushwork(e)
	}
}

func (s *Space) isIndexed(e ecs.Entity) bool {
	return e.Index() < len(s.indexed) && s.indexed[e.Index()].entity == e
}

func (s *Space) admit(e ecs.Entity) {
	if !s.isIndexed(e) {
		s.unindexed = append(s.unindexed, e)
	}
}

// movedSince bounds how far any body is from where it was some time ago.
func (s *Space) movedSince(age ecs.Duration) float32 {
	return s.slack + s.moves.since(s.tickBefore(age))
}

// tickBefore returns a time no later than that of the last tick before some time ago.
func (s *Space) tickBefore(age ecs.Duration) ecs.Time {
	tick := ecs.Second/ecs.Duration(s.world.Rate()) + ecs.Millisecond // at the longest
	return s.world.Now().Add(-age - tick)
}

// settle indexes new bodies once they are too many to try one by one, and all after a save is loaded. Each search starts with it.
func (s *Space) settle() {
	if len(s.unindexed) > maxUnindexed || s.restores != s.world.Raw().Restores() {
		s.Index()
	}
}

// search visits each body that may be within a distance of a point, until visit returns false.
func (s *Space) search(center mgl32.Vec3, distance float32, visit func(placed) bool) {
	s.searches++
	defer func() { s.searches-- }()
	for _, e := range s.unindexed {
		if body := s.bodies.Get(e); body != nil && !visit(placed{e, body.Bounds(s.transforms.Get(e))}) {
			return
		}
	}
	for p := range s.grid.Near(center, distance) {
		if !visit(p) {
			return
		}
	}
}

// Near yields each body whose position is within a radius of a point, and how far it is.
func (s *Space) Near(center mgl32.Vec3, radius float32) iter.Seq2[ecs.Entity, float32] {
	return func(yield func(ecs.Entity, float32) bool) {
		s.settle()
		s.search(center, radius+s.slack, func(p placed) bool {
			if s.bodies.Get(p.entity) == nil {
				return true
			}
			distance := detmath.Distance(s.transforms.Get(p.entity).Position, center)
			return distance > radius || yield(p.entity, distance)
		})
	}
}

// Touching yields each body, solid or not, that shares a point with a box in the world.
func (s *Space) Touching(box level.Box) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		s.settle()
		s.search(box.Center(), float32(detmath.Len(box.Size())/2)+s.reach+s.slack, func(p placed) bool {
			body := s.bodies.Get(p.entity)
			return body == nil || !box.Overlaps(body.Bounds(s.transforms.Get(p.entity))) || yield(p.entity)
		})
	}
}

// Obstacles yields the solid bodies that reach into a box in the world, except one.
func (s *Space) Obstacles(box level.Box, except ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		const graze = 1e-3 // of the box, so that what only touches it is no obstacle
		for e := range s.Touching(inset(box, graze)) {
			if e != except && s.bodies.Get(e).Solid && !yield(e) {
				return
			}
		}
	}
}

// Fits reports whether a box at a position is clear of the level, its movers and the terrain, and of every solid body but one.
func (s *Space) Fits(box level.Box, at mgl32.Vec3, except ecs.Entity) bool {
	for range s.Obstacles(box.Translate(at), except) {
		return false
	}
	return !s.traceScenery(box, at, at, level.BlocksBodies, except).Blocked
}

// Sees reports whether the level, its movers and the terrain leave the line between two points clear. Bodies hide nothing.
func (s *Space) Sees(from, to mgl32.Vec3) bool {
	return !s.traceScenery(level.Box{}, from, to, level.Solid, ecs.None).Blocked
}

func (b *Body) reachSquared() (sum float32) {
	for axis := range 3 {
		sum += max(b.Min[axis]*b.Min[axis], b.Max[axis]*b.Max[axis])
	}
	return sum
}

// shift bounds how far any point of a box moved.
func shift(from, to level.Box) (sum float32) {
	for axis := range 3 {
		sum += max(abs(to.Min[axis]-from.Min[axis]), abs(to.Max[axis]-from.Max[axis]))
	}
	return sum
}

// abs has no branch to mispredict, as mgl32.Abs has.
func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
