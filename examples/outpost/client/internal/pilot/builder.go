package pilot

import (
	"errors"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/client/internal/session"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

// Builder is what a player with a tool is about to do.
type Builder struct {
	// Plan is the preview. Its Kind is none unless a building is being placed.
	Plan components.Plan
	// Aimed is the team's building within the tool's reach, or None.
	Aimed ecs.Entity
	// Dismantled is how far the press that takes it down has got, from 0 to 1.
	Dismantled float32

	target    ecs.Entity // of the press
	held      float32    // seconds
	swallowed bool       // the press that placed or cancelled must not go on to attack
}

// Preview starts to place a building, or with none stops.
func (b *Builder) Preview(kind ecs.Kind) { b.Plan = components.Plan{Kind: kind} }

// Foresee works out the preview from where the player now stands.
func (b *Builder) Foresee(s *session.Session) {
	if b.Aimed = ecs.None; s.Tool() == nil {
		b.Preview(ecs.NoKind)
		return
	}
	components.SpaceOf(s.World).Index()
	if b.Plan.Kind != ecs.NoKind {
		b.Plan = game.PlanAhead(s.World, s.Player, b.Plan.Kind)
	} else {
		b.Aimed = game.Aimed(s.World, s.Player)
	}
}

// build acts on the buttons, and reports whether it has taken those that attack.
func (p *Pilot) build(s *session.Session, seconds float32) (placing bool, err error) {
	plan := p.Plan
	p.swallowed = plan.Kind != ecs.NoKind || p.swallowed && (p.attack.down || p.special.down)
	switch {
	case plan.Kind == ecs.NoKind:
		err = p.dismantle(s, seconds)
	case p.special.pressed:
		p.Preview(ecs.NoKind)
	case p.attack.pressed && plan.Refusal != components.RefusalNone:
		err = errors.New(game.Explain(plan.Refusal))
	case p.attack.pressed && plan.Up.Len() > 0: // or else it was chosen in this frame, and has no place yet
		p.Preview(ecs.NoKind)
		err = session.Order(s, game.Build{What: plan.Kind, At: plan.Position, Up: plan.Up})
	}
	return p.swallowed, err
}

func (p *Pilot) dismantle(s *session.Session, seconds float32) error {
	if p.deconstruct.pressed {
		p.target, p.held, seconds = p.Aimed, 0, 0
	}
	tool, target := s.Tool(), p.target
	if p.Dismantled = 0; tool == nil || target == ecs.None || target != p.Aimed {
		p.target = ecs.None
		return nil
	}
	if !p.deconstruct.down {
		if p.target = ecs.None; p.held <= tool.Tap.Seconds() {
			return session.Order(s, game.Mark{Building: target})
		}
		return nil
	}
	if p.held += seconds; p.held >= tool.Hold.Seconds() {
		p.target = ecs.None
		return session.Order(s, game.Deconstruct{Building: target})
	}
	p.Dismantled = p.held / tool.Hold.Seconds()
	return nil
}
