package level

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/detmath"
)

// TriggerKind says what a trigger should do to a body that touches it.
type TriggerKind int

// The kinds of trigger.
const (
	Volume     TriggerKind = iota // whatever the game makes of its Entity
	JumpPad                       // sets the body's velocity to [Trigger.Launch]
	Teleporter                    // moves the body to Target, facing Yaw
	Hurt                          // deals Damage
)

// Trigger is a volume that blocks nothing and acts on bodies that touch it.
// The level finds the touches; the game applies the effect.
type Trigger struct {
	Kind    TriggerKind
	Brushes []Brush
	Bounds  Box        // set by New
	Target  mgl32.Vec3 // the top of a pad's arc, or a teleporter's destination
	Yaw     float32    // degrees from +x toward +y
	Damage  float32    // per second
	// Activates lists, by index, the movers that a player in it starts.
	Activates []int
	Entity    Entity // the name and properties that the map gives it
}

// Launch returns the velocity that carries a body from the middle of a jump
// pad to the top of its arc at Target, under a gravity in units per second
// squared. It is zero if Target is no higher than the pad.
func (t *Trigger) Launch(gravity float32) mgl32.Vec3 {
	way := t.Target.Sub(t.Bounds.Center())
	if way.Z() <= 0 || gravity <= 0 {
		return mgl32.Vec3{}
	}
	seconds := float32(math.Sqrt(float64(2 * way.Z() / gravity)))
	return detmath.Scale(way.Vec2(), 1/seconds).Vec3(gravity * seconds)
}

// Touching yields each trigger that a box touches on its way from one position
// to another, once, in the map's order. Walls do not stop the box, so pass the
// move that it really made. Up to 16 triggers at once need no allocation.
func (l *Level) Touching(box Box, from, to mgl32.Vec3) iter.Seq[*Trigger] {
	return func(yield func(*Trigger) bool) { l.touching(box, from, to, yield) }
}

func (l *Level) touching(box Box, from, to mgl32.Vec3, yield func(*Trigger) bool) {
	var s sweep
	s.start(box, from, to, l.skin)
	touched := make([]int32, 0, 16)
	l.volumes.along(&s, ^Contents(0), func(i int32) {
		if _, ok := s.meet(&l.volumes.hulls[i]); ok {
			touched = append(touched, l.volumeOwners[i])
		}
	})
	slices.Sort(touched)
	for _, i := range slices.Compact(touched) {
		if !yield(&l.triggers[i]) {
			return
		}
	}
}
