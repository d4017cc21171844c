package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// TakeSpawn finds room for a kind's body at a side's nearest spawner that is
// active, rested and clear, and makes that spawner rest. Call it for each player in a queue.
func TakeSpawn(w *ecs.World, side uint8, kind ecs.Kind, near mgl32.Vec3) (at mgl32.Vec3, spawner ecs.Entity, ok bool) {
	body := ecs.OfKind[Body](w, kind)
	if body == nil {
		return at, ecs.None, false
	}
	for e, b := range Buildings(w, side) {
		if s := ecs.Get[Spawner](w, e); s != nil && b.Active() && w.Now() >= s.ReadyAt {
			if exit, _, free := s.exit(w, e, body.Box()); free && (!ok || detmath.Distance(exit, near) < detmath.Distance(at, near)) {
				at, spawner, ok = exit, e, true
			}
		}
	}
	if s := ecs.Get[Spawner](w, spawner); ok {
		s.ReadyAt = w.Now().Add(s.Rest)
	}
	return at, spawner, ok
}

// beyond returns the nearest offset along a direction at which a box clears its own.
func (s *Spawner) beyond(own, box level.Box, up mgl32.Vec3) mgl32.Vec3 {
	distance := float32(math.MaxFloat32)
	for axis, part := range up {
		if part > 0 {
			distance = min(distance, (own.Max[axis]-box.Min[axis]+s.Clearance)/part)
		} else if part < 0 {
			distance = min(distance, (own.Min[axis]-box.Max[axis]-s.Clearance)/part)
		}
	}
	return detmath.Scale(up, distance)
}

// room returns the box in the world that a spawner of a shape must keep clear.
func (s *Spawner) room(w *ecs.World, own level.Box, at, up mgl32.Vec3) level.Box {
	var box level.Box
	if body := ecs.OfKind[Body](w, s.RoomFor); body != nil {
		box = body.Box()
	}
	return box.Translate(at.Add(s.beyond(own, box, up)))
}

// exit returns where a box leaves the spawner. If that is not free, the blocker is a body, or None for the level.
func (s *Spawner) exit(w *ecs.World, self ecs.Entity, box level.Box) (at mgl32.Vec3, blocker ecs.Entity, free bool) {
	space := SpaceOf(w)
	t, own := space.transforms.Get(self), space.bodies.Get(self).Box()
	at = t.Position.Add(s.beyond(own, box, space.outward(t.Up, t.Yaw)))
	line := space.Trace(Sweep{From: t.Position.Add(own.Center()), To: at.Add(box.Center()), Ignore: self})
	if line.Blocked || space.TraceTerrain(box, at, at, level.BlocksBodies).Blocked {
		return at, line.Entity, false
	}
	for e := range space.Obstacles(box.Translate(at), self) {
		return at, e, false
	}
	return at, ecs.None, true
}

// ThinkCheck keeps the exit clear. The level or the main building in the way
// kills the spawner, and the spawner kills any other friendly building there.
func (s *Spawner) ThinkCheck(ctx SpawnerContext, elapsed ecs.Duration) {
	w, self := ctx.World, ctx.Entity
	lasted, body := s.Blocked+elapsed, ecs.OfKind[Body](w, s.RoomFor)
	if s.Blocked = 0; body == nil || !ctx.Buildable().Active() {
		return
	}
	_, blocker, free := s.exit(w, self, body.Box())
	switch friendly := Friends(w, self, blocker); {
	case free:
	case blocker == ecs.None, friendly && ecs.Has[MainBuildable](w, blocker):
		Kill(w, self, Die{})
	case friendly && ecs.Has[Buildable](w, blocker):
		Kill(w, blocker, Die{Via: w.KindOf(self)})
	case Living(w, blocker):
		s.Blocked = lasted
		SendBlocked(w, self, &Blocked{By: blocker, Lasted: lasted})
	}
}
