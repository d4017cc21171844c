// Package views checks what clients hold against a server's world. It works out
// what each should see from positions alone, and so trusts no server's own idea of a view.
package views

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Margin is the multiple of the radius out to which an entity may stay in view.
const Margin = 1.1

// Entity is what the benchmarks' games replicate. A field that an entity lacks is zero.
type Entity struct {
	Kind     string     `json:"kind"`
	Position mgl32.Vec3 `json:"position"`
	Velocity mgl32.Vec3 `json:"velocity"`
	Yaw      float32    `json:"yaw"`
	Health   float32    `json:"health"`
}

// View is what one client holds.
type View struct {
	Client   string   `json:"client"` // its name on the server
	Entities []Entity `json:"entities"`
	Avatar   int      `json:"avatar"` // an index into Entities, or -1
}

// Verdict says whether an entity belongs in a view.
type Verdict int

// The verdicts, from the least visible.
const (
	Hidden Verdict = iota
	Optional
	Required
)

// Steps are the units that fields are rounded to. Health is exact.
type Steps struct{ Position, Velocity, Yaw float32 }

// Rules are a game's rules of replication.
type Rules struct {
	Steps  Steps
	Radius float32 // 0 for no limit
	// Sight, if set, judges what is in range, by indices into the world.
	Sight func(avatar, target int) Verdict
}

// Checker checks views of one state of a world.
type Checker struct {
	rules Rules
	world []Entity
	byX   []point
}

type point struct {
	position mgl32.Vec3
	index    int
}

// NewChecker returns a checker for the entities of a server's world.
func NewChecker(world []Entity, rules Rules) *Checker {
	c := &Checker{rules: rules, world: world, byX: make([]point, len(world))}
	for i, e := range world {
		c.byX[i] = point{e.Position, i}
	}
	slices.SortFunc(c.byX, func(a, b point) int { return cmp.Compare(a.position[0], b.position[0]) })
	return c
}

// Check fails unless a view holds every entity that the avatar must see, with
// the right values, and no other but those that it may see. Clients know no
// server's handles, so entities are paired by their values. It returns the world's index for each of the view's.
func (c *Checker) Check(avatar int, view View) ([]int, error) {
	if view.Avatar < 0 || view.Avatar >= len(view.Entities) || !c.equal(c.world[avatar], view.Entities[view.Avatar]) {
		return nil, errors.New("it does not have its avatar")
	}
	allowed, verdicts := c.allowed(avatar)
	paired := make([]bool, len(allowed))
	indices := make([]int, len(view.Entities))
	for i, held := range view.Entities {
		match := c.closest(allowed, paired, held)
		if match < 0 {
			return nil, fmt.Errorf("it has %+v, which is like nothing that it may see", held)
		}
		paired[match] = true
		indices[i] = allowed[match].index
	}
	for i, p := range allowed {
		if verdicts[i] == Required && !paired[i] {
			return nil, fmt.Errorf("it lacks %+v", c.world[p.index])
		}
	}
	return indices, nil
}

// allowed returns what is not hidden from an avatar, sorted by x.
func (c *Checker) allowed(avatar int) (points []point, verdicts []Verdict) {
	// A server may measure between rounded positions.
	slack := 2 * c.rules.Steps.Position
	inner := c.rules.Radius - slack
	outer := c.rules.Radius*Margin + slack
	if c.rules.Radius == 0 {
		inner = float32(math.Inf(1))
		outer = inner
	}
	from := c.world[avatar].Position
	for _, p := range c.byX[firstFrom(c.byX, from[0]-outer):firstFrom(c.byX, from[0]+outer)] {
		square := p.position.Sub(from).LenSqr()
		if square > outer*outer {
			continue
		}
		verdict := Required
		if square > inner*inner {
			verdict = Optional
		}
		if c.rules.Sight != nil && p.index != avatar {
			verdict = min(verdict, c.rules.Sight(avatar, p.index))
		}
		if verdict != Hidden {
			points = append(points, p)
			verdicts = append(verdicts, verdict)
		}
	}
	return points, verdicts
}

func firstFrom(points []point, x float32) int {
	i, _ := slices.BinarySearchFunc(points, x, func(p point, x float32) int { return cmp.Compare(p.position[0], x) })
	return i
}

// closest returns the index of the nearest unpaired point whose entity equals held, or -1.
func (c *Checker) closest(points []point, paired []bool, held Entity) int {
	x := held.Position[0]
	reach := 2 * tolerance(x, c.rules.Steps.Position)
	distance := func(i int) float32 { return points[i].position.Sub(held.Position).LenSqr() }
	best := -1
	for i := firstFrom(points, x-reach); i < len(points) && points[i].position[0] <= x+reach; i++ {
		if !paired[i] && c.equal(c.world[points[i].index], held) && (best < 0 || distance(i) < distance(best)) {
			best = i
		}
	}
	return best
}

// equal reports whether held is exact, but for rounding to the steps.
func (c *Checker) equal(exact, held Entity) bool {
	steps := c.rules.Steps
	within := func(a, b, step float32) bool { return mgl32.Abs(a-b) <= tolerance(a, step) }
	for axis := range 3 {
		if !within(exact.Position[axis], held.Position[axis], steps.Position) || !within(exact.Velocity[axis], held.Velocity[axis], steps.Velocity) {
			return false
		}
	}
	turn := float32(math.Abs(math.Remainder(float64(exact.Yaw)-float64(held.Yaw), 360)))
	return exact.Kind == held.Kind && exact.Health == held.Health && turn <= tolerance(360, steps.Yaw)
}

// tolerance is half a step, and the error of a float32 near a value.
func tolerance(value, step float32) float32 { return step/2 + (mgl32.Abs(value)+step)/(1<<22) }
