package save

import (
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

func concat[T any](first, second snapshot.List[T]) snapshot.List[T] {
	return snapshot.List[T]{Len: first.Len + second.Len, All: func(yield func(T) bool) {
		for item := range first.All {
			if !yield(item) {
				return
			}
		}
		second.All(yield)
	}}
}

// moveList returns the items that move keeps, as it changes them. lose hears of each loss once, before it returns.
func moveList[T any](old snapshot.List[T], move func(T, model.Lose) (T, bool), lose model.Lose) (moved snapshot.List[T]) {
	for item := range old.All {
		if _, stays := move(item, lose); stays {
			moved.Len++
		}
	}
	moved.All = func(yield func(T) bool) {
		for item := range old.All {
			if item, stays := move(item, model.IgnoreLoss); stays && !yield(item) {
				return
			}
		}
	}
	return moved
}

func filter[T any](all snapshot.List[T], keep func(T) bool) snapshot.List[T] {
	return moveList(all, func(item T, _ model.Lose) (T, bool) { return item, keep(item) }, model.IgnoreLoss)
}
