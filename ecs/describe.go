package ecs

import (
	"cmp"
	"fmt"
	"reflect"
)

// Describe returns an entity's kind, handle and components, for people to read.
func (w *World) Describe(e Entity) string {
	if _, exists := w.Raw().Shape(e); !exists {
		return fmt.Sprintf("no entity %v", e)
	}
	text := fmt.Sprint(cmp.Or(w.KindName(w.KindOf(e)), "entity"), " ", e)
	for id := range w.components {
		if c, value := w.Raw().find(e, id); value != nil {
			text += fmt.Sprintf(" %s%+v", c.name, reflect.NewAt(c.goType, value).Elem())
		}
	}
	return text
}
