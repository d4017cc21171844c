package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/assets"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
	"github.com/chitin-ecs/chitin/netsync"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

const (
	painPeriod  = 0.35 // the least seconds between one body's cries
	justStarted = 400 * ecs.Millisecond
)

// shot waits until its shooter is posed, to leave the muzzle where that is drawn.
type shot struct {
	shooter ecs.Entity
	fired   components.Fired
}

// listen gives each event and change its effect and sound.
func (s *Show) listen() {
	c := s.session.Client
	netsync.OnEvent(c, s.onFired)
	netsync.OnEvent(c, s.onBurst)
	netsync.OnEvent(c, s.onMoved)
	netsync.OnEvent(c, s.onZapped)
	netsync.OnEvent(c, func(e ecs.Entity, _ components.Died) { s.cue(e, s.actor(e).look.Die) })
	netsync.OnEvent(c, func(e ecs.Entity, _ game.Spawned) { s.cue(e, s.actor(e).look.Spawn) })
	netsync.OnEvent(c, func(e ecs.Entity, _ game.Evolved) { s.cue(e, s.art.Cue(assets.CueEvolve)) })
	netsync.OnEvent(c, func(e ecs.Entity, _ game.Equipped) { s.cue(e, s.art.Cue(assets.CueBuy)) })
	netsync.OnEvent(c, func(e ecs.Entity, _ game.Volleyed) {
		s.actor(e).shotAt = s.clock
		s.cue(e, s.actor(e).look.Fire)
	})
	netsync.OnChange(c, s.onHealth)
	netsync.OnChange(c, s.onBuildable)
	netsync.OnChange(c, func(e ecs.Entity, was, now *components.Arsenal) {
		if was != nil && now != nil && now.Reloading && !was.Reloading {
			s.cue(e, s.art.Cue(assets.CueReload))
		}
	})
	netsync.OnChange(c, func(e ecs.Entity, was, now *game.Medkit) {
		if was != nil && now != nil && now.Owed > was.Owed {
			s.cue(e, s.art.Cue(assets.CueMedkit))
		}
	})
	c.OnLeave(s.onLeave)
}

// cue starts a cue on an entity, if it is in view.
func (s *Show) cue(e ecs.Entity, cue assets.Cue) {
	if ecs.Has[components.Body](s.world, e) {
		s.burstOn(s.actor(e), cue)
	}
}

func (s *Show) onLeave(e ecs.Entity, died bool) {
	a := s.actor(e)
	if b := ecs.Get[components.Buildable](s.world, e); died && b != nil && b.Intact() {
		s.burstOn(a, s.art.Cue(assets.CueDeconstruct))
	}
	a.silence()
	*a = actor{}
}

func (s *Show) onFired(e ecs.Entity, fired components.Fired) {
	if ecs.Has[components.Body](s.world, e) {
		a := s.actor(e)
		a.shotAt, a.shotWith = s.clock, s.look(fired.Weapon)
		s.shots = append(s.shots, shot{e, fired})
	}
}

func (s *Show) drawShot(h shot) {
	if !ecs.Has[components.Body](s.world, h.shooter) {
		return
	}
	a, weapon := s.actor(h.shooter), s.look(h.fired.Weapon)
	s.particles.Burst(weapon.Fire.Effect, s.atMuzzle(a))
	s.play(weapon.Fire.Sound, a.muzzle, s.inside(a))

	components.SpaceOf(s.world).Index()
	fired, heard := h.fired.Shot(s.world, h.shooter), false
	for hit := range fired.Pellets(s.world) {
		s.particles.Stream(weapon.Tracer.Effect, particle.Source{Position: hit.Position}, a.muzzle)
		at := particle.Source{Position: hit.Position, Direction: hit.Normal}
		if hit.OnBody() {
			if victim := s.actor(hit.Entity); !s.inside(victim) {
				s.particles.Burst(victim.look.Hurt.Effect, at)
			}
		} else if hit.Blocked && !hit.Sky() {
			if s.particles.Burst(weapon.Impact.Effect, at); !heard {
				s.play(weapon.Impact.Sound, hit.Position, false)
			}
			heard = true
		}
	}
}

func (s *Show) onBurst(_ ecs.Entity, burst components.Burst) {
	s.burst(s.look(burst.Via).Impact, particle.Source{Position: burst.At, Direction: burst.Normal})
	if missile := ecs.OfKind[components.Missile](s.world, burst.Via); missile != nil {
		s.shakeFrom(burst.At, missile.Splash.Damage)
	} else if building := ecs.OfKind[components.Buildable](s.world, burst.Via); building != nil {
		s.shakeFrom(burst.At, building.Blast.Damage)
	}
}

func (s *Show) onMoved(e ecs.Entity, moved components.Moved) {
	switch moved.Motion {
	case components.MotionJump, components.MotionLaunch, game.MotionWallJump:
		s.cue(e, s.art.Cue(assets.CueJump))
	case components.MotionLand:
		s.cue(e, s.art.Cue(assets.CueLand))
	case components.MotionTeleport:
		s.cue(e, s.actor(e).look.Spawn)
	case game.MotionPounce:
		s.cue(e, s.art.Cue(assets.CuePounce))
	case game.MotionCharge:
		s.cue(e, s.art.Cue(assets.CueTrample))
	}
}

func (s *Show) onZapped(_ ecs.Entity, zap game.Zapped) {
	cue, at := s.art.Cue(assets.CueZap), particle.Source{Position: zap.To}
	s.particles.Stream(cue.Effect, at, zap.From)
	s.burst(cue, at)
	s.bolts[s.nextBolt%len(s.bolts)] = bolt{zap, s.clock + boltLife}
	s.nextBolt++
}

func (s *Show) onHealth(e ecs.Entity, was, now *components.Health) {
	if was == nil || now == nil || now.Health >= was.Health || now.MaxHealth != was.MaxHealth {
		return
	}
	a := s.actor(e)
	if a.flash = 1; s.clock-a.hurtAt > painPeriod && !now.Dead {
		a.hurtAt = s.clock
		s.cue(e, a.look.Hurt)
	}
	if e == s.session.Subject {
		s.eye.pain = mgl32.Clamp(s.eye.pain+2*(was.Health-now.Health)/now.MaxHealth, 0.25, 0.8)
	}
}

func (s *Show) onBuildable(e ecs.Entity, was, now *components.Buildable) {
	switch look := s.actor(e).look; {
	case now == nil:
	case was == nil:
		if now.Stage == components.StageConstructing && now.Built < justStarted {
			s.cue(e, look.Spawn)
		}
	case was.Stage == components.StageConstructing && now.Stage == components.StageStanding:
		s.burst(look.Finish, s.sized(s.actor(e)))
	case now.Intact() && was.Powered && !now.Powered:
		s.cue(e, s.art.Cue(assets.CuePowerDown))
	case now.Intact() && !was.Powered && now.Powered:
		s.cue(e, s.art.Cue(assets.CuePowerUp))
	}
}

const boltLife = 0.3

// bolt is lightning that is still to be seen.
type bolt struct {
	game.Zapped
	ends float64
}

func (s *Show) drawBolts() {
	for _, b := range s.bolts {
		if left := float32(b.ends-s.clock) / boltLife; left > 0 {
			s.Scene.AddBeam(scene.Beam{From: b.From, To: b.To, Width: 2.5, Color: weldColor.Vec4(left), Glow: 4, Jitter: 7})
		}
	}
}
