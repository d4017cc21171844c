package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
)

// SetOwner makes an entity a client's own, or with nil nobody's. An owner always
// sees the entity, and gets all of its replicated fields.
func (s *Server) SetOwner(e ecs.Entity, owner *Peer) {
	i, ok := s.touch(e)
	if owner != nil && owner.gone {
		owner = nil
	}
	if !ok || s.records[i].owner == owner {
		return
	}
	p, r := &s.presences[i], &s.records[i]
	if r.owner != nil && r.owner.avatar == e {
		r.owner.avatar = ecs.None
	}
	s.unlist(i)
	r.owner, p.Owner = nil, nil
	r.role = watchedRole
	r.key = 0
	if owner != nil {
		r.owner, p.Owner = owner, &owner.viewer
		owner.owned = append(owner.owned, e)
		r.ownedAt = int32(len(owner.owned))
	}
}

// Owner returns an entity's owner, or nil.
func (s *Server) Owner(e ecs.Entity) *Peer {
	if i, ok := s.find(e); ok {
		return s.records[i].owner
	}
	return nil
}

// setRole has an owned entity predicted.
func (s *Server) setRole(i int, role int64) {
	r := &s.records[i]
	if r.role == watchedRole {
		r.owner.predicted = append(r.owner.predicted, s.presences[i].entity)
	}
	r.role = role
}

// unlist takes an entity off its owner's lists. The last one takes its place.
func (s *Server) unlist(i int) {
	r := &s.records[i]
	if r.ownedAt == 0 {
		return
	}
	owner := r.owner
	last := owner.owned[len(owner.owned)-1]
	owner.owned[r.ownedAt-1] = last
	owner.owned = owner.owned[:len(owner.owned)-1]
	s.records[last.Index()].ownedAt = r.ownedAt
	r.ownedAt = 0
	if at := slices.Index(owner.predicted, s.presences[i].entity); at >= 0 {
		owner.predicted = slices.Delete(owner.predicted, at, at+1)
	}
}

// abandonEntities despawns a client's avatar, and leaves what else it owns with no owner.
func (p *Peer) abandonEntities() {
	s := p.server
	p.gone = true
	s.world.Despawn(p.avatar)
	for len(p.owned) > 0 {
		e := p.owned[len(p.owned)-1]
		s.unlist(e.Index())
		s.SetOwner(e, nil)
	}
}

// notePuppet marks an entity as one that steps move, which clients draw by the steps' times.
func (s *Server) notePuppet(e ecs.Entity) {
	if i, ok := s.find(e); ok && !s.records[i].puppet {
		s.touch(e)
		s.records[i].puppet = true
	}
}
