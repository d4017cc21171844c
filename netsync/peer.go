package netsync

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/bitio"
	"github.com/chitin-ecs/chitin/netsync/internal/coding"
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

	team      int
	radius    float32
	budget    int
	avatar    ecs.Entity
	followed  ecs.Entity
	viewpoint mgl32.Vec3
	hasView   bool
	fixedView bool
	owned     []ecs.Entity // and some that it no longer owns

	input         inputQueue
	stats         Stats
	reliableBytes int64 // since costs were last counted
}

// link is what lasts for one connection.
type link struct {
	conn    Conn
	number  int         // its handshake's
	failure *Disconnect // found while working in parallel, and acted on by receive
	heard   time.Duration
	// commandCredit counts commands, times the ticks in a second.
	commandCredit int
	allowance     int // bytes

	book, offered *coding.Book
	bookNumber    int
	learner       *coding.Learner

	spares [][]sentRecord // from acknowledged frames, so that a client needs only a few

	// These start again in each world.
	ready       bool
	views       views
	sent        [sentFrames]sentFrame
	unapplied   uint64 // a bit for each of sent that has news
	newestAcked int64
	counted     int64 // the next frame to count toward the loss
}

// Server returns the server that the client joined. It is how a hook finds the present world.
func (p *Peer) Server() *Server { return p.server }

// Key returns the client's identity.
func (p *Peer) Key() Key { return p.key }

// Greeting returns the client's [ClientConfig.Greeting]. It is any text that the client chose.
func (p *Peer) Greeting() string { return p.greeting }

// Connected is false while the client may yet reconnect, and once it has left.
func (p *Peer) Connected() bool { return p.link != nil || p.seemsConnected }

// Stats returns the client's figures, across all its connections.
func (p *Peer) Stats() Stats { return p.stats }

// Kick ends the client's session. OnLeave runs during the next Step.
func (p *Peer) Kick(reason string) {
	why := Disconnect{Kicked, reason}.cleaned()
	p.disconnect(why)
	p.ended = why
}

// Team returns the client's team, or 0.
func (p *Peer) Team() int { return p.team }

// SetTeam puts the client in a team, or with 0 in none. It gets what that
// allows, and loses what it no longer may know.
func (p *Peer) SetTeam(team int) { p.team = team }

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
		p.server.records[i].role = role
	}
	return ok && !p.gone
}

// dropUnowned tidies the list of what the client owns, and takes one more out of it.
func (p *Peer) dropUnowned(also ecs.Entity) {
	p.owned = slices.DeleteFunc(p.owned, func(e ecs.Entity) bool {
		return e == also || !p.server.world.Alive(e) || p.server.Owner(e) != p
	})
}

// Follow makes the client see from an entity, as a spectator does. With
// [ecs.None], or once the entity dies, it sees from its avatar. With no avatar
// either, it sees from where it last did.
func (p *Peer) Follow(e ecs.Entity) { p.followed, p.fixedView = e, false }

// SetViewpoint makes the client see from a point, until Follow is called.
func (p *Peer) SetViewpoint(at mgl32.Vec3) { p.viewpoint, p.hasView, p.fixedView = at, true, true }

// Viewpoint returns where the client sees from. Until it has such a place, nothing is near it.
func (p *Peer) Viewpoint() (mgl32.Vec3, bool) { return p.viewpoint, p.hasView }

// SetRadius sets how far the client sees, on a server that has a [ServerConfig.Radius].
// It ignores a radius that is not above zero.
func (p *Peer) SetRadius(radius float32) {
	if radius > 0 {
		p.radius = min(radius, 1e18) // whose square is finite
	}
}

// SetBudget sets the client's bytes in a second.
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

func (p *Peer) sendBytes(message []byte) {
	if p.link.failure != nil {
		return
	}
	if err := p.link.conn.SendMessage(message); err != nil {
		p.link.failure = &Disconnect{Lost, "it stopped reading"}
	}
	p.spend(len(message))
	p.reliableBytes += int64(len(message))
}

// spend counts bytes against the budget. Debt is bounded, so that state is never held back for long.
func (p *Peer) spend(bytes int) {
	p.stats.Sent += int64(bytes)
	p.link.allowance = max(p.link.allowance-bytes, -maxParts*MaxDatagramBytes)
}
