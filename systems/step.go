package systems

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/netsync"
)

// Steps returns the stock steps, with a game's own moves. Give the same to the
// server, to each client and to a [netsync.Puppet].
func Steps(moves ...func(*Move)) []netsync.StepFunc {
	return []netsync.StepFunc{Movement(moves...), Shoot}
}

// Rewound returns a step's view of the world, for the Past of a
// [components.Sweep] or the Player of a [components.Shot]. It lasts for the step.
func Rewound(s *netsync.Step) components.Player {
	spaceFor(s)
	return player{s}
}

type player struct{ *netsync.Step }

func (p player) Age() ecs.Duration { return p.View.MaxAge() }

func (p player) Seen(e ecs.Entity) (components.Transform, components.Body, bool) {
	t, placed := netsync.Rewind[components.Transform](p.View, e)
	if placed && p.Peer != nil && p.Peer.Controls(components.SpaceOf(p.World).Root(e)) {
		t = *ecs.Get[components.Transform](p.World, e) // it was predicted, and not drawn in the past
	}
	body, solid := netsync.Rewind[components.Body](p.View, e)
	return t, body, placed && (solid || !ecs.Has[components.Body](p.World, e))
}

func (p player) Announce(shooter ecs.Entity, event components.Fired) {
	netsync.Effect(p.Step, shooter, event)
}

// spaceFor returns a step's space. No system indexes a client's, so that happens here.
func spaceFor(s *netsync.Step) *components.Space {
	space := components.SpaceOf(s.World)
	if s.Predicting {
		foresee(s, space)
		space.Index()
	}
	return space
}

// foreseen is what a client's steps meet elsewhere than it is shown.
type foreseen struct {
	trajectories *ecs.Query[trajectoryColumns]
	attached     *ecs.Query[attachedColumns]
}

type attachedColumns struct {
	Entity     []ecs.Entity
	Attachment []components.Attachment
	Body       ecs.Optional[components.Body]
}

// foresee puts what follows a trajectory where the server will have it for a step. It puts attached bodies on
// their parents, and all that the player holds, which a step may drop. The client draws them in the past again afterwards.
func foresee(s *netsync.Step, space *components.Space) {
	f, ok := ecs.Service[*foreseen](s.World)
	if !ok {
		f = &foreseen{ecs.NewQuery[trajectoryColumns](s.World), ecs.NewQuery[attachedColumns](s.World)}
		ecs.Provide(s.World, f)
	}
	for table := range f.trajectories.Tables() {
		for i, e := range table.Entity {
			if trajectory := netsync.Newest[components.Trajectory](s, e); trajectory != nil {
				table.Transform[i] = trajectory.At(float64(s.Now()))
			}
		}
	}
	own := space.Root(s.Entity)
	for table := range f.attached.Tables() {
		for _, e := range table.Entity {
			if e != s.Entity && (len(table.Body) > 0 || space.Root(e) == own) {
				space.Follow(e)
			}
		}
	}
}

func dead(s *netsync.Step) bool { return isDead(s.World, s.Entity) }

func isDead(w *ecs.World, e ecs.Entity) bool {
	health := ecs.Get[components.Health](w, e)
	return health != nil && health.Dead || !w.Alive(e)
}
