package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/benchmarks/swarm/stock"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// workload is one of the swarm's cases.
type workload struct {
	entities, clients int // by default
	schema            *ecs.Schema
	start             func(settings) (game, *netsync.Server, error)
	// steer gives a player's input for a frame.
	steer func(*player)
	// read returns the entities of a server's world or a client's, and their values.
	read func(*ecs.World) ([]ecs.Entity, []views.Entity)
}

// game is a workload on the server.
type game interface {
	// freeze stops all change, so that clients can catch up.
	freeze()
	// rules says who should see what, once frozen.
	rules(world []views.Entity) views.Rules
}

func workloadNamed(name string) (workload, error) {
	switch name {
	case "spread":
		return workload{100_000, 1000, Schema, startSpread, steerInSquare, readSquare}, nil
	case "crowd":
		return workload{inView, 1000, Schema, startCrowd, steerInSquare, readSquare}, nil
	case "audience":
		return workload{inView, 1000, Schema, startAudience, steerInSquare, readSquare}, nil
	case "level":
		return workload{1000, 250, stock.Schema, startLevel, steerInLevel, readLevel}, nil
	}
	return workload{}, fmt.Errorf("there is no case %q: the cases are spread, crowd, audience and level", name)
}

const (
	moverEvery = 5
	// On each tick, these shares of the entities that stand still change a field, and of all are replaced.
	changing, dying = 0.01, 0.001
)

// population is the entities of a game, beside its players.
type population struct {
	world      *ecs.World
	entities   []ecs.Entity
	moverEvery int
	spawn      func(moves bool) ecs.Entity
}

func newPopulation(w *ecs.World, count, moverEvery int, spawn func(moves bool) ecs.Entity) *population {
	p := &population{w, make([]ecs.Entity, count), moverEvery, spawn}
	w.Batch(func() {
		for i := range p.entities {
			p.replace(i)
		}
	})
	return p
}

func (p *population) replace(i int) {
	p.world.Despawn(p.entities[i])
	p.entities[i] = p.spawn(i%p.moverEvery == 0)
}

// churn hurts and replaces a tick's share of the entities.
func (p *population) churn(hurt func(e ecs.Entity, amount int32)) {
	random := p.world.Rand()
	for range int(math.Ceil(changing * float64(len(p.entities)))) {
		if i := random.IntN(len(p.entities)); i%p.moverEvery != 0 {
			hurt(p.entities[i], 1+random.Int32N(10))
		}
	}
	for range int(math.Ceil(dying * float64(len(p.entities)))) {
		p.replace(random.IntN(len(p.entities)))
	}
}

// wander turns a creature's yaw at random, for one tick.
func wander(yaw float32, random *rand.Rand) float32 { return yaw + 40*random.Float32() - 20 }

func mustSpawn(w *ecs.World, kind ecs.Kind, inits ...ecs.Init) ecs.Entity {
	e, err := w.Spawn(kind, inits...)
	if err != nil {
		panic(err) // no kind has an open parameter
	}
	return e
}
