package bsp

import (
	"slices"
	"strings"

	"github.com/chitin-ecs/chitin/level"
)

// relayClasses are the point entities that fire their target when they are fired.
var relayClasses = []string{"target_relay", "trigger_relay", "target_delay"}

// wiring holds what a name stands for, in lower case, when something fires it.
type wiring struct {
	movers map[string][]int
	relays map[string][]level.Entity
}

// linkMovers works out what starts each door, button and lift.
func (c *converter) linkMovers() error {
	w := wiring{map[string][]int{}, map[string][]level.Entity{}}
	for i := range c.source.Movers {
		m := &c.source.Movers[i]
		if name := strings.ToLower(m.Entity.Name); name != "" && m.Kind != level.Train {
			w.movers[name] = append(w.movers[name], i)
		}
	}
	for _, e := range c.source.Entities {
		if name := strings.ToLower(e.Name); name != "" && slices.Contains(relayClasses, strings.ToLower(e.Class)) {
			w.relays[name] = append(w.relays[name], e)
		}
	}
	var err error
	for i := range c.source.Triggers {
		t := &c.source.Triggers[i]
		t.Activates, err = c.firedBy(t.Entity, w)
		if err != nil {
			return err
		}
	}
	for i := range c.source.Movers {
		m := &c.source.Movers[i]
		if m.Kind == level.Train {
			continue
		}
		m.Activates, err = c.firedBy(m.Entity, w)
		if err != nil {
			return err
		}
		if m.Kind == level.Button && len(m.Activates) == 0 {
			c.warnings.add("buttons that start no mover have no effect", m.Entity.Properties["target"])
		}
	}
	c.freeMovers(c.groupTeams())
	return nil
}

// firedBy returns the movers that an entity's target stands for, through any relays.
func (c *converter) firedBy(e level.Entity, w wiring) ([]int, error) {
	var movers []int
	delayed := false
	seen := map[string]bool{}
	for queue := []level.Entity{e}; len(queue) > 0; queue = queue[1:] {
		name := strings.ToLower(queue[0].Properties["target"])
		delayed = delayed || strings.EqualFold(queue[0].Class, "target_delay")
		if err := c.spend(targetElements + len(name)); err != nil {
			return nil, err
		}
		if seen[name] {
			continue
		}
		seen[name] = true
		movers = append(movers, w.movers[name]...)
		queue = append(queue, w.relays[name]...)
	}
	if delayed && len(movers) > 0 {
		c.warnings.add("a target_delay starts movers at once", e.Properties["target"])
	}
	slices.Sort(movers)
	return movers, c.spend(len(movers))
}

// groupTeams gives the doors of each team a Group, and returns the members of each Group.
// If one member needs a trigger or a shot, approaching the others opens none.
func (c *converter) groupTeams() map[int][]int {
	movers := c.source.Movers
	groups := map[string]int{}
	members := map[int][]int{}
	locked := map[int]bool{}
	for i := range movers {
		m := &movers[i]
		team := strings.ToLower(m.Entity.Properties["team"])
		if team == "" || m.Kind == level.Train {
			continue
		}
		if groups[team] == 0 {
			groups[team] = len(groups) + 1
		}
		m.Group = groups[team]
		members[m.Group] = append(members[m.Group], i)
		locked[m.Group] = locked[m.Group] || m.Activation&^level.ByDamage == 0
	}
	for i := range movers {
		if m := &movers[i]; locked[m.Group] && m.Activation&level.ByApproach != 0 {
			m.Activation = 0
		}
	}
	return members
}

// freeMovers lets players start the movers that nothing else here can, such as those
// that a timer or a script would start, so that they do not wall off a part of the map.
func (c *converter) freeMovers(teams map[int][]int) {
	movers := c.source.Movers
	started := make([]bool, len(movers))
	start := func(queue ...int) {
		for queue = slices.Clone(queue); len(queue) > 0; queue = queue[1:] {
			if m := &movers[queue[0]]; !started[queue[0]] {
				started[queue[0]] = true
				queue = append(append(queue, m.Activates...), teams[m.Group]...)
				delete(teams, m.Group)
			}
		}
	}
	for _, t := range c.source.Triggers {
		start(t.Activates...)
	}
	for i := range movers {
		if movers[i].Kind == level.Train || movers[i].Activation != 0 {
			start(i)
		}
	}
	for i := range movers {
		m := &movers[i]
		switch {
		case started[i]:
			continue
		case m.Kind == level.Lift:
			m.Activation = level.ByStanding
		case spawnFlags(m.Entity)&startOpenFlag != 0:
			c.warnings.add("doors that start open, and that no trigger or button closes, stay open", m.Entity.Name)
			continue
		default:
			m.Activation = level.ByApproach
		}
		c.warnings.add("movers that no trigger or button starts are started by players who come to them", m.Entity.Name)
	}
}
