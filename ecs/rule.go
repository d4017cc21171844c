package ecs

// EntityRule is how one entity is replicated, in place of its kind's rule. The
// world only keeps it for the server, so that it lasts as long as the entity and
// is saved with it. It is no part of [World.Hash].
type EntityRule struct {
	Interest uint8
	Priority float32
	// These are as in netsync.Rule.
	SendRate, FarSendRate uint16
	Far                   float32
	// Filtered says that the rule has a filter. A save cannot keep the Filter
	// itself, so it is nil after a load.
	Filtered bool
	Filter   any
}

// SetRule gives a living entity a rule, even if it is not yet created. It does nothing for any other.
func (r Raw) SetRule(e Entity, rule EntityRule) {
	r.w.mustBeSerial()
	if r.w.Alive(e) {
		r.w.rules[e] = rule
	}
}

// Rule returns an entity's own rule, or false if it has none. A despawned entity
// keeps its rule until its removal has taken effect and observers have heard of it.
func (r Raw) Rule(e Entity) (EntityRule, bool) {
	if len(r.w.rules) == 0 {
		return EntityRule{}, false
	}
	rule, ok := r.w.rules[e]
	return rule, ok
}
