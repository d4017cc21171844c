package bots

import (
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level/nav"
)

// Gait returns the graph that a kind of body walks, and the body that it was built for.
func (a *Atlas) Gait(kind ecs.Kind) (*nav.Graph, nav.Body) {
	return a.gaits[kind].Graph, a.gaits[kind].body
}
