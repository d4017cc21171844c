package spatial_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/ecs/spatial"
)

func TestNearAgreesWithCheckingEverything(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var spread mgl32.Vec3
		for axis := range spread {
			spread[axis] = []float32{0, 1, 100, 1e5, 1e12}[random.IntN(5)]
		}
		point := func() (p mgl32.Vec3) {
			for axis := range p {
				p[axis] = (random.Float32() - 0.5) * spread[axis]
			}
			return p
		}
		grid := spatial.NewGrid[int]([]float32{0.01, 1, 30}[random.IntN(3)])
		points := make([]mgl32.Vec3, random.IntN(400))
		for i := range points {
			points[i] = point()
			grid.Add(i, points[i])
		}
		grid.Fill()
		for _, radius := range []float32{0, 0.5, 20, 3e4, float32(math.Inf(1))} {
			center := point()
			var got, want []int
			for i := range grid.Near(center, radius) {
				got = append(got, i)
			}
			for i, p := range points {
				if d := p.Sub(center); float32(d[0]*d[0])+float32(d[1]*d[1])+float32(d[2]*d[2]) <= radius*radius {
					want = append(want, i)
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("spread %v, radius %v: got %v, want %v", spread, radius, got, want)
			}
		}
	}
}

func TestValuesThatAreNotFiniteFindNothing(t *testing.T) {
	nan := float32(math.NaN())
	grid := spatial.NewGrid[int](1)
	grid.Add(1, mgl32.Vec3{nan, 0, 0})
	grid.Add(2, mgl32.Vec3{0, float32(math.Inf(1)), 0})
	grid.Add(3, mgl32.Vec3{})
	grid.Fill()
	if grid.Len() != 1 {
		t.Errorf("the grid holds %d items, want 1", grid.Len())
	}
	for item := range grid.Near(mgl32.Vec3{nan, nan, nan}, 5) {
		t.Errorf("found %d near NaN", item)
	}
	for item := range grid.Near(mgl32.Vec3{}, nan) {
		t.Errorf("found %d within NaN", item)
	}
}

func ExampleGrid() {
	grid := spatial.NewGrid[string](5)
	grid.Add("crate", mgl32.Vec3{1, 0, 0})
	grid.Add("dretch", mgl32.Vec3{3, 4, 0})
	grid.Add("tyrant", mgl32.Vec3{8, 0, 0})
	grid.Add("egg", mgl32.Vec3{50, 0, 0})
	grid.Fill()

	fmt.Println(grid.Nearest(mgl32.Vec3{}, 10, func(name string) bool { return name != "crate" }))
	// Output: dretch true
}
