//go:build cgo

package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/seal"
	"github.com/chitin-ecs/chitin/render/particle"
	"github.com/chitin-ecs/chitin/render/scene"
)

// moments are when an effect is shown, in steps of a hundredth of a second.
var moments = []int{3, 10, 20, 40, 70, 120}

// play runs an effect for some steps. What streams moves as a missile would.
func play(e *particle.Effect, steps int, speed float32) *particle.System {
	const step = 0.01
	system := particle.NewSystem(nil)
	system.Burst(e, particle.Source{})
	for i := range steps {
		system.Step(step)
		at := mgl32.Vec3{0, speed * step * float32(i-steps/2), 0}
		system.Stream(e, particle.Source{Position: at}, at.Sub(mgl32.Vec3{0, speed * step, 0}))
	}
	return system
}

// reach returns the radius around the origin that holds most of an effect.
func reach(e *particle.Effect) float32 {
	var seen draw.Effects
	for _, steps := range moments {
		seal.Open(play(e, steps, 0))(&seen)
	}
	distances := []float32{1e-3}
	for _, sprite := range seen.Sprites {
		distances = append(distances, sprite.Position.Len()+2*sprite.Radius[0])
	}
	slices.Sort(distances)
	return distances[len(distances)*3/4]
}

func effectSheet(o *options, _ io.Writer) (sheet, error) {
	library, err := particle.ReadFS(o.matching())
	if err != nil {
		return sheet{}, err
	}
	effects, err := choose(library.All(), o)
	result, s := sheet{columns: len(moments)}, studio()
	for _, e := range effects {
		radius, speed := reach(e), float32(0)
		if spacing := seal.Open(e)(); spacing > 0 {
			radius = 4 * max(radius, spacing)
			speed = 1.5 * radius
		}
		for _, steps := range moments {
			note := fmt.Sprintf("%d ms, %.3g across", 10*steps, 2*radius)
			result.cells = append(result.cells, cell{e.Name(), note, func() *scene.Scene {
				s.Begin(framing(mgl32.Vec3{}, radius, heading(0, 18)), 0)
				s.AddParticles(play(e, steps, speed))
				return s
			}})
		}
	}
	return result, err
}
