package save

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// decodeWorld checks the world against the schema, and keeps data to read its long lists from. Its handles and
// thinkers are checked against each other when it is loaded.
func (s *Save) decodeWorld(data []byte, format uint32) bool {
	r := &reader{data: data}
	declared := s.schema.Components
	world := &snapshot.World{Tick: r.int(), Rate: r.below(ecs.MaxRate + 1), Random: r.bytes()}
	if !s.tree {
		world.Values = s.decodeValues(r, format)
	}

	s.plain = list(r, ecs.MaxComponents-len(declared), func() snapshot.Plain {
		plain := snapshot.Plain{Name: string(r.bytes()), Layout: r.uint(math.MaxUint64), Words: r.below(maxWords)}
		r.require(model.IsName(plain.Name))
		return plain
	})
	kinds := map[ecs.Kind]bool{ecs.NoKind: true}
	for _, k := range s.schema.Kinds {
		kinds[ecs.Kind(k.ID)] = true
	}
	world.Shapes = list(r, MaxShapes, func() snapshot.Shape { return s.decodeShape(r, kinds) })
	if r.failed {
		return false
	}
	world.Rows, s.rowCounts = r.rows(world.Shapes, s.savedSpans(world.Shapes))
	world.Free = lazyList(r, MaxEntities-world.Rows.Len, (*reader).entity)
	world.Timers = lazyList(r, MaxBytes, s.decodeTimer)
	if format == 1 { // it has no rules
		world.Rules = snapshot.List[snapshot.Rule]{All: func(func(snapshot.Rule) bool) {}}
	} else {
		world.Rules = lazyList(r, world.Rows.Len, (*reader).rule)
	}
	s.world = world
	return r.require(len(r.data) == 0)
}

func (s *Save) decodeValues(r *reader, format uint32) []uint64 {
	values := s.schema.ValueWords()
	s.untuned = s.schema.Values()
	if format == 1 { // its schema has no values
		s.untuned = r.words(values, nil)
	}
	return r.words(values, s.untuned)
}

func (s *Save) decodeTimer(r *reader) snapshot.Timer {
	declared := s.schema.Components
	t := snapshot.Timer{Entity: r.entity()}
	t.Component = r.below(len(declared))
	if !r.failed {
		t.Thinker = r.below(len(declared[t.Component].Thinkers))
		t.Mode = uint8(r.uint(math.MaxUint8))
		t.Period = r.int()
		t.From = r.int()
		t.Due = r.int()
	}
	return t
}

func (s *Save) decodeShape(r *reader, kinds map[ecs.Kind]bool) snapshot.Shape {
	declared := s.schema.Components
	shape := snapshot.Shape{Kind: uint32(r.uint(math.MaxUint32))}
	shape.Components = list(r, ecs.MaxComponents, func() int { return r.below(len(declared) + len(s.plain)) })
	if !r.require(kinds[ecs.Kind(shape.Kind)]) {
		return shape
	}
	var words int64
	for i, id := range shape.Components {
		resource := id < len(declared) && declared[id].Resource
		r.require(i == 0 || id > shape.Components[i-1] && resource == shape.Resources)
		shape.Resources = resource
		words += int64(s.wordsOf(id))
	}
	r.require(!shape.Resources || ecs.Kind(shape.Kind) == ecs.NoKind)
	shape.Template = r.words(words, nil)
	shape.Open = list(r, len(shape.Template), func() model.FieldRef {
		return model.FieldRef{Component: r.below(len(declared)), Field: r.below(len(shape.Template))}
	})
	return shape
}
