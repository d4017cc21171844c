package tilemap

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// ChunkSize is the tiles along a side of a [Chunk].
const ChunkSize = 1 << chunkBits

const chunkBits = 6

// MaxCell bounds cells on each side of the origin. Beyond it, a float32 is too coarse for collisions.
const MaxCell = 8192

// Config describes a map. A server and its clients need the same.
type Config struct {
	// TileSize is the length of a tile's side. The default is 1.
	TileSize float32
	// Contents says what fills each tile, such as level.Solid or level.Water. Those that it leaves out are empty.
	Contents map[uint8]level.Contents
	// Absent is the tile where there is no chunk. A solid one walls the map in.
	Absent uint8
}

// Map reads and changes the tiles of a world. A cell's X is along the world's x, and its Y along y, or in a
// side view along z. Cell (0, 0) has its lowest corner at the origin, and tiles have no end along the third axis.
type Map struct {
	world    *ecs.World
	space    *components.Space
	size     float32
	contents [256]level.Contents
	absent   uint8

	access ecs.Access[Chunk]
	chunks map[image.Point]ecs.Entity
	// waiting has the tiles of chunks whose entities are yet to be created.
	waiting map[image.Point]*Chunk
	bounds  image.Rectangle
	// last is the chunk at lastKey, which most look-ups want again.
	last    ecs.Entity
	lastKey image.Point
}

// New gives a world a map, and makes that its terrain. Call it once, on the server's world and on each client's.
// The world's schema must import this package's.
func New(w *ecs.World, config Config) (*Map, error) {
	if _, ok := ecs.ComponentID[Chunk](w); !ok {
		return nil, errors.New("tilemap: the world's schema does not import that of package tilemap")
	}
	if Of(w) != nil {
		return nil, errors.New("tilemap: the world has a map already")
	}
	if config.TileSize == 0 {
		config.TileSize = 1
	}
	if !(config.TileSize > 0 && config.TileSize <= level.MaxCoordinate/MaxCell) {
		return nil, fmt.Errorf("tilemap: a tile size of %v is out of range", config.TileSize)
	}
	m := &Map{
		world: w, space: components.SpaceOf(w), size: config.TileSize, absent: config.Absent,
		access: ecs.NewAccess[Chunk](w), chunks: map[image.Point]ecs.Entity{}, waiting: map[image.Point]*Chunk{},
	}
	for tile, contents := range config.Contents {
		m.contents[tile] = contents
	}
	m.follow()
	m.space.SetTerrain(m)
	ecs.Provide(w, m)
	return m, nil
}

// Of returns a world's map, or nil.
func Of(w *ecs.World) *Map {
	m, _ := ecs.Service[*Map](w)
	return m
}

// follow keeps the index of chunks, however they come and go.
func (m *Map) follow() {
	type columns struct {
		Entity []ecs.Entity
		Chunk  []Chunk
	}
	for table := range ecs.NewQuery[columns](m.world).Tables() {
		for i, e := range table.Entity {
			m.add(e, &table.Chunk[i])
		}
	}
	ecs.OnAdd(m.world, m.add)
	ecs.OnRemove(m.world, func(e ecs.Entity, c *Chunk) {
		if m.chunks[c.key()] == e {
			delete(m.chunks, c.key())
		}
	})
}

func (c *Chunk) key() image.Point { return image.Pt(int(c.Column), int(c.Row)) }

func (m *Map) add(e ecs.Entity, c *Chunk) {
	key := c.key()
	if !key.Mul(ChunkSize).In(allCells) {
		return
	}
	if early := m.waiting[key]; early != nil {
		c.Tiles = early.Tiles
		delete(m.waiting, key)
	}
	m.chunks[key] = e
	m.last = ecs.None
	m.include(key)
}

func (m *Map) include(key image.Point) {
	m.bounds = m.bounds.Union(image.Rectangle{Min: key, Max: key.Add(image.Pt(1, 1))})
}

var allCells = image.Rect(-MaxCell, -MaxCell, MaxCell, MaxCell)

// split returns a cell's chunk, and its index there.
func split(cell image.Point) (key image.Point, index int) {
	return image.Pt(cell.X>>chunkBits, cell.Y>>chunkBits), (cell.Y&(ChunkSize-1))<<chunkBits | cell.X&(ChunkSize-1)
}

func (m *Map) chunk(key image.Point) *Chunk {
	if m.last == ecs.None || key != m.lastKey {
		m.last = m.chunks[key]
		m.lastKey = key
	}
	if c := m.access.Get(m.last); c != nil {
		return c
	}
	return m.waiting[key]
}

// At returns the tile in a cell.
func (m *Map) At(cell image.Point) uint8 {
	key, index := split(cell)
	if c := m.chunk(key); c != nil {
		return c.Tiles[index]
	}
	return m.absent
}

// Set changes the tile in a cell, and reports whether there is a chunk to hold it. A predicted command may call it.
func (m *Map) Set(cell image.Point, tile uint8) bool {
	key, index := split(cell)
	c := m.chunk(key)
	if c != nil {
		c.Tiles[index] = tile
	}
	return c != nil
}

// Fill sets the tiles of an area, on the server. It spawns the chunks that are missing, whose other tiles are Absent.
func (m *Map) Fill(area image.Rectangle, tile uint8) error {
	if !area.In(allCells) {
		return fmt.Errorf("tilemap: the area %v is past the limit of %d cells from the origin", area, MaxCell)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if m.Set(image.Pt(x, y), tile) {
				continue
			}
			key, index := split(image.Pt(x, y))
			if err := m.spawn(key); err != nil {
				return fmt.Errorf("tilemap: %w", err)
			}
			m.chunk(key).Tiles[index] = tile
		}
	}
	return nil
}

func (m *Map) spawn(key image.Point) error {
	c := &Chunk{Column: int32(key.X), Row: int32(key.Y)}
	for i := range c.Tiles {
		c.Tiles[i] = m.absent
	}
	middle := m.toWorld(float32(key.X*ChunkSize+ChunkSize/2), float32(key.Y*ChunkSize+ChunkSize/2))
	m.waiting[key] = c
	if _, err := m.world.Spawn(KindChunk, ecs.With(*c), components.At(middle)); err != nil {
		delete(m.waiting, key)
		return err
	}
	m.include(key)
	return nil
}

// Bounds returns an area that holds every chunk.
func (m *Map) Bounds() image.Rectangle {
	return image.Rectangle{Min: m.bounds.Min.Mul(ChunkSize), Max: m.bounds.Max.Mul(ChunkSize)}
}

// CellAt returns the cell that holds a position.
func (m *Map) CellAt(position mgl32.Vec3) image.Point {
	at := m.toMap(position)
	return image.Pt(floor(at[0]), floor(at[1]))
}

// Center returns the middle of a cell.
func (m *Map) Center(cell image.Point) mgl32.Vec3 {
	return m.toWorld(float32(cell.X)+0.5, float32(cell.Y)+0.5)
}

// vertical returns the world's axis for a cell's Y.
func (m *Map) vertical() int {
	if m.space.Plane() == components.PlaneSideView {
		return 2
	}
	return 1
}

// point is a place on the map, in tiles.
type point [2]float64

func (m *Map) toMap(v mgl32.Vec3) point {
	return point{float64(v[0]) / float64(m.size), float64(v[m.vertical()]) / float64(m.size)}
}

func (m *Map) toWorld(x, y float32) (v mgl32.Vec3) {
	v[0] = x * m.size
	v[m.vertical()] = y * m.size
	return v
}

// floor rounds down to a cell. What is far off the map, or is no number, gives a cell just off it.
func floor(x float64) int {
	if !(x > -MaxCell-1) {
		return -MaxCell - 1
	}
	return int(math.Floor(min(x, MaxCell)))
}
