package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// ServerConfig completes the configuration of a server that starts with a world.
// It keeps all that config sets. Otherwise positions come from Transform and teams from
// Team, and it runs [Steps]. The level hides what a client cannot see, as does config.Visible.
func ServerConfig(w *ecs.World, config netsync.ServerConfig) netsync.ServerConfig {
	if config.Position.IsZero() {
		config.Position = netsync.From(func(t *components.Transform) mgl32.Vec3 { return t.Position })
	}
	if config.Team.IsZero() {
		config.Team = netsync.From(func(t *components.Team) int { return int(t.Side) })
	}
	if config.Steps == nil {
		config.Steps = Steps()
	}
	also := config.Visible
	config.Visible = func(p *netsync.Peer, e ecs.Entity, at mgl32.Vec3) bool {
		// The server may have moved on to another world and level.
		server, _ := ecs.Service[*netsync.Server](w)
		s, ok := ecs.Service[*sight](server.World())
		return (!ok || s.sees(p, e, at)) && (also == nil || also(p, e, at))
	}
	return config
}
