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
	body, solid := netsync.Rewind[components.Body](p.View, e)
	return t, body, placed && solid
}

func (p player) Announce(shooter ecs.Entity, event components.Fired) {
	netsync.Effect(p.Step, shooter, event)
}

// spaceFor returns a step's space. No system indexes a client's, so that happens here.
func spaceFor(s *netsync.Step) *components.Space {
	space := components.SpaceOf(s.World)
	if s.Predicting {
		space.Index()
	}
	return space
}

func dead(s *netsync.Step) bool {
	health := ecs.Get[components.Health](s.World, s.Entity)
	return health != nil && health.Dead || !s.World.Alive(s.Entity)
}
