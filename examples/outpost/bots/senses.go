package bots

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/examples/outpost/game"
)

const (
	alertTime = 2 * ecs.Second
	loyalty   = 1.5 // how much it prefers the target that it has
	closeness = 200 // distances well under this count as alike
	hardSpeed = 240 // across the view, at which its aim is twice as bad
)

// sighting is an enemy that may be in sight, and how much it matters.
type sighting struct {
	*thing
	score float32
}

// sense updates the foe and the prey. A bot knows only what it could see or hear, and learns it late.
func (a *agent) sense() {
	if a.health.Health < a.Health {
		a.AlertUntil = a.now.Add(alertTime)
	}
	a.Health = a.health.Health
	enemy := game.Enemy(a.side)
	fighters, buildings := a.roster.fighters[enemy], a.roster.buildings[enemy]
	a.foe, a.prey = find(fighters, a.Foe), find(buildings, a.Prey)
	if a.now >= a.LookAt {
		a.LookAt = a.now.Add(a.skills.Glance)
		a.notice(a.pick(fighters, a.Foe))
		a.prey = a.pick(buildings, a.Prey)
	}
	if a.foe == nil || a.now.Sub(a.SeenAt) > a.skills.Memory {
		a.foe, a.Foe = nil, ecs.None
	}
	if a.Prey = ecs.None; a.prey != nil {
		a.Prey = a.prey.entity
	}
	if a.now.Sub(a.TrackedAt) >= a.skill.Tracking && (a.foeInSight() || a.prey != nil) {
		a.track()
	}
	if a.now < a.ReactAt {
		a.foe = nil
	}
}

func (a *agent) notice(seen *thing) {
	if seen == nil {
		return
	}
	if a.foe, a.SeenAt = seen, a.now; seen.entity != a.Foe {
		a.Foe, a.ReactAt = seen.entity, a.now.Add(scaled(a.skill.Reaction, a.clumsiness()))
		a.track()
	}
}

// foeInSight reports whether the last glance found the foe.
func (a *agent) foeInSight() bool { return a.foe != nil && a.SeenAt.Add(a.skills.Glance) >= a.LookAt }

// track notes the foe's course, and settles on a new error of aim.
func (a *agent) track() {
	worst := a.skill.AimError * a.clumsiness()
	if a.TrackedAt = a.now; a.foeInSight() {
		a.FoeAt, a.FoeVelocity = a.foe.middle, a.foe.velocity
		across := detmath.Dot(rightOf(heading(a.transform.Position, a.FoeAt)), a.FoeVelocity.Vec2())
		worst *= 1 + mgl32.Abs(across)/hardSpeed
	}
	a.AimError = mgl32.Vec2{a.between(-worst, worst), a.between(-worst, worst) / 2}
}

// imagined returns the foe where the bot believes it to be.
func (a *agent) imagined() thing {
	t := *a.foe
	t.velocity = a.FoeVelocity.Vec2().Vec3(0)
	t.middle = detmath.AddScaled(a.FoeAt, t.velocity, min(a.now.Sub(a.TrackedAt), a.skill.Tracking).Seconds())
	t.box = t.box.Translate(t.middle.Sub(a.foe.middle))
	return t
}

// pick returns the enemy that matters most among those in sight that it can hurt, or nil.
func (a *agent) pick(things []thing, present ecs.Entity) *thing {
	eye, facing, edge := a.eye(), compass(a.Yaw), compass(a.skill.FieldOfView/2).X()
	hurts := a.weapon(a.arsenal.Held).Attack.Hurts
	a.sighted = a.sighted[:0]
	for i := range things {
		t := &things[i]
		far := distance(eye, t.middle)
		if far > a.skill.Sight || t.health.Dead || !t.tags.Has(hurts) {
			continue
		}
		score := a.worth(t) / (far + closeness)
		if t.entity == present {
			score *= loyalty
		} else if t.structure == nil && far > a.skill.Hearing && a.now >= a.AlertUntil && detmath.Dot(heading(eye, t.middle), facing) < edge {
			continue
		}
		a.sighted = append(a.sighted, sighting{t, score})
	}
	if len(a.sighted) == 0 {
		return nil
	}
	slices.SortStableFunc(a.sighted, func(p, q sighting) int { return cmp.Compare(q.score, p.score) })
	l := a.atlas.level
	here := l.Cluster(eye)
	for _, s := range a.sighted {
		if l.Sees(here, l.Cluster(s.middle)) && a.space.Sees(eye, s.middle) {
			return s.thing
		}
	}
	return nil
}

// worth weighs an enemy as a target.
func (a *agent) worth(t *thing) float32 {
	switch w, e := a.world, t.entity; {
	case t.structure == nil:
		return 1
	case ecs.Has[components.MainBuildable](w, e):
		return a.tactics.MainWorth
	case ecs.Has[components.Spawner](w, e):
		return a.tactics.SpawnWorth
	case a.armed(t):
		return a.tactics.ArmedWorth
	}
	return 1
}

func (a *agent) armed(t *thing) bool {
	w, e := a.world, t.entity
	return t.buildable.Active() && (ecs.Has[components.Turret](w, e) || ecs.Has[game.Aura](w, e) ||
		ecs.Has[game.Hive](w, e) || ecs.Has[game.Spiker](w, e) || ecs.Has[game.Trapper](w, e))
}
