package interest

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
)

// Owner returns an entity's owner, or nil.
func (x *Index) Owner(e ecs.Entity) *Viewer {
	if i, ok := x.store.Find(e); ok {
		return x.policies.at(i).owner
	}
	return nil
}

// LastOwner is Owner that also knows an entity that has died since the last frame.
func (x *Index) LastOwner(e ecs.Entity) *Viewer { return x.policyOf(e).owner }

// SetOwner makes a living entity a viewer's own, or with nil nobody's. A change of owner ends its prediction.
func (x *Index) SetOwner(e ecs.Entity, owner *Viewer) {
	i, alive := x.store.Touch(e)
	if !alive || x.policies.at(i).owner == owner {
		return
	}
	if former := x.policies.at(i).owner; former != nil && former.Avatar == e {
		former.Avatar = ecs.None
	}
	x.unlistOwned(i)
	x.store.SetRole(i, packet.WatchedRole)
	x.store.SetKey(i, 0)
	p := policy{rule: x.policies.at(i).rule, owner: owner}
	if owner != nil {
		owner.owned = append(owner.owned, e)
		p.ownedAt = int32(len(owner.owned))
	}
	x.policies.set(i, p)
}

// Control makes an entity one that a viewer owns and predicts in a role, and reports whether it is alive.
func (x *Index) Control(e ecs.Entity, owner *Viewer, role int64) bool {
	x.SetOwner(e, owner)
	if !x.world.Alive(e) {
		return false
	}
	if !slices.Contains(owner.predicted, e) {
		owner.predicted = append(owner.predicted, e)
	}
	x.store.SetRole(e.Index(), role)
	return true
}

// Disown leaves all that a viewer owns with no owner.
func (x *Index) Disown(v *Viewer) {
	for len(v.owned) > 0 {
		e := v.owned[len(v.owned)-1]
		x.unlistOwned(e.Index())
		x.SetOwner(e, nil)
	}
}

// unlistOwned takes an entity off its owner's lists, where the last one takes its place.
func (x *Index) unlistOwned(index int) {
	p := x.policies.at(index)
	if p.ownedAt == 0 {
		return
	}
	owner := p.owner
	last := owner.owned[len(owner.owned)-1]
	owner.owned[p.ownedAt-1] = last
	owner.owned = owner.owned[:len(owner.owned)-1]
	moved := x.policies.at(last.Index())
	moved.ownedAt = p.ownedAt
	x.policies.set(last.Index(), moved)
	p.ownedAt = 0
	x.policies.set(index, p)
	if at := slices.Index(owner.predicted, x.store.States[index].Entity); at >= 0 {
		owner.predicted = slices.Delete(owner.predicted, at, at+1)
	}
}
