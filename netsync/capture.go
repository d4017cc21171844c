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
	if i, alive := s.touch(e); alive {
		s.locate(i) // in case it is gone again by the capture, and an event needs its place
	} else if i, tracked := s.find(e); tracked {
		s.presences[i].live = false
	}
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
	}
	r.shape = s.shapes[shape]
	p.rule = cmp.Or(r.rule, s.rules[r.shape.KindIndex])
	s.place(p)
	return true
}

func (s *Server) place(p *presence) {
	if read := s.config.Position.read; read != nil {
		p.position, p.placed = read(s.world, p.entity)
	}
	if read := s.config.Team.read; read != nil {
		p.team, _ = read(s.world, p.entity)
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

// capture stores a new version of each entity whose replicated values changed.
func (s *Server) capture() {
	rows := s.alignShadows()
	s.dirty = slices.DeleteFunc(s.dirty, func(i int32) bool {
		exists := s.locate(int(i))
		s.records[i].dirty, s.presences[i].live, s.presences[i].touched = false, exists, true
		return !exists
	})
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
	s.indexEvents()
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
	for i := range values {
		values[i] = w.protocol.Quantise(&shape.Lanes[i], words[i])
	}

	firstChange := 0
	if newest := r.history.Newest(); newest != nil && newest.Shape() == shape.ID {
		for before := newest.Values(); values[firstChange] == before[firstChange]; {
			if firstChange++; firstChange == len(values) {
				return
			}
		}
	}
	for level := shape.Lanes[firstChange].Level; level < layout.Levels; level++ {
		p.changed[level] = w.frame
	}
	p.refers = slices.ContainsFunc(shape.Refs, func(lane int) bool { return values[lane] != 0 })
	if r.history.Len() == 2 && r.history.At(0).Frame() == w.frame-2 {
		r.history.Reserve(p.entity.Index()) // one copy in place of four
	}
	r.history.Push(w.frame, shape.ID, 0, values, w.frame-history.Most)
}

// resized gives a scratch slice a length, and returns it.
func resized[T any](scratch *[]T, length int) []T {
	*scratch = slices.Grow((*scratch)[:0], length)[:length]
	return *scratch
}
