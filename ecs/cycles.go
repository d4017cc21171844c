package ecs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/internal/model"
)

// CycleError says that some entities are their own ancestors.
type CycleError struct {
	// Members has each entity of the cycle, followed by its parent. The first is the parent of the last.
	Members []CycleMember
}

// CycleMember is an entity on a cycle of parents.
type CycleMember struct {
	Entity Entity
	Kind   string // its name, or ""
	Field  string // which names the next, as in "Held.by"
	Undone bool   // whether the world has given that field its earlier value
}

func (c *CycleError) Error() string {
	var text strings.Builder
	text.WriteString("ecs: a cycle of parents: ")
	for _, m := range c.Members[:min(len(c.Members), namedCycleMembers)] {
		undone := ""
		if m.Undone {
			undone = ", undone"
		}
		fmt.Fprintf(&text, "%s (%s%s) -> ", strings.TrimSpace(m.Kind+" "+m.Entity.String()), m.Field, undone)
	}
	if more := len(c.Members) - namedCycleMembers; more > 0 {
		fmt.Fprintf(&text, "%d more -> ", more)
	}
	if len(c.Members) > 0 {
		text.WriteString(c.Members[0].Entity.String())
	}
	return text.String()
}

// OnCycle calls hook for each cycle of parents, once the world has undone it at the end of the tick. The hook may
// change the world. With no hook, the error goes to the log of the world's server, or else to [slog.Default].
func OnCycle(w *World, hook func(*CycleError)) {
	w.relations.onCycle = append(w.relations.onCycle, hook)
}

// parentField is one of an entity's parent fields, by its place among the world's.
type parentField struct {
	entity Entity
	field  int
}

// parentFieldAt returns a field's place among the world's parent fields.
func (w *World) parentFieldAt(ref model.FieldRef) int {
	return slices.IndexFunc(w.relations.parents, func(f *relationField) bool { return f.component.id == ref.Component && f.index == ref.Field })
}

// undoCycles gives each field that has changed and lies on a cycle the value that it had when relations were last
// settled, at which time there was no cycle. It reports whether it found any.
func (w *World) undoCycles() bool {
	undone, cycles := w.findNewCycles()
	for at, parent := range undone { // in any order, since no order of the index is seen
		f := w.relations.parents[at.field]
		_, value := w.Raw().find(at.entity, f.component.id)
		*f.in(value) = parent
		w.indexEntity(f.component, uint32(at.entity))
	}
	w.announceMoves()
	for _, cycle := range cycles {
		w.reportCycle(cycle)
	}
	return len(cycles) > 0
}

// findNewCycles returns the values that would undo all cycles. The index must be up to date.
func (w *World) findNewCycles() (undone map[parentField]Entity, cycles []*CycleError) {
	fields := w.relations.parents
	search := &w.relations.cycles
	search.roots = search.roots[:0]
	for _, f := range fields {
		for _, m := range f.moves {
			if w.Alive(m.entity) && f.indexed(m.entity) != m.from {
				search.roots = append(search.roots, m.entity)
			}
		}
	}
	if len(search.roots) == 0 {
		return nil, nil
	}
	search.roots = sortedByIndex(search.roots)
	parentIn := func(at parentField) Entity {
		parent, ok := undone[at]
		if !ok {
			parent = fields[at.field].indexed(at.entity)
		}
		if !w.Alive(parent) {
			return None
		}
		return parent
	}
	search.run(len(w.slots), len(fields), parentIn, func(cycle []parentField) bool {
		if undone == nil {
			undone = map[parentField]Entity{}
		}
		described := w.describeCycle(cycle, w.KindOf)
		for i, at := range cycle {
			if m := fields[at.field].moveOf(at.entity); m != nil && m.from != parentIn(at) {
				undone[at] = m.from
				described.Members[i].Undone = true
			}
		}
		cycles = append(cycles, described)
		return true
	})
	return undone, cycles
}

func (w *World) describeCycle(cycle []parentField, kindOf func(Entity) Kind) *CycleError {
	members := make([]CycleMember, len(cycle))
	for i, at := range cycle {
		members[i] = CycleMember{Entity: at.entity, Kind: w.KindName(kindOf(at.entity)), Field: w.relations.parents[at.field].name()}
	}
	return &CycleError{Members: members}
}

// announceMoves tells observers whose parents have changed, and forgets what they were.
func (w *World) announceMoves() {
	moved := w.relations.cycles.roots // as findNewCycles left them
	for _, f := range w.relations.parents {
		f.moves = f.moves[:0]
	}
	for _, observer := range w.observers {
		if observer.Reparented != nil {
			for _, e := range moved {
				observer.Reparented(e)
			}
		}
	}
}

func (w *World) reportCycle(cycle *CycleError) {
	if hooks := w.relations.onCycle; len(hooks) > 0 {
		w.Batch(func() {
			for _, hook := range hooks {
				hook(cycle)
			}
		})
		return
	}
	w.warn(cycle)
}

// cycleSearch is a depth-first search from children to parents, with a stack of its own.
type cycleSearch struct {
	roots []Entity
	// path has the entities that are being visited, each with the field that leads to the next.
	path []parentField
	// places has, by entity index, one more than its place in path, or acyclic, or else 0.
	places  []int32
	visited []Entity
}

// acyclic marks an entity from which no cycle can be reached.
const acyclic = -1

// run calls found for each cycle that the roots lead to. found must either break the cycle and return true,
// or return false to end the search. parentIn must give a living entity, with an index below slots, or [None].
func (s *cycleSearch) run(slots, fields int, parentIn func(parentField) Entity, found func(cycle []parentField) bool) {
	s.places = append(s.places, make([]int32, max(slots-len(s.places), 0))...)
	given := len(s.roots)
search:
	for i := 0; i < len(s.roots); i++ {
		if s.places[s.roots[i].Index()] == 0 {
			s.enter(s.roots[i])
		}
		for cycle := s.climb(fields, parentIn); cycle != nil; cycle = s.climb(fields, parentIn) {
			if !found(cycle) {
				break search
			}
			// Its members' fields have changed, so they are searched again.
			for _, at := range cycle {
				s.places[at.entity.Index()] = 0
				s.roots = append(s.roots, at.entity)
			}
			s.path = s.path[:len(s.path)-len(cycle)]
		}
	}
	s.roots = s.roots[:given]
	s.path = s.path[:0]
	for _, e := range s.visited {
		s.places[e.Index()] = 0
	}
	s.visited = s.visited[:0]
}

// climb goes on from the end of the path. It returns the next cycle, or nil once the path is empty.
func (s *cycleSearch) climb(fields int, parentIn func(parentField) Entity) []parentField {
	for len(s.path) > 0 {
		top := &s.path[len(s.path)-1]
		if top.field == fields {
			s.places[top.entity.Index()] = acyclic
			s.path = s.path[:len(s.path)-1]
			continue
		}
		switch parent := parentIn(*top); {
		case parent == None || s.places[parent.Index()] == acyclic:
			top.field++
		case s.places[parent.Index()] == 0:
			s.enter(parent)
		default:
			return s.path[s.places[parent.Index()]-1:]
		}
	}
	return nil
}

func (s *cycleSearch) enter(e Entity) {
	s.path = append(s.path, parentField{entity: e})
	s.places[e.Index()] = int32(len(s.path))
	s.visited = append(s.visited, e)
}
