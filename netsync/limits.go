package netsync

import (
	"time"

	"github.com/chitin-ecs/chitin/ecs"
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
const StepDuration = 20 * ecs.Millisecond

// Defaults of the configurations.
const (
	defaultBudget     = 100_000
	defaultMaxClients = 64
	defaultTimeout    = 10 * time.Second
	defaultLinger     = time.Minute
	defaultMaxRewind  = time.Second
)

// Sessions.
const (
	protocolVersion = 1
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
)

// Snapshots.
const (
	maxParts       = 64                    // datagrams in a frame
	minFrameBytes  = 16                    // whatever the budget, so that there is room beside the header
	maxFrameBytes  = 40 * MaxDatagramBytes // leaves the rest for a last, large entity
	maxEventBytes  = 8 * MaxDatagramBytes  // of unreliable events in a frame
	sentFrames     = 64                    // how long an acknowledgement may take; at most 64
	ackedFrames    = 4                     // named in each of a client's datagrams
	slotBits       = 18
	maxSlots       = 1<<slotBits - 1 // entities in one client's view
	viewMargin     = 1.1             // what is in view stays so out to this multiple of the radius
	freezeInterval = time.Second     // between sets of code tables
)

// What a client holds for a server before it calls that server bad.
const (
	maxCustomShapes  = 1 << 14
	maxHeldWords     = 64 << 20
	maxWaitingEvents = 1 << 16
	maxFrame         = 1 << 44 // so that a frame and a slot share a word
)

// Input.
const (
	maxInputWords = 96  // so that a step always fits a datagram
	maxPending    = 128 // steps that a client runs ahead of the server's word
	repeatedSteps = 7   // older steps in each datagram
	maxStepsSent  = 24
	queuedSteps   = 64
	maxBacklog    = 12 // steps left after a tick, beyond which the server catches up
	startingSlack = 3  // steps kept in hand against jitter, until the link is known
	catchUp       = 200 * ecs.Millisecond
	maxUpdate     = 250 * time.Millisecond // of input for one Update
	spawnsPerStep = 15
	viewsPerFrame = 256 // the resolution of a view time
)
