package systems

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// MoveFor runs one move of any length, with no input.
func MoveFor(s *netsync.Step, elapsed ecs.Duration) { newMove(s, components.Input{}, elapsed).run(nil) }
