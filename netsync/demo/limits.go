package demo

import (
	"time"
)

const (
	// MaxNoteBytes is the size of the largest note.
	MaxNoteBytes = 1 << 20
	// MaxEntities is the most entities that a demo holds at once.
	MaxEntities = 1<<18 - 1
	// MaxLength is the length of the longest demo.
	MaxLength = 365 * 24 * time.Hour

	maxSectionBytes = 64 << 20
	maxWords        = 16 << 20 // of the values, shapes, entities and events of one tick
	maxShapes       = 1 << 14
	maxEvents       = 1 << 14 // in one tick
	maxSchemas      = 256
	maxSchemaBytes  = 64 << 20 // of them all
	maxTick         = 1 << 43
	// maxPausedEvents is how many of a pause's events wait for the next tick.
	maxPausedEvents = 8192

	// A key frame follows once the changes since the last take this many times its
	// size, and this many bytes. That bounds both their share of a file and the work of a seek.
	keySpacing = 4
	keyBytes   = 32 << 10

	slowest = 0.01
	fastest = 100
	// maxAdvance bounds the real time that one Update makes up for after a stall.
	maxAdvance = 500 * time.Millisecond
)
