package host

import "github.com/chitin-ecs/chitin/ecs"

const (
	// MaxBots is the most places that bots fill.
	MaxBots = 256

	maxClients    = 256
	printedBytes  = 250             // the capacity of game.Printed's text
	treesBytes    = 4 << 20         // the limit of package behave
	timeToReclaim = 60 * ecs.Second // for the people in a loaded save to come back

	maxArtFiles     = 100     // of YAML, that a server sends
	maxArtYAMLBytes = 2 << 20 // in all of them
)
