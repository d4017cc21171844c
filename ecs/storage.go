package ecs

import arche "github.com/mlange-42/arche/ecs"

// storage is the archetype that holds a table's columns.
type storage struct {
	world    *arche.World
	ids      []arche.ID // of the table's components
	firstRow arche.Entity
}

// storagePool spreads tables over arche worlds. Arche never frees an archetype, but
// the garbage collector frees a whole world once all of its tables are forgotten.
type storagePool struct {
	current *arche.World
	room    int // how many more tables it takes
}

// newStorage returns storage of one row.
func (p *storagePool) newStorage(components []*component) storage {
	if p.room == 0 {
		p.current = new(arche.NewWorld(1))
		p.room = tablesPerStorage
	}
	p.room--
	s := storage{world: p.current, ids: make([]arche.ID, len(components))}
	for i, c := range components {
		s.ids[i] = arche.TypeID(s.world, c.goType)
	}
	s.firstRow = s.world.NewEntity(s.ids...)
	return s
}

// retire keeps a table that is made again from finding the rows of its forgotten self.
func (p *storagePool) retire() { *p = storagePool{} }

func (s *storage) addRows(count int) { s.world.Batch().New(count, s.ids...) }

// column returns where a component's rows start, until rows are next added.
func (s *storage) column(c *component) pointer {
	return s.world.Get(s.firstRow, arche.TypeID(s.world, c.goType))
}
