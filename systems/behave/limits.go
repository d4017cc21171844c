package behave

// Limits on what a file of trees may hold. Past one, loading returns an error that names it.
const (
	// MaxTrees bounds the trees in a file.
	MaxTrees = 256
	// MaxSteps bounds a tree's leaves, groups and modifiers, where another tree
	// counts in full each time it is used. A tick visits each at most once.
	MaxSteps = 4096
	// MaxTimers bounds a tree's cooldowns and retries, plus its deepest nesting
	// of time limits: each takes one integer of a [Memory].
	MaxTimers = MemoryLen - firstTimer
)
