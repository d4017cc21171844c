package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// spare is the state that a reliable event brought of a child that had versions, but was not shown. Those may name
// a parent that never arrives. If the child is removed before a better one comes, the spare stands in for them.
type spare struct {
	attachedState
	entity *Entity
}

func (s *attachedState) words() int { return len(s.values) + len(s.arrays) + entityWords }

// keepSpare takes an attached state that is not an entity's first version.
func (all *entities) keepSpare(e *Entity, state attachedState) {
	if e.Handle == ecs.None {
		all.spares = append(all.spares, spare{state, e})
		all.heldWords += state.words()
	}
}

// useSpares uses those that are needed, and drops those that never will be.
func (r *Replica) useSpares() {
	all := &r.entities
	all.spares = slices.DeleteFunc(all.spares, func(s spare) bool {
		all.rooted = nil
		e := s.entity
		if e.Handle == ecs.None && !e.gone {
			if e.removed == 0 || r.firstRooted(e) >= 0 {
				return false
			}
			all.heldWords -= e.arrays.Words()
			e.arrays = nil
			e.history.Clear()
			all.pushAttached(e, s.attachedState)
		}
		all.heldWords -= s.words()
		return true
	})
}
