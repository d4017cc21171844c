package systems

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
)

// curveSlice is the longest straight piece of a path that falls, steers or bounces, so that the tick rate does not shape it.
const curveSlice = 25 * ecs.Millisecond

// flight is one missile's tick.
type flight struct {
	*components.Missile
	*components.Transform
	world *ecs.World
	space *components.Space
	self  ecs.Entity
}

func missiles(w *ecs.World, space *components.Space) func(ecs.Tick) {
	query := ecs.NewQuery[struct {
		Entity    []ecs.Entity
		Missile   []components.Missile
		Transform []components.Transform
	}](w)
	return func(tick ecs.Tick) {
		for table := range query.Tables() {
			for i, e := range table.Entity {
				f := flight{&table.Missile[i], &table.Transform[i], w, space, e}
				f.run(tick.Elapsed)
			}
		}
	}
}

func (f *flight) run(elapsed ecs.Duration) {
	if f.Age == 0 && f.world.Alive(f.self) {
		f.sweep(f.HeadStart.Seconds())
	}
	for end := min(f.Age+elapsed, f.Life); f.Age < end && f.world.Alive(f.self); {
		slice := end - f.Age
		if f.Gravity != 0 || f.TurnRate > 0 || f.Bounce != 0 {
			slice = min(slice, curveSlice-f.Age%curveSlice)
		}
		f.Age += slice
		f.steer(slice.Seconds())
		f.sweep(slice.Seconds())
	}
	switch {
	case f.Age < f.Life || !f.world.Alive(f.self):
	case f.Fizzles:
		f.world.Despawn(f.self)
	default:
		f.burst(components.Contact{})
	}
}

// steer turns toward the middle of the target.
func (f *flight) steer(seconds float32) {
	body := ecs.Get[components.Body](f.world, f.Target)
	if f.TurnRate == 0 || body == nil {
		return
	}
	course := components.Unit(f.Velocity)
	wanted := components.Unit(body.Bounds(ecs.Get[components.Transform](f.world, f.Target)).Center().Sub(f.Position))
	off := mgl32.RadToDeg(detmath.Acos(mgl32.Clamp(detmath.Dot(course, wanted), -1, 1)))
	if off > f.SeekAngle {
		return
	}
	if most := f.TurnRate * seconds; off > most {
		// Straight behind, either way round will do.
		aside := cmp.Or(components.Unit(flatten(wanted, course)), components.Unit(detmath.Cross(course, upright)), mgl32.Vec3{1, 0, 0})
		sin, cos := detmath.Sincos(float64(mgl32.DegToRad(most)))
		wanted = detmath.AddScaled(detmath.Scale(course, float32(cos)), aside, float32(sin))
	}
	steer := components.Steer{Direction: wanted}
	components.SendSteer(f.world, f.self, &steer)
	f.Velocity = detmath.Scale(components.Unit(steer.Direction), detmath.Len(f.Velocity))
}

// sweep flies for a time, bouncing on the way.
func (f *flight) sweep(seconds float32) {
	const maxBounces = 32
	ignore := f.Owner
	for range maxBounces {
		move := detmath.Scale(detmath.AddScaled(f.Velocity, f.Acceleration, seconds/2), seconds)
		contact := f.space.Trace(components.Sweep{Box: f.Box(), From: f.Position, To: f.Position.Add(move), Ignore: ignore})
		f.Position, f.Velocity = contact.Position, detmath.AddScaled(f.Velocity, f.Acceleration, seconds*contact.Fraction)
		switch hit := f.strike(f.Hit, 1); {
		case !contact.Blocked:
			return
		case contact.Sky():
			f.world.Despawn(f.self)
			return
		case f.Bounce != 0 && contact.StartSolid && f.leave(contact.Entity):
			continue
		case f.Bounce == 0, contact.StartSolid, hit.Damage > 0 && hit.Affects(f.world, contact.Entity):
			f.burst(contact)
			return
		case contact.Entity != ecs.None && detmath.Dot(move, contact.Normal) >= 0:
			ignore = contact.Entity // it is inside this body, and on its way out
			continue
		}
		into := min(detmath.Dot(f.Velocity, contact.Normal), 0)
		f.Velocity = detmath.Scale(f.Velocity.Sub(detmath.Scale(contact.Normal, 2*into)), f.Bounce)
		// It rests once a hop off the level would be over within two slices.
		if pull := -detmath.Dot(f.Acceleration, contact.Normal); contact.Entity == ecs.None &&
			pull > detmath.Len(f.Acceleration)/math.Sqrt2 && detmath.Dot(f.Velocity, contact.Normal) < pull*curveSlice.Seconds() {
			f.Velocity, f.Acceleration = mgl32.Vec3{}, mgl32.Vec3{}
			return
		}
		seconds *= 1 - contact.Fraction
	}
}

// leave takes the missile out of a mover of the level that has run into it, and reports whether it could.
func (f *flight) leave(mover ecs.Entity) bool {
	collider, ok := f.space.Collider(mover)
	if !ok {
		return false
	}
	// The way that the mover came is the right one, where the shortest may lead through it.
	behind := detmath.AddScaled(f.Position, f.space.Velocity(mover), 2/float32(f.world.Rate()))
	if hit := collider.Trace(f.Box(), behind, f.Position); !hit.StartSolid {
		f.Position = f.space.Slide(f.Box(), f.Position, hit.Position, mover)
	}
	out, _ := collider.Overlap(f.Box(), f.Position)
	f.Position = f.space.Slide(f.Box(), f.Position, f.Position.Add(out), mover)
	_, inside := collider.Overlap(f.Box(), f.Position)
	return !inside
}

func (f *flight) burst(contact components.Contact) {
	w, spent := f.world, min(float32(f.Age)/float32(max(f.Life, 1)), 1)
	hit, splash := f.strike(f.Hit, 1+float32((f.HitAtEnd-1)*spent)), f.strike(f.Splash, f.SplashAtStart+float32((1-f.SplashAtStart)*spent))
	components.EmitBurst(w, f.self, components.Burst{Via: hit.Via, At: f.Position, Normal: contact.Normal})
	hit.Hit(w, contact.Entity, f.Position, components.Unit(f.Velocity), 0)
	splash.Splash(w, f.Position, contact.Entity)
	components.SendImpact(w, f.self, &components.Impact{At: f.Position, Normal: contact.Normal, Victim: contact.Entity})
	w.Despawn(f.self)
}

// strike credits the owner or, once that is gone, the missile itself, which keeps its side.
func (f *flight) strike(attack components.Attack, scale float32) components.Strike {
	strike := components.Strike{Attack: attack.Scaled(scale * f.Power), Source: f.Owner, Via: f.world.KindOf(f.self)}
	if !f.world.Alive(f.Owner) {
		strike.Source = f.self
	}
	return strike
}
