package netsync

import (
	"cmp"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// noteChange hears of each entity that is created, reshaped or removed.
func (s *Server) noteChange(e ecs.Entity) {
	s.addressWaitingEvents()
	if i, alive := s.touch(e); alive {
		s.locate(i) // in case it is gone again by the capture, and an event needs its place
	} else if i, tracked := s.find(e); tracked {
		s.retire(i)
	}
}

// retire notes that an entity is gone. What is known of it stays, for its last events.
func (s *Server) retire(i int) {
	s.presences[i].live = false
	s.records[i].retiredAfter = s.frame
	s.unlist(i)
}

// locate brings an entity's shape and presence up to date, if it exists.
func (s *Server) locate(i int) bool {
	p, r := &s.presences[i], &s.records[i]
	shape, exists := s.world.Raw().Shape(p.entity)
	if !exists {
		return false
	}
	if missing := shape + 1 - len(s.shapes); missing > 0 {
		s.shapes = append(s.shapes, make([]*layout.Shape, missing)...)
	}
	if s.shapes[shape] == nil {
		s.shapes[shape] = shapeOf(s.protocol, s.world, p.entity)
		s.protocol.Divide(s.shapes[shape])
		s.warnOfUnseen(s.shapes[shape])
	}
	r.shape = s.shapes[shape]
	p.setRule(cmp.Or(r.rule, s.rules[r.shape.KindIndex]))
	s.place(p)
	return true
}

// warnOfUnseen names the components whose coming or going no client learns of, unless the schema says that is meant.
func (s *Server) warnOfUnseen(shape *layout.Shape) {
	for _, id := range shape.Toggled {
		c := &s.protocol.Components[id]
		if !c.Replicate.OK && !slices.Contains(shape.Seen[layout.Owner].Toggled, id) {
			s.logs.warnOnce("no client learns that this component is added or removed: give it `replicate: all`, or `replicate: none` if that is meant", c.Name)
		}
	}
}

func (s *Server) place(p *presence) {
	if read := s.config.Position.read; read != nil {
		p.Position, p.Placed = read(s.world, p.entity)
	}
	if read := s.config.Team.read; read != nil {
		p.Team, _ = read(s.world, p.entity)
	}
}

// shapeOf returns the shape of an entity, or nil if it does not exist.
func shapeOf(protocol *layout.Protocol, w *ecs.World, e ecs.Entity) *layout.Shape {
	shape, exists := w.Raw().Shape(e)
	if !exists {
		return nil
	}
	kind, components := w.Raw().ShapeInfo(shape)
	if e == w.Resources() {
		return protocol.ShapeOf(layout.Resources, components)
	}
	return protocol.ShapeOf(protocol.KindIndex(kind), components)
}

// capture starts a frame, with a new version of each entity whose replicated values changed.
func (s *Server) capture() {
	s.addressWaitingEvents()
	if s.protocol.NeedsSweep() {
		s.protocol.Sweep(s.shapesInUse)
		clear(s.shapes)
	}
	rows := s.alignShadows()
	s.dirty = slices.DeleteFunc(s.dirty, func(i int32) bool {
		exists := s.locate(int(i))
		if !exists {
			s.retire(int(i))
		}
		s.records[i].dirty = false
		s.presences[i].live = exists
		s.presences[i].touched = true
		return !exists
	})
	s.frame++
	if tick := s.world.Tick(); tick != s.tick {
		s.tick = tick
		s.timeline.Note(s.frame, tick)
	}
	s.keepFrom = s.timeline.Frame(s.tick - int64(s.depth) + 1)

	const leastRows, leastEntities = 2048, 256
	s.share(rows, leastRows, (*sender).compareRows)
	for _, w := range s.crew.senders {
		s.dirty, w.edited = append(s.dirty, w.edited...), w.edited[:0]
	}
	s.share(len(s.dirty), leastEntities, func(w *sender, first, end int) {
		if first == 0 {
			w.index()
		}
		w.captureAll(w.dirty[first:end])
	})
	s.dirty = s.dirty[:0]
}

// shapesInUse yields the shape of every version that is kept.
func (st *stage) shapesInUse(yield func(int) bool) {
	for i := range st.records {
		r := &st.records[i]
		if r.shape != nil && !yield(r.shape.ID) || !yieldShapes(&r.history, yield) {
			return
		}
	}
	for _, d := range st.departed {
		if d.newest != nil && !yield(d.newest.Shape()) {
			return
		}
	}
}

func yieldShapes(h *history.History, yield func(int) bool) bool {
	for i := range h.Len() {
		if !yield(h.At(i).Shape()) {
			return false
		}
	}
	return true
}

func (w *sender) captureAll(indexes []int32) {
	for n, i := range indexes {
		if n+2*ahead < len(indexes) {
			prefetch.Value(&w.records[indexes[n+2*ahead]])
			prefetch.Value(&w.presences[indexes[n+2*ahead]])
			w.records[indexes[n+ahead]].history.Prefetch(0)
		}
		w.captureEntity(&w.presences[i], &w.records[i])
	}
}

// ahead is how many entities before its turn a history is sent for.
const ahead = 6

func (w *sender) captureEntity(p *presence, r *record) {
	shape := r.shape
	words, values := resized(&w.gathered, len(shape.Lanes)), resized(&w.current, len(shape.Lanes))
	w.protocol.GatherWith(resized(&w.packed, w.protocol.MostWords()), shape, p.entity, words)
	words[layout.TeleportLane], words[shape.RoleLane], words[shape.KeyLane] = uint64(r.teleports), uint64(r.role), uint64(r.key)
	if !w.timeline.Aligned() && (r.puppet || r.role != watchedRole && len(w.config.Steps) > 0) {
		words[layout.TeleportLane] = ^words[layout.TeleportLane]
	}
	for i := range values {
		values[i] = w.protocol.Quantise(&shape.Lanes[i], words[i])
	}

	newest := r.history.Newest()
	if newest != nil && newest.Shape() == shape.ID && slices.Equal(values, newest.Values()[:len(values)]) {
		return
	}
	for level := w.lowestChange(shape, values, newest); level < layout.Levels; level++ {
		p.changed[level] = w.frame
	}
	p.refers = layout.Levels
	for _, lane := range shape.Refs {
		if values[lane] != 0 {
			p.refers = min(p.refers, shape.Lanes[lane].Level)
		}
	}
	if r.history.Len() == 2 && r.history.At(0).Frame() == w.frame-2 {
		r.history.Reserve(leastHistory, p.entity.Index()) // one copy in place of four
	}
	r.history.Push(w.frame, shape.ID, 0, values, w.keepFrom)
}

// lowestChange returns the lowest level that can tell new values from a version. References
// do not count: whether one has changed depends on which entities each client sees.
func (w *sender) lowestChange(shape *layout.Shape, values []int64, before history.Version) layout.Level {
	if before == nil {
		return layout.Public
	}
	was, old := w.protocol.Shape(before.Shape()), before.Values()
	lane := 0
	for level := range layout.Levels {
		if was.Seen[level] != shape.Seen[level] {
			return level
		}
		for ; lane < shape.Visible[level]; lane++ {
			if values[lane] != old[lane] && shape.Lanes[lane].Form != layout.Ref {
				return level
			}
		}
	}
	return layout.Levels
}

// resized gives a scratch slice a length, and returns it.
func resized[T any](scratch *[]T, length int) []T {
	*scratch = slices.Grow((*scratch)[:0], length)[:length]
	return *scratch
}
