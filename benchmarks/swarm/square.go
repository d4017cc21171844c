package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// benchmarks/colyseus/game.js is the spread case again, so change both together.
const (
	radius    = 100
	inView    = 300
	speed     = 8  // in a second
	stageSide = 70 // its diagonal is within the radius
)

// square is a game on an open square.
type square struct {
	world          *ecs.World
	side           float32
	privateAvatars bool
	frozen         bool
}

// startSpread sizes the square so that a client sees as much, however many entities there are.
func startSpread(config settings) (game, *netsync.Server, error) {
	s := &square{side: sideFor(config.entities)}
	return s.start(config, moverEvery)
}

func sideFor(entities int) float32 {
	return float32(math.Sqrt(float64(entities) * math.Pi * radius * radius / inView))
}

// startCrowd puts everyone in a square with the area of one view.
func startCrowd(config settings) (game, *netsync.Server, error) {
	s := &square{side: sideFor(inView)}
	return s.start(config, moverEvery)
}

// startAudience has every entity moving, in view of every client. Clients do not see one another.
func startAudience(config settings) (game, *netsync.Server, error) {
	s := &square{side: stageSide, privateAvatars: true}
	return s.start(config, 1)
}

func (s *square) start(config settings, moverEvery int) (game, *netsync.Server, error) {
	s.world = ecs.NewWorld(Schema, ecs.Seed(1))
	s.addSystem(newPopulation(s.world, config.entities, moverEvery, func(moves bool) ecs.Entity {
		if moves {
			return s.spawn(KindCreature)
		}
		return s.spawn(KindStructure)
	}))
	serving := netsync.ServerConfig{
		Position:   netsync.From(func(p *Place) mgl32.Vec3 { return p.Position }),
		Radius:     radius,
		MaxClients: config.clients,
		Steps:      []netsync.StepFunc{s.walk},
		OnEnter:    func(p *netsync.Peer) { p.SetAvatar(s.spawn(KindPlayer)) },
	}
	if s.privateAvatars {
		serving.Rules = map[ecs.Kind]netsync.Rule{KindPlayer: {Interest: netsync.OwnerOnly}}
	}
	server, err := netsync.NewServer(s.world, serving)
	return s, server, err
}

func (s *square) spawn(kind ecs.Kind) ecs.Entity {
	random := s.world.Rand()
	return mustSpawn(s.world, kind, ecs.With(Place{mgl32.Vec3{random.Float32() * s.side, random.Float32() * s.side, 0}}), func(d *ecs.Draft) {
		if kind != KindStructure {
			ecs.Edit[Motion](d).Yaw = random.Float32() * 360
		}
	})
}

// advance moves along a yaw. What leaves the square comes back on the other side.
func (s *square) advance(p *Place, m *Motion, yaw, seconds float32) {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(yaw)))
	m.Yaw = yaw
	m.Velocity = mgl32.Vec3{speed * float32(cos), speed * float32(sin), 0}
	for axis := range 2 {
		p.Position[axis] += m.Velocity[axis] * seconds
		if p.Position[axis] < 0 {
			p.Position[axis] += s.side
		} else if p.Position[axis] > s.side {
			p.Position[axis] -= s.side
		}
	}
}

func (s *square) walk(step *netsync.Step) {
	if input := netsync.Input[Input](step); input.Run && !s.frozen {
		s.advance(ecs.Get[Place](s.world, step.Entity), ecs.Get[Motion](s.world, step.Entity), input.Yaw, step.Seconds())
	}
}

func (s *square) addSystem(all *population) {
	random := s.world.Rand()
	health := ecs.NewAccess[Health](s.world)
	wanderers := ecs.NewQuery[struct {
		Place  []Place
		Motion []Motion
		Wander []Wander
	}](s.world)
	s.world.AddSystem("swarm", func(tick ecs.Tick) {
		if s.frozen {
			return
		}
		for table := range wanderers.Tables() {
			for i := range table.Place {
				s.advance(&table.Place[i], &table.Motion[i], wander(table.Motion[i].Yaw, random), tick.Seconds())
			}
		}
		all.churn(func(e ecs.Entity, amount int32) { health.Get(e).Health -= amount })
	})
}

func (s *square) freeze() { s.frozen = true }

func (s *square) rules(world []views.Entity) views.Rules {
	rules := views.Rules{Steps: views.Steps{Position: 0.01, Velocity: 0.01, Yaw: 1}, Radius: radius}
	if s.privateAvatars {
		rules.Sight = func(avatar, target int) views.Verdict {
			if world[target].Kind == world[avatar].Kind {
				return views.Hidden
			}
			return views.Required
		}
	}
	return rules
}

func steerInSquare(p *player) { netsync.SetInput(p, Input{Yaw: p.yaw, Run: true}) }

func readSquare(w *ecs.World) (entities []ecs.Entity, values []views.Entity) {
	query := ecs.NewQuery[struct {
		Entity []ecs.Entity
		Place  []Place
		Health []Health
	}](w)
	for table := range query.Tables() {
		for i, e := range table.Entity {
			value := views.Entity{Kind: w.KindName(w.KindOf(e)), Position: table.Place[i].Position, Health: float32(table.Health[i].Health)}
			if motion := ecs.Get[Motion](w, e); motion != nil {
				value.Velocity = motion.Velocity
				value.Yaw = motion.Yaw
			}
			entities = append(entities, e)
			values = append(values, value)
		}
	}
	return entities, values
}
