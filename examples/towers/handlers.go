package main

import (
	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// HandleDamage soaks up what it can, and passes on the rest.
func (s *Shield) HandleDamage(_ ShieldContext, m *components.Damage) {
	drain := float32(1)
	if m.Harm.Has(HarmElectric) {
		drain = s.Weakness
	}
	soaked := min(m.Amount*drain, s.Capacity-s.Soaked)
	s.Soaked, m.Amount = s.Soaked+soaked, m.Amount-soaked/drain
}

// HandleDie divides the bounty by the damage that each tower dealt.
func (r *Raider) HandleDie(ctx RaiderContext, _ *components.Die) {
	ecs.Resource[Siege](ctx.World).Gold += r.Bounty
	for attacker, share := range ctx.Health().Shares() {
		if tower := ecs.Get[Tower](ctx.World, attacker); tower != nil {
			tower.Earned += float32(r.Bounty * share)
		}
	}
}

// ThinkSend puts the next raider on the road.
func (s *Siege) ThinkSend(ctx SiegeContext, _ ecs.Duration) {
	g, _ := ecs.Service[*game](ctx.World)
	if int(s.Wave) == s.Waves.Len() {
		return
	}
	wave := s.Waves.Items()[s.Wave]
	if _, err := ctx.World.Spawn(wave.Raider, components.At(g.road[0])); err != nil {
		g.err = err
	}
	if s.Sent++; s.Sent >= wave.Count {
		s.Wave, s.Sent = s.Wave+1, 0
	}
}
