package netsync

import (
	"errors"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
)

// Interest says which clients see an entity. Combine values with |. Its owner always does,
// but nobody sees a child without seeing its parents.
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
	// Subscribers is clients that subscribe to it, wherever they are.
	Subscribers = Interest(interest.Subscribers)
)

// Rule says who gets an entity, how urgently and how often.
type Rule struct {
	// Interest, unless it is set, is the kind's if the schema gives that one.
	// Otherwise it is Nearby, or for a child all who see its parents.
	Interest Interest
	// Priority is its share of a client's budget when that runs short. It is 1
	// unless set, and counts up to four times as much for what is close.
	Priority float32
	// Filter, if set, may hide the entity from a client that Nearby or Always
	// would show it to. It runs on several goroutines at once, and also when an
	// event about the entity is emitted. It may only read.
	Filter func(peer *Peer, e ecs.Entity) bool

	// SendRate is the most times in a second that its changes are sent to a client that does not own it. At 0 each
	// tick's are. Clients draw it later by the time between two, less a tick, so that it moves steadily.
	SendRate int
	// FarSendRate, if set, is a lower rate for a client that is Far from it, or further. The rate starts to fall at half that distance.
	FarSendRate int
	// Far is the client's radius unless set.
	Far float32
}

func (r Rule) check() error {
	if r.SendRate < 0 || r.FarSendRate < 0 || !(r.Far >= 0) {
		return errors.New("netsync: a rule's send rates and its Far cannot be negative")
	}
	return nil
}

func (r Rule) forViewers() interest.Rule {
	rule := interest.Rule{Scope: interest.Scope(r.Interest), Priority: r.Priority}
	rule.Rates = interest.Rates{SendRate: r.SendRate, FarSendRate: r.FarSendRate, Far: r.Far}
	if r.Filter != nil {
		rule.Filter = func(c interest.Client, e ecs.Entity) bool { return r.Filter(c.(*Peer), e) }
	}
	return rule
}

// SetRule gives one entity a rule of its own, in place of its kind's. The rule lives
// in the world, so it needs no server yet, and a save keeps it. A save cannot keep
// a Filter: that entity loads as [OwnerOnly], until it is given a rule again.
func SetRule(w *ecs.World, e ecs.Entity, rule Rule) {
	if s, ok := ecs.Service[*Server](w); ok {
		s.checkRule(rule)
	}
	storeRule(w, e, rule.forViewers())
}

func (s *Server) checkRule(rule Rule) {
	if rule.check() != nil {
		s.logs.warnOnce("SetRule takes a send rate or a Far that is negative as 0", "")
	}
}

func storeRule(w *ecs.World, e ecs.Entity, rule interest.Rule) {
	interest.StoreRule(w, e, rule)
	if s, ok := ecs.Service[*Server](w); ok && s.world == w {
		s.index.ReloadRule(e)
	}
}

// SetRule is the function [SetRule] for the server's world, or after
// [Server.ChangeWorld] for the next one, if that has the entity.
//
// Two worlds may each have an entity with the same handle. On the tick of a change of world
// the server then logs a warning, and hides both if the rule hides, so that no secret gets out.
func (s *Server) SetRule(e ecs.Entity, rule Rule) {
	s.checkRule(rule)
	given := rule.forViewers()
	here := s.world.Alive(e)
	switch {
	case s.next != nil && s.next.Alive(e):
		storeRule(s.next, e, given)
		if here && s.running { // this world has one more frame to send
			s.hideInCase(s.servedWorld, e, given)
		}
	case here:
		s.rules.noteGiven(e, s.index.RuleOf(e), given)
		storeRule(s.world, e, given)
	default:
		s.rules.noteStray(e, given)
	}
}

// recentRules remembers those from Server.SetRule that may have been meant for a world that ChangeWorld is about to bring.
type recentRules struct {
	// stray has those since the last Step began, for entities that the world lacks.
	stray map[ecs.Entity]interest.Rule
	// given has the others, within a Step or between two.
	given map[ecs.Entity]givenRule
}

type givenRule struct {
	before, after interest.Rule
	at            time.Time // a world that was made later was not meant
}

func (r *recentRules) noteStray(e ecs.Entity, rule interest.Rule) {
	if r.stray == nil {
		r.stray = map[ecs.Entity]interest.Rule{}
	}
	if len(r.stray) < maxStrayRules {
		r.stray[e] = rule
	}
}

func (r *recentRules) noteGiven(e ecs.Entity, before, after interest.Rule) {
	if r.given == nil {
		r.given = map[ecs.Entity]givenRule{}
	}
	if earlier, ok := r.given[e]; ok {
		before = earlier.before
	}
	r.given[e] = givenRule{before, after, time.Now()}
}

func (r *recentRules) startTurn() {
	clear(r.stray)
	clear(r.given)
}

func (r *recentRules) endTurn() { clear(r.given) }

// carryRules gives the next world the rules that may have been meant for it.
func (s *Server) carryRules(next *servedWorld) {
	for e, rule := range s.rules.stray {
		storeRule(next.world, e, rule)
	}
	for e, given := range s.rules.given {
		if !next.world.Raw().Created().After(given.at) && next.world.Alive(e) && s.world.Alive(e) {
			s.hideInCase(next, e, given.after)
			s.hideInCase(s.servedWorld, e, given.before)
		}
	}
	s.rules = recentRules{}
}

// hideInCase gives an entity a rule that may not be meant for it, if that hides it more.
func (s *Server) hideInCase(in *servedWorld, e ecs.Entity, rule interest.Rule) {
	s.logs.warnOnce("Server.SetRule cannot tell which world's entity is meant, so a rule that hides applies to both: call netsync.SetRule with the world", "")
	if rule.Scope == interest.OwnerOnly || rule.Hides() && !in.index.RuleOf(e).Hides() {
		storeRule(in.world, e, rule)
	}
}
