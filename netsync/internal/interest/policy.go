package interest

import "github.com/chitin-ecs/chitin/netsync/internal/bitset"

// policy is what the game has said of one entity.
type policy struct {
	rule    *Rule // its own, if it has one
	owner   *Viewer
	ownedAt int32 // its place in the owner's list, plus one
}

// policies holds them by entity index. Most entities have the zero policy, which takes one bit.
type policies struct {
	byIndex map[int32]policy
	has     bitset.Set
	ruled   bitset.Set // those with a rule, so that finding that needs no look at the many that only have owners
}

// at needs an index that has been set.
func (p *policies) at(index int) policy {
	if !p.has.Has(index) {
		return policy{}
	}
	return p.byIndex[int32(index)]
}

func (p *policies) set(index int, to policy) {
	p.has.Grow(index + 1)
	p.ruled.Grow(index + 1)
	p.ruled.Remove(index)
	if to.rule != nil {
		p.ruled.Add(index)
	}
	switch {
	case to != policy{}:
		p.byIndex[int32(index)] = to
		p.has.Add(index)
	case p.has.Has(index):
		delete(p.byIndex, int32(index))
		p.has.Remove(index)
	}
}
