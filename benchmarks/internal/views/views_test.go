package views_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/benchmarks/internal/views"
)

func TestCheck(t *testing.T) {
	const avatar, near, twin, inMargin, far, behindWall = 0, 1, 2, 3, 4, 5
	at := func(kind string, x, y float32) views.Entity {
		return views.Entity{Kind: kind, Position: mgl32.Vec3{5000 + x, y, 0}, Yaw: 359.8, Health: 100}
	}
	world := []views.Entity{at("Player", 0, 0), at("Rock", -99, 0), at("Rock", -99, 0), at("Rock", 0, 105), at("Rock", 80, 80), at("Rock", 1, 1)}
	checker := views.NewChecker(world, views.Rules{
		Steps:  views.Steps{Position: 0.01, Velocity: 0.01, Yaw: 1},
		Radius: 100,
		Sight: func(_, target int) views.Verdict {
			if target == behindWall {
				return views.Hidden
			}
			return views.Required
		},
	})
	const stranger = "nothing that it may see"
	right := []int{avatar, near, twin}
	for name, test := range map[string]struct {
		held    []int
		alter   func(*views.Entity) // the second
		problem string
	}{
		"exact":             {held: right},
		"with the margin":   {held: []int{avatar, near, twin, inMargin}},
		"rounded":           {right, func(e *views.Entity) { e.Position[1], e.Yaw = 0.004, 0 }, ""},
		"no avatar":         {held: []int{near, twin}, problem: "avatar"},
		"nothing":           {problem: "avatar"},
		"one of two alike":  {held: []int{avatar, near}, problem: "lacks"},
		"one twice":         {held: []int{avatar, near, twin, twin}, problem: stranger},
		"beyond the margin": {held: []int{avatar, near, twin, far}, problem: stranger},
		"behind a wall":     {held: []int{avatar, near, twin, behindWall}, problem: stranger},
		"a step away in x":  {right, func(e *views.Entity) { e.Position[0] += 0.01 }, stranger},
		"a step away in z":  {right, func(e *views.Entity) { e.Position[2] += 0.01 }, stranger},
		"another velocity":  {right, func(e *views.Entity) { e.Velocity[1] += 0.01 }, stranger},
		"another yaw":       {right, func(e *views.Entity) { e.Yaw = 1 }, stranger},
		"another health":    {right, func(e *views.Entity) { e.Health-- }, stranger},
		"another kind":      {right, func(e *views.Entity) { e.Kind = "Tree" }, stranger},
	} {
		var view views.View
		for _, i := range test.held {
			view.Entities = append(view.Entities, world[i])
		}
		if test.alter != nil {
			test.alter(&view.Entities[1])
		}
		paired, err := checker.Check(avatar, view)
		slices.Sort(paired)
		switch {
		case test.problem == "" && (err != nil || !slices.Equal(paired, test.held)):
			t.Errorf("%s: got %v, %v", name, paired, err)
		case test.problem != "" && (err == nil || !strings.Contains(err.Error(), test.problem)):
			t.Errorf("%s: got %v, want an error with %q", name, err, test.problem)
		}
	}
}
