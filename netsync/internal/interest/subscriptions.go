package interest

import (
	"iter"
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// Group is some viewers, and the entities of the present world to which they subscribe together.
type Group struct {
	Name     string
	among    Groups // or nil, for a viewer's own
	members  map[*Viewer]bool
	entities map[ecs.Entity]bool
	arrivals []int32 // the indexes of those that are doubtful in this frame
}

// Groups holds a server's, by name, for as long as each has a member or a subscription.
type Groups map[string]*Group

// subscribers is the groups that subscribe to one entity.
type subscribers map[*Group]bool

// subscriptions is those of one world.
type subscriptions struct {
	subscribers  map[ecs.Entity]subscribers
	withArrivals []*Group
}

func newGroup(name string, among Groups) *Group {
	return &Group{Name: name, among: among, members: map[*Viewer]bool{}, entities: map[ecs.Entity]bool{}}
}

// Open returns the group of a name. If that is new, the caller gives it a member or a subscription.
func (all Groups) Open(name string) *Group {
	if all[name] == nil {
		all[name] = newGroup(name, all)
	}
	return all[name]
}

func (g *Group) closeIfEmpty() {
	if len(g.members) == 0 && len(g.entities) == 0 {
		delete(g.among, g.Name)
	}
}

// Has reports whether a viewer is a member. A nil group has none.
func (g *Group) Has(v *Viewer) bool { return g != nil && g.members[v] }

// Len returns the number of members.
func (g *Group) Len() int {
	if g == nil {
		return 0
	}
	return len(g.members)
}

// AppendMembers appends them, in no fixed order.
func (g *Group) AppendMembers(to []*Viewer) []*Viewer {
	if g == nil {
		return to
	}
	return slices.AppendSeq(to, maps.Keys(g.members))
}

// Add makes a viewer a member.
func (g *Group) Add(v *Viewer) {
	if !g.members[v] {
		g.members[v] = true
		v.groups = append(v.groups, g)
		v.regrouped = v.regrouped || len(g.entities) > 0
	}
}

// Remove undoes Add. A nil group has nobody to remove.
func (g *Group) Remove(v *Viewer) {
	if g.Has(v) {
		delete(g.members, v)
		v.groups = slices.DeleteFunc(v.groups, func(other *Group) bool { return other == g })
		v.regrouped = v.regrouped || len(g.entities) > 0
		g.closeIfEmpty()
	}
}

// Alone returns the group that has only this viewer, and so its own subscriptions.
func (v *Viewer) Alone() *Group {
	if v.alone == nil {
		v.alone = newGroup("", nil)
		v.alone.Add(v)
	}
	return v.alone
}

// GroupNames yields the names of its groups, in the order that it joined them.
func (v *Viewer) GroupNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, g := range v.groups {
			if g != v.alone && !yield(g.Name) {
				return
			}
		}
	}
}

// has reports whether a viewer is in one of the groups.
func (s subscribers) has(v *Viewer) bool {
	return len(s) > 0 && slices.ContainsFunc(v.groups, func(g *Group) bool { return s[g] })
}

// Subscribe subscribes a group to an entity, if that is alive.
func (x *Index) Subscribe(g *Group, e ecs.Entity) {
	if g.entities[e] {
		return
	}
	if _, alive := x.store.Touch(e); !alive {
		g.closeIfEmpty()
		return
	}
	if x.subscribers[e] == nil {
		x.subscribers[e] = subscribers{}
	}
	x.subscribers[e][g] = true
	g.entities[e] = true
}

// Unsubscribe undoes Subscribe. The group may be nil.
func (x *Index) Unsubscribe(g *Group, e ecs.Entity) {
	if x.subscribers[e][g] {
		x.store.Touch(e)
		x.dropSubscription(g, e)
	}
}

func (x *Index) dropSubscription(g *Group, e ecs.Entity) {
	delete(x.subscribers[e], g)
	if len(x.subscribers[e]) == 0 {
		delete(x.subscribers, e)
	}
	delete(g.entities, e)
	g.closeIfEmpty()
}

// UnsubscribeAll ends all the subscriptions to an entity.
func (x *Index) UnsubscribeAll(e ecs.Entity) {
	for g := range x.subscribers[e] {
		x.Unsubscribe(g, e)
	}
}

// Disband leaves a group, which may be nil, with no members and no subscriptions.
func (x *Index) Disband(g *Group) {
	if g == nil {
		return
	}
	for v := range g.members {
		g.Remove(v)
	}
	for e := range g.entities {
		x.dropSubscription(g, e)
	}
}

// LeaveGroups takes a viewer out of all its groups, and ends its own subscriptions.
func (x *Index) LeaveGroups(v *Viewer) {
	x.Disband(v.alone)
	v.alone = nil
	for len(v.groups) > 0 {
		v.groups[len(v.groups)-1].Remove(v)
	}
}

// EndSubscriptions ends them all, as the world is left.
func (x *Index) EndSubscriptions() {
	x.forgetArrivals()
	for e, groups := range x.subscribers {
		for g := range groups {
			x.dropSubscription(g, e)
		}
	}
}

// Subscribes reports whether a viewer subscribes to an entity, alone or in a group.
func (x *Index) Subscribes(v *Viewer, e ecs.Entity) bool { return x.subscribers[e].has(v) }

// AppendSubscribers appends those of an entity, once each and in no fixed order.
func (x *Index) AppendSubscribers(to []*Viewer, e ecs.Entity) []*Viewer {
	start := len(to)
	for g := range x.subscribers[e] {
		to = g.AppendMembers(to)
	}
	if len(x.subscribers[e]) < 2 {
		return to
	}
	SortViewers(to[start:])
	return to[:start+len(slices.Compact(to[start:]))]
}

// offerToSubscribers lists a doubtful entity for those who may see it wherever they are.
func (x *Index) offerToSubscribers(index int, groups subscribers) {
	for g := range groups {
		if len(g.arrivals) == 0 {
			x.withArrivals = append(x.withArrivals, g)
		}
		g.arrivals = append(g.arrivals, int32(index))
	}
}

func (x *Index) forgetArrivals() {
	for _, g := range x.withArrivals {
		g.arrivals = nil
	}
	clear(x.withArrivals)
	x.withArrivals = x.withArrivals[:0]
}

func (s *Selector) offerSubscribed(afresh bool) {
	if !afresh && len(s.index.withArrivals) == 0 {
		return
	}
	for _, g := range s.viewer.groups {
		if !afresh {
			s.offered = append(s.offered, g.arrivals...)
			continue
		}
		for e := range g.entities {
			s.offered = append(s.offered, int32(e.Index()))
		}
	}
}
