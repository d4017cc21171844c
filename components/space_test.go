package components_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/components"
	"github.com/chitin-ecs/chitin/ecs"
	"github.com/chitin-ecs/chitin/level"
)

// crowd is random bodies in some unit of length: most indexed, and some new, moved, grown or gone since.
type crowd struct {
	*rand.Rand
	*components.Space
	w     *ecs.World
	unit  float32
	boxes map[ecs.Entity]level.Box
}

func (c *crowd) point(size float32) mgl32.Vec3 {
	return mgl32.Vec3{c.Float32(), c.Float32(), c.Float32() / 8}.Mul(size * c.unit)
}

func forCrowds(t *testing.T, test func(*crowd)) {
	t.Helper()
	for seed, unit := range []float32{0.001, 1, 1000} {
		c := &crowd{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), w: ecs.NewWorld(components.Schema), unit: unit, boxes: map[ecs.Entity]level.Box{}}
		c.Space = components.NewSpace(c.w, nil)
		for i := range 540 {
			if i == 500 {
				c.Index()
			}
			e := spawn(t, c.w, components.At(c.point(100)), components.BodyValues{Min: ecs.Some(c.point(-2)), Max: ecs.Some(c.point(2))}.Apply)
			c.boxes[e] = level.Box{}
		}
		for i, e := range slices.Sorted(maps.Keys(c.boxes)) {
			body, at := ecs.Get[components.Body](c.w, e), ecs.Get[components.Transform](c.w, e)
			if i%10 == 1 {
				at.Position, body.Max = at.Position.Add(c.point(3)), c.point(4)
				c.Moved(e)
			}
			if c.boxes[e] = body.Bounds(at); i%10 == 2 {
				c.w.Despawn(e)
				delete(c.boxes, e)
			}
		}
		test(c)
	}
}

func TestSearchesAgreeWithTryingEveryBody(t *testing.T) {
	forCrowds(t, func(c *crowd) {
		for range 200 {
			center, radius := c.point(100), 10*c.unit*c.Float32()
			box := level.BoxAround(center).Grow(radius)
			var near, touching, gotNear []ecs.Entity
			for _, e := range slices.Sorted(maps.Keys(c.boxes)) {
				if ecs.Get[components.Transform](c.w, e).Position.Sub(center).Len() <= radius {
					near = append(near, e)
				}
				if c.boxes[e].Overlaps(box) {
					touching = append(touching, e)
				}
			}
			for e := range c.Near(center, radius) {
				gotNear = append(gotNear, e)
			}
			slices.Sort(gotNear)
			if got := slices.Sorted(c.Touching(box)); !slices.Equal(gotNear, near) || !slices.Equal(got, touching) {
				t.Fatalf("near %v, want %v; touching %v, want %v", gotNear, near, got, touching)
			}
		}
	})
}

func TestTracesAgreeWithALevelOfTheSameBoxes(t *testing.T) {
	forCrowds(t, func(c *crowd) {
		source := level.Source{Visibility: &level.Visibility{Clusters: 1, Sets: []byte{1}}}
		for _, e := range slices.Sorted(maps.Keys(c.boxes)) {
			source.Brushes = append(source.Brushes, level.BoxBrush(c.boxes[e], level.Solid, 0))
		}
		l, err := level.New(source)
		if err != nil {
			t.Fatal(err)
		}
		hits := 0
		for i := range 500 {
			sweep := components.Sweep{Box: level.Box{Max: c.point(float32(i % 2))}, From: c.point(100), To: c.point(100)}
			got, want := c.Trace(sweep), l.Trace(sweep.Box, sweep.From, sweep.To, level.Solid)
			if got.Blocked != want.Blocked || got.Position.Sub(want.Position).Len() > 0.2*c.unit {
				t.Fatalf("%+v gave %+v, want %+v", sweep, got, want)
			}
			if got.Blocked {
				hits++
			}
		}
		if hits < 50 || hits > 450 {
			t.Errorf("%d of 500 hit", hits)
		}
	})
}

func TestSearchesAllocateNothing(t *testing.T) {
	forCrowds(t, func(c *crowd) {
		if n := testing.AllocsPerRun(20, func() {
			c.Index()
			c.Trace(components.Sweep{From: c.point(100), To: c.point(100)})
			c.Fits(level.Box{}.Grow(c.unit), c.point(100), ecs.None)
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}
