package ecs

import (
	"math/bits"
	"reflect"

	arche "github.com/mlange-42/arche/ecs"
)

// storage is the archetype that holds a table's columns. Arche keeps 32 bytes for each of its
// entities and can only double an archetype. So a large table has an arche world of just its
// size, in which each entity is a block of rows.
type storage struct {
	world     *arche.World
	ids       []arche.ID // of the table's components
	first     arche.Entity
	blockRows int // rows in each of arche's entities
	rows      int
}

// storagePool spreads small tables over arche worlds. Arche never frees an archetype, but
// the garbage collector frees a whole world once all of its tables are forgotten.
type storagePool struct {
	current *arche.World
	room    int // how many more tables it takes
}

// enlarge returns a table's storage with room for at least so many rows, and with those in use kept.
func (p *storagePool) enlarge(t *table, rows int) storage {
	const archeBytesPerEntity = 32
	doubled := 1 << bits.Len(uint(rows-1))
	if doubled > smallTableBytes/(t.rowSize+archeBytesPerEntity) {
		return ownStorage(t, max(rows, t.storage.rows+t.storage.rows/4))
	}
	s := t.storage
	if s.world == nil {
		s = newStorage(p.nextWorld(), t.components, 1)
	}
	s.addBlocks(doubled - s.rows)
	return s
}

func (p *storagePool) nextWorld() *arche.World {
	if p.room == 0 {
		p.current = new(arche.NewWorld(1))
		p.room = tablesPerStorage
	}
	p.room--
	return p.current
}

// retire keeps a table that is made again from finding the rows of its forgotten self.
func (p *storagePool) retire() { *p = storagePool{} }

// ownStorage copies a table's rows to an arche world that it shares with no other.
func ownStorage(t *table, rows int) storage {
	blockRows := 1 << bits.Len(uint(blockBytes/2/t.rowSize))
	blocks := (rows + blockRows - 1) / blockRows
	// Package reflect keeps an array type for each length for ever, so only the top bits may vary.
	unit := 1 << max(bits.Len(uint(blocks))-6, 0)
	blocks = (blocks + unit - 1) / unit * unit

	s := newStorage(new(arche.NewWorld(blocks)), t.components, blockRows)
	s.addBlocks(blocks - 1)
	for _, c := range t.cells {
		used := c.size * uintptr(len(t.entities))
		copy(bytesAt(s.column(c.component), used), bytesAt(c.column, used))
	}
	return s
}

// newStorage returns storage of one block.
func newStorage(world *arche.World, components []*component, blockRows int) storage {
	s := storage{world: world, ids: make([]arche.ID, len(components)), blockRows: blockRows, rows: blockRows}
	for i, c := range components {
		s.ids[i] = s.idOf(c)
	}
	s.first = world.NewEntity(s.ids...)
	return s
}

func (s *storage) idOf(c *component) arche.ID {
	return arche.TypeID(s.world, reflect.ArrayOf(s.blockRows, c.goType))
}

func (s *storage) addBlocks(count int) {
	if count > 0 {
		s.world.Batch().New(count, s.ids...)
		s.rows += count * s.blockRows
	}
}

// column returns where a component's rows start, until rows are next added.
func (s *storage) column(c *component) pointer { return s.world.Get(s.first, s.idOf(c)) }
