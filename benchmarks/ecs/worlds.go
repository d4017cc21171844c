package main

import (
	ark "github.com/mlange-42/ark/ecs"

	"github.com/chitin-ecs/chitin/ecs"
)

type moving struct {
	Position []Position
	Velocity []Velocity
}

// chitinMovers is a world of entities with a position and a velocity.
type chitinMovers struct {
	world    *ecs.World
	query    *ecs.Query[moving]
	entities []ecs.Entity
}

// arkMovers is the same in Ark.
type arkMovers struct {
	world    *ark.World
	mapper   *ark.Map2[Position, Velocity]
	filter   *ark.Filter2[Position, Velocity]
	entities []ark.Entity
}

func newMovers(count int) (*chitinMovers, *arkMovers) {
	c := &chitinMovers{world: ecs.NewWorld(Schema), entities: make([]ecs.Entity, count)}
	c.query = ecs.NewQuery[moving](c.world)
	a := &arkMovers{world: ark.NewWorld(), entities: make([]ark.Entity, count)}
	a.mapper = ark.NewMap2[Position, Velocity](a.world)
	a.filter = ark.NewFilter2[Position, Velocity](a.world).Register()
	c.spawn(0)
	a.spawn(0)
	return c, a
}

func (c *chitinMovers) spawn(first int) {
	for i := range c.entities {
		p, v := moverValues(first + i)
		e, err := SpawnMover(c.world, MoverArgs{
			Position: PositionValues{At: ecs.Some(p.At)},
			Velocity: VelocityValues{PerSecond: ecs.Some(v.PerSecond)},
		})
		must(err)
		c.entities[i] = e
	}
}

func (a *arkMovers) spawn(first int) {
	for i := range a.entities {
		a.entities[i] = a.mapper.NewEntityFn(func(p *Position, v *Velocity) { *p, *v = moverValues(first + i) })
	}
}

func (c *chitinMovers) despawn() {
	for _, e := range c.entities {
		c.world.Despawn(e)
	}
}

func (a *arkMovers) despawn() {
	for _, e := range a.entities {
		a.world.RemoveEntity(e)
	}
}

type newMoverRows struct {
	Entities []ecs.Entity
	Position []Position
	Velocity []Velocity
}

func (c *chitinMovers) spawnMany(first int) {
	must(ecs.SpawnMany(c.world, KindMover, len(c.entities), func(rows newMoverRows) {
		fillMovers(rows.Position, rows.Velocity, first)
		copy(c.entities, rows.Entities)
	}))
}

// spawnMany fills whole columns, which is quicker than NewBatchFn's call for each entity. It
// can only because the table was empty.
func (a *arkMovers) spawnMany(first int) {
	a.mapper.NewBatchFn(len(a.entities), nil)
	query := a.filter.Query()
	for query.NextTable() {
		positions, velocities := query.GetColumns()
		fillMovers(positions, velocities, first)
		copy(a.entities, query.Entities())
	}
}

func (c *chitinMovers) despawnAll() { c.query.DespawnAll() }

func (a *arkMovers) despawnAll() { a.world.RemoveEntities(a.filter.Batch(), nil) }

// addToSome gives a T to the entities whose number has a bit set.
func addToSome[T any](c *chitinMovers, a *arkMovers, bit int) {
	mapper := ark.NewMap[T](a.world)
	for i := range c.entities {
		if i>>bit&1 == 1 {
			must(ecs.Add[T](c.world, c.entities[i]))
			mapper.Add(a.entities[i], new(T))
		}
	}
}

// state lists how many rows the query has, and then each entity's values.
func (c *chitinMovers) state() []float32 {
	values := []float32{float32(c.query.Count())}
	for _, e := range c.entities {
		values = appendMover(values, ecs.Get[Position](c.world, e), ecs.Get[Velocity](c.world, e))
	}
	return values
}

func (a *arkMovers) state() []float32 {
	query := a.filter.Query()
	values := []float32{float32(query.Count())}
	query.Close()
	for _, e := range a.entities {
		p, v := a.mapper.Get(e)
		values = appendMover(values, p, v)
	}
	return values
}

func appendMover(values []float32, p *Position, v *Velocity) []float32 {
	return append(append(values, p.At[:]...), v.PerSecond[:]...)
}

// ticking makes work the world's one system, so that a pass is a whole tick.
func ticking(w *ecs.World, work func()) (step func()) {
	w.AddSystem("benchmark", func(ecs.Tick) { work() })
	return w.Step
}

// must is for errors that only a fault in this program can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
