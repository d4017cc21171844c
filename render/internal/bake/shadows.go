package bake

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/level"
	"github.com/chitin-ecs/chitin/render/internal/draw"
)

func (b *baker) clear(box level.Box) bool {
	return b.level.Contents(box, mgl32.Vec3{})&level.Solid == 0
}

// shine gives a chart its direct light.
func (b *baker) shine(c *chart) {
	for a := range c.whole().pieces(2 * block) {
		allOpen := b.clear(c.bounds(a))
		xEnd, yEnd := c.own(a)
		for y := a.y0; y < yEnd; y++ {
			for x := a.x0; x < xEnd; x++ {
				c.texels[y*c.columns+x].open = allOpen || b.clear(level.BoxAround(c.point(x, y)))
			}
		}
	}
	pass := shadowPass{baker: b, chart: c}
	pass.lightTiles(c.whole(), tile)
}

// lightTiles takes smaller tiles where the sources are many, so that they do not crowd each other out.
func (p *shadowPass) lightTiles(whole area, side int) {
	for a := range whole.pieces(side) {
		sources := p.near(p.bounds(a))
		if len(sources) == mostSources && side > block {
			p.lightTiles(a, side/2)
			continue
		}
		p.tile = a
		for _, p.source = range sources {
			p.run()
		}
	}
}

// shadowPass adds one source's light to one tile of a chart.
type shadowPass struct {
	*baker
	*chart
	source *source
	tile   area
	known  [(tile + 1) * (tile + 1)]sight
}

// sight is what a texel sees of a source.
type sight uint8

const (
	unknown sight = iota
	buried
	shaded
	lit
)

func (p *shadowPass) run() {
	box := &p.source.box
	half := box.Size().Mul(0.5)
	height := box.Center().Sub(p.origin).Dot(p.normal) + mgl32.Abs(half[0]*p.normal[0]) + mgl32.Abs(half[1]*p.normal[1]) + mgl32.Abs(half[2]*p.normal[2])
	if height <= 0 {
		return
	}
	clear(p.known[:(p.tile.y1-p.tile.y0+1)*(tile+1)])
	reach := p.source.radius + block*0.71*max(p.across.Len(), p.along.Len())
	for a := range p.tile.pieces(block) {
		if middle := p.point(a.x0, a.y0).Add(p.point(a.x1, a.y1)).Mul(0.5); nearest(box, middle).Sub(middle).LenSqr() < reach*reach {
			p.refine(a)
		}
	}
}

func (p *shadowPass) look(x, y int) sight {
	s := &p.known[(y-p.tile.y0)*(tile+1)+x-p.tile.x0]
	switch {
	case *s != unknown:
	case !p.texels[y*p.columns+x].open:
		*s = buried
	case p.reaches(p.source, p.point(x, y)):
		*s = lit
	default:
		*s = shaded
	}
	return *s
}

// refine lights an area, and casts more rays only where its corners disagree.
func (p *shadowPass) refine(a area) {
	first := p.look(a.x0, a.y0)
	even := first != buried && p.look(a.x1, a.y0) == first && p.look(a.x0, a.y1) == first && p.look(a.x1, a.y1) == first
	if side := max(a.x1-a.x0, a.y1-a.y0); !even && side > 2 {
		for quarter := range a.pieces((side + 1) / 2) {
			p.refine(quarter)
		}
		return
	}
	if even && first == shaded {
		return
	}
	xEnd, yEnd := p.own(a)
	for y := a.y0; y < yEnd; y++ {
		for x := a.x0; x < xEnd; x++ {
			if even || p.look(x, y) == lit {
				p.add(x, y)
			}
		}
	}
}

func (p *shadowPass) add(x, y int) {
	direction, strength := p.source.toward(p.point(x, y))
	facing := direction.Dot(p.normal)
	if p.source.isLamp() {
		facing = 0.3 + 0.7*facing // so that it makes a halo on the wall that holds it
	}
	if strength *= facing; strength > 0 {
		t := &p.texels[y*p.columns+x]
		brightness := strength * draw.Luma(p.source.color)
		for i := range t.light {
			t.light[i] += p.source.color[i] * strength
			t.from[i] += direction[i] * brightness
		}
	}
}
