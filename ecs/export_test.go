package ecs

import (
	"fmt"
	"math"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
)

// RegisterType registers a component type that is made at run time.
func RegisterType(w *World, t reflect.Type) { w.plainComponent(t) }

// CheckStorage fails if arche has a row anywhere but where our columns put it:
// that is, if its columns are not contiguous or have moved.
func CheckStorage(w *World) error {
	for _, t := range w.ordered {
		if t.storage.world == nil {
			if len(t.entities) > 0 {
				return fmt.Errorf("%d rows have no storage", len(t.entities))
			}
			continue
		}
		filter := arche.All(t.storage.ids...).Exclusive()
		query, row := t.storage.world.Query(&filter), uint32(0)
		for ; query.Next(); row += uint32(t.storage.blockRows) {
			for _, c := range t.cells {
				if stored := query.Get(t.storage.idOf(c.component)); stored != c.at(row) || stored != t.at(c.component, row) {
					return fmt.Errorf("row %d of %s is not where storage has it", row, c.component.name)
				}
			}
		}
		if int(row) != cap(t.entities) {
			return fmt.Errorf("storage has %d rows, but we count on %d", row, cap(t.entities))
		}
	}
	return nil
}

// SpareShapes is how many shapes a world makes before it first forgets any.
const SpareShapes = spareShapes

// NeverForget has a world keep every shape.
func NeverForget(w *World) { w.recycling.next = math.MaxInt }

// LongestIndex returns the length of the longest list or map that the world keeps by shape or table.
func LongestIndex(w *World) int {
	longest := max(len(w.shapes), len(w.byShape), len(w.tables), len(w.byMask), len(w.ordered))
	for _, c := range w.components {
		longest = max(longest, len(c.columns))
	}
	for _, m := range w.messages {
		longest = max(longest, len(m.routes))
	}
	return longest
}

// SkipToLastGeneration makes the next spawn, in a slot that was used before, that slot's last.
func SkipToLastGeneration(w *World) {
	next := &w.free[len(w.free)-1]
	*next = handle(uint32(*next), math.MaxUint32)
}
