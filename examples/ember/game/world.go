// Package game has Ember's schema and rules. It draws nothing and opens no socket.
package game

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/components/tilemap"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

//go:generate go tool chitin gen

// The zones, which are rooms of the server.
const (
	Glade = "glade"
	Cave  = "cave"
)

// sight is how far a client is sent things.
const sight = 26

// Shots and blows pass over what heroes build.
var tiles = tilemap.Config{Absent: uint8(TileEdge), Contents: map[uint8]level.Contents{
	uint8(TileEdge): level.Solid, uint8(TileTree): level.Solid, uint8(TileRock): level.Solid,
	uint8(TileEarth): level.Solid, uint8(TileBasalt): level.Solid, uint8(TileCrystal): level.Solid,
	uint8(TilePlinth): level.Clip, uint8(TileWall): level.Clip, uint8(TileChest): level.Clip, uint8(TileSentry): level.Clip,
	uint8(TileWater): level.Water, uint8(TileTrestle): level.Water, uint8(TileLava): level.Lava,
}}

// These run on the server, and ahead of it on each client.
var (
	steps     = systems.Steps(burden, slip)
	predicted = []netsync.CommandFunc{netsync.Predict(dig), netsync.Predict(build), netsync.Predict(craft), netsync.Predict(stow)}
)

// NewWorld returns an empty zone for a server, to load or to [Populate].
func NewWorld(options ...ecs.Option) (*ecs.World, error) {
	w := ecs.NewWorld(Schema, options...)
	if err := errors.Join(AddTiles(w), systems.Add(w, nil)); err != nil {
		return nil, err
	}
	w.AddSystem("prowl", newPack(w).prowl)
	return w, nil
}

// AddTiles gives a world its tile map. A client calls it once for its own.
func AddTiles(w *ecs.World) error {
	_, err := tilemap.New(w, tiles)
	return err
}

// ServerConfig returns a zone's.
func ServerConfig(w *ecs.World) netsync.ServerConfig {
	return systems.ServerConfig(w, netsync.ServerConfig{Steps: steps, Commands: predicted, Radius: sight, OnEnter: enter})
}

// ClientConfig returns a player's.
func ClientConfig() netsync.ClientConfig {
	return netsync.ClientConfig{Steps: steps, Commands: predicted}
}

// Handle gives a server the commands that only it runs, but for Travel.
func Handle(server *netsync.Server) {
	netsync.OnCall(server, use)
	netsync.OnCall(server, invite)
	netsync.OnCall(server, rename)
}

// TileAt returns the tile in a cell.
func TileAt(w *ecs.World, cell image.Point) Tile { return Tile(tilemap.Of(w).At(cell)) }

func setTile(w *ecs.World, cell image.Point, tile Tile) { tilemap.Of(w).Set(cell, uint8(tile)) }

// Center returns the middle of a cell.
func Center(cell image.Point) mgl32.Vec3 {
	return mgl32.Vec3{float32(cell.X) + 0.5, float32(cell.Y) + 0.5, 0}
}

// Position returns an entity's, or zero.
func Position(w *ecs.World, e ecs.Entity) mgl32.Vec3 {
	if t := ecs.Get[components.Transform](w, e); t != nil {
		return t.Position
	}
	return mgl32.Vec3{}
}

// Distance returns how far an entity is from a position.
func Distance(w *ecs.World, e ecs.Entity, from mgl32.Vec3) float32 {
	return detmath.Distance(Position(w, e), from)
}

// peers returns the players who are connected.
func peers(w *ecs.World) (connected []*netsync.Peer) {
	server, ok := ecs.Service[*netsync.Server](w)
	if !ok {
		return nil
	}
	for _, p := range server.Peers() {
		if p.Connected() && ecs.Has[Hero](w, p.Avatar()) {
			connected = append(connected, p)
		}
	}
	return connected
}

// spawn is for kinds that have no open parameter, which cannot fail.
func spawn(w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	e, err := w.Spawn(kind, inits...)
	if err != nil {
		panic(err)
	}
	return e
}

func show(w *ecs.World, e ecs.Entity, act Act) { EmitActed(w, e, Acted{Act: act, At: Position(w, e)}) }

func announce(w *ecs.World, text string) { EmitNews(w, ecs.None, News{Text: text}) }
