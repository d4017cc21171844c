package components

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// brushworks is where the level's movers are. They are few and large, so searches try each.
type brushworks struct {
	all    *ecs.Query[brushworkColumns]
	placed []placedBrushwork
	moves  moveHistory
}

type brushworkColumns struct {
	Entity    []ecs.Entity
	Transform []Transform
	Brushwork []Brushwork
}

type placedBrushwork struct {
	entity    ecs.Entity
	index     int
	transform Transform
	pose      level.Pose
	bounds    level.Box
	movedAt   ecs.Time
}

// shapeOf returns the mover that gives a brushwork its shape, or nil if the level has none such.
func (s *Space) shapeOf(b *Brushwork) *level.Mover {
	if b == nil || s.level == nil || uint(b.Index) >= uint(len(s.level.Movers())) {
		return nil
	}
	return &s.level.Movers()[b.Index]
}

func (s *Space) indexBrushworks() {
	before := s.brushworks.placed
	s.brushworks.placed = before[:0]
	for table := range s.brushworks.all.Tables() {
		for i, e := range table.Entity {
			if s.shapeOf(&table.Brushwork[i]) == nil {
				continue
			}
			p := placedBrushwork{entity: e, index: int(table.Brushwork[i].Index)}
			if at := len(s.brushworks.placed); at < len(before) && before[at].entity == e && before[at].index == p.index {
				p = before[at]
			}
			s.repose(&p, &table.Transform[i])
			s.brushworks.placed = append(s.brushworks.placed, p)
		}
	}
}

func (s *Space) placeBrushwork(e ecs.Entity) {
	if !ecs.Has[Brushwork](s.world, e) {
		return
	}
	for i := range s.brushworks.placed {
		if p := &s.brushworks.placed[i]; p.entity == e {
			s.repose(p, s.transforms.Get(e))
		}
	}
}

func (s *Space) repose(p *placedBrushwork, t *Transform) {
	isNew := p.pose == level.Pose{}
	if !isNew && p.transform == *t {
		return
	}
	p.transform = *t
	p.pose = t.Pose()
	bounds := p.pose.Bounds(s.level.Movers()[p.index].Bounds)
	if !isNew {
		s.brushworks.moves.add(s.world.Now(), shift(p.bounds, bounds))
	}
	p.bounds = bounds
	p.movedAt = s.world.Now()
}

// Mover returns the entity of one of the level's movers, by its index there, or none.
func (s *Space) Mover(index int) ecs.Entity {
	s.settle()
	placed := s.brushworks.placed
	if index >= 0 && index < len(placed) && placed[index].index == index { // as it is, if all are in one table
		return placed[index].entity
	}
	for i := range placed {
		if placed[i].index == index {
			return placed[i].entity
		}
	}
	return ecs.None
}

// MoverPose returns where one of the level's movers is, by its index there. With no entity, that is the start of its route.
func (s *Space) MoverPose(index int) level.Pose {
	if t := s.transforms.Get(s.Mover(index)); t != nil {
		return t.Pose()
	}
	return s.level.Movers()[index].Route[0].Pose()
}

// MoversIn yields each of the level's movers whose bounds share a point with a box in the world.
func (s *Space) MoversIn(box level.Box) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		s.settle()
		for i := range s.brushworks.placed {
			if p := &s.brushworks.placed[i]; p.bounds.Overlaps(box) && s.world.Alive(p.entity) && !yield(p.entity) {
				return
			}
		}
	}
}

// TraceScenery is [Space.Trace] against the level, its movers and the terrain, but no body, as for a camera.
func (s *Space) TraceScenery(box level.Box, from, to mgl32.Vec3, mask level.Contents) Contact {
	return s.traceScenery(box, from, to, mask, ecs.None)
}

// traceScenery is [Space.Trace] for all but bodies, and one mover.
func (s *Space) traceScenery(box level.Box, from, to mgl32.Vec3, mask level.Contents, except ecs.Entity) Contact {
	s.settle()
	first := Contact{Hit: s.TraceTerrain(box, from, to, mask)}
	if len(s.brushworks.placed) > 0 {
		s.traceBrushworks(&Sweep{Box: box, From: from, To: to, Except: except}, mask, &first)
	}
	return first
}

// traceBrushworks replaces first if the sweep meets a mover sooner.
func (s *Space) traceBrushworks(sweep *Sweep, mask level.Contents, first *Contact) {
	margin := 2 * s.Skin()
	var then ecs.Time
	if sweep.Past != nil {
		then = s.tickBefore(sweep.Past.Age())
		margin += s.brushworks.moves.since(then)
	}
	ray := newRay(sweep, margin)
	for i := range s.brushworks.placed {
		p := &s.brushworks.placed[i]
		if !ray.nears(&p.bounds, first.Fraction) || p.entity == sweep.Ignore || p.entity == sweep.Except || !s.world.Alive(p.entity) {
			continue
		}
		pose := p.pose
		if sweep.Past != nil && p.movedAt >= then {
			if t, _, ok := sweep.Past.Seen(p.entity); ok {
				pose = t.Pose()
			}
		}
		hit := s.level.Movers()[p.index].Trace(pose, sweep.Box, sweep.From, sweep.To, mask)
		if hit.Blocked && first.yieldsTo(hit.Fraction, p.entity) {
			*first = Contact{hit, p.entity, p.pose.ToWorld(pose.ToLocal(hit.Position))}
		}
	}
}

// isOnRoute reports whether a box at a position is in the way of one of the level's movers.
func (s *Space) isOnRoute(box level.Box, at mgl32.Vec3) bool {
	return s.level != nil && s.level.InMoversWay(box.Translate(at))
}
