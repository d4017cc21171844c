package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// Both libraries store the generated component types and call the functions in this file.

// HandleDamage absorbs a part.
func (a *Armour) HandleDamage(_ ArmourContext, m *Damage) { m.Amount *= 1 - a.Absorbs }

// HandleDamage spends charge in place of health.
func (s *Shield) HandleDamage(_ ShieldContext, m *Damage) {
	if s.Charge >= m.Amount {
		s.Charge -= m.Amount
		m.Amount = 0
	}
}

// HandleDamage takes what is left.
func (h *Health) HandleDamage(_ HealthContext, m *Damage) {
	h.Lost += m.Amount
	h.Hits++
}

// move is one copy of machine code for both sides, so that its alignment favours neither.
//
//go:noinline
func move(positions []Position, velocities []Velocity) {
	velocities = velocities[:len(positions)]
	for i := range positions {
		p, v := &positions[i].At, &velocities[i].PerSecond
		p[0] += v[0]
		p[1] += v[1]
		p[2] += v[2]
	}
}

// orbit takes 8 short steps under the pull of a mass at the origin.
//
//go:noinline
func orbit(positions []Position, velocities []Velocity) {
	const steps, seconds = 8, 0.1 / 8
	for i := range positions {
		p, v := positions[i].At, velocities[i].PerSecond
		for range steps {
			distance := float32(math.Sqrt(float64(p.Dot(p) + 1)))
			v = v.Sub(p.Mul(1000 * seconds / (distance * distance * distance)))
			p = p.Add(v.Mul(seconds))
		}
		positions[i].At, velocities[i].PerSecond = p, v
	}
}

// moverValues gives each entity values of its own.
func moverValues(i int) (Position, Velocity) {
	f := float32(i)
	return Position{At: mgl32.Vec3{f, 1, 2}}, Velocity{PerSecond: mgl32.Vec3{1, f / 1024, -1}}
}

// fillMovers gives each entity of a table values of its own.
//
//go:noinline
func fillMovers(positions []Position, velocities []Velocity, first int) {
	for i := range positions {
		positions[i], velocities[i] = moverValues(first + i)
	}
}

// shuffled returns the items in an order that depends only on how many there are.
func shuffled[T any](items []T) []T {
	order := make([]T, len(items))
	for to, from := range rand.New(rand.NewPCG(1, 2)).Perm(len(items)) {
		order[to] = items[from]
	}
	return order
}
