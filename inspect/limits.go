package inspect

import "time"

// The tuner's.
const (
	// settleTime is how long files must be left alone before they are read.
	settleTime = 50 * time.Millisecond
	// rewatchTime is how often a folder that is missing is looked for.
	rewatchTime = 300 * time.Millisecond

	maxLinesLogged  = 30 // for one save
	maxChangesShown = 200
)

// The inspector's.
const (
	// idleTimeout is how long measuring goes on after a page last asked. A browser
	// may wake a page that is out of sight only once a minute.
	idleTimeout = 90 * time.Second
	// costsIdleTimeout is how long costs are still counted once a page shows something else.
	costsIdleTimeout = 3 * time.Second
	// loopTimeout is how long a request waits for its turn between ticks.
	loopTimeout = 5 * time.Second
	// tickTimeout is how long a page that has the latest tick waits for the next.
	tickTimeout = 250 * time.Millisecond
	// maxQueued bounds the work that waits for the loop.
	maxQueued = 8

	maxRequestBytes = 256 << 10
	maxTriangles    = 200_000
	maxProfileTime  = 10 * time.Minute

	chartTicks      = 200
	maxChartClients = 8

	maxSelected       = 8
	maxInboxes        = 1024
	maxMessagesOfType = 16  // in one inbox
	maxMessagesInTick = 200 // for the entities that no page has selected
	maxMessageText    = 200 // bytes of one field
)
