package replica

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/history"
)

// Records arrive in any order, so a version of a child is shown only once its parents are, and a parent that has
// left stays until no child that is shown names it. The record that ends either wait is always on its way.

// family is an entity's place among parents and children, as the mirror shows them.
type family struct {
	parents  []*Entity
	children int
	placedIn int64 // the last update that has begun to place it
	waitedIn int64 // the last in which its version had to wait for a parent
	neededIn int64 // the last in which an event that waits for a parent needed it
	linking  bool  // it is placing its parents
	// lingers says that it would have left but for its children, and height orders those that leave together.
	lingers bool
	height  int
}

func (e *Entity) ensureFamily() *family {
	if e.family == nil {
		e.family = new(family)
	}
	return e.family
}

// appendParents appends those that a version names, and reports whether all have arrived.
func (r *Replica) appendParents(parents []*Entity, v history.Version) ([]*Entity, bool) {
	for _, lane := range r.Protocol.Shape(v.Shape()).Parents {
		ref := v.Values()[lane]
		if ref == 0 {
			continue
		}
		parent := r.entities.find(ref)
		if parent == nil {
			return parents, false
		}
		parents = append(parents, parent)
	}
	return parents, true
}

// followParents moves an entity's index back to a version whose parents are shown, or to -1 if it must stay as it is.
func (r *Replica) followParents(e *Entity, ahead bool) {
	if e.family != nil && e.family.neededIn == r.entities.updates {
		e.gone = false
	}
	if e.provisional && e.pinned == 0 { // its event is waiting, perhaps for an ancestor that the client is not told of
		e.index = -1
		return
	}
	hurry := ahead || e.Handle == ecs.None && e.pinned != 0
	for !r.link(e, e.history.At(e.index), hurry) {
		e.ensureFamily().waitedIn = r.entities.updates
		e.index--
		if ahead || e.index < 0 || e.history.At(e.index).Frame() < e.shown {
			e.index = -1
			return
		}
	}
}

// Keeps reports whether one of the mirror's entities is the server's, and does not leave in this update.
func (r *Replica) Keeps(handle ecs.Entity) bool {
	e := r.Entity(handle)
	return e != nil && !e.gone
}

// keepShownParents takes the words of a version's component, and puts the parents that are shown in place of any that are not yet.
func (r *Replica) keepShownParents(e *Entity, v history.Version, component int, words []uint64) {
	shape := r.Protocol.Shape(v.Shape())
	for _, lane := range shape.Parents {
		l := &shape.Lanes[lane]
		if l.Component != component || v.Values()[lane] == 0 || ecs.Entity(words[l.Word]) != ecs.None {
			continue
		}
		for _, shown := range e.Shape.Parents {
			if e.Shape.Lanes[shown].ID == l.ID {
				words[l.Word] = e.Words[shown]
			}
		}
	}
}

// waitsToShow reports whether a version of a child is not shown, since a parent is not.
func (r *Replica) waitsToShow(e *Entity, v history.Version) bool {
	return e.family != nil && e.family.waitedIn == r.entities.updates && e.shown < v.Frame() && !e.gone
}

// link gives an entity the parents of a version, and reports false if one cannot be shown yet. With hurry, it is shown early.
func (r *Replica) link(e *Entity, v history.Version, hurry bool) bool {
	var few [4]*Entity
	parents, arrived := r.appendParents(few[:0], v)
	if !arrived || e.family == nil && len(parents) == 0 {
		return arrived
	}
	f := e.ensureFamily()
	f.placedIn = r.entities.updates
	if slices.Equal(parents, f.parents) {
		return true
	}
	f.linking = true
	defer func() { f.linking = false }()
	for _, parent := range parents {
		if parent.ensureFamily().linking && parent.Handle == ecs.None { // a cycle
			return false
		}
		if hurry && parent.Handle == ecs.None && r.pin(parent) {
			parent.family.placedIn = 0
		}
		r.placeFirst(parent)
		if parent.Handle == ecs.None || parent == e || f.children > 0 && r.descends(parent, e) {
			return false
		}
	}
	for _, former := range f.parents {
		former.family.loseChild(f)
	}
	f.parents = append(f.parents[:0], parents...)
	for _, parent := range parents {
		parent.family.children++
	}
	return true
}

// placeFirst places a parent before its turn, unless it has had that.
func (r *Replica) placeFirst(parent *Entity) {
	if f := parent.ensureFamily(); parent.active && f.placedIn != r.entities.updates {
		f.placedIn = r.entities.updates
		r.placeActive(parent)
	}
}

// descends reports whether one entity is shown below another. Versions from different frames could make that a cycle.
func (r *Replica) descends(e, ancestor *Entity) bool {
	seen := map[*Entity]bool{e: true}
	for open := []*Entity{e}; len(open) > 0; open = open[1:] {
		r.placeFirst(open[0])
		for _, parent := range open[0].family.parents {
			if parent == ancestor {
				return true
			}
			if !seen[parent] {
				seen[parent] = true
				open = append(open, parent)
			}
		}
	}
	return false
}

// pin has an entity that is not shown yet shown in this update, if it can be. It reports whether that is news.
func (r *Replica) pin(e *Entity) bool {
	was := e.pinned
	e.pinned = max(e.pinned, e.first)
	if e.history.Len() > 1 && r.Protocol.HasParents {
		r.entities.rooted = map[*Entity]bool{e: false} // so that no version counts that leads back to it
		e.pinned = max(e.pinned, e.history.At(max(r.firstRooted(e), 0)).Frame())
		r.entities.rooted = nil
	}
	return e.pinned != was
}

// firstRooted returns the index of an entity's oldest version whose ancestors have all arrived, or -1.
func (r *Replica) firstRooted(e *Entity) int {
	for i := range e.history.Len() {
		if r.isRooted(e.history.At(i)) {
			return i
		}
	}
	return -1
}

// isRooted reports whether all the ancestors that a version leads to have arrived.
func (r *Replica) isRooted(v history.Version) bool {
	var few [4]*Entity
	parents, arrived := r.appendParents(few[:0], v)
	all := &r.entities
	for i := 0; i < len(parents) && arrived; i++ {
		parent := parents[i]
		if parent.Handle != ecs.None {
			continue
		}
		if _, known := all.rooted[parent]; !known {
			if all.rooted == nil {
				all.rooted = map[*Entity]bool{}
			}
			all.rooted[parent] = false // in case of a cycle
			all.rooted[parent] = r.firstRooted(parent) >= 0
		}
		arrived = all.rooted[parent]
	}
	return arrived
}

// awaitsParent reports whether an event names a child that is sure to be shown, but cannot be yet.
func (r *Replica) awaitsParent(event Event) (awaits bool) {
	r.eachNamed(&event, func(e *Entity) {
		awaits = awaits || e.Handle == ecs.None && e.removed == 0 && r.firstRooted(e) < 0
	})
	return awaits
}

// keepNamed keeps what some events that wait need from leaving in this update. The server has had them acknowledged, so it does not.
func (r *Replica) keepNamed(events []Event) {
	for i := range events {
		r.eachNamed(&events[i], r.keepWithAncestors)
	}
}

func (r *Replica) keepWithAncestors(e *Entity) {
	f := e.ensureFamily()
	if f.neededIn == r.entities.updates {
		return
	}
	f.neededIn = r.entities.updates
	for i := 0; i < e.history.Len() && e.Handle == ecs.None; i++ {
		parents, _ := r.appendParents(nil, e.history.At(i))
		for _, parent := range parents {
			r.keepWithAncestors(parent)
		}
	}
}

// parentEnded returns the frame in which a child's first parent ended, if that leaves ahead of the display clock, or else 0.
// So it does if it is predicted, or leaves with one that is.
func (e *Entity) parentEnded() int64 {
	const farthest = 64 // generations; below that, the display clock is waited for
	at := e
	for range farthest {
		if at.family == nil || len(at.family.parents) == 0 || at.family.parents[0].removed == 0 {
			break
		}
		at = at.family.parents[0]
		if at.predicted {
			return at.removed
		}
	}
	return 0
}

// keepParents takes some entities whose gone is set if they are due to leave, and clears it in those whose children stay.
func keepParents(entities []*Entity) {
	for _, e := range entities {
		if f := e.family; f != nil {
			f.lingers = e.gone && f.children > 0
			e.gone = e.gone && !f.lingers
		}
	}
	for _, e := range entities {
		if e.gone && e.family != nil {
			e.leaveParents()
		}
	}
}

func (f *family) loseChild(child *family) {
	f.children--
	f.height = max(f.height, child.height+1)
}

func (e *Entity) leaveParents() {
	for _, parent := range e.family.parents {
		f := parent.family
		f.loseChild(e.family)
		if f.lingers && f.children == 0 {
			parent.gone = true
			parent.leaveParents()
		}
	}
	e.family.parents = nil
}

// sortChildrenFirst orders departures.
func sortChildrenFirst(left []departure) {
	height := func(d departure) int {
		if d.entity == nil || d.entity.family == nil {
			return 0
		}
		return d.entity.family.height
	}
	slices.SortStableFunc(left, func(a, b departure) int { return height(a) - height(b) })
}
