package components

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// LightFloor starts a fire of a kind whose Ignitable has FloorFire, on a surface
// with a normal. It returns None if that is too steep. If another fire is too
// close, it feeds that one and returns it.
func LightFloor(w *ecs.World, kind ecs.Kind, at, normal mgl32.Vec3, starter ecs.Entity) (ecs.Entity, error) {
	fire := ecs.OfKind[Ignitable](w, kind)
	if fire == nil || !within(normal, mgl32.Vec3{0, 0, 1}, fire.FloorSlope) {
		return ecs.None, nil
	}
	for e := range SpaceOf(w).Near(at, fire.FloorSpacing) {
		if other := ecs.Get[Ignitable](w, e); other != nil && other.FloorFire {
			SendIgnite(w, e, &Ignite{Starter: starter})
			return e, nil
		}
	}
	return w.Spawn(kind, At(at), IgnitableValues{Starter: ecs.Some(starter)}.Apply)
}

// OnCreate lights a floor fire, and whatever else is spawned burning.
func (f *Ignitable) OnCreate(ctx IgnitableContext) {
	if f.FloorFire || f.Burning {
		f.Burning = false
		f.HandleIgnite(ctx, &Ignite{Starter: f.Starter})
	}
}

// HandleIgnite starts a fire, or renews one. The first starter answers for it.
func (f *Ignitable) HandleIgnite(ctx IgnitableContext, m *Ignite) {
	w, now := ctx.World, ctx.Now()
	if now < f.ImmuneUntil {
		return
	}
	if !f.Burning {
		f.Burning, f.Starter, f.SpreadAt = true, m.Starter, 0
		IgnitableBurn.Every(w, ctx.Entity, f.BurnPeriod)
		IgnitableCheck.Every(w, ctx.Entity, f.CheckPeriod)
	}
	spread := now.Add(1 + ecs.Duration(math.Abs(detmath.NormFloat64(w.Rand()))*float64(f.SpreadDelay)))
	f.LitAt, f.SpreadAt = now, min(spread, cmp.Or(f.SpreadAt, spread))
}

// HandleExtinguish puts the fire out, and keeps it out for a time.
func (f *Ignitable) HandleExtinguish(ctx IgnitableContext, m *Extinguish) {
	f.Burning, f.ImmuneUntil = false, max(f.ImmuneUntil, ctx.Now().Add(m.Immunity))
	IgnitableBurn.Stop(ctx.World, ctx.Entity)
	IgnitableCheck.Stop(ctx.World, ctx.Entity)
	if f.FloorFire {
		ctx.World.Despawn(ctx.Entity)
	}
}

// ThinkBurn hurts the entity and those around it.
func (f *Ignitable) ThinkBurn(ctx IgnitableContext, elapsed ecs.Duration) {
	w, self := ctx.World, ctx.Entity
	heat := Strike{f.Heat.Scaled(elapsed.Seconds()), f.Starter, w.KindOf(self)}
	heat.Splash(w, ctx.Body().Bounds(ctx.Transform()).Center(), self)
	SendDamage(w, self, &Damage{Amount: f.Burn * elapsed.Seconds(), Source: f.Starter, Via: heat.Via})
}

// ThinkCheck lets the fire go out or spread.
func (f *Ignitable) ThinkCheck(ctx IgnitableContext, elapsed ecs.Duration) {
	w, self := ctx.World, ctx.Entity
	if ctx.Now().Sub(f.LitAt) >= f.MinBurn && w.Rand().Float32() < f.StopChance(w, self, elapsed) {
		SendExtinguish(w, self, &Extinguish{})
		return
	}
	if f.SpreadAt == 0 || ctx.Now() < f.SpreadAt {
		return
	}
	f.SpreadAt = 0
	space, from := SpaceOf(w), ctx.Body().Bounds(ctx.Transform()).Center()
	for e, distance := range space.Near(ctx.Transform().Position, f.SpreadRange) {
		if other := ecs.Get[Ignitable](w, e); other != nil && !other.Burning &&
			w.Rand().Float32()*f.SpreadRange > distance && space.exposed(space.bodies.Get(e).Bounds(space.transforms.Get(e)), from) {
			SendIgnite(w, e, &Ignite{Starter: f.Starter})
		}
	}
}

// StopChance returns the chance that the entity's fire, once past MinBurn, goes out within a time.
func (f *Ignitable) StopChance(w *ecs.World, self ecs.Entity, within ecs.Duration) float32 {
	mean := f.MeanBurn.Seconds()
	for e, distance := range SpaceOf(w).Near(ecs.Get[Transform](w, self).Position, f.FeedRange) {
		if other := ecs.Get[Ignitable](w, e); other != nil && other.Burning && e != self && distance < f.FeedRange {
			mean += float32(f.FeedTime.Seconds() * (1 - distance/f.FeedRange))
		}
	}
	return 1 - detmath.Exp(-within.Seconds()/mean)
}
