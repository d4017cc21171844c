package ecs

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// orphans has the lists with which children follow their parents. They are kept only for their memory.
type orphans struct {
	doomed   []Entity
	removed  []Entity
	observer Observer // which fills removed
}

// SettleRelations does between ticks what [World.Step] ends with: it indexes every relation field, undoes cycles of
// parents, despawns the children of dead parents, and tells [Observer.Reparented]. In a mirror it only indexes.
// It is an error but between ticks.
func (r Raw) SettleRelations() error {
	if r.w.midTick() {
		return snapshot.ErrMidTick
	}
	r.w.settleRelations()
	return nil
}

func (w *World) settleRelations() {
	for range maxSettleRounds {
		w.indexAll()
		if w.mirror || !w.undoCycles() && !w.despawnOrphans() {
			return
		}
	}
	panic(fmt.Sprintf("ecs: hooks have made new orphans or cycles of parents %d times over; one may be giving an entity a dead parent", maxSettleRounds))
}

// Unsettled reports whether [Raw.SettleRelations] has more to do than to index.
func (r Raw) Unsettled() bool {
	w := r.w
	w.indexAll()
	moved := slices.ContainsFunc(w.relations.parents, func(f *relationField) bool { return len(f.moves) > 0 })
	return moved || !w.mirror && len(w.appendOrphans(nil)) > 0
}

// despawnOrphans despawns the entities whose parent is dead, a generation at a time, so that
// a removal hook can still move its entity's children away. It reports whether there were any.
func (w *World) despawnOrphans() bool {
	o := &w.relations.orphans
	o.doomed = w.appendOrphans(o.doomed[:0])
	if len(o.doomed) == 0 {
		return false
	}
	if o.observer.Changed == nil {
		o.observer.Changed = w.noteRemoved
	}
	w.observers = append(w.observers, &o.observer)
	for len(o.doomed) > 0 {
		o.removed = o.removed[:0]
		w.Batch(func() {
			for _, e := range o.doomed {
				w.Despawn(e)
			}
		})
		o.doomed = o.doomed[:0]
		for _, parent := range o.removed {
			for child := range w.Children(parent) {
				o.doomed = append(o.doomed, child)
			}
		}
	}
	w.observers = slices.DeleteFunc(w.observers, func(other *Observer) bool { return other == &o.observer })
	return true
}

func (w *World) noteRemoved(e Entity) {
	if o := &w.relations.orphans; !w.Alive(e) {
		o.removed = append(o.removed, e)
	}
}

func (w *World) appendOrphans(list []Entity) []Entity {
	for _, f := range w.relations.parents {
		c := f.component
		for _, t := range w.tablesWith(c) {
			column := c.columns[t.id]
			for row, e := range t.entities {
				if parent := *f.in(rowOf(column, uint32(row), c.size)); parent != None && !w.Alive(parent) {
					list = append(list, e)
				}
			}
		}
	}
	return sortedByIndex(list)
}
