package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/packet"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// What a [Conn] must be able to carry.
const (
	// MaxDatagramBytes is the size of the largest datagram, which fits any QUIC path.
	MaxDatagramBytes = packet.MaxDatagramBytes
	// MaxMessageBytes is the size of the largest reliable message.
	MaxMessageBytes = packet.MaxMessageBytes
	// MaxQueuedBytes is how many bytes of messages may wait for a peer that is not reading.
	MaxQueuedBytes = 4 * MaxMessageBytes
)

// StepDuration is the time that one sample of input stands for.
const StepDuration = session.StepMilliseconds * ecs.Millisecond

// commandWait is how long a predicted command waits for its step, beside a tick.
const commandWait = 500 * ecs.Millisecond

// maxSuspension is how long a suspended client keeps its place, before its linger.
const maxSuspension = 30 * time.Minute

// Defaults of the configurations.
const (
	defaultBudget       = 100_000
	defaultMaxClients   = 64
	defaultTimeout      = 10 * time.Second
	defaultLinger       = time.Minute
	defaultReplyTimeout = time.Minute
	defaultLoginTimeout = 10 * time.Second
	defaultMaxLogins    = 256
)

const (
	maxHandshakes = 1024    // at once; more are turned away
	logLines      = 20      // in a second
	maxStrayRules = 1 << 18 // for entities that the world lacks, between two ticks
	spawnsPerStep = 15      // that are predicted
	largestRadius = 1e18    // whose square is finite
)

// Limits of logins.
const (
	maxAccountBytes  = 16 << 20
	maxPendingLogins = 1024 // beside those that are being checked
	loginShares      = 8    // one source may have one of these of ServerConfig.MaxLogins
	// maxOverdue is how many times its limit a server, or a source, may have in checks that ignore their deadlines.
	maxOverdue = 16
	// loginGrace lets a check's context expire first, when the server's clock keeps to the wall's.
	loginGrace = 250 * time.Millisecond
)

// These are for clients of another version.
const (
	maxOtherSchemas    = 64      // that a server remembers
	schemaBytesPerTurn = 8 << 10 // beyond its own, that it compares on average
	// maxExtraSchemaBytes is how much larger than one's own the other end's encoded schema may be.
	maxExtraSchemaBytes   = 256 << 10
	maxUpdateMessageBytes = 400 // which leaves a reason room for the cause
)
