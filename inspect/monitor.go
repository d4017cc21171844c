package inspect

import (
	"fmt"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect/internal/lens"
	"github.com/chitin-ecs/chitin/internal/model"
	"github.com/chitin-ecs/chitin/netsync"
)

// monitor is the inspector's side of the loop: the world on show, and what is measured of it.
type monitor struct {
	config Config
	world  *ecs.World
	model  *model.Schema   // that the lens has
	server *netsync.Server // nil if there is none
	lens   *lens.Lens
	number int        // counts worlds
	ground *[]float32 // once it has been asked for

	// Nothing is measured unless a page has asked lately.
	asked, askedCosts time.Time
	times             timings
	traffic           traffic
	messages          messageLog
	costTicks         int
}

func newMonitor(w *ecs.World, config Config) (*monitor, error) {
	v := &monitor{config: config}
	if err := v.enter(w); err != nil {
		return nil, fmt.Errorf("inspect: Config.Position: %w", err)
	}
	return v, nil
}

func (v *monitor) enter(w *ecs.World) error {
	v.world = w
	v.model = w.Raw().Model()
	v.lens = lens.New(w)
	v.ground = nil
	v.messages = messageLog{world: w}
	v.number++
	return v.lens.SetMapAxes(v.config.Position, v.config.YUp)
}

// follow finds the server, and goes to the world that it runs. A mirror that has taken on another version counts as a new world.
func (v *monitor) follow() {
	if v.model != v.world.Raw().Model() {
		_ = v.enter(v.world) // it has all the fields that it had
	}
	v.server, _ = ecs.Service[*netsync.Server](v.world)
	if v.server == nil || v.server.World() == v.world {
		return
	}
	v.probe(false)
	_ = v.enter(v.server.World()) // it has the first one's schema
	v.probe(true)
}

// probe has no effect unless the world is being measured.
func (v *monitor) probe(on bool) {
	switch {
	case v.asked.IsZero():
	case on:
		v.world.Raw().SetProbe(ecs.Probe{Timed: v.times.addSystem, Received: v.messages.receive})
	default:
		v.world.Raw().SetProbe(ecs.Probe{})
	}
}

// measure starts measuring, or goes on with it.
func (v *monitor) measure(costs bool) {
	idle := v.asked.IsZero()
	v.asked = time.Now()
	if idle {
		v.probe(true)
	}
	if costs && v.server != nil {
		if v.askedCosts.IsZero() {
			v.server.CountCosts(true)
		}
		v.askedCosts = v.asked
	} else if v.asked.Sub(v.askedCosts) > costsIdleTimeout {
		v.stopCounting()
	}
}

func (v *monitor) stopCounting() {
	if !v.askedCosts.IsZero() {
		v.server.CountCosts(false)
		v.askedCosts = time.Time{}
		v.costTicks = 0
	}
}

// stopMeasuring also forgets what would then have a gap.
func (v *monitor) stopMeasuring() {
	v.stopCounting()
	v.probe(false)
	v.asked = time.Time{}
	v.times = timings{}
	v.traffic.clients = nil
	v.messages = messageLog{world: v.world}
}

// afterStep reports whether a page is open.
func (v *monitor) afterStep() bool {
	v.follow()
	if v.asked.IsZero() {
		return false
	}
	v.times.endTick(v.server)
	v.traffic.endTick(v.server)
	v.messages.endTick()
	if !v.askedCosts.IsZero() {
		v.costTicks++
	}
	if time.Since(v.asked) > idleTimeout {
		v.stopMeasuring()
	}
	return true
}

// triangles returns the ground as x, y and height for each corner. One triangle
// past the limit shows that there are more.
func (v *monitor) triangles() []float32 {
	if v.ground != nil {
		return *v.ground
	}
	v.ground = new([]float32)
	if v.config.Ground == nil {
		return nil
	}
	up := 2
	if v.config.YUp {
		up = 1
	}
	for corners := range v.config.Ground(v.world) {
		var triangle []float32
		for _, corner := range corners {
			if at, ok := v.lens.Project(corner[:]); ok && corner[up]-corner[up] == 0 {
				triangle = append(triangle, at[0], at[1], corner[up])
			}
		}
		if len(triangle) == 9 {
			*v.ground = append(*v.ground, triangle...)
		}
		if len(*v.ground) > 9*maxTriangles {
			break
		}
	}
	return *v.ground
}
