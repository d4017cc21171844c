package nav

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/systems"
)

// walker is a graph's body in a world of the stock components, whose systems
// move it and the level's movers. It keeps its follower in a Memory, as a game would.
type walker struct {
	graph  *Graph
	world  *ecs.World
	entity ecs.Entity
	movers Movers // nil if it is not told of them

	memory   Memory
	follower Follower
	unbroken *Follower // in place of those, for a path that a memory cannot hold
	last     Steering
	waited   float32 // seconds
}

func newWalker(t testing.TB, g *Graph, at vec) *walker {
	t.Helper()
	w := &walker{graph: g, world: ecs.NewWorld(components.Schema, ecs.Rate(10))}
	if err := systems.Add(w.world, g.level); err != nil {
		t.Fatal(err)
	}
	w.movers = components.SpaceOf(w.world)
	b := g.body
	ecs.Resource[components.Physics](w.world).Gravity = b.Gravity
	var err error
	w.entity, err = w.world.Spawn(ecs.NoKind, components.At(g.settle(at)),
		components.BodyValues{Min: ecs.Some(b.Box.Min), Max: ecs.Some(b.Box.Max)}.Apply,
		components.HealthValues{MaxHealth: ecs.Some[float32](100)}.Apply,
		components.MoverValues{
			Speed: ecs.Some(b.Speed), StopSpeed: ecs.Some(b.Speed / 3.2), JumpSpeed: ecs.Some(b.JumpSpeed), StepHeight: ecs.Some(b.StepHeight),
		}.Apply)
	if err != nil {
		t.Fatal(err)
	}
	puppet := netsync.NewPuppet(w.world, systems.Movement())
	w.world.AddSystem("walker", func(tick ecs.Tick) {
		const step = netsync.StepDuration
		for now := tick.Now.Add(step - tick.Elapsed); now <= tick.Now; now = now.Add(step) {
			netsync.SetInput(puppet, w.steer())
			puppet.Run(ecs.Tick{Number: tick.Number, Now: now, Elapsed: step}, w.entity)
		}
	}, ecs.Before(systems.Buildings))
	w.last.Status = Arrived
	w.world.Step()
	return w
}

func (w *walker) position() vec { return ecs.Get[components.Transform](w.world, w.entity).Position }

func (w *walker) isHurt() bool {
	health := ecs.Get[components.Health](w.world, w.entity)
	return health == nil || health.Health < health.MaxHealth
}

func (w *walker) steer() components.Input {
	if w.last.Status != Moving {
		return components.Input{}
	}
	t, mover := ecs.Get[components.Transform](w.world, w.entity), ecs.Get[components.Mover](w.world, w.entity)
	motion := Motion{Position: t.Position, Velocity: t.Velocity, Grounded: mover.Grounded, Movers: w.movers}
	if w.unbroken != nil {
		w.last = w.unbroken.Steer(motion, stepSeconds)
		w.follower = *w.unbroken
	} else {
		w.follower.Resume(w.graph, &w.memory)
		w.last = w.follower.Steer(motion, stepSeconds)
		w.follower.Store(&w.memory)
	}
	if w.last.Waiting {
		w.waited += stepSeconds
	}
	yaw, _ := components.Angles(w.last.Direction.Vec3(0))
	return components.Input{Move: mgl32.Vec2{0, w.last.Direction.Len()}, Yaw: yaw, Jump: w.last.Jump && !mover.JumpHeld}
}

func (w *walker) run(d ecs.Duration) {
	for end := w.world.Now().Add(d); w.world.Now() < end; {
		w.world.Step()
	}
}

// start has it follow a path from the next tick on.
func (w *walker) start(path []Waypoint) {
	w.graph.Follow(path).Store(&w.memory)
	w.last = Steering{}
	w.unbroken = nil
	if len(path) > rememberedWaypoints {
		w.unbroken = w.graph.Follow(path)
	}
}

// follow runs along a path, and says why if it does not get to the end unhurt.
func (w *walker) follow(path []Waypoint) error {
	w.start(path)
	for limit := w.world.Now().Add(300 * ecs.Second); w.last.Status == Moving && !w.isHurt() && w.world.Now() < limit; {
		w.world.Step()
	}
	if w.last.Status == Arrived && !w.isHurt() {
		return nil
	}
	left := w.follower.Remaining()
	return fmt.Errorf("at %.1f after %v, on the way from %.1f to %+v; hurt: %v", w.position(), w.world.Now(), w.follower.from, left[:min(len(left), 1)], w.isHurt())
}
