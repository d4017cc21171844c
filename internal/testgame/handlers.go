// Package testgame is a small game that uses every feature of the runtime, for
// the library's own tests.
package testgame

import "github.com/chitin-ecs/chitin/ecs"

//go:generate go tool chitin gen

// HandleDamage takes the damage, and sends Die once all health is lost.
func (h *Health) HandleDamage(ctx HealthContext, m *Damage) {
	h.Lost += m.Amount
	if h.Lost >= h.MaxHealth {
		SendDie(ctx.World, ctx.Entity)
	}
}

// HandleDie despawns the entity.
func (h *Health) HandleDie(ctx HealthContext, _ *Die) {
	h.Deaths++
	ctx.World.Despawn(ctx.Entity)
}

// HandleEcho sends the message on to itself until its depth is 0, and so without end unless that starts below.
func (h *Health) HandleEcho(ctx HealthContext, m *Echo) {
	m.Depth++
	if m.Depth != 0 {
		SendEcho(ctx.World, ctx.Entity, m)
	}
}

// HandleDamage spends a charge to stop the damage, or else absorbs part of it.
func (s *Shield) HandleDamage(ctx ShieldContext, m *Damage) {
	if s.Charge > 0 {
		s.Charge--
		ctx.Stop()
		return
	}
	m.Amount *= 1 - s.Absorbs
}

// ThinkScan counts.
func (t *Turret) ThinkScan(_ TurretContext, _ ecs.Duration) { t.Scans++ }

// ThinkShoot counts.
func (t *Turret) ThinkShoot(_ TurretContext, elapsed ecs.Duration) {
	t.Shots++
	t.Waited += elapsed
}

// ThinkExplode despawns the entity.
func (t *Turret) ThinkExplode(ctx TurretContext, _ ecs.Duration) { ctx.World.Despawn(ctx.Entity) }

// ThinkNextRound counts.
func (m *Match) ThinkNextRound(_ MatchContext, _ ecs.Duration) { m.Round++ }
