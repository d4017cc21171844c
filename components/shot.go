package components

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Player is a step of input as a shot needs it: it rewinds, and predicts
// missiles and effects. systems.Rewound makes one.
type Player interface {
	Past
	Spawn(kind ecs.Kind, inits ...ecs.Init) (ecs.Entity, error)
	Announce(shooter ecs.Entity, event Fired)
}

// Shot is one use of a weapon.
type Shot struct {
	Shooter         ecs.Entity
	Weapon          ecs.Kind
	From, Direction mgl32.Vec3 // Direction has length one
	Power           float32    // scales the damage; 0 means 1
	Seed            uint8      // decides the spread
	Target          ecs.Entity // for a homing missile
	Player          Player     // nil unless a step of input fires it
}

// Shot returns the shot that the event tells of, so that a client can draw its [Shot.Pellets].
func (f Fired) Shot(w *ecs.World, shooter ecs.Entity) Shot {
	shot := Shot{Shooter: shooter, Weapon: f.Weapon, Direction: Direction(f.Yaw, f.Pitch), Seed: f.Seed}
	if body := ecs.Get[Body](w, shooter); body != nil {
		shot.From = body.EyeAt(ecs.Get[Transform](w, shooter))
	}
	return shot
}

// Fire lands the weapon's attack and launches its missile, once for each pellet.
// It spends no ammunition. It fails only if the missile's kind has an open parameter.
func (s *Shot) Fire(w *ecs.World) (err error) {
	weapon := ecs.OfKind[Weapon](w, s.Weapon)
	if weapon == nil {
		return nil
	}
	fired := Fired{Weapon: s.Weapon, Seed: s.Seed}
	if fired.Yaw, fired.Pitch = Angles(s.Direction); s.Player != nil {
		s.Player.Announce(s.Shooter, fired)
	} else {
		EmitFired(w, s.Shooter, fired)
	}
	power := cmp.Or(s.Power, 1)
	strike := Strike{weapon.Attack.Scaled(power), s.Shooter, s.Weapon}
	for pellet := range weapon.Pellets {
		direction := s.scatter(SpaceOf(w).Plane(), weapon.Spread, pellet)
		if strike.Range > 0 {
			if c := s.trace(w, weapon, direction); c.Entity != ecs.None {
				strike.Hit(w, c.Entity, c.Wound, direction, c.Fraction*strike.Range)
			}
		}
		if weapon.Missile != ecs.NoKind && err == nil {
			_, err = s.Launch(w, weapon.Missile, direction)
		}
	}
	SendFire(w, s.Shooter, &Fire{Weapon: s.Weapon, From: s.From, Direction: s.Direction, Power: power})
	return err
}

// Pellets yields where each bullet or blow of the shot stops, and does nothing to it.
func (s *Shot) Pellets(w *ecs.World) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		if weapon := ecs.OfKind[Weapon](w, s.Weapon); weapon != nil && weapon.Attack.Range > 0 {
			for pellet := range weapon.Pellets {
				if !yield(s.trace(w, weapon, s.scatter(SpaceOf(w).Plane(), weapon.Spread, pellet))) {
					return
				}
			}
		}
	}
}

func (s *Shot) trace(w *ecs.World, weapon *Weapon, direction mgl32.Vec3) Contact {
	space := SpaceOf(w)
	sweep := Sweep{From: s.From, To: detmath.AddScaled(s.From, direction, weapon.Attack.Range), Ignore: s.Shooter, Past: s.Player}
	contact := space.Trace(sweep)
	if !contact.OnBody() && weapon.Width > 0 {
		// The ray goes first, because a wall or floor beside it would stop the box.
		sweep.Box = sweep.Box.Grow(weapon.Width)
		if wide := space.Trace(sweep); wide.OnBody() {
			return wide
		}
	}
	return contact
}

// scatter turns the shot's direction by up to an angle, the same way on every machine.
func (s *Shot) scatter(plane Plane, spread float32, pellet int32) mgl32.Vec3 {
	direction := s.Direction
	if plane != PlaneNone {
		direction = Unit(plane.Flatten(direction))
	}
	if spread == 0 {
		return direction
	}
	var source rand.PCG
	source.Seed(uint64(s.Seed), uint64(pellet))
	bits := source.Uint64()
	off, around := float32(bits>>48)/(1<<16), float64(uint16(bits))*(2*math.Pi/(1<<16))
	right := Unit(detmath.Cross(s.Direction, mgl32.Vec3{0, 0, 1}))
	if right == (mgl32.Vec3{}) {
		right = mgl32.Vec3{1, 0, 0}
	}
	sin, cos := detmath.Sincos(around)
	aside := detmath.AddScaled(detmath.Scale(right, float32(cos)), detmath.Cross(right, s.Direction), float32(sin))
	if plane != PlaneNone {
		aside = detmath.Scale(detmath.Cross(direction, plane.normal()), float32(math.Copysign(1, cos)))
	}
	sin, cos = detmath.Sincos(float64(mgl32.DegToRad(spread * off)))
	return detmath.AddScaled(detmath.Scale(direction, float32(cos)), aside, float32(sin))
}

// Launch spawns a missile of a kind from the shot, whatever its Weapon, in a direction.
func (s *Shot) Launch(w *ecs.World, kind ecs.Kind, direction mgl32.Vec3) (ecs.Entity, error) {
	missile := ecs.OfKind[Missile](w, kind)
	if missile == nil {
		return ecs.None, nil
	}
	velocity := detmath.Scale(direction, missile.Speed)
	space := SpaceOf(w)
	velocity = detmath.AddScaled(velocity, space.Velocity(s.Shooter), missile.Inherit)
	from, _ := space.Unstick(missile.Box(), s.From, 2*missile.Size, level.Solid)
	inits := []ecs.Init{
		TransformValues{Position: ecs.Some(from), Velocity: ecs.Some(velocity)}.Apply,
		MissileValues{
			Owner: ecs.Some(s.Shooter), Target: ecs.Some(s.Target), Power: ecs.Some(cmp.Or(s.Power, 1)),
			Acceleration: ecs.Some(mgl32.Vec3{0, 0, -space.Gravity() * missile.Gravity}),
		}.Apply,
		OnSide(SideOf(w, s.Shooter)),
	}
	if s.Player != nil {
		return s.Player.Spawn(kind, inits...)
	}
	return w.Spawn(kind, inits...)
}

// Box returns the missile's box, relative to its position.
func (m *Missile) Box() level.Box { return level.Box{}.Grow(m.Size) }
