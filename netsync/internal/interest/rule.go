package interest

import (
	"cmp"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Filter is a game's own test of whether a client may see an entity.
type Filter func(Client, ecs.Entity) bool

// Rule says who gets an entity, and how urgently.
type Rule struct {
	Scope    Scope   // see [Index.scopeOf] for one that is not set
	Priority float32 // 1 unless set
	Filter   Filter
	Rates
	nearLag, farLag session.Lag // once an index has it
}

func (r Rule) withDefaults() *Rule {
	if !(r.Priority > 0) {
		r.Priority = 1
	}
	r.SendRate = min(max(r.SendRate, 0), ecs.MaxRate)
	r.FarSendRate = min(max(r.FarSendRate, 0), ecs.MaxRate)
	return &r
}

// Hides reports whether a rule may keep an entity from a client that is beside it.
func (r Rule) Hides() bool { return r.Filter != nil || cmp.Or(r.Scope, Nearby)&(Nearby|Always) == 0 }

// kindRules returns the rule of each kind index: its own, or that of the nearest kind that it extends.
func kindRules(w *ecs.World, given map[ecs.Kind]Rule, declared []Scope) []*Rule {
	schema := w.Raw().Model()
	rules := []*Rule{layout.Kindless: given[ecs.NoKind].withDefaults(), layout.Resources: {Scope: Always, Priority: 8}}
	for i := range schema.Kinds {
		var rule Rule
		found := false
		for k := &schema.Kinds[i]; k != nil && !found; k = schema.Kind(k.Extends) {
			rule, found = given[ecs.Kind(k.ID)]
		}
		rule.Scope = cmp.Or(declared[len(rules)], rule.Scope)
		rules = append(rules, rule.withDefaults())
	}
	return rules
}

// declaredScopes returns the scope of each kind index for which the schema has an interest, and 0 for the others.
// It is that of the nearest kind, up through extends, that has one in the game's rules or in the schema.
func declaredScopes(w *ecs.World, given map[ecs.Kind]Rule) []Scope {
	schema := w.Raw().Model()
	scopes := []Scope{layout.Kindless: 0, layout.Resources: 0}
	for i := range schema.Kinds {
		var scope Scope
		declared := false
		for k := &schema.Kinds[i]; k != nil && !declared; k = schema.Kind(k.Extends) {
			scope = cmp.Or(scope, given[ecs.Kind(k.ID)].Scope, Scope(k.Interest))
			declared = k.Interest != 0
		}
		if !declared {
			scope = 0
		}
		scopes = append(scopes, scope)
	}
	return scopes
}

// scopeOf returns the scope that a rule gives an entity of a kind index. If neither it nor
// the schema has one, that is Nearby, or for a child every viewer that sees its parents.
func (x *Index) scopeOf(rule *Rule, kind int32, isChild bool) Scope {
	switch {
	case rule.Scope != 0:
		return rule.Scope
	case x.declaredScopes[kind] != 0:
		return x.declaredScopes[kind]
	case isChild:
		return Always
	}
	return Nearby
}

// StoreRule keeps an entity's own rule in its world. An index that follows the world needs [Index.ReloadRule].
func StoreRule(w *ecs.World, e ecs.Entity, rule Rule) {
	rates := rule.withDefaults().Rates
	w.Raw().SetRule(e, ecs.EntityRule{
		Interest: uint8(rule.Scope), Priority: rule.Priority, Filtered: rule.Filter != nil, Filter: rule.Filter,
		SendRate: uint16(rates.SendRate), FarSendRate: uint16(rates.FarSendRate), Far: rates.Far,
	})
}

// ReloadRule takes an entity's own rule from the world.
func (x *Index) ReloadRule(e ecs.Entity) {
	if i, alive := x.store.Touch(e); alive {
		p := x.policies.at(i)
		p.rule = x.ownRule(e)
		x.policies.set(i, p)
	}
}

// RuleOf returns the rule that holds for an entity that has a row in the world.
func (x *Index) RuleOf(e ecs.Entity) Rule {
	kind := x.latestKind(e)
	rule := *cmp.Or(x.ownRule(e), x.kindRules[kind])
	rule.Scope = cmp.Or(rule.Scope, x.declaredScopes[kind])
	return rule
}

// latestKind returns the kind index of an entity that has a row in the world, created or not.
func (x *Index) latestKind(e ecs.Entity) int32 {
	kind, _ := x.world.Raw().LatestKind(e)
	return int32(x.store.Protocol.KindIndexOf(e, kind))
}

// ownRule returns the rule that the world keeps for an entity, or nil.
func (x *Index) ownRule(e ecs.Entity) *Rule {
	kept, ok := x.world.Raw().Rule(e)
	if !ok {
		return nil
	}
	rule := Rule{Scope: Scope(kept.Interest), Priority: kept.Priority, Rates: Rates{int(kept.SendRate), int(kept.FarSendRate), kept.Far}}
	rule.Filter, _ = kept.Filter.(Filter)
	if kept.Filtered && rule.Filter == nil {
		x.config.Warn("an entity's rule lost its Filter in a save, so only its owner sees it until SetRule is called again", x.world.KindName(x.world.KindOf(e)))
		rule.Scope = OwnerOnly
	}
	own := rule.withDefaults()
	x.noteRates(own)
	return own
}
