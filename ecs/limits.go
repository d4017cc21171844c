package ecs

const (
	// MaxComponents is the most component and resource types in one world,
	// which is as many as the storage can tell apart.
	MaxComponents = 240
	// MaxSendDepth is how deep sends nest. A deeper one reaches no handler.
	MaxSendDepth = 32
	// MaxRate is the most ticks in a second: a tick lasts at least a millisecond.
	MaxRate = 1000

	defaultRate = 10
)
