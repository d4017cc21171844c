package netsync

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
	"github.com/chitin-ecs/chitin/netsync/internal/interest"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// Peer is a client, as its server sees it. It stays the same across a
// reconnection and a change of world, so it serves as a map key.
type Peer struct {
	server   *Server
	key      Key
	greeting string
	link     *link // nil while it is not connected
	ended    Disconnect
	endedAt  time.Duration
	gone     bool
	// A client from a journal never has a link.
	replayed, seemsConnected bool

	viewer    interest.Viewer
	budget    int
	avatar    ecs.Entity
	followed  ecs.Entity
	fixedView bool
	owned     []ecs.Entity
	predicted []ecs.Entity // those of them that its steps change
	// former is its view before a reconnection, which commands from then refer to.
	former *views

	channel session.Channel[reliableEvent]
	// sessionID is the client's name for the channel, and bound how many events have their references for this link.
	sessionID uint64
	bound     int64
	// overflowed says that the channel could not take an event, which ends the session.
	overflowed bool
	events     []addressedEvent // for the coming frame

	learner       *coding.Learner // nil on a crowded server
	input         inputQueue
	stats         Stats
	reliableBytes int64 // since costs were last counted
}

// link is what lasts for one connection.
type link struct {
	conn         Conn
	number       int         // its handshake's
	failure      *Disconnect // found while working in parallel, and acted on by receive
	heard, spoke time.Duration
	pace         session.Pace // as the client was told
	goodbye      *goodbye

	commandCredit float64
	commandsTold  int64 // how many the client knows to have run
	budget        session.Budget
	debt          int // bytes of messages that the budget has yet to pay for

	book, offered *coding.Book
	bookNumber    int
	learning      learning

	sentLog

	// These start again in each world.
	ready     bool
	startedAt int64 // the frame of the world message
	views     views
	// events holds the unreliable ones for the next frame that is sent, and eventEnds where each ends.
	events    bitio.Writer
	eventEnds []int
}

// Server returns the server that the client joined. It is how a hook finds the present world.
func (p *Peer) Server() *Server { return p.server }

// Key returns the client's identity.
func (p *Peer) Key() Key { return p.key }

// Greeting returns the [ClientConfig.Greeting] that the client joined with, which a
// reconnection does not change. It is any text that the client chose.
func (p *Peer) Greeting() string { return p.greeting }

// Connected is false while the client may yet reconnect, and once it has left.
func (p *Peer) Connected() bool { return p.link != nil || p.seemsConnected }

// Stats returns the client's figures, across all its connections.
func (p *Peer) Stats() Stats { return p.stats }

// Kick ends the client's session, after the reliable events that were emitted for it.
// OnLeave runs during the next Step.
func (p *Peer) Kick(reason string) {
	p.close(Disconnect{Kicked, reason}.cleaned())
}

// Team returns the client's team, or 0.
func (p *Peer) Team() int { return p.viewer.Team }

// SetTeam puts the client in a team, or with 0 in none. It gets what that
// allows, and loses what it no longer may know.
func (p *Peer) SetTeam(team int) { p.viewer.Team = team }

// Avatar returns the entity that the client plays, or [ecs.None].
func (p *Peer) Avatar() ecs.Entity {
	if !p.server.world.Alive(p.avatar) {
		return ecs.None
	}
	return p.avatar
}

// SetAvatar gives the client an entity to play. It owns and predicts that
// entity, and sees from there. An earlier avatar is left with no owner.
func (p *Peer) SetAvatar(e ecs.Entity) {
	if p.avatar != e {
		p.server.SetOwner(p.avatar, nil)
	}
	p.avatar = ecs.None
	if p.take(e, avatarRole) {
		p.avatar = e
	}
}

// Control makes the client own and predict a further entity that its steps
// change, such as its vehicle. Taking away the ownership ends that.
func (p *Peer) Control(e ecs.Entity) {
	if e != p.avatar {
		p.take(e, controlledRole)
	}
}

func (p *Peer) take(e ecs.Entity, role int64) bool {
	p.server.SetOwner(e, p)
	i, ok := p.server.touch(e)
	if ok && !p.gone {
		p.server.setRole(i, role)
	}
	return ok && !p.gone
}

// Follow makes the client see from an entity, as a spectator does. With
// [ecs.None], or once the entity dies, it sees from its avatar. With no avatar
// either, it sees from where it last did.
func (p *Peer) Follow(e ecs.Entity) { p.followed, p.fixedView = e, false }

// SetViewpoint makes the client see from a point, until Follow is called or the world changes.
func (p *Peer) SetViewpoint(at mgl32.Vec3) {
	p.viewer.Position = at
	p.viewer.Placed = true
	p.fixedView = true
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

const largestRadius = 1e18 // whose square is finite

// SetBudget sets the most bytes in a second for the client.
func (p *Peer) SetBudget(bytesPerSecond int) { p.budget = bytesPerSecond }

// Sees reports whether an entity was in the client's view on the last tick.
func (p *Peer) Sees(e ecs.Entity) bool { return p.link != nil && p.link.views.sees(e) }

// Knows returns which of an entity's fields the client was sent on the last tick:
// those for [ecs.Everyone], those for [ecs.Teammates] too, or an [ecs.Owner]'s all.
// It is [ecs.Nobody] for an entity out of view.
func (p *Peer) Knows(e ecs.Entity) ecs.Audience {
	if !p.Sees(e) {
		return ecs.Nobody
	}
	vs := &p.link.views
	return ecs.Everyone + ecs.Audience(vs.slots[vs.slotOf[e]].level)
}

// Visible returns how many entities were in view.
func (p *Peer) Visible() (count int) {
	if p.link != nil {
		for i := range p.link.views.slots {
			v := &p.link.views.slots[i]
			count += flag(v.state == visible && v.entity != p.server.world.Resources())
		}
	}
	return count
}

func (p *Peer) sendMessage(w *bitio.Writer, buffer *[]byte) {
	*buffer = w.Append((*buffer)[:0])
	p.sendBytes(*buffer)
}

// sendBytes sends a message at once, which the budget pays for over the coming frames.
func (p *Peer) sendBytes(message []byte) {
	l := p.link
	if l.failure != nil {
		return
	}
	// If it has closed, receive ends it, once it has read the rest.
	if l.conn.SendMessage(message) != nil && l.conn.Closed() == nil {
		l.failure = &Disconnect{Lost, "it stopped reading"}
	}
	p.count(len(message))
	p.reliableBytes += int64(len(message))
	l.debt = min(l.debt+len(message), maxDebt)
}

// count notes a datagram or a message that was sent.
func (p *Peer) count(bytes int) {
	p.stats.Sent += int64(bytes)
	p.link.budget.Count(bytes)
	p.link.spoke = p.server.clock.Now()
}
