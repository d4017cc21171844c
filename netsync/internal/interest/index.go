package interest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
	"github.com/chitin-ecs/chitin/netsync/internal/capture"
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

// Index holds the rules and owners of one world's entities, and sorts the entities by who may see them,
// so that selecting for a client costs what it sees and not the size of the world. It is its store's [capture.Tracker].
type Index struct {
	config Config
	world  *ecs.World
	store  *capture.Store

	kindRules []*Rule  // by kind index
	policies  []policy // by entity index
	departed  map[ecs.Entity]policy

	grid       *spatial.Grid[entry]
	everywhere []entry
	ofTeam     map[int][]entry

	pending     []pendingEvent
	pastViewers []pastViewer
}

// policy is what the game has said of one entity.
type policy struct {
	rule    *Rule // its own, if it has one
	owner   *Viewer
	ownedAt int32 // its place in the owner's list, plus one
}

// entry is an entity's index, above flags that spare most clients a look at
// the entity itself. In a large world, each such look is a cache miss.
type entry int32

const (
	touchedEntry  entry = 1 << iota // something about it may have changed on this tick
	filteredEntry                   // the game has a say in who sees it
	policyEntry                     // it has an owner, or a rule of its own
	entryFlags    = iota
)

func (e entry) index() int { return int(e >> entryFlags) }

// NewIndex returns the index of a store's world.
func NewIndex(w *ecs.World, store *capture.Store, config Config) *Index {
	x := &Index{
		config: config, world: w, store: store, kindRules: kindRules(w, config.Rules),
		departed: map[ecs.Entity]policy{}, ofTeam: map[int][]entry{},
	}
	if config.Radius > 0 {
		x.grid = spatial.NewGrid[entry](config.Radius / 2)
	}
	return x
}

// Track is for the store.
func (x *Index) Track(index int, e ecs.Entity) {
	if missing := index + 1 - len(x.policies); missing > 0 {
		x.policies = append(x.policies, make([]policy, missing)...)
	}
	x.policies[index] = policy{rule: x.ownRule(e)}
}

// Depart is for the store.
func (x *Index) Depart(index int) { x.departed[x.store.States[index].Entity] = x.policies[index] }

// EndFrame forgets the dead, as the store does.
func (x *Index) EndFrame() { clear(x.departed) }

// facts is all that decides who sees an entity at one moment.
type facts struct {
	subject
	entity ecs.Entity
	rule   *Rule
}

func (x *Index) ruleAt(state *capture.State, p *policy) *Rule {
	if p.rule != nil {
		return p.rule
	}
	return x.kindRules[state.Kind]
}

func factsOf(state *capture.State, owner *Viewer, rule *Rule) facts {
	s := subject{Owner: owner, Team: state.Team, Position: state.Position, Placed: state.Placed, Scope: rule.Scope}
	return facts{s, state.Entity, rule}
}

// entryOf returns one that spares no look.
func entryOf(e ecs.Entity) entry { return entry(e.Index()<<entryFlags) | policyEntry }

func (x *Index) factsAt(e entry) facts {
	state := &x.store.States[e.index()]
	if e&policyEntry == 0 {
		return factsOf(state, nil, x.kindRules[state.Kind])
	}
	p := &x.policies[e.index()]
	return factsOf(state, p.owner, x.ruleAt(state, p))
}

// Sort lists the entities of the frame that is being captured.
func (x *Index) Sort() {
	x.everywhere = x.everywhere[:0]
	for team, members := range x.ofTeam {
		if len(members) == 0 {
			delete(x.ofTeam, team)
		} else {
			x.ofTeam[team] = members[:0]
		}
	}
	states := x.store.States
	for i := range states {
		if states[i].Live {
			x.list(i, &states[i])
		}
	}
	if x.grid != nil {
		x.grid.Fill()
	}
}

func (x *Index) list(index int, state *capture.State) {
	p := &x.policies[index]
	e := entry(index << entryFlags)
	rule := x.ruleAt(state, p)
	if p.owner != nil || p.rule != nil {
		e |= policyEntry
	}
	if state.Touched {
		e |= touchedEntry
	}
	if rule.Scope&Teammates != 0 && state.Team != 0 {
		x.ofTeam[state.Team] = append(x.ofTeam[state.Team], e)
	}
	if rule.Filter != nil || x.config.Visible != nil {
		e |= filteredEntry
	}
	switch scope := rule.Scope & (Always | Nearby); {
	case scope == Nearby && x.grid != nil && state.Placed:
		x.grid.Add(e, state.Position)
	case scope != 0:
		x.everywhere = append(x.everywhere, e)
	}
}

// Allows reports whether a viewer may see an entity as it was last captured.
func (x *Index) Allows(v *Viewer, e ecs.Entity) bool {
	return x.store.Live(e) && x.allowsAt(v, entryOf(e))
}

func (x *Index) allowsAt(v *Viewer, e entry) bool {
	about := x.factsAt(e)
	access, _ := decide(v, &about.subject)
	return about.passesFilter(v, access) && x.inSight(v, &about, access)
}

func (f *facts) passesFilter(v *Viewer, access visibility) bool {
	return access != denied && (access&ifFilter == 0 || f.rule.Filter == nil || f.rule.Filter(v.Client, f.entity))
}

func (x *Index) inSight(v *Viewer, about *facts, access visibility) bool {
	return access&ifLineOfSight == 0 || x.config.Visible == nil || x.config.Visible(v.Client, about.entity, about.Position)
}
