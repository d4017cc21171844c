package systems

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// gunner works one turret after another.
type gunner struct {
	world      *ecs.World
	space      *components.Space
	transforms ecs.Access[components.Transform]
	bodies     ecs.Access[components.Body]
	healths    ecs.Access[components.Health]

	*components.Turret
	self         ecs.Entity
	base, muzzle mgl32.Vec3
}

func turrets(w *ecs.World, space *components.Space) func(ecs.Tick) {
	query := ecs.NewQuery[struct {
		Entity    []ecs.Entity
		Turret    []components.Turret
		Transform []components.Transform
		Body      []components.Body
		Health    ecs.Optional[components.Health]
		Buildable ecs.Optional[components.Buildable]
	}](w)
	g := gunner{
		world: w, space: space, transforms: ecs.NewAccess[components.Transform](w),
		bodies: ecs.NewAccess[components.Body](w), healths: ecs.NewAccess[components.Health](w),
	}
	return func(tick ecs.Tick) {
		for table := range query.Tables() {
			for i, e := range table.Entity {
				t := &table.Transform[i]
				g.Turret, g.self, g.base, g.muzzle = &table.Turret[i], e, t.Position, table.Body[i].EyeAt(t)
				if w.Alive(e) && (table.Buildable == nil || table.Buildable[i].Active()) && (table.Health == nil || !table.Health[i].Dead) {
					g.work(tick)
					continue
				}
				g.Target, g.Locked, g.Cooldown = ecs.None, 0, g.WarmUp
				g.turn(g.Yaw, -g.MaxDown, tick)
			}
		}
	}
}

func (g *gunner) work(tick ecs.Tick) {
	if g.Target != ecs.None && (!g.hunts(g.Target) || tick.Now.Sub(g.SeenAt) > g.Patience) {
		g.Target, g.Locked = ecs.None, 0
	}
	if g.Target == ecs.None && tick.Now >= g.SearchAt {
		g.Target, g.SeenAt, g.SearchAt = g.search(), tick.Now, tick.Now.Add(g.SearchPeriod)
	}
	if g.Target == ecs.None {
		g.turn(g.Yaw, 0, tick)
	} else {
		g.track(tick)
	}
	g.Cooldown = max(g.Cooldown-tick.Elapsed, 0)
}

// hunts reports whether an entity is a living enemy in range, of the sort that the turret is for.
func (g *gunner) hunts(e ecs.Entity) bool {
	body := g.bodies.Get(e)
	if body == nil || !body.Tags.Has(g.Targets) || g.transforms.Get(e).Position.Sub(g.base).Len() > g.Range {
		return false
	}
	health := g.healths.Get(e)
	return health != nil && !health.Dead && e != g.self && !components.Friends(g.world, g.self, e)
}

func (g *gunner) search() (best ecs.Entity) {
	var highest float32
	for e, distance := range g.space.Near(g.base, g.Range) {
		if !g.hunts(e) {
			continue
		}
		yaw, pitch, reach := g.bearing(e)
		direction, rating := components.Direction(yaw, pitch), components.RateTarget{Target: e}
		switch g.Prefers {
		case components.PreferenceAim:
			rating.Score = (1 + direction.Dot(components.Direction(g.Yaw, g.Pitch))) / 2
		case components.PreferenceNearest:
			rating.Score = 1 - distance/g.Range
		case components.PreferenceFarthest:
			rating.Score = distance / g.Range
		}
		components.SendRateTarget(g.world, g.self, &rating)
		if !rating.Refuse && (best == ecs.None || rating.Score > highest) && g.trace(direction, reach).Entity == e {
			best, highest = e, rating.Score
		}
	}
	return best
}

// track turns before it tests its aim, so that a long tick does not make it miss.
func (g *gunner) track(tick ecs.Tick) {
	yaw, pitch, reach := g.bearing(g.Target)
	arrived := g.turn(yaw, pitch, tick)
	barrel := components.Direction(g.Yaw, g.Pitch)
	contact := g.trace(barrel, reach)
	aim := components.Aim{Target: g.Target, At: contact.Position, Hold: contact.Entity != g.Target}
	if !aim.Hold || !arrived && g.trace(components.Direction(yaw, pitch), reach).Entity == g.Target {
		g.SeenAt = tick.Now
	}
	if !aim.Hold {
		components.SendAim(g.world, g.self, &aim)
	}
	if aim.Hold {
		g.Locked = 0
		return
	}
	g.Locked = min(g.Locked+tick.Elapsed, g.LockTime)
	weapon := ecs.OfKind[components.Weapon](g.world, g.Weapon)
	for ; weapon != nil && g.Locked == g.LockTime && g.Cooldown < tick.Elapsed; g.Cooldown += max(weapon.Period, 1) {
		shot := components.Shot{
			Shooter: g.self, Weapon: g.Weapon, From: g.muzzle, Direction: barrel,
			Seed: uint8(g.world.Rand().Uint32()), Target: g.Target,
		}
		_ = shot.Fire(g.world) // Add has tried every missile
	}
}

// bearing returns the best aim at a body, and how far a ray must go to pass it.
func (g *gunner) bearing(e ecs.Entity) (yaw, pitch, reach float32) {
	var offset mgl32.Vec3
	if body := g.bodies.Get(e); body != nil {
		box := body.Bounds(g.transforms.Get(e))
		offset, reach = box.Center().Sub(g.muzzle), box.Size().Len()/2
	}
	yaw, pitch = components.Angles(offset)
	return yaw, max(pitch, -g.MaxDown), reach + offset.Len()
}

func (g *gunner) turn(yaw, pitch float32, tick ecs.Tick) (arrived bool) {
	across, most := components.Turn(g.Yaw, yaw), g.YawSpeed*tick.Seconds()
	turned := mgl32.Clamp(across, -most, most)
	rise, most := pitch-g.Pitch, g.PitchSpeed*tick.Seconds()
	risen := mgl32.Clamp(rise, -most, most)
	g.Yaw, g.Pitch = components.Turn(0, g.Yaw+turned), g.Pitch+risen
	return turned == across && risen == rise
}

func (g *gunner) trace(direction mgl32.Vec3, reach float32) components.Contact {
	return g.space.Trace(components.Sweep{From: g.muzzle, To: g.muzzle.Add(direction.Mul(reach)), Ignore: g.self})
}
