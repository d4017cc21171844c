package ecs

import (
	"fmt"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
)

// RegisterType registers a component type that is made at run time.
func RegisterType(w *World, t reflect.Type) { w.plainComponent(t) }

// CheckStorage fails if arche has a row anywhere but where our columns put it:
// that is, if its columns are not contiguous or have moved.
func CheckStorage(w *World) error {
	for _, t := range w.ordered {
		filter := arche.All(t.storedIDs...).Exclusive()
		query, row := w.storage.Query(&filter), uint32(0)
		for ; query.Next(); row++ {
			for _, c := range t.cells {
				if stored := query.Get(c.component.stored); stored != c.at(row) || stored != t.at(c.component, row) {
					return fmt.Errorf("row %d of %s is not where storage has it", row, c.component.name)
				}
			}
		}
		if int(row) != t.capacity || len(t.entities) > t.capacity {
			return fmt.Errorf("storage has %d rows, but we use %d of %d", row, len(t.entities), t.capacity)
		}
	}
	return nil
}
