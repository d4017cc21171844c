package bake

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/noise"
)

const (
	// lampPower makes a glowing surface give more light than it looks to, as
	// a screen cannot show how bright a lamp is.
	lampPower = 5
	// faintest is the light at which a lamp's reach ends.
	faintest = 0.02
	// mostSources bounds the lights on one block of texels, or one probe. The strongest count.
	mostSources = 32
)

// source is a point light, or a glowing box.
type source struct {
	box      level.Box
	color    mgl32.Vec3
	radius   float32
	faces    mgl32.Vec3 // a box's area as seen along each axis
	halves   mgl32.Vec2 // of its two longest sides
	clusters []level.Cluster
}

func (s *source) isLamp() bool { return s.faces != mgl32.Vec3{} }

func sourcesOf(l *level.Level) (sources []source) {
	for _, light := range l.Lights() {
		if light.Radius > 0 {
			sources = append(sources, source{box: level.BoxAround(light.Position), color: light.Color.Mul(light.Intensity), radius: light.Radius})
		}
	}
	surfaces := l.Surfaces()
	for i := 0; i < len(surfaces); {
		first := &surfaces[i]
		m, box := &l.Materials()[first.Material], first.Bounds
		// The sides of one brush follow each other, and make one lamp.
		for end := min(i+6, len(surfaces)); i < end && surfaces[i].Material == first.Material && surfaces[i].Bounds.Overlaps(box.Grow(l.Skin())); i++ {
			box = box.Union(surfaces[i].Bounds)
		}
		if m.Glow > 0 && !m.Sky {
			sources = append(sources, newLamp(box, draw.Linear(m.Color).Mul(m.Glow*lampPower/3.14)))
		}
	}
	for i := range sources {
		sources[i].clusters = l.AppendClusters(nil, sources[i].box.Grow(4*l.Skin()))
	}
	return sources
}

func newLamp(box level.Box, color mgl32.Vec3) source {
	size := box.Size()
	s := source{box: box, color: color, faces: mgl32.Vec3{size[1] * size[2], size[0] * size[2], size[0] * size[1]}}
	slices.Sort(size[:])
	s.halves = mgl32.Vec2{size[1] / 2, size[2] / 2}
	// This solves (r + a)(r + b) = c for the distance at which it is faintest.
	a, b, c := s.halves[0], s.halves[1], draw.Luma(color)*size[1]*size[2]/faintest
	s.radius = (draw.Sqrt((a-b)*(a-b)+4*c) - a - b) / 2
	return s
}

func nearest(box *level.Box, p mgl32.Vec3) mgl32.Vec3 {
	for i := range p {
		if p[i] < box.Min[i] {
			p[i] = box.Min[i]
		} else if p[i] > box.Max[i] {
			p[i] = box.Max[i]
		}
	}
	return p
}

// toward returns the direction from a point to the source, and how strongly it
// would light a surface there that faced it.
func (s *source) toward(p mgl32.Vec3) (direction mgl32.Vec3, strength float32) {
	q := nearest(&s.box, p)
	x, y, z := q[0]-p[0], q[1]-p[1], q[2]-p[2]
	squared := x*x + y*y + z*z
	reach := 1 - squared/(s.radius*s.radius)
	if !(reach > 0 && squared > 0) {
		return direction, 0
	}
	distance := draw.Sqrt(squared)
	direction = mgl32.Vec3{x / distance, y / distance, z / distance}
	if !s.isLamp() {
		// Most goes downward, as from a shaded lamp, and pools on the floor.
		down := direction[2]
		return direction, reach * reach * (0.6*reach + 4*noise.Step(0.72, 0.97, down))
	}
	seen := mgl32.Abs(direction[0])*s.faces[0] + mgl32.Abs(direction[1])*s.faces[1] + mgl32.Abs(direction[2])*s.faces[2]
	return direction, reach * seen / ((distance + s.halves[0]) * (distance + s.halves[1]))
}

// reaches reports whether nothing opaque lies between a source and a point.
func (b *baker) reaches(s *source, p mgl32.Vec3) bool {
	to := nearest(&s.box, p)
	if s.isLamp() {
		to = to.Add(draw.Unit(p.Sub(to), draw.Up).Mul(b.texel / 16))
	}
	// Light passes a few panes of glass.
	for range 4 {
		hit := b.level.Ray(p, to, level.Solid)
		if !hit.Blocked || hit.Contents&level.Translucent == 0 {
			return !hit.Blocked
		}
		step := draw.Unit(to.Sub(p), draw.Up).Mul(b.texel / 2)
		for p = hit.Position.Add(step); b.level.Contents(level.Box{}, p)&level.Translucent != 0; p = p.Add(step) {
			if to.Sub(p).Dot(step) <= 0 {
				return true
			}
		}
	}
	return false
}

// near returns the sources that may light something in a box.
func (b *baker) near(box level.Box) (near []*source) {
	var clusters []level.Cluster
	for i := range b.sources {
		s := &b.sources[i]
		if !s.box.Grow(s.radius).Overlaps(box) {
			continue
		}
		if clusters == nil {
			clusters = b.level.AppendClusters(nil, box)
		}
		if slices.ContainsFunc(s.clusters, func(from level.Cluster) bool { return SeesAny(b.level, from, clusters) }) {
			near = append(near, s)
		}
	}
	if len(near) > mostSources {
		rank := func(s *source) float32 {
			_, strength := s.toward(nearest(&box, s.box.Center()))
			return strength * draw.Luma(s.color) * s.radius * s.radius
		}
		slices.SortStableFunc(near, func(x, y *source) int { return cmp.Compare(rank(y), rank(x)) })
	}
	return near[:min(len(near), mostSources)]
}

// SeesAny reports whether a cluster may see any of some others.
func SeesAny(l *level.Level, from level.Cluster, others []level.Cluster) bool {
	for _, to := range others {
		if l.Sees(from, to) {
			return true
		}
	}
	return false
}
