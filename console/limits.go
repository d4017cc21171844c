package console

// Limits on what a console accepts. Past one, it gives a message that names it.
const (
	MaxFileBytes = 1 << 20  // of a config file
	MaxLineBytes = 16 << 10 // of a line that is queued, or given to Exec
	MaxQueued    = 4096     // lines not yet finished
	MaxDepth     = 32       // aliases and files inside each other
)

const (
	// maxExpansion bounds the bytes of aliases and files that one line may run,
	// where each counts expansionCost more. Depth alone would let aliases that
	// each use the next twice run for hours.
	maxExpansion  = 4 << 20
	expansionCost = 256

	// maxMistakes bounds what is said of a file that is no config, such as a log.
	maxMistakes = 100

	maxWait = 100_000 // updates
)
