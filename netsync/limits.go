package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync/internal/session"
)

// What a [Conn] must be able to carry.
const (
	// MaxDatagramBytes is the size of the largest datagram, which fits any QUIC path.
	MaxDatagramBytes = 1150
	// MaxMessageBytes is the size of the largest reliable message.
	MaxMessageBytes = 1 << 20
	// MaxQueuedBytes is how many bytes of messages may wait for a peer that is not reading.
	MaxQueuedBytes = 4 * MaxMessageBytes
)

// StepDuration is the time that one sample of input stands for.
const StepDuration = session.StepMilliseconds * ecs.Millisecond

// Defaults of the configurations.
const (
	defaultBudget      = 100_000
	defaultMaxClients  = 64
	defaultTimeout     = 10 * time.Second
	defaultLinger      = time.Minute
	defaultMaxRewind   = time.Second
	leastDefaultRewind = 3 // ticks, which is how old a view is at a low rate
)

// Sessions.
const (
	protocolVersion = 2
	maxHandshakes   = 1024 // at once; more are turned away
	maxGreeting     = 1024 // bytes
	maxReason       = 600  // bytes of a Disconnect's text
	logLines        = 20   // in a second
	// One side reads at most this many datagrams, and messages, at a time. The rest wait.
	readsAtOnce = 256
	// Commands beyond these wait, and a client that has MaxQueuedBytes waiting cannot send more.
	commandsPerSecond = 50
	commandBurst      = 100
	maxCommand        = 48 << 10 // bytes, which any command fits in
	// A client sends commands up to this count and size ahead of their acknowledgement, so that nothing else of its waits long.
	commandWindow      = 128
	commandWindowBytes = 8 << 10
	// keepAlive is the longest that either side stays silent.
	keepAlive = 250 * time.Millisecond
)

// Snapshots.
const (
	maxParts      = 64                          // datagrams in a frame
	maxFrameBytes = 40 * MaxDatagramBytes       // leaves the rest for a last, large entity
	maxEventBytes = 8 * MaxDatagramBytes        // of unreliable events in a frame
	maxDebt       = maxParts * MaxDatagramBytes // of messages, so that none holds back the next for long
	// maxUnacked is how many frames either side remembers while they wait for an acknowledgement.
	maxUnacked   = 8192
	repeatedAcks = 3  // older frames in each acknowledgement
	maxAcks      = 32 // frames in one
	leastHistory = 32 // ticks for which an entity's versions are kept
	slotBits     = 19
	maxSlots     = 1<<slotBits - 1
	// maxInView is the entities in one client's view. The other slots are for its own.
	maxInView      = 1<<18 - 1
	freezeInterval = time.Second // between sets of code tables
	// Up to this many clients each have code tables of their own. More share their teams'.
	maxPrivateCodes = 64
	// maxPausedEvents is how many of a pause's events wait for a demo's next tick.
	maxPausedEvents = 8192
)

// What a client holds for a server before it calls that server bad.
const (
	maxCustomShapes  = 1 << 14 // in use at once
	maxHeldWords     = 64 << 20
	maxWaitingEvents = 2 * session.MostItems
	maxFrame         = 1 << 43 // so that a frame and a slot share a word
)

// Input. The counts of steps are for normal speed, and grow with a higher one.
const (
	maxInputWords = 96   // so that a step always fits a datagram
	mostSteps     = 1024 // that either side holds, at any speed
	maxPending    = 128  // steps that a client runs ahead of the server's state, beside a round trip and two ticks
	repeatedSteps = 7    // older steps in each datagram
	maxStepsSent  = 24   // in one datagram
	maxBacklog    = 12   // steps left after a tick, beyond which the server catches up
	startingSlack = 3    // steps kept queued against jitter, until the link is known
	// catchUp is how many steps the server waits for late input before it runs neutral ones, and makes up if they come.
	catchUp       = 10
	maxUpdate     = 250 * time.Millisecond // of input for one Update, unless a tick is longer
	spawnsPerStep = 15
	viewsPerTick  = 256 // the resolution of a view time
)
