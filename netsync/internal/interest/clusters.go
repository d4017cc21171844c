package interest

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/workers"
	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// Clusters is a game's division of space, as netsync.Clusters describes it.
type Clusters struct {
	Count  int
	Sees   func(from, to int32) bool
	Append func(clusters []int32, e ecs.Entity, at mgl32.Vec3) []int32
}

// clusterIndex sorts entities by the clusters that they reach. The number Count stands for anywhere: it sees all, and all see it.
type clusterIndex struct {
	*Clusters
	store   *capture.Store
	members groups
	// rows has the clusters that each sees, once a viewer has been in it.
	rows []atomic.Pointer[bitset.Set]

	changes []capture.Change // those that the job is working on
	job     func(worker, first, end int)
	found   []*foundClusters // by worker
}

// foundClusters lists the entities that reach other clusters than they did.
type foundClusters struct {
	entities []foundEntity
	clusters []int32
}

type foundEntity struct{ index, end int32 } // where its clusters do

func newClusterIndex(clusters *Clusters, store *capture.Store) *clusterIndex {
	c := &clusterIndex{Clusters: clusters, store: store, rows: make([]atomic.Pointer[bitset.Set], clusters.Count+1)}
	c.job = c.findRange
	return c
}

// appendReached appends, in order and once each, the clusters of an entity or a point.
func (c *clusterIndex) appendReached(clusters []int32, e ecs.Entity, at mgl32.Vec3) []int32 {
	start := len(clusters)
	clusters = c.Append(clusters, e, at)
	added := clusters[start:]
	slices.Sort(added)
	if len(added) == 0 || added[0] < 0 || int(added[len(added)-1]) >= c.Count {
		return append(clusters[:start], int32(c.Count))
	}
	return clusters[:start+len(slices.Compact(added))]
}

// appendHeld appends those that an entity reached in the last frame.
func (c *clusterIndex) appendHeld(clusters []int32, index int) []int32 {
	for m := range c.members.of(index) {
		clusters = append(clusters, m.group)
	}
	return clusters
}

// update brings the changed entities' clusters up to date, and calls crossed for each that is alive and has others now.
func (c *clusterIndex) update(pool *workers.Pool, crossed func(index int)) {
	const leastChanges = 64
	for _, found := range c.found {
		found.entities = memory.Trimmed(found.entities)
		found.clusters = memory.Trimmed(found.clusters)
	}
	for _, changes := range c.store.Changes {
		count := workers.Count(len(changes), leastChanges)
		for len(c.found) < count {
			c.found = append(c.found, new(foundClusters))
		}
		c.changes = changes
		pool.Ranges(count, len(changes), leastChanges, c.job)
	}
	c.changes = nil
	for _, found := range c.found {
		var start int32
		for _, e := range found.entities {
			c.members.remove(int(e.index))
			for _, cluster := range slices.Backward(found.clusters[start:e.end]) { // so that they are held in order
				c.members.add(int(e.index), cluster)
			}
			if e.end > start {
				crossed(int(e.index))
			}
			start = e.end
		}
	}
}

func (c *clusterIndex) findRange(worker, first, end int) {
	found := c.found[worker]
	for _, change := range c.changes[first:end] {
		start := len(found.clusters)
		if state := &c.store.States[change.Index]; state.Live && state.Placed {
			found.clusters = c.appendReached(found.clusters, state.Entity, state.Position)
		}
		reached := len(found.clusters)
		found.clusters = c.appendHeld(found.clusters, int(change.Index))
		if slices.Equal(found.clusters[start:reached], found.clusters[reached:]) {
			found.clusters = found.clusters[:start]
			continue
		}
		found.clusters = found.clusters[:reached]
		found.entities = append(found.entities, foundEntity{change.Index, int32(reached)})
	}
}

// row returns the clusters that one sees. Several goroutines may call it at once.
func (c *clusterIndex) row(from int32) bitset.Set {
	if known := c.rows[from].Load(); known != nil {
		return *known
	}
	var row bitset.Set
	row.Grow(c.Count + 1)
	for to := range c.Count + 1 {
		row.Put(to, to == c.Count || int(from) == c.Count || c.Sees(from, int32(to)))
	}
	c.rows[from].Store(&row)
	return row
}

// anySees reports whether one of some clusters sees one of some others.
func (c *clusterIndex) anySees(from, to []int32) bool {
	for _, cluster := range from {
		row := c.row(cluster)
		if slices.ContainsFunc(to, func(other int32) bool { return row.Has(int(other)) }) {
			return true
		}
	}
	return false
}

// clustersNow lends those that a viewer sees from at this moment, between frames.
func (x *Index) clustersNow(v *Viewer) []int32 {
	if !v.Placed {
		return nil
	}
	if here := (clusteredAt{x.store.Frame, v.Position}); v.clustersFor != here {
		v.clusters = x.clusters.appendReached(v.clusters[:0], x.target(v), v.Position)
		v.clustersFor = here
	}
	return v.clusters
}

// appendViewpoint appends those that a viewer sees from in the frame that was just captured.
func (x *Index) appendViewpoint(clusters []int32, v *Viewer) []int32 {
	if !v.Placed {
		return clusters
	}
	if i, ok := x.store.Find(x.target(v)); ok && x.store.States[i].Live && x.store.States[i].Placed {
		return x.clusters.appendHeld(clusters, i)
	}
	return x.clusters.appendReached(clusters, ecs.None, v.Position)
}
