package systems

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/ecs/spatial"
)

type turretColumns struct {
	Entity    []ecs.Entity
	Turret    []components.Turret
	Transform []components.Transform
	Body      []components.Body
	Team      []components.Team
	Health    ecs.Optional[components.Health]
	Buildable ecs.Optional[components.Buildable]
}

// post is a turret at work.
type post struct {
	*components.Turret
	self         ecs.Entity
	side         uint8
	base, muzzle mgl32.Vec3
}

// gunner works one post after another.
type gunner struct {
	post
	world      *ecs.World
	space      *components.Space
	turrets    *ecs.Query[turretColumns]
	transforms ecs.Access[components.Transform]
	bodies     ecs.Access[components.Body]
	healths    ecs.Access[components.Health]
	teams      ecs.Access[components.Team]

	// posts puts neighbours in a row, so that they find the same bodies and brushes in the processor's cache.
	posts *spatial.Grid[post]
	cell  float32
}

func turrets(w *ecs.World, space *components.Space) func(ecs.Tick) {
	g := &gunner{
		world: w, space: space, turrets: ecs.NewQuery[turretColumns](w), transforms: ecs.NewAccess[components.Transform](w),
		bodies: ecs.NewAccess[components.Body](w), healths: ecs.NewAccess[components.Health](w), teams: ecs.NewAccess[components.Team](w),
	}
	return func(tick ecs.Tick) {
		g.muster(tick)
		for g.post = range g.posts.Near(mgl32.Vec3{}, math.MaxFloat32) {
			g.work(tick)
		}
	}
}

// muster fills posts with the turrets that can work, and lets the others droop.
func (g *gunner) muster(tick ecs.Tick) {
	cell := float32(math.SmallestNonzeroFloat32)
	for table := range g.turrets.Tables() {
		if len(table.Turret) > 0 {
			cell = max(cell, table.Turret[0].Range)
		}
	}
	if cell != g.cell {
		g.posts, g.cell = spatial.NewGrid[post](cell), cell
	}
	for table := range g.turrets.Tables() {
		for i, e := range table.Entity {
			t := &table.Transform[i]
			g.post = post{&table.Turret[i], e, table.Team[i].Side, t.Position, table.Body[i].EyeAt(t)}
			if (table.Buildable == nil || table.Buildable[i].Active()) && (table.Health == nil || !table.Health[i].Dead) {
				g.posts.Add(g.post, g.base)
			} else {
				g.Target, g.Locked, g.Cooldown = ecs.None, 0, g.WarmUp
				g.turn(g.Yaw, -g.MaxDown, tick)
			}
		}
	}
	g.posts.Fill()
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
	if team := g.teams.Get(e); e == g.self || team != nil && g.side != 0 && team.Side == g.side {
		return false
	}
	body, health := g.bodies.Get(e), g.healths.Get(e)
	return body != nil && health != nil && body.Tags.Has(g.Targets) && !health.Dead && detmath.Distance(g.transforms.Get(e).Position, g.base) <= g.Range
}

func (g *gunner) search() (best ecs.Entity) {
	var highest float32
	for e, distance := range g.space.Near(g.base, g.Range) {
		if !g.hunts(e) {
			continue
		}
		mark := g.markOf(e)
		direction, rating := components.Direction(mark.yaw, mark.pitch), components.RateTarget{Target: e}
		switch g.Prefers {
		case components.PreferenceAim:
			rating.Score = (1 + detmath.Dot(direction, components.Direction(g.Yaw, g.Pitch))) / 2
		case components.PreferenceNearest:
			rating.Score = 1 - distance/g.Range
		case components.PreferenceFarthest:
			rating.Score = distance / g.Range
		}
		components.SendRateTarget(g.world, g.self, &rating)
		if !rating.Refuse && (best == ecs.None || rating.Score > highest) && g.trace(direction, mark).Entity == e {
			best, highest = e, rating.Score
		}
	}
	return best
}

// track turns before it tests its aim, so that a long tick does not make it miss.
func (g *gunner) track(tick ecs.Tick) {
	mark := g.markOf(g.Target)
	arrived := g.turn(mark.yaw, mark.pitch, tick)
	barrel := components.Direction(g.Yaw, g.Pitch)
	contact := g.trace(barrel, mark)
	aim := components.Aim{Target: g.Target, At: contact.Position, Hold: contact.Entity != g.Target}
	if !aim.Hold || !arrived && g.trace(components.Direction(mark.yaw, mark.pitch), mark).Entity == g.Target {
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

// mark is a body's bounding sphere as seen from the muzzle, and the best aim at it.
type mark struct {
	center             mgl32.Vec3
	radius, yaw, pitch float32
}

func (g *gunner) markOf(e ecs.Entity) (m mark) {
	if body := g.bodies.Get(e); body != nil {
		box := body.Bounds(g.transforms.Get(e))
		for axis := range m.center {
			m.center[axis] = float32((box.Min[axis]+box.Max[axis])/2) - g.muzzle[axis]
		}
		size := box.Size()
		if min(size[0], size[1], size[2]) == 0 {
			// A ray stops just above the floor, and so short of a flat body that lies on it.
			m.center[2] += g.space.Skin()
		}
		const rounding = 1e-5 // of an aim, which must not go wide of a body with no extent
		m.radius = max(detmath.Len(size)/2, rounding*(detmath.Len(m.center)+detmath.Len(g.muzzle)))
	}
	m.yaw, m.pitch = components.Angles(m.center)
	m.pitch = max(m.pitch, -g.MaxDown)
	return m
}

func (g *gunner) turn(yaw, pitch float32, tick ecs.Tick) (arrived bool) {
	across, most := components.Turn(g.Yaw, yaw), g.YawSpeed*tick.Seconds()
	turned := mgl32.Clamp(across, -most, most)
	rise, most := pitch-g.Pitch, g.PitchSpeed*tick.Seconds()
	risen := mgl32.Clamp(rise, -most, most)
	g.Yaw, g.Pitch = components.Turn(0, g.Yaw+turned), g.Pitch+risen
	return turned == across && risen == rise
}

// trace returns what a ray meets on its way to a mark, or nothing if it goes wide of that.
func (g *gunner) trace(direction mgl32.Vec3, m mark) components.Contact {
	if detmath.Len(flatten(m.center, direction)) > m.radius {
		return components.Contact{}
	}
	return g.space.Trace(components.Sweep{From: g.muzzle, To: detmath.AddScaled(g.muzzle, direction, detmath.Len(m.center)+m.radius), Ignore: g.self})
}
