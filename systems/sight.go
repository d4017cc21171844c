package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
)

// sight gives a server the clusters that each body reaches now, or soon will.
type sight struct {
	level      *level.Level
	transforms ecs.Access[components.Transform]
	bodies     ecs.Access[components.Body]
	spectators ecs.Access[components.Spectator]
	physics    *components.Physics

	lookAhead ecs.Duration
	clusters  *netsync.Clusters // for that look-ahead; nil if there is no level
}

func newSight(w *ecs.World, l *level.Level) *sight {
	s := &sight{
		level: l, physics: ecs.Resource[components.Physics](w),
		transforms: ecs.NewAccess[components.Transform](w), bodies: ecs.NewAccess[components.Body](w), spectators: ecs.NewAccess[components.Spectator](w),
	}
	s.update(ecs.Tick{})
	ecs.Provide(w, s)
	return s
}

// update has the server ask again about every body, if the look-ahead has changed.
func (s *sight) update(ecs.Tick) {
	if s.level == nil || s.clusters != nil && s.lookAhead == s.physics.LookAhead {
		return
	}
	s.lookAhead = s.physics.LookAhead
	s.clusters = &netsync.Clusters{
		Count:  s.level.Clusters(),
		Sees:   func(from, to int32) bool { return s.level.Sees(level.Cluster(from), level.Cluster(to)) },
		Append: s.appendClusters,
	}
}

// clustersOf returns those of a world that has the stock systems and a level, or else nil.
func clustersOf(w *ecs.World) *netsync.Clusters {
	if s, ok := ecs.Service[*sight](w); ok {
		return s.clusters
	}
	return nil
}

// appendClusters appends those of the entity's body if that is at the position, or else the position's own.
func (s *sight) appendClusters(clusters []int32, e ecs.Entity, at mgl32.Vec3) []int32 {
	if spectator := s.spectators.Get(e); spectator != nil && spectator.Following != ecs.None {
		e = spectator.Following
	}
	t := s.transforms.Get(e)
	body := s.bodies.Get(e)
	if body == nil || t.Position != at {
		return append(clusters, int32(s.level.Cluster(at)))
	}
	var memory [16]level.Cluster
	for _, cluster := range s.reached(memory[:0], t, body) {
		clusters = append(clusters, int32(cluster))
	}
	return clusters
}

// reached reuses memory.
func (s *sight) reached(memory []level.Cluster, t *components.Transform, body *components.Body) []level.Cluster {
	// A box that only touches a thin wall must not count as being behind it.
	within := func(box level.Box) []level.Cluster {
		return s.level.AppendClusters(memory, shrink(box, 2*s.level.Skin()))
	}
	now := body.Bounds(t)
	if t.Velocity == (mgl32.Vec3{}) {
		return within(now)
	}
	ahead := detmath.AddScaled(t.Position, t.Velocity, s.lookAhead.Seconds())
	// A wall can only shorten the way, so one cluster needs no trace.
	if all := within(now.Union(body.Box().Translate(ahead))); len(all) == 1 {
		return all
	}
	soon := s.level.Trace(body.Box(), t.Position, ahead, level.Solid)
	return within(now.Union(body.Box().Translate(soon.Position)))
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
