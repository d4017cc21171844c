package netsync

import (
	"net/netip"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/download"
	"github.com/chitin-ecs/chitin/netsync/internal/encode"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/layout"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/predict"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Peer is a client, as its server sees it. It stays the same across a
// reconnection and a change of world, so it serves as a map key.
type Peer struct {
	server   *Server
	key      Key
	greeting string
	account  Account
	address  netip.AddrPort

	session  session.Session[encode.Event]
	viewer   interest.Viewer
	encoding *encode.Client
	steps    predict.Queue
	sendRate int
	waiting  []waitingCommand

	// These are nil while it is not connected.
	conn       Conn
	link       *session.Link
	download   *download.Sender // nil too until content is named
	connNumber int              // its handshake's
	startedAt  int64            // the frame of the last world message
	schema     *otherSchema     // nil too if it has the server's
	// formerView is its view before a reconnection, which commands from then refer to.
	formerView *interest.View

	// suspended is the connection that it has lost, if that is a [Suspender].
	suspended   Conn
	suspendedAt time.Duration

	fetchedIn int64 // the epoch of the last world for whose content it waited

	connected bool
	recorded  bool // it is from a journal, so it never has a link
	gone      bool
	ended     Disconnect
	endedAt   time.Duration

	lastInput               []uint64 // the words of the last step that ran
	corrections, lateInputs int64

	limiter    session.Limiter
	silentFrom time.Duration // before its link last ended
	place      commandPlace  // of the command that runs
	sessions   int           // that another client with its key or account has replaced
}

// PeerView is all that can be read of a [Peer], for tools that must not change one.
type PeerView interface {
	Key() Key
	Greeting() string
	Connected() bool
	Stats() Stats
	Team() int
	Avatar() ecs.Entity
	Viewpoint() (mgl32.Vec3, bool)
	Sees(e ecs.Entity) bool
	Knows(e ecs.Entity) ecs.Audience
	Gets(e ecs.Entity, audience ecs.Audience) bool
	Subscribes(e ecs.Entity) bool
	Visible() int
}

// Server returns the server that the client joined. It is how a hook finds the present world.
func (p *Peer) Server() *Server { return p.server }

// Key returns the client's identity. It changes only when a login with another key takes over the account's session.
func (p *Peer) Key() Key { return p.key }

// Greeting returns the [ClientConfig.Greeting] that the client joined with, which a
// reconnection does not change. It is any text that the client chose.
func (p *Peer) Greeting() string { return p.greeting }

// Connected is false while the client may yet reconnect, and once it has left.
func (p *Peer) Connected() bool { return p.connected }

// Stats returns the client's figures, across all its connections.
func (p *Peer) Stats() Stats {
	stats := statsOf(p.session.Traffic)
	stats.Corrections = p.corrections
	stats.LateInputs = p.lateInputs
	stats.DroppedEvents = p.encoding.DroppedEvents()
	return stats
}

// Kick ends the client's session, after the reliable events that were emitted for it.
// OnLeave runs during the next Step.
func (p *Peer) Kick(reason string) {
	p.close(Disconnect{Kicked, reason}.cleaned())
}

// Move is [Peer.Kick] with the cause [Moved], for a client that is told in some other way where to go.
func (p *Peer) Move(reason string) {
	p.close(Disconnect{Moved, reason}.cleaned())
}

// Team returns the client's team, or 0.
func (p *Peer) Team() int { return p.viewer.Team }

// SetTeam puts the client in a team, or with 0 in none. It gets what that
// allows, and loses what it no longer may know.
func (p *Peer) SetTeam(team int) { p.viewer.Team = team }

// Avatar returns the entity that the client plays, or [ecs.None].
func (p *Peer) Avatar() ecs.Entity {
	if !p.server.world.Alive(p.viewer.Avatar) {
		return ecs.None
	}
	return p.viewer.Avatar
}

// SetAvatar gives the client an entity to play. It owns and predicts that
// entity, and sees from there. An earlier avatar is left with no owner.
func (p *Peer) SetAvatar(e ecs.Entity) {
	if p.viewer.Avatar != e {
		p.server.SetOwner(p.viewer.Avatar, nil)
	}
	p.viewer.Avatar = ecs.None
	if p.take(e, packet.AvatarRole) {
		p.viewer.Avatar = e
	}
}

// Control makes the client own and predict a further entity that its steps
// change, such as its vehicle. Taking away the ownership ends that.
func (p *Peer) Control(e ecs.Entity) {
	if e != p.viewer.Avatar {
		p.take(e, packet.ControlledRole)
	}
}

func (p *Peer) take(e ecs.Entity, role int64) bool {
	if p.gone {
		p.server.SetOwner(e, nil)
		return false
	}
	return p.server.index.Control(e, &p.viewer, role)
}

// Follow makes the client see from an entity, as a spectator does. With
// [ecs.None], or once the entity dies, it sees from its avatar. With no avatar
// either, it sees from where it last did.
func (p *Peer) Follow(e ecs.Entity) {
	p.viewer.Followed = e
	p.viewer.Fixed = false
}

// SetViewpoint makes the client see from a point, until Follow is called or the world changes.
func (p *Peer) SetViewpoint(at mgl32.Vec3) {
	p.viewer.Position = at
	p.viewer.Placed = true
	p.viewer.Fixed = true
}

// Viewpoint returns where the client sees from. Until it has such a place, nothing is near it.
func (p *Peer) Viewpoint() (mgl32.Vec3, bool) { return p.viewer.Position, p.viewer.Placed }

// SetRadius sets how far the client sees, on a server that has a [ServerConfig.Radius].
// It ignores a radius that is not above zero, with a warning.
func (p *Peer) SetRadius(radius float32) {
	if !(radius > 0 && p.viewer.Ranged) {
		p.server.logs.warnOnce("Peer.SetRadius does nothing without a radius above zero, both there and in ServerConfig", "")
		return
	}
	p.viewer.Radius = min(radius, largestRadius)
}

// SetBudget sets the most bytes in a second for the client.
func (p *Peer) SetBudget(bytesPerSecond int) { p.encoding.Budget = bytesPerSecond }

// Sees reports whether an entity was in the client's view on the last tick.
func (p *Peer) Sees(e ecs.Entity) bool {
	_, seen := p.viewer.View.Level(e)
	return seen
}

// Knows returns which of an entity's fields the client was sent on the last tick:
// those for [ecs.Everyone], those for [ecs.Teammates] too, or an [ecs.Owner]'s all.
// It is [ecs.Nobody] for an entity out of view. For the subscribers' fields, see [Peer.Gets].
func (p *Peer) Knows(e ecs.Entity) ecs.Audience {
	level, seen := p.viewer.View.Level(e)
	if !seen {
		return ecs.Nobody
	}
	return ecs.Everyone + ecs.Audience(level.Rank())
}

// Gets reports whether the client was sent an entity's fields of one audience, such as [ecs.Subscribers], on the last tick.
func (p *Peer) Gets(e ecs.Entity, audience ecs.Audience) bool {
	level, seen := p.viewer.View.Level(e)
	return seen && level.Sees(layout.LevelOf(audience))
}

// Visible returns how many entities were in view.
func (p *Peer) Visible() (count int) {
	if p.viewer.View == nil {
		return 0
	}
	for _, e := range p.viewer.View.Shown() {
		if e != ecs.None && e != p.server.world.Resources() {
			count++
		}
	}
	return count
}
