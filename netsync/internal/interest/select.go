package interest

import (
	"fmt"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// closest is how much more the nearest entities count than the farthest.
const closest = 4

var fullView = fmt.Sprint("the limit is ", maxInView)

// Selection is what one client sees in a frame.
type Selection struct {
	// Closeness is by slot: 0 for what is not seen, and from 1 for the farthest to 4 for the nearest.
	Closeness []float32
	// Updates lists the entities that are new to the view, or may have changed.
	Updates []Update
}

// Update is what a client may know of one entity.
type Update struct {
	Changed  int64 // the last frame in which that changed
	Slot     int32
	Priority float32
	Level    layout.Level
	Refers   bool // to another entity
	Private  bool // it is for its owner only
}

// Selector selects for one client after another. Each goroutine needs its own.
type Selector struct {
	selection  Selection
	index      *Index
	viewer     *Viewer // while it selects
	slotAt     []int32 // by entity index: its slot plus one, if the client had it in view
	candidates []candidate
	newTeam    bool // the client has changed team, so any entity's level may have
}

// candidate is an entity that needs a decision.
type candidate struct {
	entry     entry
	closeness float32
	margin    bool // it stays if it was in view, and does not enter
}

// Select finds each entity that a viewer sees, and gives slots to those that are new to its view.
// The index only offers candidates: decide admits each. The result holds until the next call.
func (s *Selector) Select(x *Index, v *Viewer) *Selection {
	s.start(x, v)
	if x.grid != nil && v.Placed {
		inside := v.Radius * v.Radius
		scale := (closest - 1) / max(inside, 1e-30)
		for e, square := range x.grid.Near(v.Position, v.Radius*marginFactor) {
			s.offer(e, 1+scale*max(inside-square, 0), square > inside)
		}
	}
	for _, e := range x.everywhere {
		s.offer(e, 1, false)
	}
	for _, e := range x.ofTeam[v.Team] {
		s.offer(e, 1, false)
	}

	// The view changes only now that the game's filters, which may panic, have all run.
	for _, e := range v.owned {
		if x.store.Live(e) {
			s.admitOwned(e)
		}
	}
	for _, c := range s.candidates {
		s.admit(c)
	}
	for _, e := range v.View.shown {
		s.slotAt[e.Index()] = 0
	}
	s.index = nil // or an idle selector would keep a past world alive
	s.viewer = nil
	return &s.selection
}

func (s *Selector) start(x *Index, v *Viewer) {
	if s.viewer != nil { // a filter panicked, so the last selection left its slots
		clear(s.slotAt)
	}
	s.index = x
	s.viewer = v
	if missing := len(x.store.States) + 1 - len(s.slotAt); missing > 0 {
		s.slotAt = append(s.slotAt, make([]int32, missing)...)
	}
	for slot, e := range v.View.shown {
		s.slotAt[e.Index()] = int32(slot) + 1 // no entity has the index of none
	}
	clear(layout.Resize(&s.selection.Closeness, len(v.View.shown)))
	s.selection.Updates = s.selection.Updates[:0]
	s.candidates = s.candidates[:0]
	s.newTeam = v.View.team != v.Team
	v.View.team = v.Team
}

// offer takes an entity from the index. The closeness of its first offer counts.
func (s *Selector) offer(e entry, closeness float32, margin bool) {
	x := s.index
	index := e.index()
	slot := s.slotAt[index] - 1
	switch {
	case slot < 0 && margin, e&filteredEntry != 0 && !x.allowsAt(s.viewer, e):
	case slot < 0 || e&touchedEntry != 0 || s.newTeam:
		prefetch.Value(&x.store.States[index])
		s.candidates = append(s.candidates, candidate{e, closeness, margin})
	case s.selection.Closeness[slot] == 0:
		s.selection.Closeness[slot] = closeness
	}
}

// admitOwned makes one of the viewer's own the closest, whatever it was offered as.
func (s *Selector) admitOwned(e ecs.Entity) {
	if slot := s.slotAt[e.Index()] - 1; slot >= 0 {
		s.selection.Closeness[slot] = 0
	}
	s.admit(candidate{entryOf(e), closest, false})
}

func (s *Selector) admit(c candidate) {
	x := s.index
	view := s.viewer.View
	selection := &s.selection
	index := c.entry.index()
	state := &x.store.States[index]
	about := x.factsAt(c.entry)
	access, level := decide(s.viewer, &about.subject)
	if access == denied {
		return
	}
	slot := s.slotAt[index] - 1
	if slot < 0 || view.shown[slot] != state.Entity {
		if c.margin {
			return
		}
		slot = view.assign(state.Entity, x.store.Frame, level == layout.Owner || state.Kind == layout.Resources)
		if slot < 0 {
			x.config.Warn("a client's view is full, so some entities are not sent: set a Radius or Rules", fullView)
			return
		}
		view.shown[slot] = state.Entity
		s.slotAt[index] = slot + 1
		if int(slot) == len(selection.Closeness) {
			selection.Closeness = append(selection.Closeness, 0)
		}
	}
	if selection.Closeness[slot] != 0 {
		return
	}
	view.levels[slot] = level
	selection.Closeness[slot] = c.closeness
	selection.Updates = append(selection.Updates, Update{
		Changed: state.Changed[level], Slot: slot, Priority: about.rule.Priority,
		Level: level, Refers: state.Refers <= level, Private: about.Scope == OwnerOnly,
	})
}
