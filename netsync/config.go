package netsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
)

// ServerConfig sets up a [Server]. With the zero value every client sees everything.
type ServerConfig struct {
	// Position and Team say where an entity is and whose side it is on. Team 0 is no team.
	Position Source[mgl32.Vec3]
	Team     Source[int]
	// Radius is how far a client sees, unless [Peer.SetRadius] says otherwise. At 0 there is no limit.
	Radius float32
	// Rules says who gets the entities of each kind. A kind with none has the
	// rule of the kind that it extends, or else the zero Rule. An Interest here
	// replaces the one that the schema gives the same kind.
	Rules map[ecs.Kind]Rule
	// Clusters, if set, returns those of a world, or nil. They hide entities that are Nearby, as a level's
	// walls do. It is called on each tick, and another pointer makes the server sort every entity again.
	Clusters func(*ecs.World) *Clusters
	// Visible, if set, may hide an entity that is Nearby too. It runs for each one in range of each client on each
	// tick, so prefer Clusters. Like [Rule.Filter], it runs on several goroutines at once and may only read.
	Visible func(peer *Peer, e ecs.Entity, at mgl32.Vec3) bool
	// Budget is the most bytes in a second for each client, unless [Peer.SetBudget] says
	// otherwise. A client whose link delivers less is sent less. The default is 100,000.
	Budget int
	// SendRate is how many frames each client is sent in a second, unless [Peer.SetSendRate] says otherwise.
	// It need not divide the tick rate. At 0, or from the tick rate up, every tick is sent.
	SendRate int

	// Steps run, in order, on each step of input from a client with an avatar.
	Steps []StepFunc
	// Commands are the functions of predicted commands.
	Commands []CommandFunc
	// ReplyTimeout is how long a handler of [OnCallLater] may take to answer, in real time. The default is a minute.
	ReplyTimeout time.Duration
	// MaxRewind is how far back a client's view can be, for [Rewind]. The default is
	// a second, or three ticks if that is longer.
	MaxRewind time.Duration

	// LeastVersion refuses the clients whose [ClientConfig.Version] is lower.
	LeastVersion int
	// UpdateMessage tells a player whose version is refused what to do, such as where to get the next. Up to 400 bytes.
	UpdateMessage string
	// StepsVersion names what Steps and Commands do. A client with another one predicts nothing.
	StepsVersion int

	// MaxClients counts those that may yet reconnect too. The default is 64.
	MaxClients int
	// Timeout is how long a client may be silent, in real time. The default is 10 seconds.
	Timeout time.Duration
	// Linger is how long a client whose link failed keeps its place, avatar and
	// all. The default is a minute. Below zero, it leaves at once.
	Linger time.Duration

	// Login, if set, says which account a client plays as. It runs for every connection, before OnJoin and before
	// the client gets anything of the world. Each call has a goroutine of its own, so it may wait for a database,
	// and must not touch the world. The context ends after LoginTimeout, or when the client goes or the server closes.
	//
	// An error refuses the client, which is shown its text only if it is a [Refusal]. A login to
	// an account that has a session takes that over, as a reconnection does.
	Login func(ctx context.Context, login Login) (Account, error)
	// LoginTimeout is how long Login may take, and how long a client may wait for its turn. The default is 10 seconds.
	LoginTimeout time.Duration
	// MaxLogins is how many calls of Login run at once. One address gets an eighth of them. The default is 256.
	MaxLogins int

	// OnJoin admits a new client, or refuses it with an error that it is shown.
	OnJoin func(*Peer) error
	// OnEnter runs once a client has joined, and again in each new world. It is
	// the place to spawn an avatar. Neither hook runs on a reconnection.
	OnEnter func(*Peer)
	// OnLeave runs when a client is gone for good. Then its avatar, if it still
	// has one, is despawned, and what else it owns has no owner.
	OnLeave func(*Peer, Disconnect)
	// OnChangeWorld runs as the server is about to leave its world for the next, while clients still have their avatars.
	OnChangeWorld func(next *ecs.World)
	// AfterStep runs at the end of each Step and Idle, when the world is between ticks, and also once the server is closed.
	AfterStep func()
	// RecordState, if set, returns what a client's OnEnter is about to take from outside the world, such as a stored
	// character. It runs only for a journal, whose replay gives the bytes to ReplayState before that OnEnter, or fails with none.
	RecordState func(*Peer) []byte
	ReplayState func(*Peer, []byte) error
	// Log gets a line for each client that comes, goes or is refused, up to 20 in a second,
	// and a warning for whatever the server has to drop or ignore. With nil, only the
	// warnings are logged, to [slog.Default].
	Log *slog.Logger
}

func (c ServerConfig) withDefaults() (ServerConfig, error) {
	if !(c.Radius >= 0) || c.Budget < 0 || c.SendRate < 0 || c.MaxRewind < 0 || c.MaxClients < 0 || c.Timeout < 0 || c.ReplyTimeout < 0 {
		return c, errors.New("netsync: the radius, budget, send rate, rewind, client limit and time-outs cannot be negative")
	}
	if c.LoginTimeout < 0 || c.MaxLogins < 0 {
		return c, errors.New("netsync: LoginTimeout and MaxLogins cannot be negative")
	}
	if len(c.UpdateMessage) > maxUpdateMessageBytes {
		return c, fmt.Errorf("netsync: UpdateMessage has %d bytes, and the limit is %d", len(c.UpdateMessage), maxUpdateMessageBytes)
	}
	if c.Position.IsZero() && (c.Radius > 0 || c.Visible != nil || c.Clusters != nil) {
		return c, errors.New("netsync: Radius, Clusters and Visible need Position")
	}
	for _, rule := range c.Rules {
		if err := rule.check(); err != nil {
			return c, err
		}
	}
	c.Budget = cmp.Or(c.Budget, defaultBudget)
	c.MaxClients = cmp.Or(c.MaxClients, defaultMaxClients)
	c.Timeout = cmp.Or(c.Timeout, defaultTimeout)
	c.ReplyTimeout = cmp.Or(c.ReplyTimeout, defaultReplyTimeout)
	c.LoginTimeout = cmp.Or(c.LoginTimeout, defaultLoginTimeout)
	c.MaxLogins = min(cmp.Or(c.MaxLogins, defaultMaxLogins), math.MaxInt/maxOverdue)
	c.Linger = cmp.Or(c.Linger, defaultLinger)
	return c, nil
}

// Clusters divides space into regions, and says which may see which. A client sees from the clusters of
// the entity that it sees from. Both functions run on several goroutines at once, and may only read.
type Clusters struct {
	// Count is how many there are. They are numbered from 0.
	Count int
	// Sees reports whether anything in one may be visible from anywhere in another. Its answers must not change.
	Sees func(from, to int32) bool
	// Append appends those that an entity at a position reaches, or with [ecs.None] those of the point. It
	// is called when an entity's position or a component with replicated fields has changed, and for events.
	// With no cluster, or a number that is none, the entity sees all and all see it.
	Append func(clusters []int32, e ecs.Entity, at mgl32.Vec3) []int32
}
