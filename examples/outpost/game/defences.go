package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// ThinkStare picks a player in sight: an enemy first, then one in range, the weakest and the nearest.
func (g *Gaze) ThinkStare(ctx GazeContext, _ ecs.Duration) {
	if g.Target = ecs.None; !ctx.Buildable().Active() {
		return
	}
	w, at, side := ctx.World, ctx.Transform().Position, ctx.Team().Side
	eye := ctx.Body().EyeAt(ctx.Transform())
	for _, watched := range [...]uint8{Enemy(side), side} {
		var best [3]float32
		for e, distance := range fighters(w, watched, at, g.Sight) {
			rank := [...]float32{0, ecs.Get[components.Health](w, e).Share(), distance}
			if distance > g.Attack.Range {
				rank[0] = 1
			}
			if (g.Target == ecs.None || slices.Compare(rank[:], best[:]) < 0) && visible(w, eye, e) {
				g.Target, best = e, rank
			}
		}
		if g.Target == ecs.None {
			continue
		}
		if distance := best[2]; watched != side && distance <= g.Attack.Range {
			strike, middle := components.Strike{Attack: g.Attack, Source: ctx.Entity, Via: w.KindOf(ctx.Entity)}, middleOf(w, g.Target)
			strike.Hit(w, g.Target, middle, components.Unit(middle.Sub(eye)), distance)
		}
		return
	}
}

// pick returns a random one of a building's enemies in range and in sight that suits it, or None.
func pick(w *ecs.World, building ecs.Entity, within float32, suits func(ecs.Entity) bool) (chosen ecs.Entity) {
	from, count := positionOf(w, building), 0
	for e := range fighters(w, Enemy(components.SideOf(w, building)), from, within) {
		if suits(e) && visible(w, from, e) {
			if count++; w.Rand().IntN(count) == 0 {
				chosen = e
			}
		}
	}
	return chosen
}

// shoot fires a building's weapon at a point, and returns when it may fire again.
func shoot(w *ecs.World, building ecs.Entity, weapon ecs.Kind, target ecs.Entity, at mgl32.Vec3) ecs.Time {
	values, from := ecs.OfKind[components.Weapon](w, weapon), positionOf(w, building)
	if values == nil {
		return w.Now()
	}
	shot := components.Shot{Shooter: building, Weapon: weapon, From: from, Direction: cmp.Or(components.Unit(at.Sub(from)), upright), Target: target}
	must(shot.Fire(w))
	return w.Now().Add(values.Period)
}

// ThinkSearch sends a swarm after a human nearby.
func (h *Hive) ThinkSearch(ctx HiveContext, _ ecs.Duration) {
	if h.ready(ctx) {
		h.release(ctx, pick(ctx.World, ctx.Entity, h.Range, func(ecs.Entity) bool { return true }))
	}
}

// HandleDamage sends one after an attacker in sight, however far.
func (h *Hive) HandleDamage(ctx HiveContext, m *components.Damage) {
	w := ctx.World
	if h.ready(ctx) && ecs.Has[Human](w, m.Source) && components.Living(w, m.Source) && visible(w, ctx.Transform().Position, m.Source) {
		h.release(ctx, m.Source)
	}
}

func (h *Hive) ready(ctx HiveContext) bool { return ctx.Buildable().Active() && ctx.Now() >= h.ReadyAt }

func (h *Hive) release(ctx HiveContext, target ecs.Entity) {
	if target != ecs.None {
		h.ReadyAt = shoot(ctx.World, ctx.Entity, h.Weapon, target, middleOf(ctx.World, target))
	}
}

// ThinkSearch keeps or picks a target, and spits at where it will be.
func (t *Trapper) ThinkSearch(ctx TrapperContext, _ ecs.Duration) {
	w, at := ctx.World, ctx.Transform().Position
	missile := missileOf(w, t.Weapon)
	if missile == nil || !ctx.Buildable().Active() {
		t.Target = ecs.None
		return
	}
	suits := func(e ecs.Entity) bool {
		mover, offset := ecs.Get[components.Mover](w, e), positionOf(w, e).Sub(at)
		trapped := mover.Slowed > 0 && mover.SlowScale == 0
		return !trapped && detmath.Len(offset) <= t.Range && detmath.Dot(components.Unit(offset), ctx.Transform().Up) >= cos(t.Cone)
	}
	if !components.Living(w, t.Target) || !hostile(w, ctx.Entity, t.Target) || !suits(t.Target) || !visible(w, at, t.Target) {
		t.Target = pick(w, ctx.Entity, t.Range, suits)
	}
	if t.Target == ecs.None || ctx.Now() < t.ReadyAt {
		return
	}
	middle, velocity := middleOf(w, t.Target), ecs.Get[components.Transform](w, t.Target).Velocity
	meeting := middle
	for range 4 { // each round shrinks the error by the ratio of the speeds
		meeting = detmath.AddScaled(middle, velocity, detmath.Distance(meeting, at)/max(missile.Speed, 1))
	}
	t.ReadyAt = shoot(w, ctx.Entity, t.Weapon, t.Target, meeting)
}

// ThinkSense fires when the harm to expect is enough, has stopped rising, or is walking away.
func (s *Spiker) ThinkSense(ctx SpikerContext, _ ecs.Duration) {
	wasArmed, before := s.Armed, s.Expected
	s.Expected, s.Armed = s.assess(ctx)
	if s.Expected > 0 && (s.Armed && s.Expected >= s.Enough || wasArmed && (!s.Armed || s.Expected <= before)) {
		s.volley(ctx)
	}
	switch {
	case s.Armed && !wasArmed:
		SpikerSense.Every(ctx.World, ctx.Entity, s.ArmedPeriod)
	case !s.Armed && wasArmed:
		SpikerSense.Start(ctx.World, ctx.Entity)
	}
}

// HandleDamage fires if any spike might hit.
func (s *Spiker) HandleDamage(ctx SpikerContext, _ *components.Damage) {
	if expected, _ := s.assess(ctx); expected > 0 {
		s.volley(ctx)
	}
}

// assess returns the damage to expect of a volley now, and whether an enemy is close enough to arm it.
func (s *Spiker) assess(ctx SpikerContext) (expected float32, armed bool) {
	w, t := ctx.World, ctx.Transform()
	spike := ecs.OfKind[components.Missile](w, s.Spike)
	if spike == nil || !ctx.Buildable().Active() || ctx.Now() < s.ReadyAt {
		return 0, false
	}
	var volley float32
	for _, count := range s.Rings.Items() {
		volley += float32(float32(count) * spike.Hit.Damage)
	}
	for e, distance := range fighters(w, Enemy(ctx.Team().Side), t.Position, s.Range) {
		diagonal := detmath.Len(ecs.Get[components.Body](w, e).Box().Size())
		if detmath.Dot(positionOf(w, e).Sub(t.Position), t.Up) > -diagonal/2 && visible(w, t.Position, e) {
			// The target's share of the hemisphere that the spikes fill.
			edge := diagonal + spike.Size
			expected += volley * edge * edge / 3 / (2 * math.Pi * max(distance*distance, 1))
			armed = armed || distance <= s.Trigger
		}
	}
	return expected, armed
}

// volley throws the rings of spikes, but for those that would meet a friend.
func (s *Spiker) volley(ctx SpikerContext) {
	w, self, t := ctx.World, ctx.Entity, ctx.Transform()
	s.ReadyAt = ctx.Now().Add(s.Rest)
	tilt, box := detmath.QuatBetweenVectors(upright, t.Up), ecs.OfKind[components.Missile](w, s.Spike).Box()
	for ring, count := range s.Rings.Items() {
		for i := range count {
			yaw := 360 * (float32(i) + float32(w.Rand().Float32())) / float32(count)
			pitch := 90 * (float32(ring) + float32(w.Rand().Float32())) / float32(s.Rings.Len())
			direction := detmath.Rotate(tilt, components.Direction(yaw, pitch))
			met := components.SpaceOf(w).Trace(components.Sweep{Box: box, From: t.Position, To: detmath.AddScaled(t.Position, direction, s.Range), Ignore: self})
			if !components.Friends(w, self, met.Entity) {
				scatter(w, self, s.Spike, t.Position, direction)
			}
		}
	}
	EmitVolleyed(w, self)
}
