package level

import (
	"maps"
	"slices"

	"github.com/chitin-ecs/chitin/internal/yamldoc"
)

// moverLinks holds what refers to movers by name, until all of them are read.
type moverLinks struct {
	triggers []*yamldoc.Node // what each activates
	movers   []fields

	named map[string][]int
	names []string
	count int
}

func (r *mapReader) linkMovers() {
	movers := r.source.Movers
	r.links.named = map[string][]int{}
	groups := map[string]int{}
	for i := range movers {
		if name := movers[i].Entity.Name; name != "" {
			r.links.named[name] = append(r.links.named[name], i)
		}
		if group, ok := r.String(r.links.movers[i]["group"]); ok {
			if groups[group] == 0 {
				groups[group] = len(groups) + 1
			}
			movers[i].Group = groups[group]
		}
	}
	r.links.names = slices.Sorted(maps.Keys(r.links.named))
	var operated []int // by a trigger or a button
	for i, n := range r.links.triggers {
		r.source.Triggers[i].Activates = r.activated(n)
		operated = append(operated, r.source.Triggers[i].Activates...)
	}
	for i, f := range r.links.movers {
		movers[i].Activates = r.activated(f["activates"])
		if movers[i].Kind == Button {
			operated = append(operated, movers[i].Activates...)
		}
	}
	r.lockDoors(operated)
}

// lockDoors keeps some doors, and their groups, shut to those who approach, unless the map says otherwise.
func (r *mapReader) lockDoors(operated []int) {
	movers := r.source.Movers
	locked := make([]bool, len(movers))
	lockedGroups := map[int]bool{}
	for _, i := range operated {
		locked[i] = true
		lockedGroups[movers[i].Group] = movers[i].Group != 0
	}
	for i, f := range r.links.movers {
		m := &movers[i]
		if m.Kind == Door && f["activation"] == nil && (locked[i] || lockedGroups[m.Group]) {
			m.Activation = 0
		}
		if f["reach"] != nil && m.Activation&ByApproach == 0 {
			r.Errorf(f["reach"].Pos, "reach has no effect unless activation has approach")
		}
	}
}

// activated reads one name or a list, and returns every mover that has one of them.
func (r *mapReader) activated(n *yamldoc.Node) (movers []int) {
	for _, item := range r.oneOrMore(n) {
		name, ok := r.String(item)
		if !ok || r.links.count > maxLinks {
			continue
		}
		found := r.links.named[name]
		r.links.count += len(found)
		switch {
		case len(found) == 0:
			r.Unknown(item.Pos, "mover", name, r.links.names)
		case r.links.count > maxLinks:
			r.Errorf(item.Pos, "this takes the map past the limit of %d links to movers", maxLinks)
		default:
			movers = append(movers, found...)
		}
	}
	slices.Sort(movers)
	return slices.Compact(movers)
}
