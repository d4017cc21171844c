package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
)

// Group is a server's clients under one name, such as a party, a guild or a channel. A client may be in many.
// It stays a member through a reconnection and a change of world, until its OnLeave has run.
//
// A Group is only a name, so it costs nothing to make or to drop. Two with one name are equal.
type Group struct {
	server *Server
	name   string
}

// Group returns the group of a name, which has no members until some are added.
func (s *Server) Group(name string) Group { return Group{s, name} }

// Groups returns the names of the client's groups, in the order that it was added to them.
func (p *Peer) Groups() []string { return slices.Collect(p.viewer.GroupNames()) }

// Name returns the group's name.
func (g Group) Name() string { return g.name }

// held returns nil for a group that has no members and no subscriptions.
func (g Group) held() *interest.Group { return g.server.groups[g.name] }

// Add makes a client a member, and so a subscriber of all that the group subscribes to.
// It does nothing for nil, or a client that has left. It panics for one of another server.
func (g Group) Add(p *Peer) {
	if p == nil || p.gone {
		return
	}
	if p.server != g.server {
		panic("netsync: a group was given a client of another server")
	}
	g.server.groups.Open(g.name).Add(&p.viewer)
}

// Remove undoes [Group.Add].
func (g Group) Remove(p *Peer) {
	if p != nil {
		g.held().Remove(&p.viewer)
	}
}

// Has reports whether a client is a member.
func (g Group) Has(p *Peer) bool { return p != nil && g.held().Has(&p.viewer) }

// Len returns the number of members.
func (g Group) Len() int { return g.held().Len() }

// Peers returns the members, in the order of [Server.Peers].
func (g Group) Peers() []*Peer { return peersOf(g) }

// Clear removes every member, and ends the group's subscriptions.
func (g Group) Clear() { g.server.index.Disband(g.held()) }

// Subscribe is [Peer.Subscribe] for whoever is a member, now or later.
func (g Group) Subscribe(e ecs.Entity) { g.server.index.Subscribe(g.server.groups.Open(g.name), e) }

// Unsubscribe undoes [Group.Subscribe]. A member that subscribes in another way stays a subscriber.
func (g Group) Unsubscribe(e ecs.Entity) { g.server.index.Unsubscribe(g.held(), e) }
