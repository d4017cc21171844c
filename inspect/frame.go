package inspect

import (
	"slices"
	"time"

	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/inspect/internal/lens"
	"github.com/chitin-ecs/chitin/netsync"
)

// frameQuery is what a page has on show.
type frameQuery struct {
	lens.Query
	// After is the tick that the page has. While that is the latest, the answer waits a moment for the next.
	After    *int64
	Client   int            // whose view it is, or 0 for the server's
	Selected string         // a handle
	Pages    map[string]int // as in [lens.View]
	Tab      string
	Recount  bool // where the bandwidth goes
}

// frame is all that a page shows, from between the same two ticks.
type frame struct {
	World  int      `json:"world"`
	Tick   int64    `json:"tick"`
	Now    ecs.Time `json:"now"`
	Rate   int      `json:"rate"`
	Paused bool     `json:"paused"`
	Scale  float64  `json:"scale"`
	// Took is the milliseconds of the loop's time that went into this.
	Took float64 `json:"took"`

	Networked bool        `json:"networked"`
	Clients   []client    `json:"clients"`
	Client    int         `json:"client"` // 0 once the one that was asked for has left
	Viewpoint *lens.Place `json:"viewpoint"`

	lens.Results
	Resources string       `json:"resources"`
	Entity    *lens.Detail `json:"entity"`
	Alive     bool         `json:"alive"` // though maybe out of the client's view
	Messages  []message    `json:"messages"`

	Times     timings        `json:"times"`
	Costs     []netsync.Cost `json:"costs"`
	CostTicks int            `json:"costTicks"`
	Tuning    *tuningStatus  `json:"tuning"`
}

func (v *monitor) frame(q frameQuery, loop *ecs.Loop) *frame {
	start := time.Now()
	w := v.world
	if q.Recount {
		v.stopCounting()
	}
	v.measure(q.Tab == "bandwidth")
	f := &frame{World: v.number, Tick: w.Tick(), Now: w.Now(), Rate: w.Rate(), Networked: v.server != nil, Resources: w.Resources().String()}
	f.Scale = loop.Speed()
	f.Paused = loop.Paused()

	selected, _ := lens.ParseEntity(q.Selected)
	viewer := v.listClients(f, q, selected)
	view := v.lens.As(viewer)
	view.Pages = q.Pages
	f.Results = view.Search(q.Query)
	f.Entity = view.Detail(selected)
	f.Alive = w.Alive(selected)
	if viewer == nil {
		f.Messages = v.messages.read(selected)
	} else if from, ok := viewer.Viewpoint(); ok {
		if at, ok := v.lens.Project(from[:]); ok {
			f.Viewpoint = &at
		}
	}

	if q.Tab == "time" {
		f.Times = slices.Clone(v.times)
	}
	if q.Tab == "bandwidth" && v.server != nil {
		f.Costs = v.server.Costs()
		f.CostTicks = v.costTicks
	}
	if v.config.Tuner != nil {
		f.Tuning = new(*v.config.Tuner.status.Load())
		if q.Tab != "tuning" {
			f.Tuning.Changes = nil
		}
	}
	f.Took = time.Since(start).Seconds() * 1000
	return f
}

// listClients returns the client whose view was asked for, or nil.
func (v *monitor) listClients(f *frame, q frameQuery, selected ecs.Entity) (viewer netsync.PeerView) {
	whole := v.lens.As(nil)
	for _, p := range v.traffic.peers(v.server) {
		c := client{ID: v.traffic.ids[p], Name: p.Greeting(), Connected: p.Connected(), Knows: lens.AudienceName(p.Knows(selected))}
		c.Subscribes = p.Subscribes(selected)
		if q.Tab == "clients" {
			c.clientFigures = v.figuresOf(p, whole)
		}
		if c.ID == q.Client {
			viewer = p
			f.Client = c.ID
		}
		f.Clients = append(f.Clients, c)
	}
	if q.Tab == "clients" {
		keepBusiest(f.Clients, q.Client)
	}
	return viewer
}

// scene is what stays the same for as long as a world does.
type scene struct {
	World     int       `json:"world"`
	Package   string    `json:"package"`
	Groupings []string  `json:"groupings"`
	Ground    []float32 `json:"ground"`
	GroundCut bool      `json:"groundCut"`
}

func (v *monitor) scene() scene {
	s := scene{World: v.number, Groupings: v.lens.Groupings(), Ground: v.triangles()}
	if len(s.Ground) > 9*maxTriangles {
		s.Ground = s.Ground[:9*maxTriangles]
		s.GroundCut = true
	}
	if schema := v.world.Raw().Schema(); schema != nil {
		s.Package = schema.Package
	}
	return s
}
