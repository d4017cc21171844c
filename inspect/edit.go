package inspect

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect/internal/lens"
)

// Edit is a change that someone made on the inspector's page.
type Edit struct {
	Entity ecs.Entity
	// Field names a field or a part of one, as in "Health.health", "Transform.position.x" or "Bag.slots.0.count".
	Field string
	// Value is written as in the schema, but a string has no quotes, and an entity is "#12.1" or "none".
	Value string
}

// Apply makes the edit between ticks, as a journal's replay must. If the schema
// does not allow it, nothing changes. A new value for an interpolated field
// is a [netsync.Server.Teleport].
func (e Edit) Apply(w *ecs.World) error { return e.apply(w, lens.New(w), nil) }

func (e Edit) apply(w *ecs.World, l *lens.Lens, before func(Edit)) error {
	change, err := l.Prepare(e.Entity, e.Field, e.Value)
	if err != nil {
		return err
	}
	if before != nil {
		before(e)
	}
	change.Apply()
	if server := serverOf(w); server != nil && change.Interpolated {
		server.Teleport(e.Entity)
	}
	return nil
}
