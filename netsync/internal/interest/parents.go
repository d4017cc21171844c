package interest

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// parent is what one of a child's fields names.
type parent struct {
	entity ecs.Entity
	level  layout.Level // that is sent the field
}

// hierarchy is the entities that have parents or children. A child whose own
// scope is every viewer is on none of the other lists: its first parent offers it.
type hierarchy struct {
	// parents is as of each child's last change, and holds that of a dead one until the frame ends.
	parents  map[ecs.Entity][]parent
	children groups // numbered by their parents' indexes
	// childArrivals has the doubtful children that each parent offers in this frame.
	childArrivals map[ecs.Entity][]int32
	reparented    map[ecs.Entity]bool // since the last frame

	// ancestors is those of an event's subject.
	ancestors []ancestor
	traced    map[ecs.Entity]bool
}

type ancestor struct {
	facts
	clusters []int32 // as for inSightNow
}

func newHierarchy() hierarchy {
	return hierarchy{
		parents: map[ecs.Entity][]parent{}, childArrivals: map[ecs.Entity][]int32{},
		reparented: map[ecs.Entity]bool{}, traced: map[ecs.Entity]bool{},
	}
}

// NoteParents reads the parents of an entity that has been created or changed, so that its last events still follow them.
func (x *Index) NoteParents(e ecs.Entity) {
	if !x.world.Raw().HasParents() || !x.world.Alive(e) {
		return
	}
	if parents := x.appendLatestParents(x.parents[e][:0], e); len(parents) > 0 {
		x.parents[e] = parents
	} else if len(x.parents) > 0 {
		delete(x.parents, e)
	}
}

// Reparent hears of each entity whose parent fields have changed.
func (x *Index) Reparent(e ecs.Entity) {
	x.store.Touch(e)
	x.reparented[e] = true
}

func (x *Index) appendLatestParents(to []parent, e ecs.Entity) []parent {
	for target, field := range x.world.Raw().LatestParents(e) {
		to = append(to, parent{target, layout.LevelOf(field.Replicate)})
	}
	return to
}

// parentsNow returns an entity's parents at this moment, dead or alive, or those that it had when it died.
func (x *Index) parentsNow(e ecs.Entity) []parent {
	if !x.world.Raw().HasParents() {
		return nil
	}
	if _, hasRow := x.world.Raw().LatestKind(e); hasRow {
		return x.appendLatestParents(nil, e)
	}
	return x.parents[e]
}

// isChild reports whether the entity under an index had a parent in the last frame.
func (x *Index) isChild(index int) bool { return x.children.has(index) }

// isRelative reports whether it had a parent or a child.
func (x *Index) isRelative(index int) bool {
	return x.isChild(index) || len(x.children.list(int32(index))) > 0
}

// relistChild lists a living entity under each of its parents.
func (x *Index) relistChild(index int, e ecs.Entity) {
	x.NoteParents(e)
	parents := x.parents[e]
	for i, p := range parents {
		if !slices.ContainsFunc(parents[:i], func(other parent) bool { return other.entity.Index() == p.entity.Index() }) {
			x.children.add(index, int32(p.entity.Index()))
		}
	}
}

// offerByParent offers a doubtful child to those who see its first parent.
func (x *Index) offerByParent(index int) {
	first := x.parents[x.store.States[index].Entity][0].entity
	if x.store.Live(first) {
		x.doubtful.Add(first.Index())
		x.childArrivals[first] = append(x.childArrivals[first], int32(index))
	}
}

// traceAncestors lists those that some parents lead to. It reports false if one died before this tick.
func (x *Index) traceAncestors(parents []parent) bool {
	x.ancestors = x.ancestors[:0]
	if len(parents) == 0 {
		return true
	}
	x.traced = memory.Cleared(x.traced)
	for open := slices.Clone(parents); len(open) > 0; open = open[1:] {
		e := open[0].entity
		if x.traced[e] {
			continue
		}
		x.traced[e] = true
		further := x.parentsNow(e)
		about, known := x.factsNow(e, len(further) > 0)
		if !known {
			return false
		}
		x.ancestors = append(x.ancestors, ancestor{facts: about})
		open = append(open, further...)
	}
	return true
}

// seesAncestors is [Index.seesNow] for all that were traced.
func (x *Index) seesAncestors(v *Viewer) (seen, unobstructed bool) {
	unobstructed = true
	for i := range x.ancestors {
		a := &x.ancestors[i]
		access, _ := decide(v, &a.subject)
		seen, inSight := x.seesNow(v, &a.facts, access, &a.clusters)
		if !seen {
			return false, false
		}
		unobstructed = unobstructed && inSight
	}
	return true, unobstructed
}
