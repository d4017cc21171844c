package netsync

import (
	"slices"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
)

// Recipients is a [*Peer], a [Group] or a [Subscription].
type Recipients interface {
	// servedBy returns nil if there is nobody.
	servedBy() *Server
	// appendViewers appends each once, in no fixed order.
	appendViewers(to []*interest.Viewer) []*interest.Viewer
}

// EmitTo is [ecs.Emit] in the server's world, for some clients only. It narrows the event's `to`, and never widens it. So
// give `to: all` to an event that must arrive wherever its subject is. An entity that a recipient does not see reads as
// [ecs.None] there. A nil *Peer is nobody. A server's demo leaves the event out. It panics if E is not one of the schema's events.
func EmitTo[E any](to Recipients, subject ecs.Entity, event E) {
	s := to.servedBy()
	if s == nil || s.abandoned { // another server may have the world by now
		return
	}
	s.recipients = to
	defer func() { s.recipients = nil }()
	ecs.Emit(s.world, subject, event)
}

// audienceOf lends the clients that may get an event which is being emitted.
func (s *Server) audienceOf(record *model.Record, subject ecs.Entity) []*interest.Viewer {
	if s.recipients == nil && (record.To != model.Subscribers || s.isUncreated(subject)) {
		return s.audience
	}
	clear(s.addressed)
	if s.recipients != nil {
		s.addressed = s.recipients.appendViewers(s.addressed[:0])
	} else {
		s.addressed = s.index.AppendSubscribers(s.addressed[:0], subject)
		if owner := s.index.LastOwner(subject); owner != nil && !s.index.Subscribes(owner, subject) {
			s.addressed = append(s.addressed, owner)
		}
	}
	s.addressed = slices.DeleteFunc(s.addressed, func(v *interest.Viewer) bool {
		p := v.Client.(*Peer)
		return p.recorded || p.gone
	})
	return s.addressed
}

// isUncreated reports whether an entity's spawn has yet to take effect, so that it may yet get subscribers.
func (s *Server) isUncreated(e ecs.Entity) bool {
	_, created := s.world.Raw().Shape(e)
	return !created && s.world.Alive(e)
}

func peersOf(recipients Recipients) []*Peer {
	viewers := recipients.appendViewers(nil)
	interest.SortViewers(viewers)
	peers := make([]*Peer, len(viewers))
	for i, v := range viewers {
		peers[i] = v.Client.(*Peer)
	}
	return peers
}

func (p *Peer) servedBy() *Server {
	if p == nil {
		return nil
	}
	return p.server
}

func (p *Peer) appendViewers(to []*interest.Viewer) []*interest.Viewer { return append(to, &p.viewer) }

func (g Group) servedBy() *Server { return g.server }

func (g Group) appendViewers(to []*interest.Viewer) []*interest.Viewer {
	return g.held().AppendMembers(to)
}

func (s Subscription) servedBy() *Server { return s.server }

func (s Subscription) appendViewers(to []*interest.Viewer) []*interest.Viewer {
	return s.server.index.AppendSubscribers(to, s.subject())
}
