package ecs

import (
	"fmt"
	"iter"
	"slices"
)

// Children yields the living entities that name parent in a field with `relation: parent`, each once, by
// [Entity.Index]. The parent may be despawned, as it is in its removal hooks. The loop may change the world: it
// skips an entity that stops naming the parent, and does not reach one that starts to.
//
// A look-up costs what it yields. It sees a write through [Get] at once, one through a query's slice once that loop
// has ended, and a spawn or [Add] once that has taken effect. docs/world.md has the whole rule.
func (w *World) Children(parent Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { w.yieldReferrers(w.relations.parents, parent, yield) }
}

// Parents yields the living entities that a child names in fields with `relation: parent`, each once, in the schema's order.
func (w *World) Parents(child Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		fields := w.relations.parents
		for i, f := range fields {
			if parent := w.targetOf(f, child); w.Alive(parent) && !w.namesIn(fields[:i], child, parent) && !yield(parent) {
				return
			}
		}
	}
}

// DescendsFrom reports whether e is ancestor or one of its descendants. If so, making e its parent would be a cycle.
func (w *World) DescendsFrom(e, ancestor Entity) bool {
	if !w.Alive(e) {
		return false
	}
	seen := map[Entity]bool{}
	open := append(make([]Entity, 0, 8), e)
	for len(open) > 0 {
		next := open[len(open)-1]
		open = open[:len(open)-1]
		if next == ancestor {
			return true
		}
		for parent := range w.Parents(next) {
			if !seen[parent] {
				seen[parent] = true
				open = append(open, parent)
			}
		}
	}
	return false
}

// Referrers is [World.Children] for the relation fields of T, whether parents or links. It panics if T has none.
func Referrers[T any](w *World, target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { w.yieldReferrers(relatedOf[T](w).fields, target, yield) }
}

func relatedOf[T any](w *World) *relatedComponent {
	c := w.byType.get(keyOf[T]())
	if c == nil || c.related == nil {
		var zero T
		panic(fmt.Sprintf("ecs: %T has no field with a relation in this world's schema", zero))
	}
	return c.related
}

// Relation looks up through one field.
type Relation struct {
	world *World
	field []*relationField // just the one
}

// NewRelation returns the relation of the field of T whose address field gives. It holds for the
// life of the world. It panics if the schema gives that field no relation.
func NewRelation[T any](w *World, field func(*T) *Entity) Relation {
	related := relatedOf[T](w)
	value := new(T)
	address := field(value)
	for i, f := range related.fields {
		if f.in(untyped(value)) == address {
			return Relation{w, related.fields[i : i+1]}
		}
	}
	panic(fmt.Sprintf("ecs: that is not one of the fields of %s that have a relation", related.name))
}

// Relation is [NewRelation] by a component's id and a field's index, or false if the field has no relation.
func (r Raw) Relation(component, field int) (Relation, bool) {
	if related := r.w.components[component].related; related != nil {
		for i, f := range related.fields {
			if f.index == field {
				return Relation{r.w, related.fields[i : i+1]}, true
			}
		}
	}
	return Relation{}, false
}

// Referrers is [World.Children] for the relation's field.
func (r Relation) Referrers(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { r.world.yieldReferrers(r.field, target, yield) }
}

// HasParents reports whether the schema has a field with `relation: parent`.
func (r Raw) HasParents() bool { return len(r.w.relations.parents) > 0 }

func (w *World) yieldReferrers(fields []*relationField, target Entity, yield func(Entity) bool) {
	var few [64]Entity
	for _, e := range w.appendReferrers(few[:0], fields, target) {
		if w.namesIn(fields, e, target) && !yield(e) {
			return
		}
	}
}

// appendReferrers appends what the index lists for a target, in order. Their fields may have changed since.
func (w *World) appendReferrers(list []Entity, fields []*relationField, target Entity) []Entity {
	start := len(list)
	w.relations.mutex.Lock()
	for _, f := range fields {
		w.catchUp(f.component)
		for i := f.first[target]; i != 0; i = f.edge(i).next {
			if generation := w.slots[i].generation; generation != 0 {
				list = append(list, handle(i, generation))
			}
		}
	}
	w.relations.mutex.Unlock()
	return list[:start+len(sortedByIndex(list[start:]))]
}

// sortedByIndex sorts living entities in place, and drops repeats.
func sortedByIndex(entities []Entity) []Entity {
	slices.SortFunc(entities, func(a, b Entity) int { return a.Index() - b.Index() })
	return slices.Compact(entities)
}

func (w *World) namesIn(fields []*relationField, e, target Entity) bool {
	for _, f := range fields {
		if w.targetOf(f, e) == target {
			return true
		}
	}
	return false
}

// targetOf returns what an entity's field holds, or [None] if it has no such field.
func (w *World) targetOf(f *relationField, e Entity) Entity {
	if _, value := w.Raw().find(e, f.component.id); value != nil {
		return *f.in(value)
	}
	return None
}
