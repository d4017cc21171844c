package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

// sight keeps the clusters that each body reaches now, or soon will.
type sight struct {
	world   *ecs.World
	level   *level.Level
	bodies  *ecs.Query[sightColumns]
	extents []extent // by entity index
}

type sightColumns struct {
	Entity    []ecs.Entity
	Transform []components.Transform
	Body      []components.Body
}

type extent struct {
	position mgl32.Vec3
	box      level.Box
	clusters []level.Cluster
}

func newSight(w *ecs.World, l *level.Level) *sight {
	s := &sight{world: w, level: l, bodies: ecs.NewQuery[sightColumns](w)}
	if l != nil {
		ecs.Provide(w, s)
	}
	return s
}

func (s *sight) update(ecs.Tick) {
	if _, served := ecs.Service[*netsync.Server](s.world); !served || s.level == nil {
		return
	}
	ahead := ecs.Resource[components.Physics](s.world).LookAhead.Seconds()
	for table := range s.bodies.Tables() {
		for i, e := range table.Entity {
			if e.Index() >= len(s.extents) {
				s.extents = append(s.extents, make([]extent, e.Index()+1-len(s.extents))...)
			}
			t, x := &table.Transform[i], &s.extents[e.Index()]
			box := table.Body[i].Bounds(t)
			if t.Velocity != (mgl32.Vec3{}) {
				soon := s.level.Trace(table.Body[i].Box(), t.Position, t.Position.Add(t.Velocity.Mul(ahead)), level.Solid)
				box = box.Union(table.Body[i].Box().Translate(soon.Position))
			}
			// A box that only touches a thin wall must not count as being behind it.
			box = shrink(box, 2*s.level.Skin())
			if box != x.box || x.clusters == nil {
				x.box, x.clusters = box, s.level.AppendClusters(x.clusters[:0], box)
			}
			x.position = t.Position
		}
	}
}

// shrink moves each face of a box inward, but not past its middle.
func shrink(box level.Box, margin float32) level.Box {
	middle := box.Center()
	for axis := range 3 {
		box.Min[axis] = min(box.Min[axis]+margin, middle[axis])
		box.Max[axis] = max(box.Max[axis]-margin, middle[axis])
	}
	return box
}

// sees runs on several goroutines at once.
func (s *sight) sees(p *netsync.Peer, e ecs.Entity, at mgl32.Vec3) bool {
	viewpoint, ok := p.Viewpoint()
	if !ok {
		return false
	}
	viewer := p.Avatar()
	if spectator := ecs.Get[components.Spectator](s.world, viewer); spectator != nil {
		viewer = spectator.Following
	}
	var points [2][1]level.Cluster
	targets := s.clusters(e, at, &points[0])
	for _, from := range s.clusters(viewer, viewpoint, &points[1]) {
		for _, to := range targets {
			if s.level.Sees(from, to) {
				return true
			}
		}
	}
	return false
}

// clusters returns those of the entity's body if that is at the position, or else the position's own.
func (s *sight) clusters(e ecs.Entity, at mgl32.Vec3, point *[1]level.Cluster) []level.Cluster {
	if i := e.Index(); i < len(s.extents) && s.extents[i].position == at && s.extents[i].clusters != nil {
		return s.extents[i].clusters
	}
	point[0] = s.level.Cluster(at)
	return point[:]
}
