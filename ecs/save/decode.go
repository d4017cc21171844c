package save

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// reader reverses [writer]. After it has failed, every read gives zero.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) require(ok bool) bool {
	if !ok {
		r.data = nil
		r.failed = true
	}
	return !r.failed
}

func (r *reader) uint(most uint64) uint64 {
	n, size := binary.Uvarint(r.data)
	if !r.require(size > 0 && n <= most) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) int() int64 {
	n := r.uint(math.MaxUint64)
	return int64(n>>1) ^ -int64(n&1)
}

func (r *reader) below(limit int) int {
	r.require(limit > 0)
	return int(r.uint(uint64(limit - 1)))
}

// count reads the length of a list, each of whose items takes at least a byte.
func (r *reader) count(most int) int {
	if n := r.below(most + 1); r.require(n <= len(r.data)) {
		return n
	}
	return 0
}

func (r *reader) bytes() []byte {
	n := r.count(MaxBytes)
	data := bytes.Clone(r.data[:n])
	r.data = r.data[n:]
	return data
}

func (r *reader) entity() uint64 { return r.uint(MaxEntities) | r.uint(math.MaxUint32)<<32 }

func (r *reader) rule() snapshot.Rule {
	return snapshot.Rule{
		Entity:   r.entity(),
		Interest: uint8(r.uint(math.MaxUint8)),
		Priority: math.Float32frombits(uint32(r.uint(math.MaxUint32))),
		Filtered: r.uint(1) == 1,
	}
}

func (r *reader) words(count int64, base []uint64) []uint64 {
	if !r.require(count <= int64(len(r.data))) {
		return nil
	}
	words := make([]uint64, count)
	copy(words, base)
	for i := range words {
		words[i] ^= r.uint(math.MaxUint64)
	}
	return words
}

// list reads a count and then the items. It grows as they come, so a false count costs nothing.
func list[T any](r *reader, most int, item func() T) (items []T) {
	for n := r.count(most); n > 0 && !r.failed; n-- {
		items = append(items, item())
	}
	return items
}

// decodeWorld checks the world against the schema. Its handles and
// thinkers are checked against each other when it is loaded.
func (s *Save) decodeWorld(data []byte, format uint32) bool {
	r := &reader{data: data}
	declared := s.schema.Components
	world := &snapshot.World{Tick: r.int(), Rate: r.below(ecs.MaxRate + 1), Random: r.bytes()}
	_, values := s.schema.ValueStarts()
	s.untuned = s.schema.Values()
	if format == 1 { // its schema has no values
		s.untuned = r.words(values, nil)
	}
	world.Values = r.words(values, s.untuned)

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
	world.Rows = list(r, MaxEntities, func() snapshot.Row {
		row := snapshot.Row{Entity: r.entity(), Shape: r.below(len(world.Shapes))}
		if !r.failed {
			template := world.Shapes[row.Shape].Template
			row.Words = r.words(int64(len(template)), template)
		}
		return row
	})
	world.Free = list(r, MaxEntities-len(world.Rows), r.entity)
	world.Timers = list(r, MaxBytes, func() snapshot.Timer {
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
	})
	if format > 1 {
		world.Rules = list(r, len(world.Rows), r.rule)
	}
	s.world = world
	return r.require(len(r.data) == 0)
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
