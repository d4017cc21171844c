package game

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// jump carries a hit on to the enemies nearest its victim.
func (c *Chains) jump(w *ecs.World, source ecs.Entity, first *components.Struck) {
	type link struct {
		victim   ecs.Entity
		distance float32
	}
	var links []link
	attack, from := ecs.OfKind[components.Weapon](w, first.Via).Attack, middleOf(w, first.Victim)
	for e, distance := range components.SpaceOf(w).Near(positionOf(w, first.Victim), c.Range) {
		if e != first.Victim && distance < c.Range && hostile(w, source, e) && components.Living(w, e) && visible(w, from, e) {
			links = append(links, link{e, distance})
		}
	}
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.victim, b.victim))
	})
	for _, l := range links[:min(len(links), int(c.Victims))] {
		kept := 1 - detmath.Pow(l.distance/c.Range, c.Exponent)
		EmitZapped(w, l.victim, Zapped{From: from, To: middleOf(w, l.victim)})
		components.SendDamage(w, l.victim, &components.Damage{Amount: float32(attack.Damage*kept) + c.Bonus, Source: source, Via: first.Via, Harm: attack.Harm})
	}
}

// HandleImpact may light the floor, and scatters the shards.
func (i *Incendiary) HandleImpact(ctx IncendiaryContext, m *components.Impact) {
	w, owner := ctx.World, ctx.Missile().Owner
	if m.Victim == ecs.None && m.Normal != (mgl32.Vec3{}) && w.Rand().Float32() < i.Chance {
		_, err := components.LightFloor(w, i.Fire, m.At, m.Normal, owner)
		must(err)
	}
	for range i.Shards {
		direction := components.Direction(360*w.Rand().Float32(), 90*w.Rand().Float32())
		scatter(w, cmp.Or(owner, ctx.Entity), i.Shard, m.At, detmath.Scale(direction, i.Slowest+float32((1-i.Slowest)*w.Rand().Float32())))
	}
}

// scatter launches a missile with no weapon. The length of the direction scales its speed.
func scatter(w *ecs.World, owner ecs.Entity, missile ecs.Kind, from, direction mgl32.Vec3) {
	shot := components.Shot{Shooter: owner, From: from}
	_, err := shot.Launch(w, missile, direction)
	must(err)
}

// HandleImpact puts out the fires near it, and pays for each.
func (d *Douses) HandleImpact(ctx DousesContext, m *components.Impact) {
	w := ctx.World
	player := PlayerOf(w, ctx.Missile().Owner)
	for e := range components.SpaceOf(w).Touching(level.BoxAround(m.At).Grow(d.Range)) {
		if fire := ecs.Get[components.Ignitable](w, e); fire != nil && gap(w, m.At, e) <= d.Range {
			if fire.Burning && ecs.Has[Player](w, player) {
				reward(w, player, d.Reward)
			}
			components.SendExtinguish(w, e, &components.Extinguish{Immunity: d.Immunity})
		}
	}
}

// HandleSteer keeps the course if the new one would endanger its side and the old one does not.
func (c *Cautious) HandleSteer(ctx CautiousContext, m *components.Steer) {
	w, missile, t := ctx.World, ctx.Missile(), ctx.Transform()
	risky := func(direction mgl32.Vec3) bool {
		end := detmath.AddScaled(t.Position, direction, missile.Speed*(missile.Life-missile.Age).Seconds())
		contact := components.SpaceOf(w).Trace(components.Sweep{Box: missile.Box(), From: t.Position, To: end, Ignore: missile.Owner})
		return endangers(w, ctx.Team().Side, contact.Position, missile.Splash.Range)
	}
	if course := components.Unit(t.Velocity); !course.ApproxEqual(m.Direction) && risky(m.Direction) && !risky(course) {
		m.Direction = course
	}
}

// endangers reports whether a splash would reach anything living of a side.
func endangers(w *ecs.World, side uint8, at mgl32.Vec3, radius float32) bool {
	for e := range components.SpaceOf(w).Touching(level.BoxAround(at).Grow(radius)) {
		if components.SideOf(w, e) == side && components.Living(w, e) && gap(w, at, e) < radius {
			return true
		}
	}
	return false
}

// ThinkHunt switches to any nearer enemy in sight, and heads straight for the target.
func (h *Hunter) ThinkHunt(ctx HunterContext, _ ecs.Duration) {
	w, missile, t := ctx.World, ctx.Missile(), ctx.Transform()
	nearest := missile.Speed * missile.Life.Seconds()
	if components.Living(w, missile.Target) {
		nearest = detmath.Distance(positionOf(w, missile.Target), t.Position)
	}
	for e, distance := range fighters(w, Enemy(ctx.Team().Side), t.Position, nearest) {
		if distance < nearest && visible(w, t.Position, e) {
			missile.Target, nearest = e, distance
		}
	}
	if components.Living(w, missile.Target) {
		t.Velocity = detmath.Scale(components.Unit(middleOf(w, missile.Target).Sub(t.Position)), missile.Speed)
	}
}
