package level

import "time"

// Limits on what New and Parse accept. Past one, they return an error that names it.
const (
	MaxBrushes    = 1 << 18 // in a level, those of triggers included
	MaxSides      = 256     // of one brush
	MaxLayers     = 1024    // brushes above an average point of the level, each of which slows a trace
	MaxRooms      = 1024    // in a YAML map
	MaxCoordinate = 1e9     // in any unit; squares of lengths must fit a float32
)

const (
	// maxBrushWork bounds the sum over all brushes of their sides cubed, which
	// is what finding their edges can cost.
	maxBrushWork = 1 << 30

	maxSplitDepth = 4096    // of a visibility tree
	maxSteps      = 256     // of one flight of stairs
	maxCopies     = 1 << 14 // that all the repeats in a map add
	maxRoomPieces = 1024    // that other rooms may cut one room's walls into

	// skinShare is a level's skin as a share of its largest coordinate: at
	// least 32 steps of a float32 there.
	skinShare = 1.0 / (1 << 19)
)

// The limits on movers.
const (
	MaxMovers    = 4096
	MaxWaypoints = 64 // of one

	maxMoverTime = 24 * time.Hour // of any wait or leg in a YAML map
	maxLinks     = 1 << 20        // from a trigger or a mover to one that it activates, in a YAML map
)
