package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/yield"
)

const (
	mostProbes = 100_000
	// spreadPasses is how many cells indirect light travels.
	spreadPasses = 8
)

// Probe is the light at a point in the air.
type Probe struct {
	Ambient, Key mgl32.Vec3
	Toward       mgl32.Vec3 // the direction to the key light
}

// On returns the light on a surface that faces some way.
func (p Probe) On(normal mgl32.Vec3) mgl32.Vec3 {
	return p.Ambient.Add(p.Key.Mul(max(0.2+0.8*normal.Dot(p.Toward), 0)))
}

// Probes is a grid of them over a level.
type Probes struct {
	origin  mgl32.Vec3
	cell    float32
	size    [3]int
	probes  []Probe
	weights []float32 // of what was deposited; negative inside a wall or outside the level
	outside Probe
}

func newProbes(l *level.Level, finest float32) *Probes {
	bounds := l.Bounds()
	p := &Probes{cell: finest}
	for ; ; p.cell *= 1.1 {
		count := 1.0
		for i, length := range bounds.Size() {
			cells := math.Ceil(float64(length/p.cell)) + 3
			count, p.size[i] = count*cells, int(min(cells, mostProbes))
		}
		if count <= mostProbes {
			break
		}
	}
	p.origin = bounds.Center().Sub(mgl32.Vec3{float32(p.size[0] - 1), float32(p.size[1] - 1), float32(p.size[2] - 1)}.Mul(p.cell / 2))
	p.probes = make([]Probe, p.size[0]*p.size[1]*p.size[2])
	p.weights = make([]float32, len(p.probes))
	for i := range p.probes {
		if at := p.position(i); l.Cluster(at) == level.NoCluster || l.Contents(level.Box{}, at)&level.Solid != 0 {
			p.weights[i] = -1
		}
	}
	return p
}

func (p *Probes) position(i int) mgl32.Vec3 {
	return p.origin.Add(mgl32.Vec3{float32(i % p.size[0]), float32(i / p.size[0] % p.size[1]), float32(i / p.size[0] / p.size[1])}.Mul(p.cell))
}

// around returns the eight probes around a point, and each one's share. One in a wall has none.
func (p *Probes) around(at mgl32.Vec3) (indices [8]int, shares [8]float32, total float32) {
	first, stride := 0, 1
	var steps [3]int
	var blend [3][2]float32
	for axis := range at {
		x := (at[axis] - p.origin[axis]) / p.cell
		if !(x > 0) {
			x = 0
		}
		x = min(x, float32(p.size[axis])-1.01)
		past := x - float32(int(x))
		first, steps[axis], blend[axis] = first+int(x)*stride, stride, [2]float32{1.001 - past, 0.001 + past}
		stride *= p.size[axis]
	}
	for i := range indices {
		x, y, z := i&1, i>>1&1, i>>2
		if indices[i] = first + x + y*steps[1] + z*steps[2]; p.weights[indices[i]] >= 0 {
			shares[i] = blend[0][x] * blend[1][y] * blend[2][z]
			total += shares[i]
		}
	}
	return indices, shares, total
}

// At returns the light at a point.
func (p *Probes) At(at mgl32.Vec3) (sum Probe) {
	indices, shares, total := p.around(at)
	if total == 0 {
		return p.outside
	}
	for i, index := range indices {
		probe, share := &p.probes[index], shares[i]/total
		sum.Ambient, sum.Key = sum.Ambient.Add(probe.Ambient.Mul(share)), sum.Key.Add(probe.Key.Mul(share))
		sum.Toward = sum.Toward.Add(probe.Toward.Mul(share))
	}
	sum.Toward = draw.Unit(sum.Toward, draw.Up)
	return sum
}

// LightMover gives each side of a mover, whose bounds are its own, the light in front of that side's middle.
func (p *Probes) LightMover(m *draw.Mover, pose level.Pose, bounds level.Box) {
	for side := range m.Light {
		var normal mgl32.Vec3
		normal[side/2] = float32(side%2*2 - 1)
		at := bounds.Center().Add(normal.Mul((bounds.Size()[side/2] + p.cell) / 2))
		m.Light[side] = encode(p.At(pose.ToWorld(at)).On(pose.Turn(normal)))
	}
	middle := p.At(pose.ToWorld(bounds.Center()))
	m.Toward = middle.Toward.Mul(draw.Luma(middle.Key) / max(draw.Luma(middle.Key.Add(middle.Ambient)), 1e-9))
}

func (p *Probes) ambientAt(at mgl32.Vec3) (sum mgl32.Vec3) {
	indices, shares, total := p.around(at)
	if total == 0 {
		return p.outside.Ambient
	}
	for i, index := range indices {
		for k := range sum {
			sum[k] += p.probes[index].Ambient[k] * shares[i]
		}
	}
	return sum.Mul(1 / total)
}

// deposit records the light from some area of a surface.
func (p *Probes) deposit(at, normal, light mgl32.Vec3, area float32) {
	indices, shares, _ := p.around(at.Add(normal.Mul(p.cell / 2)))
	for i, index := range indices {
		weight := shares[i] * area / (p.cell * p.cell)
		p.probes[index].Ambient = p.probes[index].Ambient.Add(light.Mul(weight))
		p.weights[index] += weight
	}
}

// depositSurface deposits at points all over a surface. Each is given as a
// triangle's vertices and their weights.
func (p *Probes) depositSurface(s *level.Surface, light func(triangle [3]uint32, weights mgl32.Vec3) mgl32.Vec3) {
	for i := 0; i < len(s.Indices); i += 3 {
		triangle, normal := [3]uint32(s.Indices[i:]), areaNormal(s, i)
		area := normal.Len()
		if !(area > 0 && area < math.MaxFloat32) {
			continue
		}
		count := int(min(2*area/(p.cell*p.cell), 1024)) + 1
		for n := range count {
			// These steps scatter points evenly over a square, which is then folded.
			u, v := float32(math.Mod(0.33+0.7548777*float64(n), 1)), float32(math.Mod(0.33+0.5698403*float64(n), 1))
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			weights := mgl32.Vec3{u, v, 1 - u - v}
			var at mgl32.Vec3
			for k, index := range triangle {
				at = at.Add(s.Vertices[index].Position.Mul(weights[k]))
			}
			p.deposit(at, normal.Mul(1/area), light(triangle, weights), area/float32(count))
		}
	}
}

// spread turns what was deposited into each probe's average of the surfaces
// near it, by passing it between neighbours in the air.
func (p *Probes) spread() {
	now, next := make([]mgl32.Vec4, len(p.probes)), make([]mgl32.Vec4, len(p.probes))
	var air []int
	var all mgl32.Vec4
	for i, weight := range p.weights {
		if weight >= 0 {
			air, now[i] = append(air, i), p.probes[i].Ambient.Vec4(weight)
			all = all.Add(now[i])
		}
	}
	p.outside.Ambient = all.Vec3().Mul(1 / max(all[3], 1e-9))
	steps := [...]int{1, -1, p.size[0], -p.size[0], p.size[0] * p.size[1], -p.size[0] * p.size[1]}
	for range spreadPasses {
		for _, i := range air {
			sum := now[i]
			for _, step := range steps {
				// The grid's rim is outside the level, so wrapping round it does no harm.
				if j := i + step; j >= 0 && j < len(now) {
					sum = sum.Add(now[j])
				}
			}
			next[i] = sum.Mul(1.0 / 7)
		}
		now, next = next, now
	}
	for _, i := range air {
		if p.probes[i].Ambient = p.outside.Ambient; now[i][3] > 1e-12 {
			p.probes[i].Ambient = now[i].Vec3().Mul(1 / now[i][3])
		}
	}
}

// illuminate adds the level's ambient and its direct light.
func (p *Probes) illuminate(b *baker) {
	p.outside.Ambient, p.outside.Toward = p.outside.Ambient.Add(b.ambient), draw.Up
	row := p.size[0]
	yield.Each(len(p.probes)/row, func(r int) {
		for i := r * row; i < (r+1)*row; i++ {
			if p.weights[i] < 0 {
				continue
			}
			probe, at := &p.probes[i], p.position(i)
			probe.Ambient = probe.Ambient.Add(b.ambient)
			for _, s := range b.near(level.BoxAround(at)) {
				if direction, strength := s.toward(at); strength > 0 && b.reaches(s, at) {
					probe.Key = probe.Key.Add(s.color.Mul(strength))
					probe.Toward = probe.Toward.Add(direction.Mul(strength * draw.Luma(s.color)))
				}
			}
		}
	})
}

// shapeFromAbove makes a key light of most of each probe's light, for a level
// that does not say where its lights are.
func (p *Probes) shapeFromAbove() {
	shape := func(probe *Probe) {
		*probe = Probe{Ambient: probe.Ambient.Mul(0.45), Key: probe.Ambient, Toward: mgl32.Vec3{0.36, 0.26, 0.9}}
	}
	for i := range p.probes {
		shape(&p.probes[i])
	}
	shape(&p.outside)
}
