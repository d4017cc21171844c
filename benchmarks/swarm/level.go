package main

import (
	"errors"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/benchmarks/swarm/stock"
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/maps"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

const (
	levelSpeed = 256    // of a creature: 8 metres in a second
	floorTries = 20_000 // columns, in the search for places to stand
)

// indoors is a game in a map, on the stock systems. It has no radius: only walls hide anything.
type indoors struct {
	world  *ecs.World
	level  *level.Level
	box    level.Box // of every body
	floors []mgl32.Vec3
	frozen bool
}

func startLevel(config settings) (game, *netsync.Server, error) {
	m, err := maps.Load(config.mapFile)
	if err != nil {
		return nil, nil, err
	}
	w := ecs.NewWorld(stock.Schema, ecs.Seed(1))
	g := &indoors{world: w, level: m.Level, box: ecs.OfKind[components.Body](w, stock.KindThing).Box()}
	g.floors = findFloors(g.level, g.box, w.Rand())
	if len(g.floors) == 0 {
		return nil, nil, errors.New("the map has nowhere to stand")
	}
	if err := systems.Add(w, g.level); err != nil {
		return nil, nil, err
	}
	g.addSystem(newPopulation(w, config.entities, moverEvery, func(moves bool) ecs.Entity {
		if moves {
			return g.spawn(stock.KindCreature)
		}
		return g.spawn(stock.KindStructure)
	}))
	server, err := netsync.NewServer(w, systems.ServerConfig(w, netsync.ServerConfig{
		MaxClients: config.clients,
		Steps:      []netsync.StepFunc{g.unlessFrozen(systems.Steps())},
		OnEnter:    func(p *netsync.Peer) { p.SetAvatar(g.spawn(stock.KindPlayer)) },
	}))
	return g, server, err
}

// findFloors returns random places where a box can stand within the map's walls.
func findFloors(l *level.Level, box level.Box, random *rand.Rand) (places []mgl32.Vec3) {
	bounds := l.Bounds()
	for range floorTries {
		column := bounds.Min.Vec2().Add(mgl32.Vec2{bounds.Size()[0] * random.Float32(), bounds.Size()[1] * random.Float32()})
		for _, floor := range l.AppendFloors(nil, box, column, level.BlocksBodies) {
			if floor.Normal[2] > 0.7 && l.Cluster(floor.Position) != level.NoCluster {
				places = append(places, floor.Position)
			}
		}
	}
	return places
}

func (g *indoors) somewhere() mgl32.Vec3 { return g.floors[g.world.Rand().IntN(len(g.floors))] }

func (g *indoors) spawn(kind ecs.Kind) ecs.Entity {
	facing := components.TransformValues{Yaw: ecs.Some(360 * g.world.Rand().Float32())}
	return mustSpawn(g.world, kind, components.At(g.somewhere()), facing.Apply)
}

func (g *indoors) unlessFrozen(steps []netsync.StepFunc) netsync.StepFunc {
	return func(step *netsync.Step) {
		if g.frozen {
			return
		}
		for _, run := range steps {
			run(step)
		}
		// Some maps have a void to fall into.
		if t := ecs.Get[components.Transform](g.world, step.Entity); t.Position[2] < g.level.Bounds().Min[2] {
			t.Position = g.somewhere()
			t.Velocity = mgl32.Vec3{}
			step.Teleport()
		}
	}
}

// addSystem steers the creatures, which the stock drift moves. They keep their height, and turn back at walls.
func (g *indoors) addSystem(all *population) {
	health := ecs.NewAccess[components.Health](g.world)
	wanderers := ecs.NewQuery[struct {
		Transform []components.Transform
		Wander    []stock.Wander
	}](g.world)
	g.world.AddSystem("swarm", func(tick ecs.Tick) {
		if g.frozen {
			return
		}
		for table := range wanderers.Tables() {
			for i := range table.Transform {
				t := &table.Transform[i]
				t.Yaw = wander(t.Yaw, g.world.Rand())
				t.Velocity = components.Direction(t.Yaw, 0).Mul(levelSpeed)
				hit := g.level.Trace(g.box, t.Position, t.Position.Add(t.Velocity.Mul(tick.Seconds())), level.BlocksBodies)
				if hit.Blocked {
					t.Velocity = t.Velocity.Mul(hit.Fraction / 2)
					t.Yaw += 180
				}
			}
		}
		all.churn(func(e ecs.Entity, amount int32) { health.Get(e).Health -= float32(amount) })
	})
}

// freeze also clears velocities, which would otherwise drift bodies on and show them round corners.
func (g *indoors) freeze() {
	g.frozen = true
	for table := range ecs.NewQuery[struct{ Transform []components.Transform }](g.world).Tables() {
		for i := range table.Transform {
			table.Transform[i].Velocity = mgl32.Vec3{}
		}
	}
}

// rules asks the level about each pair of bodies. One that is within a unit of a cluster may count as in it or not.
func (g *indoors) rules(world []views.Entity) views.Rules {
	inner := make([][]level.Cluster, len(world))
	outer := make([][]level.Cluster, len(world))
	for i, e := range world {
		box := g.box.Translate(e.Position)
		inner[i] = g.level.AppendClusters(nil, box.Grow(-1))
		outer[i] = g.level.AppendClusters(nil, box.Grow(1))
	}
	sight := func(avatar, target int) views.Verdict {
		narrowly := g.anySees(inner[avatar], inner[target])
		widely := g.anySees(outer[avatar], outer[target])
		switch {
		case narrowly && widely:
			return views.Required
		case narrowly || widely:
			return views.Optional
		}
		return views.Hidden
	}
	return views.Rules{Steps: views.Steps{Position: 0.125, Velocity: 0.5, Yaw: 0.05}, Sight: sight}
}

func (g *indoors) anySees(from, to []level.Cluster) bool {
	for _, a := range from {
		for _, b := range to {
			if g.level.Sees(a, b) {
				return true
			}
		}
	}
	return false
}

// steerInLevel runs forward, and turns while something is in the way.
func steerInLevel(p *player) {
	if t := ecs.Get[components.Transform](p.World(), p.Avatar()); t != nil && t.Velocity.Len() < levelSpeed/2 {
		p.yaw += 30
	}
	netsync.SetInput(p, components.Input{Move: mgl32.Vec2{0, 1}, Yaw: p.yaw})
}

func readLevel(w *ecs.World) (entities []ecs.Entity, values []views.Entity) {
	query := ecs.NewQuery[struct {
		Entity    []ecs.Entity
		Transform []components.Transform
	}](w)
	for table := range query.Tables() {
		for i, e := range table.Entity {
			t := &table.Transform[i]
			value := views.Entity{Kind: w.KindName(w.KindOf(e)), Position: t.Position, Velocity: t.Velocity, Yaw: t.Yaw}
			if health := ecs.Get[components.Health](w, e); health != nil {
				value.Health = health.Health
			}
			entities = append(entities, e)
			values = append(values, value)
		}
	}
	return entities, values
}
