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

// Defaults of the configurations.
const (
	defaultBudget       = 100_000
	defaultMaxClients   = 64
	defaultTimeout      = 10 * time.Second
	defaultLinger       = time.Minute
	defaultReplyTimeout = time.Minute
)

const (
	maxHandshakes = 1024    // at once; more are turned away
	logLines      = 20      // in a second
	maxStrayRules = 1 << 18 // for entities that the world lacks, between two ticks
	spawnsPerStep = 15      // that are predicted
	largestRadius = 1e18    // whose square is finite
)
