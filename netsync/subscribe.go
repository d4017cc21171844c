package netsync

import "github.com/chitin-ecs/chitin/ecs"

// Subscribe makes the client a subscriber of a living entity of the server's present world. It then gets the fields and
// components with `replicate: subscribers` while it sees the entity, and the events with `to: subscribers`. If the entity's
// interest includes [Subscribers], it sees it too. That lasts until the entity, the world or the client's session ends.
func (p *Peer) Subscribe(e ecs.Entity) {
	if !p.gone {
		p.server.index.Subscribe(p.viewer.Alone(), e)
	}
}

// Unsubscribe undoes [Peer.Subscribe], however often that was called. Unless one of the client's
// groups subscribes too, the subscribers' fields return to the kind's values in its world.
func (p *Peer) Unsubscribe(e ecs.Entity) {
	if !p.gone {
		p.server.index.Unsubscribe(p.viewer.Alone(), e)
	}
}

// Subscribes reports whether the client is a subscriber of a living entity, itself or through a group.
func (p *Peer) Subscribes(e ecs.Entity) bool {
	return p.server.world.Alive(e) && p.server.index.Subscribes(&p.viewer, e)
}

// Subscribe is [Peer.Subscribe] for code that has only the world. The subscriber is the client that owns player at this
// moment, such as its avatar. With no such client, as for a bot or in a world with no server, it does nothing.
func Subscribe(w *ecs.World, player, e ecs.Entity) {
	if p := ownerIn(w, player); p != nil {
		p.Subscribe(e)
	}
}

// Unsubscribe undoes [Subscribe].
func Unsubscribe(w *ecs.World, player, e ecs.Entity) {
	if p := ownerIn(w, player); p != nil {
		p.Unsubscribe(e)
	}
}

func ownerIn(w *ecs.World, e ecs.Entity) *Peer {
	if s, ok := ecs.Service[*Server](w); ok && s.world == w {
		return s.Owner(e)
	}
	return nil
}

// Subscription is the clients that subscribe to one entity, at whatever moment it is used.
type Subscription struct {
	server *Server
	entity ecs.Entity
	epoch  int // of the entity's world
}

// Subscribers returns those of an entity of the present world. Its owner is among them only if it subscribes.
func (s *Server) Subscribers(e ecs.Entity) Subscription { return Subscription{s, e, s.store.Epoch} }

// subject returns none once the server has left the entity's world, where the handle may be another's.
func (s Subscription) subject() ecs.Entity {
	if s.epoch != s.server.store.Epoch {
		return ecs.None
	}
	return s.entity
}

// Peers returns them, with the members of the groups that subscribe, in the order of [Server.Peers].
func (s Subscription) Peers() []*Peer { return peersOf(s) }

// Clear ends the subscription of every client and group.
func (s Subscription) Clear() { s.server.index.UnsubscribeAll(s.subject()) }
