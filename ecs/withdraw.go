package ecs

import (
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/ecs/internal/snapshot"
)

// Withdrawal takes entities out of a world although they have not died, so they must leave no loot.
type Withdrawal struct {
	Entities []Entity
	// Apart, if set, picks descendants that stay, with their own. They lose the parents that go.
	Apart func(Entity) bool
	// Saved says that they will come back with no OnCreate, as from [Raw.Insert]. So a
	// saved component that has that method does not run the OnRemove which undoes it.
	Saved bool
}

// Withdraw despawns entities all at once. What their removal hooks spawn is never made, and [Observer.Warn]
// hears of that once for each kind. It is an error but between ticks.
func (r Raw) Withdraw(withdrawal Withdrawal) error {
	w := r.w
	if w.midTick() {
		return snapshot.ErrMidTick
	}
	if withdrawal.Apart != nil {
		w.detachApart(withdrawal.Entities, withdrawal.Apart)
	}
	w.holds++
	defer w.release()
	r.Protect(nil, func() {
		for _, e := range withdrawal.Entities {
			w.Despawn(e)
		}
	})
	gone := slices.Clone(w.dying)
	w.dying = w.dying[:0]
	w.withdrawing.saved = withdrawal.Saved
	defer func() { w.withdrawing.saved = false }()
	for _, e := range gone {
		w.destroy(e)
	}
	w.discardSpawns()
	return nil
}

type withdrawing struct {
	saved  bool
	warned map[Kind]bool
}

// skipsOnRemove reports whether a component's own method is left out as its entity is destroyed.
func (w *World) skipsOnRemove(c *component) bool {
	return w.withdrawing.saved && c.ownCreate > 0 && !w.model.Components[c.id].Transient
}

// detachApart also looks below the descendants that are not listed, as those go as orphans.
func (w *World) detachApart(entities []Entity, apart func(Entity) bool) {
	going := slices.Clone(entities)
	goes := map[Entity]bool{}
	for _, e := range going {
		goes[e] = true
	}
	for i := 0; i < len(going); i++ {
		for child := range w.Children(going[i]) {
			switch {
			case goes[child]:
			case apart(child):
				w.detach(child, going[i])
			default:
				goes[child] = true
				going = append(going, child)
			}
		}
	}
}

func (w *World) detach(child, parent Entity) {
	for _, f := range w.relations.parents {
		if c, value := w.Raw().find(child, f.component.id); value != nil && *f.in(value) == parent {
			*f.in(value) = None
			c.noteWritten(child)
		}
	}
}

func (w *World) discardSpawns() {
	for _, staged := range w.spawns {
		if staged.entity != None {
			w.discardSpawn(staged.entity)
			continue
		}
		for _, e := range w.groups[staged.at].entities {
			w.discardSpawn(e)
		}
	}
}

func (w *World) discardSpawn(e Entity) {
	kind := w.KindOf(e)
	if !w.Despawn(e) || w.withdrawing.warned[kind] {
		return
	}
	if w.withdrawing.warned == nil {
		w.withdrawing.warned = map[Kind]bool{}
	}
	w.withdrawing.warned[kind] = true
	w.warn(fmt.Errorf("ecs: a removal hook spawned an entity of the kind %q for one that has left the world but not died; "+
		"it is not made, so that no loot is doubled", w.KindName(kind)))
}

// Protect runs a function, during which [World.Despawn] does nothing for an entity that refuses picks. With nil, none is protected.
func (r Raw) Protect(refuses func(Entity) bool, run func()) {
	outer := r.w.refusesDespawn
	defer func() { r.w.refusesDespawn = outer }()
	r.w.refusesDespawn = refuses
	run()
}

func (w *World) isProtected(e Entity) bool { return w.refusesDespawn != nil && w.refusesDespawn(e) }
