package interest

import (
	"math"

	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// The groups of lists.anywhere. Each team's follows.
const (
	everywhere         = iota // entities that any viewer may see, wherever it is
	filteredEverywhere        // those of them in which the game has a say
	filteredChildren          // likewise, of those that their parents offer
	firstTeam
)

// shortMove is the longest move in a frame, as a share of the radius, for which only the edge of a view is searched.
const shortMove = 0.1

// lists offers each viewer the entities that it may see. They last from frame to frame, and only what changes is sorted again.
type lists struct {
	anywhere    groups
	teams       map[int]int32 // their groups
	spareGroups []int32       // that teams had
	// These are nil unless there is a radius. An entity that moves is in neither.
	resting, restingFiltered *restingGrid
	region                   capture.Region
	// These are by entity index. local entities are seen from nearby, and the game has a say in who sees filtered ones.
	local, filtered bitset.Set

	// The rest is for one frame.
	relistedAt int64      // the last in which everything changed
	versioned  bitset.Set // the entities that have a new version
	// doubtful entities need a decision in each view that has them, and are offered to all that may get them.
	doubtful bitset.Set
	// arrivals has the doubtful members of anywhere, and clusterArrivals those of the clusters if there is no radius.
	arrivals, clusterArrivals arrivals
	moves                     *spatial.Grid[move]  // nil unless there is a radius
	mostMoves                 int                  // that it has had
	settled                   *spatial.Grid[int32] // the local entities that have come to rest
	longestMove               float32              // of those that are not doubtful
	crossed                   func(index int)      // kept, so that a tick allocates nothing
}

// move is a local entity that has moved, or is doubtful.
type move struct {
	index    int32
	distance float32 // infinite if it is doubtful
}

// arrivals lists some members of some groups.
type arrivals struct {
	byGroup [][]int32
	groups  []int32 // those that have any
}

func (a *arrivals) add(index int, group int32) {
	memory.Extend(&a.byGroup, int(group)+1)
	if len(a.byGroup[group]) == 0 {
		a.groups = append(a.groups, group)
	}
	a.byGroup[group] = append(a.byGroup[group], int32(index))
}

func (a *arrivals) list(group int32) []int32 {
	if int(group) >= len(a.byGroup) {
		return nil
	}
	return a.byGroup[group]
}

func (a *arrivals) reset() {
	for _, group := range a.groups {
		a.byGroup[group] = memory.Trimmed(a.byGroup[group])
	}
	a.groups = a.groups[:0]
}

func (x *Index) prepareLists() {
	x.teams = map[int]int32{}
	x.crossed = x.noteCrossing
	if radius := x.config.Radius; radius > 0 {
		x.resting = newRestingGrid(radius / 2)
		x.restingFiltered = newRestingGrid(radius / 2)
		x.moves = spatial.NewGrid[move](radius / 2)
		x.settled = spatial.NewGrid[int32](radius)
	}
}

// RegionAround lends the region in which an entity may enter one of some viewers' views, once they are aimed.
// It is nil, for everywhere, unless that is likely to leave out most of the world.
func (x *Index) RegionAround(viewers []*Viewer) *capture.Region {
	const leastEntities = 1024 // for each viewer
	if x.moves == nil || x.clusters != nil || len(x.store.States) < leastEntities*(len(viewers)+1) {
		return nil
	}
	x.region.Reset(len(viewers), x.config.Radius)
	for _, v := range viewers {
		if v.Placed && !x.region.Add(v.Position, v.Radius*(1+rounding)) {
			return nil
		}
	}
	return &x.region
}

// Update takes the changes of the frame that the store has just captured.
func (x *Index) Update(pool *workers.Pool) {
	entities := len(x.store.States) + 1 // none has an index too
	x.local.Grow(entities)
	x.filtered.Grow(entities)
	x.versioned.Reset(entities)
	x.doubtful.Reset(entities)
	x.arrivals.reset()
	x.clusterArrivals.reset()
	x.forgetArrivals()
	x.childArrivals = memory.Cleared(x.childArrivals)
	x.longestMove = 0
	x.forgetEmptyTeams()
	x.trimMoves()

	if x.clusters != nil {
		x.clusters.update(pool, x.crossed)
	}
	for _, changes := range x.store.Changes {
		for i := range changes {
			x.noteChange(&changes[i])
		}
	}
	x.doubtful.Merge(x.filtered)
	for _, index := range x.anywhere.list(filteredChildren) {
		x.offerByParent(int(index))
	}
	if x.moves != nil {
		x.moves.Fill()
		x.settled.Fill()
		x.resting.fit()
		x.restingFiltered.fit()
	}
}

// trimMoves lets go of the memory that one busy frame, such as the first, left.
func (x *Index) trimMoves() {
	const small = 4096
	if x.moves == nil {
		return
	}
	x.mostMoves = max(x.mostMoves, x.moves.Len())
	if x.mostMoves > small && x.mostMoves > 8*x.moves.Len() {
		x.moves = spatial.NewGrid[move](x.config.Radius / 2)
		x.settled = spatial.NewGrid[int32](x.config.Radius)
		x.mostMoves = 0
	}
}

func (x *Index) noteCrossing(index int) { x.doubtful.Add(index) }

func (x *Index) noteChange(change *capture.Change) {
	index := int(change.Index)
	if change.Flags&capture.Versioned != 0 {
		x.versioned.Add(index)
	}
	if change.Flags&capture.Altered != 0 {
		x.relist(index)
	}
	switch {
	case !x.local.Has(index):
	case x.moves != nil:
		x.noteMove(change)
	case x.doubtful.Has(index):
		for m := range x.clusters.members.of(index) {
			x.clusterArrivals.add(index, m.group)
		}
	}
}

func (x *Index) noteMove(change *capture.Change) {
	index := int(change.Index)
	switch {
	case change.Flags&capture.Started != 0:
		x.restingGridOf(index).remove(index)
	case change.Flags&(capture.Stopped|capture.Altered) != 0:
		x.restingGridOf(index).add(index, change.Position)
		x.settled.Add(change.Index, change.Position)
	}
	moved := change.Flags&capture.Moved != 0
	if moved && (x.filtered.Has(index) || !(change.Distance <= shortMove*x.config.Radius)) {
		x.doubtful.Add(index)
	}
	switch {
	case x.doubtful.Has(index):
		x.moves.Add(move{change.Index, float32(math.Inf(1))}, change.Position)
	case moved:
		x.moves.Add(move{change.Index, change.Distance}, change.Position)
		x.longestMove = max(x.longestMove, change.Distance)
	}
}

func (x *Index) restingGridOf(index int) *restingGrid {
	if x.filtered.Has(index) {
		return x.restingFiltered
	}
	return x.resting
}

// relist takes an entity off its lists, and finds it new ones if it is alive. It leaves adding a local one to the caller.
func (x *Index) relist(index int) {
	x.doubtful.Add(index)
	x.anywhere.remove(index)
	if x.moves != nil {
		x.restingGridOf(index).remove(index)
	}
	x.local.Remove(index)
	x.filtered.Remove(index)
	x.children.remove(index)
	state := &x.store.States[index]
	if !state.Live {
		return
	}

	x.relistChild(index, state.Entity)
	about := x.factsAt(index)
	if about.Scope&Subscribers != 0 {
		x.offerToSubscribers(index, about.Subscribers)
	}
	if about.Scope&Teammates != 0 && state.Team != 0 {
		x.join(index, x.teamGroup(state.Team))
	}
	scope := about.Scope & (Always | Nearby)
	needsSight := scope == Nearby && state.Placed
	filtered := scope != 0 && about.rule.Filter != nil || needsSight && x.config.Visible != nil
	x.filtered.Put(index, filtered)
	switch {
	case scope == 0:
	case needsSight && (x.moves != nil || x.clusters != nil && !filtered):
		x.local.Add(index)
	case !needsSight && x.isChild(index) && filtered:
		x.anywhere.add(index, filteredChildren)
	case !needsSight && x.isChild(index):
		x.offerByParent(index)
	case filtered:
		x.anywhere.add(index, filteredEverywhere)
	default:
		x.join(index, everywhere)
	}
}

func (x *Index) join(index int, group int32) {
	x.anywhere.add(index, group)
	x.arrivals.add(index, group)
}

func (x *Index) teamGroup(team int) int32 {
	group, known := x.teams[team]
	if known {
		return group
	}
	group = int32(firstTeam + len(x.teams))
	if last := len(x.spareGroups) - 1; last >= 0 {
		group = x.spareGroups[last]
		x.spareGroups = x.spareGroups[:last]
	}
	x.teams[team] = group
	return group
}

func (x *Index) forgetEmptyTeams() {
	for team, group := range x.teams {
		if len(x.anywhere.list(group)) == 0 {
			delete(x.teams, team)
			x.spareGroups = append(x.spareGroups, group)
		}
	}
}
