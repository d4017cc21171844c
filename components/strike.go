package components

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// Scaled returns the attack with its damage multiplied, as by a charge or a length of time.
func (a Attack) Scaled(scale float32) Attack {
	if a.Damage *= scale; a.Whole {
		a.Damage = floor(a.Damage)
	}
	return a
}

// DamageAt returns the damage at a distance within the range.
func (a Attack) DamageAt(distance float32) float32 {
	if a.Range == 0 {
		return a.Damage
	}
	return a.Damage * (1 - float32(a.Falloff*min(distance/a.Range, 1)))
}

// Strike is an attack that someone makes.
type Strike struct {
	Attack
	Source ecs.Entity // who answers for it
	Via    ecs.Kind   // the weapon, missile or building
}

// Affects reports whether the attack may touch an entity, by its tags and its side.
func (s *Strike) Affects(w *ecs.World, e ecs.Entity) bool {
	body := ecs.Get[Body](w, e)
	return body != nil && body.Tags.Has(s.Hurts) && !(s.SparesFriends && Friends(w, s.Source, e))
}

// Hit lands the attack on a point of a body, from a distance, and returns the health that it took.
func (s *Strike) Hit(w *ecs.World, victim ecs.Entity, at, direction mgl32.Vec3, distance float32) float32 {
	return s.land(w, victim, ecs.Some(at), direction, distance)
}

// Splash lands the attack on every body in its range that the level does not shelter, but one.
func (s *Strike) Splash(w *ecs.World, center mgl32.Vec3, spare ecs.Entity) {
	if s.Range == 0 {
		return
	}
	space := SpaceOf(w)
	w.Batch(func() {
		for e := range space.Touching(level.BoxAround(center).Grow(s.Range)) {
			t := space.transforms.Get(e)
			box, target := space.bodies.Get(e).Bounds(t), t.Position
			if !s.ToOrigin {
				target = nearest(box, center)
			}
			distance := detmath.Distance(target, center)
			if e != spare && distance <= s.Range && s.Affects(w, e) && space.exposed(box, center) {
				s.land(w, e, ecs.Opt[mgl32.Vec3]{}, Unit(box.Center().Sub(center)), distance)
			}
		}
	})
}

func (s *Strike) land(w *ecs.World, victim ecs.Entity, at ecs.Opt[mgl32.Vec3], direction mgl32.Vec3, distance float32) float32 {
	if !s.Affects(w, victim) {
		if ecs.Has[Brushwork](w, victim) { // it may be a door that opens when it is shot
			SendDamage(w, victim, &Damage{Amount: s.DamageAt(distance), Source: s.Source, Via: s.Via, Harm: s.Harm})
		}
		return 0
	}
	damage := Damage{Amount: s.DamageAt(distance), Source: s.Source, Via: s.Via, Harm: s.Harm, At: at, Direction: ecs.Some(direction)}
	SendDamage(w, victim, &damage)
	if s.Ignites > 0 && w.Rand().Float32() < s.Ignites {
		SendIgnite(w, victim, &Ignite{Starter: s.Source})
	}
	SendStruck(w, s.Source, &Struck{Victim: victim, Via: s.Via, Dealt: damage.Dealt})
	return damage.Dealt
}

// exposed reports whether a point sees the middle of a box, or of its top, or its nearest part.
func (s *Space) exposed(box level.Box, from mgl32.Vec3) bool {
	const inward = 0.05 // so that no line ends on the floor that the box stands on
	box, _ = s.thicken(box, level.Box{}, from)
	middle := box.Center()
	for _, edge := range [...]mgl32.Vec3{middle, {middle[0], middle[1], box.Max[2]}, nearest(box, from)} {
		if s.Sees(from, detmath.Lerp(edge, middle, inward)) {
			return true
		}
	}
	return false
}

func nearest(box level.Box, to mgl32.Vec3) mgl32.Vec3 {
	for axis := range 3 {
		to[axis] = min(max(to[axis], box.Min[axis]), box.Max[axis])
	}
	return to
}

// floor rounds down, but not what only rounding has left below a whole number.
func floor(x float32) float32 { return float32(math.Floor(float64(x) * (1 + 1e-6))) }
