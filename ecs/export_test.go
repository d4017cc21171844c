package ecs

import (
	"fmt"
	"reflect"
)

// RegisterType registers a component type that is made at run time.
func RegisterType(w *World, t reflect.Type) { w.plainComponent(t) }

// CheckStorage fails if arche has a component anywhere but where our columns
// put it: that is, if its columns are not contiguous or its rows not in our order.
func CheckStorage(w *World) error {
	for _, t := range w.ordered {
		for row, stored := range t.stored {
			for _, c := range t.components {
				if c.size > 0 && w.storage.Get(stored, c.stored) != t.at(c, uint32(row)) {
					return fmt.Errorf("row %d of %s is not where storage has it", row, c.name)
				}
			}
		}
	}
	return nil
}
