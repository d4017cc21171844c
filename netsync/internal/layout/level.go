package layout

import "github.com/chitin-ecs/chitin/internal/model"

// Level is how much of an entity a client may know. A lane's is the least that sees it.
// Neither of Team and Subscriber includes the other, so compare levels with [Level.Sees].
type Level uint8

// The levels, in the order of their lanes.
const (
	Public         Level = 0
	Team           Level = 1
	Subscriber     Level = 2
	TeamSubscriber       = Team | Subscriber
	Owner          Level = 4
	// Levels counts them, and stands for nobody's.
	Levels Level = 5
)

// Ranks counts the values of [Level.Rank].
const Ranks = 3

// LevelSet has a bit for each level.
type LevelSet uint8

// Has reports whether a level is in the set.
func (s LevelSet) Has(l Level) bool { return s>>(l%8)&1 != 0 }

// LevelOf returns the least level in a field's audience, or [Levels] for nobody.
func LevelOf(audience model.Audience) Level {
	switch audience {
	case model.Everyone:
		return Public
	case model.Teammates:
		return Team
	case model.Subscribers:
		return Subscriber
	case model.Owner:
		return Owner
	}
	return Levels
}

// SeenBy returns the levels that include this one.
func (l Level) SeenBy() LevelSet {
	const sets = 0b11111 | 0b11010<<8 | 0b11100<<16 | 0b11000<<24 | 0b10000<<32 // a byte for each level
	return LevelSet(uint64(sets) >> (l % 8 * 8))
}

// Sees reports whether a level includes another, such as a lane's.
func (l Level) Sees(other Level) bool { return other.SeenBy().Has(l) }

// Meet returns the highest level that both include.
func (l Level) Meet(other Level) Level {
	if l == Owner || other == Owner {
		return min(l, other)
	}
	return l & other
}

// Rank leaves out whether a level subscribes: it is 0 for the public, 1 for the team and 2 for the owner.
func (l Level) Rank() int { return int(l&Team | l&Owner>>1) }

// LevelAt returns the level of a rank. An owner needs no subscription.
func LevelAt(rank int, subscribes bool) Level {
	switch {
	case rank == Owner.Rank():
		return Owner
	case subscribes:
		return Level(rank) | Subscriber
	}
	return Level(rank)
}

// Subscribes reports whether a level is one that only a subscription gives.
func (l Level) Subscribes() bool { return l&Subscriber != 0 }
