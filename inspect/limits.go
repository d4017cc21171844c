package inspect

import "time"

const (
	// settleTime is how long files must be left alone before they are read.
	settleTime = 100 * time.Millisecond
	// rewatchTime is how often a folder that is missing is looked for.
	rewatchTime = 300 * time.Millisecond

	maxLinesLogged  = 30 // for one save
	maxChangesShown = 200
)
