package ecs

import "iter"

type eachView[T any] struct {
	Entity    []Entity
	Component []T
}

// Each yields every living entity that has a T, with that. It is a loop over a [Query] that the world
// keeps, for code that has nowhere to keep one, such as a handler. A query's own columns are quicker.
func Each[T any](w *World) iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		w.mustBeSerial()
		query, ok := Service[*Query[eachView[T]]](w)
		if !ok {
			query = NewQuery[eachView[T]](w)
			Provide(w, query)
		}
		for table := range query.Tables() {
			for i, e := range table.Entity {
				if w.Alive(e) && !yield(e, &table.Component[i]) {
					return
				}
			}
		}
	}
}
