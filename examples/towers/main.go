// Command towers plays a small tower defence by itself, and prints its course.
// It uses the stock components in metres, and adds a shield of its own.
package main

import (
	_ "embed"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/systems"
)

//go:generate go tool chitin gen

//go:embed valley.yaml
var valley []byte

const defenders = 1

type game struct {
	world   *ecs.World
	siege   *Siege
	raiders *ecs.Query[raiderColumns]
	road    []mgl32.Vec3
	plots   []level.Entity // that are still empty
	err     error
}

type raiderColumns struct {
	Entity    []ecs.Entity
	Raider    []Raider
	Transform []components.Transform
}

func main() {
	g, err := newGame()
	if err == nil {
		err = g.play()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func newGame() (*game, error) {
	l, err := level.Parse("valley.yaml", valley)
	if err != nil {
		return nil, err
	}
	w := ecs.NewWorld(Schema)
	g := &game{world: w, siege: ecs.Resource[Siege](w), raiders: ecs.NewQuery[raiderColumns](w)}
	for _, e := range l.Entities() {
		if e.Class == "road" {
			g.road = append(g.road, e.Position)
		} else {
			g.plots = append(g.plots, e)
		}
	}
	ecs.Provide(w, g)
	w.AddSystem("march", g.march)
	w.AddSystem("build", g.build)
	return g, systems.Add(w, l)
}

func (g *game) play() error {
	for g.err == nil && g.siege.Lives > 0 && (int(g.siege.Wave) < g.siege.Waves.Len() || g.raiders.Count() > 0) {
		g.world.Step()
	}
	g.say("the siege ends with %d lives left", g.siege.Lives)
	for e := range components.Buildings(g.world, defenders) {
		fmt.Printf("%s earned %.0f gold\n", g.world.KindName(g.world.KindOf(e)), ecs.Get[Tower](g.world, e).Earned)
	}
	return g.err
}

// march points each raider at its next waypoint. The stock systems move it.
func (g *game) march(tick ecs.Tick) {
	for table := range g.raiders.Tables() {
		for i, e := range table.Entity {
			raider, t := &table.Raider[i], &table.Transform[i]
			if detmath.Distance(g.road[raider.Waypoint], t.Position) < raider.Speed*tick.Seconds() {
				raider.Waypoint++
			}
			if int(raider.Waypoint) < len(g.road) {
				t.Velocity = detmath.Scale(components.Unit(g.road[raider.Waypoint].Sub(t.Position)), raider.Speed)
				continue
			}
			g.siege.Lives--
			g.say("a %s gets through", g.world.KindName(g.world.KindOf(e)))
			g.world.Despawn(e)
		}
	}
}

// build fills the next plot once there is gold for it.
func (g *game) build(ecs.Tick) {
	if len(g.plots) == 0 {
		return
	}
	plot := g.plots[0]
	kind, _ := g.world.KindNamed(plot.Name)
	tower := ecs.OfKind[components.Buildable](g.world, kind)
	if tower == nil {
		g.err = fmt.Errorf("valley.yaml: the plot %q names no tower", plot.Name)
	} else if cost := float32(tower.Cost); g.siege.Gold >= cost {
		plan := components.PlanBuilding(g.world, kind, defenders, plot.Position, plot.Position.Sub(mgl32.Vec3{0, 0, 2}))
		if _, g.err = plan.Build(g.world, ecs.None); g.err == nil {
			g.siege.Gold, g.plots = g.siege.Gold-cost, g.plots[1:]
			g.say("building %s", plot.Name)
		}
	}
}

func (g *game) say(format string, args ...any) {
	fmt.Printf("%5.1f s: %s\n", g.world.Now().Sub(0).Seconds(), fmt.Sprintf(format, args...))
}
