package interest

import (
	"iter"

	"github.com/chitin-ecs/chitin/netsync/internal/bitset"
	"github.com/chitin-ecs/chitin/netsync/internal/memory"
)

// groups sorts entities into numbered groups. An entity may be in several, and joins or leaves one at a fixed cost.
type groups struct {
	members [][]int32 // by group, in no fixed order
	// first is by entity index. Any further memberships of an entity are in more, whose first is not used.
	first, more []membership
	free        []int32 // in more
}

type membership struct {
	group int32
	at    int32 // among its members, plus one; 0 if there is no membership
	next  int32 // in more
}

// list lends a group's members.
func (g *groups) list(group int32) []int32 {
	if int(group) >= len(g.members) {
		return nil
	}
	return g.members[group]
}

// add needs an entity that is not yet in the group.
func (g *groups) add(index int, group int32) {
	memory.Extend(&g.members, int(group)+1)
	memory.Extend(&g.first, index+1)
	g.members[group] = append(g.members[group], int32(index))
	joined := membership{group: group, at: int32(len(g.members[group]))}
	if g.first[index].at != 0 {
		joined.next = g.keep(g.first[index])
	}
	g.first[index] = joined
}

func (g *groups) keep(m membership) int32 {
	if last := len(g.free) - 1; last >= 0 {
		at := g.free[last]
		g.free = g.free[:last]
		g.more[at] = m
		return at
	}
	if len(g.more) == 0 {
		g.more = append(g.more, membership{})
	}
	g.more = append(g.more, m)
	return int32(len(g.more) - 1)
}

// of yields an entity's memberships, the newest first.
func (g *groups) of(index int) iter.Seq[*membership] {
	return func(yield func(*membership) bool) {
		if index >= len(g.first) || g.first[index].at == 0 {
			return
		}
		for m := &g.first[index]; yield(m) && m.next != 0; {
			m = &g.more[m.next]
		}
	}
}

// has reports whether an entity is in any group.
func (g *groups) has(index int) bool { return index < len(g.first) && g.first[index].at != 0 }

// remove takes an entity out of all its groups.
func (g *groups) remove(index int) {
	if index >= len(g.first) {
		return
	}
	for m := range g.of(index) {
		members := g.members[m.group]
		last := members[len(members)-1]
		members[m.at-1] = last
		g.members[m.group] = members[:len(members)-1]
		for other := range g.of(int(last)) {
			if other.group == m.group {
				other.at = m.at
			}
		}
		if m.next != 0 {
			g.free = append(g.free, m.next)
		}
	}
	g.first[index] = membership{}
}

// inAny reports whether an entity is in one of a set of groups.
func (g *groups) inAny(index int, set bitset.Set) bool {
	for m := range g.of(index) {
		if set.Has(int(m.group)) {
			return true
		}
	}
	return false
}
