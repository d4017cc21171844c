package interest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Config sets up an [Index].
type Config struct {
	Rules map[ecs.Kind]Rule
	// Radius is about how far viewers see, or 0 if there is no limit.
	Radius   float32
	Position func(*ecs.World, ecs.Entity) (mgl32.Vec3, bool)
	// Visible, if set, is the game's test of sight.
	Visible func(c Client, e ecs.Entity, at mgl32.Vec3) bool
	// Warn logs, once, something that the game can mend. Several goroutines may call it.
	Warn func(what, about string)
}

// Index holds the rules, owners and subscribers of one world's entities, and sorts the entities by who may see them, so that
// selecting for a client costs what changes in its view and not the size of the world. It is its store's [capture.Tracker].
type Index struct {
	config Config
	world  *ecs.World
	store  *capture.Store

	// These two are by kind index.
	kindRules      []*Rule
	declaredScopes []Scope

	longestLag session.Lag // that any rule has had
	policies   policies
	departed   map[ecs.Entity]policy

	// ended has the entities that have died in this frame, of those with subscribers or parents.
	ended []ecs.Entity

	lists
	subscriptions
	hierarchy
	clusters *clusterIndex // or nil

	pending         []pendingEvent
	pastViewers     []pastViewer
	subjectClusters []int32
}

// NewIndex returns the index of a store's world.
func NewIndex(w *ecs.World, store *capture.Store, config Config) *Index {
	x := &Index{config: config, world: w, store: store, departed: map[ecs.Entity]policy{}}
	x.declaredScopes = declaredScopes(w, config.Rules)
	x.kindRules = kindRules(w, config.Rules, x.declaredScopes)
	x.subscribers = map[ecs.Entity]subscribers{}
	x.hierarchy = newHierarchy()
	x.policies.byIndex = map[int32]policy{}
	for _, rule := range x.kindRules {
		x.noteRates(rule)
	}
	x.prepareLists()
	return x
}

// SetClusters gives the world's clusters, or nil. It comes before a capture.
func (x *Index) SetClusters(clusters *Clusters) {
	var present *Clusters
	if x.clusters != nil {
		present = x.clusters.Clusters
	}
	if clusters == present {
		return
	}
	x.clusters = nil
	if clusters != nil {
		x.clusters = newClusterIndex(clusters, x.store)
	}
	x.store.TouchAll()
	x.relistedAt = x.store.Frame + 1
}

// Track is for the store.
func (x *Index) Track(index int, e ecs.Entity) { x.policies.set(index, policy{rule: x.ownRule(e)}) }

// Depart is for the store.
func (x *Index) Depart(index int) { x.departed[x.store.States[index].Entity] = x.policies.at(index) }

// Retire is for the store. The entity's last events still reach those who would have got them.
func (x *Index) Retire(index int) {
	x.unlistOwned(index)
	if e := x.store.States[index].Entity; x.subscribers[e] != nil || x.parents[e] != nil {
		x.ended = append(x.ended, e)
	}
}

// EndFrame forgets the dead, as the store does.
func (x *Index) EndFrame() {
	clear(x.departed)
	x.reparented = memory.Cleared(x.reparented)
	for _, e := range x.ended {
		x.UnsubscribeAll(e)
		delete(x.parents, e)
	}
	x.ended = memory.Trimmed(x.ended)
}

// facts is all that decides who sees an entity at one moment, but for its clusters.
type facts struct {
	subject
	entity ecs.Entity
	rule   *Rule
	kind   int32
}

func (x *Index) ruleAt(state *capture.State, p *policy) *Rule {
	if p.rule != nil {
		return p.rule
	}
	return x.kindRules[state.Kind]
}

func (x *Index) factsOf(state *capture.State, p *policy, isChild bool) facts {
	rule := x.ruleAt(state, p)
	s := subject{Owner: p.owner, Team: state.Team, Position: state.Position, Placed: state.Placed, Scope: x.scopeOf(rule, state.Kind, isChild)}
	if len(x.subscribers) > 0 {
		s.Subscribers = x.subscribers[state.Entity]
	}
	return facts{s, state.Entity, rule, state.Kind}
}

func (x *Index) factsAt(index int) facts {
	state := &x.store.States[index]
	p := x.policies.at(index)
	about := x.factsOf(state, &p, x.isChild(index))
	x.store.CorrectPosition(index, &about.Position)
	return about
}

// Allows reports whether a viewer may see an entity as it was last captured.
func (x *Index) Allows(v *Viewer, e ecs.Entity) bool {
	if !x.store.Live(e) {
		return false
	}
	about := x.factsAt(e.Index())
	access, _ := decide(v, &about.subject)
	x.subjectClusters = x.subjectClusters[:0]
	if !about.passesFilter(v, access) || !x.inSightNow(v, &about, access, &x.subjectClusters) || !x.traceAncestors(x.parents[e]) {
		return false
	}
	seen, _ := x.seesAncestors(v)
	return seen
}

func (f *facts) passesFilter(v *Viewer, access visibility) bool {
	return access != denied && (access&ifFilter == 0 || f.rule.Filter == nil || f.rule.Filter(v.Client, f.entity))
}

func (x *Index) passesVisible(v *Viewer, about *facts) bool {
	return x.config.Visible == nil || x.config.Visible(v.Client, about.entity, about.Position)
}

// inSightNow applies the tests of sight between frames. It fills the subject's clusters, if they are empty.
func (x *Index) inSightNow(v *Viewer, about *facts, access visibility, clusters *[]int32) bool {
	if access&ifLineOfSight == 0 {
		return true
	}
	if x.clusters != nil {
		if len(*clusters) == 0 {
			*clusters = x.clusters.appendReached(*clusters, about.entity, about.Position)
		}
		if !x.clusters.anySees(x.clustersNow(v), *clusters) {
			return false
		}
	}
	return x.passesVisible(v, about)
}
