package ecs

import "github.com/chitin-ecs/chitin/ecs/internal/binding"

const (
	// MaxComponents is the most component and resource types in one world,
	// which is as many as the storage can tell apart.
	MaxComponents = 240
	// MaxSendDepth is how deep sends may nest that each reach an entity which is still
	// handling a message of the same type. Past it they count as a cycle, and [Send]
	// panics. A chain that goes on to other entities may be of any length.
	MaxSendDepth = 1 << 17
	// MaxRate is the most ticks in a second: a tick lasts at least a millisecond.
	MaxRate = 1000

	defaultRate = 10

	shallowSends = binding.ShallowSends
	// sendsPerStack is how many nested sends share a goroutine's stack, whose size Go limits.
	sendsPerStack = 2048
	// spareShapes is the fewest shapes that a world makes before it forgets those that are unused.
	spareShapes = 1024
	// tablesPerStorage weighs the 40 kB that an arche world costs against the
	// forgotten tables that one table in use can keep in memory.
	tablesPerStorage = 16
	// smallTableBytes is the size past which a table is worth an arche world of its own.
	smallTableBytes = 64 << 10
	// blockBytes is about the size of a large table's blocks of rows.
	blockBytes = 8 << 10
	// keptDeferredBytes is how much memory the lists of deferred changes may always keep.
	keptDeferredBytes = 1 << 20
	// burstTicks is how long they keep more than that, once they have needed it twice.
	burstTicks = 64
	// recentLoans is how many of the latest pointers to a component every look-up through it checks.
	recentLoans = 16
	// edgesPerPage is how many entity indexes share an allocation in a relation's index.
	edgesPerPage = 256
	// maxSettleRounds is how often hooks may make new orphans or cycles at the end of one tick.
	maxSettleRounds = 1024
	// namedCycleMembers is how many of a cycle's entities the text of its error names.
	namedCycleMembers = 16
)
