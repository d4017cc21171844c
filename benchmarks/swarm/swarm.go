package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

const (
	radius     = 100
	inView     = 300
	speed      = 8 // in a second
	moverEvery = 5
	// On each tick, these shares of the entities that stand still change a field, and of all are replaced.
	changing, dying = 0.01, 0.001
)

// swarm is a square of entities, whose size keeps the density the same.
type swarm struct {
	server   *netsync.Server
	world    *ecs.World
	side     float32
	entities []ecs.Entity // every moverEvery-th moves
	frozen   bool
}

func newSwarm(entities, clients int) (*swarm, error) {
	s := &swarm{world: ecs.NewWorld(Schema, ecs.Seed(1)), side: float32(math.Sqrt(float64(entities) * math.Pi * radius * radius / inView))}
	s.entities = make([]ecs.Entity, entities)
	s.world.Batch(func() {
		for i := range s.entities {
			s.replace(i)
		}
	})
	s.addSystems()

	var err error
	s.server, err = netsync.NewServer(s.world, netsync.ServerConfig{
		Position: netsync.From(func(p *Place) mgl32.Vec3 { return p.Position }), Radius: radius,
		MaxClients: clients, Steps: []netsync.StepFunc{s.walk},
		OnEnter: func(p *netsync.Peer) { p.SetAvatar(s.spawn(KindPlayer)) },
	})
	return s, err
}

func (s *swarm) spawn(kind ecs.Kind) ecs.Entity {
	random := s.world.Rand()
	e, err := s.world.Spawn(kind, ecs.With(Place{mgl32.Vec3{random.Float32() * s.side, random.Float32() * s.side, 0}}), func(d *ecs.Draft) {
		if kind != KindStructure {
			ecs.Edit[Motion](d).Yaw = random.Float32() * 360
		}
	})
	if err != nil {
		panic(err) // no kind has an open parameter
	}
	return e
}

func (s *swarm) replace(i int) {
	kind := KindStructure
	if i%moverEvery == 0 {
		kind = KindCreature
	}
	s.world.Despawn(s.entities[i])
	s.entities[i] = s.spawn(kind)
}

// advance moves along a yaw. What leaves the square comes back on the other side.
func (s *swarm) advance(p *Place, m *Motion, yaw, seconds float32) {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(yaw)))
	m.Yaw, m.Velocity = yaw, mgl32.Vec3{speed * float32(cos), speed * float32(sin), 0}
	for axis := range 2 {
		if p.Position[axis] += m.Velocity[axis] * seconds; p.Position[axis] < 0 {
			p.Position[axis] += s.side
		} else if p.Position[axis] > s.side {
			p.Position[axis] -= s.side
		}
	}
}

func (s *swarm) walk(step *netsync.Step) {
	if input := netsync.Input[Input](step); input.Run && !s.frozen {
		s.advance(ecs.Get[Place](s.world, step.Entity), ecs.Get[Motion](s.world, step.Entity), input.Yaw, step.Seconds())
	}
}

func (s *swarm) addSystems() {
	w, random, health := s.world, s.world.Rand(), ecs.NewAccess[Health](s.world)
	wanderers := ecs.NewQuery[struct {
		Place  []Place
		Motion []Motion
		Wander []Wander
	}](w)
	w.AddSystem("swarm", func(tick ecs.Tick) {
		if s.frozen {
			return
		}
		for table := range wanderers.Tables() {
			for i := range table.Place {
				s.advance(&table.Place[i], &table.Motion[i], table.Motion[i].Yaw+40*random.Float32()-20, tick.Seconds())
			}
		}
		for range int(math.Ceil(changing * float64(len(s.entities)))) { // a fifth of them are movers, which it leaves
			if i := random.IntN(len(s.entities)); i%moverEvery != 0 {
				health.Get(s.entities[i]).Health -= 1 + random.Int32N(10)
			}
		}
		for range int(math.Ceil(dying * float64(len(s.entities)))) {
			s.replace(random.IntN(len(s.entities)))
		}
	})
}
