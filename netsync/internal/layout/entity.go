package layout

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

// ShapeOfEntity returns the shape of one of the world's entities, or nil if it does not exist.
func (p *Protocol) ShapeOfEntity(e ecs.Entity) *Shape {
	id, exists := p.world.Raw().Shape(e)
	if !exists {
		return nil
	}
	kind, components := p.world.Raw().ShapeInfo(id)
	if p.adapter != nil {
		kind, components = p.adapter.serverShape(kind, components)
	}
	return p.ShapeOf(p.KindIndexOf(e, kind), components)
}

// KindIndexOf returns the kind index of one of the world's entities, which has the kind given.
func (p *Protocol) KindIndexOf(e ecs.Entity, kind ecs.Kind) int {
	if e == p.world.Resources() {
		return Resources
	}
	return p.KindIndex(kind)
}

// HasInput reports whether the schema has any input.
func (p *Protocol) HasInput() bool { return len(p.Input.Lanes) > 0 }

// SameHandle translates the entities of a record that has not left its world.
func SameHandle(value int64) ecs.Entity { return ecs.Entity(value) }

// Continues reports whether an entity can be drawn on its way from one version to another, in the first one's lanes.
func Continues(from, to history.Version) bool {
	return from.Shape() == to.Shape() && Teleports(from.Values()[TeleportLane]) == Teleports(to.Values()[TeleportLane])
}

// Teleported reports whether an entity jumped between two states of its lanes.
func Teleported(before, after []uint64) bool {
	return Teleports(int64(before[TeleportLane])) != Teleports(int64(after[TeleportLane]))
}

// Resize gives a scratch slice a length, and returns it.
func Resize[T any](scratch *[]T, length int) []T {
	*scratch = slices.Grow((*scratch)[:0], length)[:length]
	return *scratch
}
