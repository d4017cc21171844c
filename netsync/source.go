package netsync

import (
	"fmt"
	"reflect"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
)

// Source reads one value from entities. [From] makes one.
type Source[V any] struct {
	component func(*ecs.World) (int, error)
	read      capture.Source[V]
}

// IsZero reports whether the source is unset.
func (s Source[V]) IsZero() bool { return s.component == nil }

// in returns how to read it in a world.
func (s Source[V]) in(w *ecs.World) (read capture.Source[V], err error) {
	read = s.read
	if !s.IsZero() {
		read.Component, err = s.component(w)
	}
	return read, err
}

// From returns a source that reads the schema's component C, in entities that have one.
// Several goroutines may call read at once.
func From[C, V any](read func(*C) V) Source[V] {
	var s Source[V]
	s.component = func(w *ecs.World) (int, error) {
		if id, ok := ecs.ComponentID[C](w); ok {
			return id, nil
		}
		return 0, fmt.Errorf("netsync: %s is not a component of the world's schema", reflect.TypeFor[C]())
	}
	s.read.Entity = func(w *ecs.World, e ecs.Entity) (value V, ok bool) {
		if c := ecs.Latest[C](w, e); c != nil {
			return read(c), true
		}
		return value, false
	}
	s.read.Rows = func(w *ecs.World, table ecs.RawTable, rows []int32, into []V) bool {
		column := ecs.RawColumn[C](w, table)
		if column == nil {
			return false
		}
		for i, row := range rows {
			into[i] = read(&column[row])
		}
		return true
	}
	s.read.Copied = func(column []byte, row int) V { return read(ecs.RawRow[C](column, row)) }
	return s
}
