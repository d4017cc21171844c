package interest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/prefetch"
)

// closest is how much more the nearest entities count than the farthest.
const closest = 4

var fullView = fmt.Sprint("the limit is ", maxInView)

// Selection is how one client's view changed in a frame. All of it is in slots.
type Selection struct {
	// Entered lists what is new to the view, or is seen at another level.
	Entered []int32
	Left    []int32
	// Changed has each entity that was in view, and may have a new version.
	Changed bitset.Set

	index  *Index
	viewer *Viewer
}

// Closeness returns how near an entity in view is: from 1 for the farthest to 4 for the nearest, and the client's own.
func (s *Selection) Closeness(slot int) float32 {
	v := s.viewer
	index := v.View.shown[slot].Index()
	switch {
	case v.View.terms[slot].Level == layout.Owner:
		return closest
	case !v.Ranged || !v.Placed || !s.index.local.Has(index):
		return 1
	}
	inside := float32(v.Radius * v.Radius)
	square := detmath.LenSqr(s.index.store.States[index].Position.Sub(v.Position))
	if !(square < inside) {
		return 1
	}
	return 1 + (closest-1)*(inside-square)/inside
}

// Selector selects for one client after another. Each goroutine needs its own.
type Selector struct {
	// These are for the client that it is selecting for.
	Selection
	offered   []int32 // entity indexes, which may be in view
	verdicts  []verdict
	afresh    bool
	relatives map[ecs.Entity]verdict // on parents and children, whether or not they change the view

	search
}

// verdict is a decision that changes a view.
type verdict struct {
	entity ecs.Entity
	slot   int32 // or -1 for an entity that enters
	depth  int32 // below the furthest of its ancestors
	terms  Terms
	seen   bool
	// untold says that the client is not sent a parent field of this child or of an ancestor, and reparented that one has changed.
	untold, reparented bool
}

// Select brings a viewer's view up to date, and gives slots to the entities that are new to it.
// The index only offers candidates: decide admits each. The result holds until the next call.
func (s *Selector) Select(x *Index, v *Viewer) Selection {
	s.index = x
	s.viewer = v
	defer s.finish()
	s.offered = s.offered[:0]
	s.verdicts = s.verdicts[:0]

	s.relatives = memory.Cleared(s.relatives)

	view := v.View
	afresh := view.frame != x.store.Frame-1 || view.viewpoint.Team != v.Team || v.regrouped || view.full || x.relistedAt == x.store.Frame
	s.afresh = afresh
	all := s.offerLocal(afresh) || afresh
	s.offerAnywhere(afresh)
	s.offerSubscribed(afresh)
	for _, index := range s.offered {
		prefetch.Value(&x.store.States[index])
		view.slotOf.prefetch(int(index))
	}
	s.reviewView(all, afresh)
	for i := 0; i < len(s.offered); i++ { // parents add their children
		s.consider(int(s.offered[i]), all)
	}

	// The view changes only now that the game's filters, which may panic, have all run.
	s.apply()
	view.frame = x.store.Frame
	view.viewpoint = v.Viewpoint
	v.regrouped = false
	return s.Selection
}

// finish keeps an idle selector from holding a past world alive.
func (s *Selector) finish() {
	s.index = nil
	s.viewer = nil
}

func (s *Selector) offerAnywhere(afresh bool) {
	x := s.index
	list := x.arrivals.list
	if afresh {
		list = x.anywhere.list
	}
	s.offered = append(s.offered, list(everywhere)...)
	s.offered = append(s.offered, x.anywhere.list(filteredEverywhere)...)
	if group, ok := x.teams[s.viewer.Team]; ok {
		s.offered = append(s.offered, list(group)...)
	}
	for _, e := range s.viewer.owned {
		if afresh || x.doubtful.Has(e.Index()) {
			s.offered = append(s.offered, int32(e.Index()))
		}
	}
}

// reviewView finds what has a new version, and decides again on what is doubtful, or on all.
func (s *Selector) reviewView(all, afresh bool) {
	x := s.index
	shown := s.viewer.View.shown
	s.Changed.Reset(len(shown))
	for word := range s.Changed {
		first := 64 * word
		changed, doubtful := x.marks(shown[first:min(first+64, len(shown))])
		if afresh {
			changed = ^uint64(0) >> (64 - min(64, len(shown)-first))
		}
		if all {
			doubtful = ^uint64(0) >> (64 - min(64, len(shown)-first))
		}
		s.Changed[word] = changed
		for bit := range (bitset.Set{doubtful}).All() {
			if slot := first + bit; shown[slot] != ecs.None {
				s.judge(shown[slot], int32(slot))
			}
		}
	}
}

// marks returns a bit for each of up to 64 entities that has a new version, and for each that is doubtful.
func (x *Index) marks(entities []ecs.Entity) (versioned, doubtful uint64) {
	withVersions := x.versioned
	inDoubt := x.doubtful[:len(withVersions)]
	for i := len(entities) - 1; i >= 0; i-- {
		index := uint32(entities[i])
		versioned += versioned + withVersions[index/64]>>(index%64)&1
		doubtful += doubtful + inDoubt[index/64]>>(index%64)&1
	}
	return versioned, doubtful
}

// consider decides on an entity that is offered, unless reviewView has.
func (s *Selector) consider(index int, reviewedAll bool) {
	view := s.viewer.View
	e := s.index.store.States[index].Entity
	switch slot, held := view.Slot(e); {
	case !held || view.shown[slot] == ecs.None:
		s.judge(e, -1)
	case !reviewedAll && !s.index.doubtful.Has(index):
		s.judge(e, slot)
	}
}

// judge decides on an entity in a slot, or with -1 on one that is not in view.
func (s *Selector) judge(e ecs.Entity, slot int32) {
	if len(s.index.parents) > 0 && s.index.isRelative(e.Index()) {
		s.judgeRelative(e)
		return
	}
	result := verdict{entity: e, slot: slot}
	result.terms, result.seen = s.allows(e, slot >= 0)
	if view := s.viewer.View; view.differs(&result) || len(view.untold) > 0 && view.hasUntold(slot) {
		view.prefetchSlot(slot)
		s.verdicts = append(s.verdicts, result)
	}
}

func (s *Selector) allows(e ecs.Entity, inView bool) (Terms, bool) {
	x := s.index
	v := s.viewer
	if !x.store.Live(e) {
		return Terms{}, false
	}
	about := x.factsAt(e.Index())
	access, level := decide(v, &about.subject)
	needsSight := access&ifLineOfSight != 0
	switch {
	case access&ifInView != 0 && !inView,
		needsSight && x.clusters != nil && !x.clusters.members.inAny(e.Index(), v.View.clustersSeen),
		!about.passesFilter(v, access),
		needsSight && !x.passesVisible(v, &about):
		return Terms{}, false
	}
	if level.Subscribes() && !x.store.Protocol.HasSubscribers {
		level &^= layout.Subscriber
	}
	return Terms{Priority: about.rule.Priority, Level: level, Private: about.Scope.isPrivate()}, true
}

// apply takes the verdicts in a fixed order, parents and then the client's own first, so that slots do not depend on the order of the lists.
func (s *Selector) apply() {
	view := s.viewer.View
	s.Entered = s.Entered[:0]
	s.Left = s.Left[:0]
	view.full = false
	slices.SortFunc(s.verdicts, func(a, b verdict) int {
		if a.depth != b.depth {
			return cmp.Compare(a.depth, b.depth)
		}
		return cmp.Or(cmp.Compare(b.terms.Level/layout.Owner, a.terms.Level/layout.Owner), cmp.Compare(a.entity.Index(), b.entity.Index()), cmp.Compare(a.entity, b.entity))
	})
	for i, verdict := range s.verdicts {
		switch {
		case i > 0 && verdict.entity == s.verdicts[i-1].entity: // it was offered twice
		case view.full && !s.hasParentsInView(verdict.entity) && verdict.slot < 0:
		case !verdict.seen, view.full && !s.hasParentsInView(verdict.entity):
			view.shown[verdict.slot] = ecs.None
			s.Left = append(s.Left, verdict.slot)
		default:
			s.admit(verdict)
		}
	}
}

func (s *Selector) admit(verdict verdict) {
	x := s.index
	view := s.viewer.View
	slot := verdict.slot
	if slot < 0 {
		essential := verdict.terms.Level == layout.Owner || x.store.States[verdict.entity.Index()].Kind == layout.Resources
		slot = view.assign(verdict.entity, x.store.Frame, essential)
	}
	if slot < 0 {
		x.config.Warn("a client's view is full, so some entities are not sent: set a Radius or Rules", fullView)
		view.full = true
		return
	}
	if verdict.slot < 0 || view.terms[slot].Level != verdict.terms.Level {
		s.Entered = append(s.Entered, slot)
	}
	view.shown[slot] = verdict.entity
	view.terms[slot] = verdict.terms
	if verdict.untold || len(view.untold) > 0 {
		s.noteUntold(slot, &verdict)
	}
}
