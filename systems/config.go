package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// ServerConfig completes the configuration of a server that starts with a world.
// It keeps all that config sets. Otherwise positions come from Transform and teams from
// Team, it runs [Steps], and the level of the server's present world hides what a client cannot see.
func ServerConfig(_ *ecs.World, config netsync.ServerConfig) netsync.ServerConfig {
	if config.Position.IsZero() {
		config.Position = netsync.From(func(t *components.Transform) mgl32.Vec3 { return t.Position })
	}
	if config.Team.IsZero() {
		config.Team = netsync.From(func(t *components.Team) int { return int(t.Side) })
	}
	if config.Steps == nil {
		config.Steps = Steps()
	}
	if config.Clusters == nil {
		config.Clusters = clustersOf
	}
	return config
}
