package components_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
)

// atOrigin is a past in which every body stood at the origin.
type atOrigin struct {
	w   *ecs.World
	age ecs.Duration
}

func (p atOrigin) Age() ecs.Duration { return p.age }

func (p atOrigin) Seen(e ecs.Entity) (components.Transform, components.Body, bool) {
	return components.Transform{}, *ecs.Get[components.Body](p.w, e), true
}

func TestATraceFindsABodyInAnyPastAtAnyRate(t *testing.T) {
	for _, rate := range []int{1, 10, 60, 240} {
		for _, age := range []ecs.Duration{ecs.Second, 10 * ecs.Second} {
			w := ecs.NewWorld(components.Schema, ecs.Rate(rate))
			space := components.NewSpace(w, nil)
			runner := spawn(t, w, components.BodyValues{Min: ecs.Some(mgl32.Vec3{-1, -1, -1}), Max: ecs.Some(mgl32.Vec3{1, 1, 1})}.Apply)
			space.Index()
			for w.Now() < ecs.Time(age) {
				w.Step()
				ecs.Get[components.Transform](w, runner).Position[1] = float32(w.Now())
				space.Index()
			}
			contact := space.Trace(components.Sweep{From: mgl32.Vec3{-10, 0, 0}, To: mgl32.Vec3{10, 0, 0}, Past: atOrigin{w, age}})
			if contact.Entity != runner {
				t.Errorf("at %d Hz, a trace %v back missed", rate, age)
			}
		}
	}
}
