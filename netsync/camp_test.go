package netsync_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/netsync/internal/camp"
	"github.com/chitin-ecs/chitin/netsync/nettest"
)

const (
	campRadius = 100
	far        = 10 * campRadius
)

// campsite is a game of the camp's schema.
type campsite struct {
	*nettest.Game
	t testing.TB
	w *ecs.World
}

func campConfig(config netsync.ServerConfig) netsync.ServerConfig {
	config.Position = netsync.From(func(b *camp.Body) mgl32.Vec3 { return b.Position })
	config.Team = netsync.From(func(s *camp.Side) int { return int(s.Team) })
	config.Radius = campRadius
	return config
}

func newCampsite(t testing.TB, config netsync.ServerConfig) *campsite {
	return newCampsiteIn(t, ecs.NewWorld(camp.Schema), config)
}

func newCampsiteIn(t testing.TB, w *ecs.World, config netsync.ServerConfig) *campsite {
	return &campsite{nettest.NewGame(t, w, campConfig(config)), t, w}
}

// join adds a client that sees from a place.
func (c *campsite) join(x float32, conditions nettest.Conditions) *nettest.Player {
	p := c.Join(watching, conditions)
	p.Peer().SetViewpoint(mgl32.Vec3{x})
	return p
}

func (c *campsite) spawn(kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	c.t.Helper()
	e, err := c.w.Spawn(kind, inits...)
	check(c.t, err)
	return e
}

func placedAt(x float32) ecs.Init { return ecs.With(camp.Body{Position: mgl32.Vec3{x}}) }
