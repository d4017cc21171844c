package save

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
	"github.com/chitin-ecs/chitin/internal/model"
)

// entitySet has the generation of each member, by its index.
type entitySet []uint32

func newEntitySet(world *snapshot.World) entitySet {
	return make(entitySet, 1+world.Rows.Len+world.Free.Len)
}

// add reports whether a handle is new to the set. It leaves out what only a damaged file has, which a load then refuses.
func (s entitySet) add(e uint64) bool {
	index := ecs.Entity(e).Index()
	if index >= len(s) || s[index] != 0 {
		return false
	}
	s[index] = uint32(e >> 32)
	return s[index] != 0
}

func (s entitySet) has(e uint64) bool {
	index := ecs.Entity(e).Index()
	return index < len(s) && s[index] != 0 && s[index] == uint32(e>>32)
}

// removeFrom takes the set's entities out of a world as if they had been despawned, so their handles stay dead.
func (s entitySet) removeFrom(world *snapshot.World) {
	freed := moveList(rowHandles(world.Rows), func(e uint64, _ model.Lose) (uint64, bool) { return e + 1<<32, s.has(e) }, model.IgnoreLoss)
	world.Free = concat(world.Free, freed)
	world.Rows = filter(world.Rows, func(row snapshot.Row) bool { return !s.has(row.Entity) })
	world.Timers = filter(world.Timers, func(t snapshot.Timer) bool { return !s.has(t.Entity) })
	world.Rules = filter(world.Rules, func(rule snapshot.Rule) bool { return !s.has(rule.Entity) })
}

func rowHandles(rows snapshot.List[snapshot.Row]) snapshot.List[uint64] {
	return snapshot.List[uint64]{Len: rows.Len, All: func(yield func(uint64) bool) {
		for row := range rows.All {
			if !yield(row.Entity) {
				return
			}
		}
	}}
}

// childLists has each parent's children.
type childLists map[uint64][]child

type child struct {
	entity uint64
	shape  int
}

// childrenIn follows only the parent fields that a save keeps.
func childrenIn(world *snapshot.World, schema *model.Schema) childLists {
	parentWords := make([][]int, len(world.Shapes))
	for i, shape := range world.Shapes {
		for _, at := range snapshot.ParentFields(schema, shape) {
			if c := &schema.Components[at.Component]; !c.Transient && !c.Fields[at.Field].Transient {
				parentWords[i] = append(parentWords[i], at.Word)
			}
		}
	}
	children := childLists{}
	for row := range world.Rows.All {
		if len(parentWords[row.Shape]) == 0 {
			continue
		}
		words := row.Words()
		for _, at := range parentWords[row.Shape] {
			if parent := words[at]; ecs.Entity(parent) != ecs.None {
				children[parent] = append(children[parent], child{row.Entity, row.Shape})
			}
		}
	}
	return children
}

// addDescendants returns those that it adds to the set.
func (children childLists) addDescendants(set entitySet, ancestor uint64) (added []child) {
	addChildren := func(parent uint64) {
		for _, c := range children[parent] {
			if set.add(c.entity) {
				added = append(added, c)
			}
		}
	}
	addChildren(ancestor)
	for i := 0; i < len(added); i++ {
		addChildren(added[i].entity)
	}
	return added
}
