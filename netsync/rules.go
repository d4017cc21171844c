package netsync

import (
	"cmp"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
)

// Interest says which clients see an entity. Combine values with |. Its owner always does.
type Interest uint8

// The interests.
const (
	// Nearby is clients within their radius of it. One with no position is near them all.
	Nearby = Interest(interest.Nearby)
	// Teammates is clients of its team, wherever they are.
	Teammates = Interest(interest.Teammates)
	// Always is every client.
	Always = Interest(interest.Always)
	// OwnerOnly is no client but its owner.
	OwnerOnly = Interest(interest.OwnerOnly)
)

// Rule says who gets an entity, and how urgently.
type Rule struct {
	// Interest is Nearby unless set.
	Interest Interest
	// Priority is its share of a client's budget when that runs short. It is 1
	// unless set, and counts up to four times as much for what is close.
	Priority float32
	// Filter, if set, may hide the entity from a client that Nearby or Always
	// would show it to. It runs on several goroutines at once, and also when an
	// event about the entity is emitted. It may only read.
	Filter func(peer *Peer, e ecs.Entity) bool
}

func (r Rule) withDefaults() *Rule {
	r.Interest = cmp.Or(r.Interest, Nearby)
	if !(r.Priority > 0) {
		r.Priority = 1
	}
	return &r
}

// kindRules returns the rule of each kind index: its own, or that of the nearest kind that it extends.
func kindRules(w *ecs.World, given map[ecs.Kind]Rule) []*Rule {
	kinds, extends := w.Raw().Kinds(), map[ecs.Kind]ecs.Kind{}
	for _, k := range kinds {
		extends[k.Kind] = k.Extends
	}
	rules := []*Rule{layout.Kindless: given[ecs.NoKind].withDefaults(), layout.Resources: {Interest: Always, Priority: 8}}
	for _, k := range kinds {
		var rule Rule
		for kind, found := k.Kind, false; kind != ecs.NoKind && !found; kind = extends[kind] {
			rule, found = given[kind]
		}
		rules = append(rules, rule.withDefaults())
	}
	return rules
}

// SetRule gives one entity a rule of its own, in place of its kind's. The rule lives
// in the world, so it needs no server yet, and a save keeps it. A save cannot keep
// a Filter: that entity loads as [OwnerOnly], until it is given a rule again.
func SetRule(w *ecs.World, e ecs.Entity, rule Rule) {
	w.Raw().SetRule(e, ecs.EntityRule{Interest: uint8(rule.Interest), Priority: rule.Priority, Filtered: rule.Filter != nil, Filter: rule.Filter})
	if s, ok := ecs.Service[*Server](w); ok && s.world == w {
		if i, alive := s.touch(e); alive {
			s.records[i].rule = s.ownRule(w, e)
		}
	}
}

// SetRule is the function [SetRule] for the server's world, or after
// [Server.ChangeWorld] for the next one, if that has the entity.
//
// Two worlds may each have an entity with the same handle. On the tick of a change of world
// the server then logs a warning, and hides both if the rule hides, so that no secret gets out.
func (s *Server) SetRule(e ecs.Entity, rule Rule) {
	here, there := s.world.Alive(e), s.next != nil && s.next.Alive(e)
	switch {
	case there:
		SetRule(s.next, e, rule)
		if here && s.running { // this world has one more frame to send
			s.hideInCase(s.stage, e, rule)
		}
	case here:
		before := s.ruleIn(s.stage, e)
		if earlier, ok := s.recentRules[e]; ok {
			before = earlier.before
		}
		s.recentRules[e] = recentRule{before, rule, time.Now()}
		SetRule(s.world, e, rule)
	case len(s.strayRules) < maxInView:
		s.strayRules[e] = rule // ChangeWorld may be about to bring it
	}
}

// recentRule is one that Server.SetRule has just given, and what it replaced.
type recentRule struct {
	before *Rule
	given  Rule
	at     time.Time // a world that was made later was not meant
}

// carryRules gives the next world the rules that may have been meant for it.
func (s *Server) carryRules(next *stage) {
	for e, rule := range s.strayRules {
		SetRule(next.world, e, rule)
	}
	for e, recent := range s.recentRules {
		if !next.world.Raw().Created().After(recent.at) && next.world.Alive(e) && s.world.Alive(e) {
			s.hideInCase(next, e, recent.given)
			s.hideInCase(s.stage, e, *recent.before)
		}
	}
	clear(s.strayRules)
	clear(s.recentRules)
}

// hideInCase gives an entity a rule that may not be meant for it, if that hides it more.
func (s *Server) hideInCase(st *stage, e ecs.Entity, rule Rule) {
	s.logs.warnOnce("Server.SetRule cannot tell which world's entity is meant, so a rule that hides applies to both: call netsync.SetRule with the world", "")
	if rule.Interest == OwnerOnly || rule.withDefaults().hides() && !s.ruleIn(st, e).hides() {
		SetRule(st.world, e, rule)
	}
}

// hides reports whether a rule may keep an entity from a client that is beside it.
func (r *Rule) hides() bool { return r.Filter != nil || r.Interest&(Nearby|Always) == 0 }

// ruleIn returns the rule that holds for a living entity.
func (s *Server) ruleIn(st *stage, e ecs.Entity) *Rule {
	kind, _ := st.world.Raw().LatestKind(e)
	index := st.protocol.KindIndex(kind)
	if e == st.world.Resources() {
		index = layout.Resources
	}
	return cmp.Or(s.ownRule(st.world, e), st.rules[index])
}

// ownRule returns the rule that a world keeps for an entity, or nil.
func (s *Server) ownRule(w *ecs.World, e ecs.Entity) *Rule {
	kept, ok := w.Raw().Rule(e)
	if !ok {
		return nil
	}
	rule := Rule{Interest: Interest(kept.Interest), Priority: kept.Priority}
	rule.Filter, _ = kept.Filter.(func(*Peer, ecs.Entity) bool)
	if kept.Filtered && rule.Filter == nil {
		s.logs.warnOnce("an entity's rule lost its Filter in a save, so only its owner sees it until SetRule is called again", w.KindName(w.KindOf(e)))
		rule.Interest = OwnerOnly
	}
	return rule.withDefaults()
}
