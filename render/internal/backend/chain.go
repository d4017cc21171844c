//go:build cgo || js

package backend

import (
	"cmp"
	"image"

	"github.com/chitin-ecs/chitin/render/internal/gl"
)

// chain is the targets that a world passes through on its way out.
type chain struct {
	format         uint32 // of fine targets. RGBA8 cannot hold what is brighter than white, so it blooms less
	size           image.Point
	sampled, world target
	blurs          []target // each half the size of the last
}

// smallestBlur is the fewest rows in a blur, so that bloom is as wide at any size.
const smallestBlur = 8

// prepare returns the target to draw the world into.
func (c *chain) prepare(out target, s Settings) target {
	size := out.size
	if s.Rows > 0 {
		size = size.Div((size.Y + s.Rows - 1) / s.Rows)
		size.X = max(size.X, 1)
	}
	if !s.Fine && size == out.size {
		if c.size != (image.Point{}) {
			c.free()
		}
		return out
	}
	if c.size != size {
		c.free()
		c.build(size, s)
	}
	return cmp.Or(c.sampled, c.world)
}

func (c *chain) build(size image.Point, s Settings) {
	if c.size = size; !s.Fine {
		c.world = newTarget(size, gl.RGBA8, 0, true)
		return
	}
	c.world = newTarget(size, c.format, 0, s.Samples == 0)
	if s.Samples > 0 {
		c.sampled = newTarget(size, c.format, s.Samples, true)
	}
	for len(c.blurs) == 0 || size.Y >= 2*smallestBlur {
		size = size.Add(image.Pt(1, 1)).Div(2)
		c.blurs = append(c.blurs, newTarget(size, c.format, 0, false))
	}
}

func (c *chain) free() {
	for _, t := range append(c.blurs, c.sampled, c.world) {
		t.free()
	}
	*c = chain{format: c.format}
}

// resolve takes the world through the chain, and leaves out as the target.
func (r *Renderer) resolve(out target) {
	c := &r.chain
	if !r.settings.Fine {
		if c.world.framebuffer != 0 {
			c.world.copyTo(out, gl.NEAREST)
		}
		return
	}
	if c.sampled.framebuffer != 0 {
		c.sampled.copyTo(c.world, gl.NEAREST)
	}
	gl.BindVertexArray(r.bare.array)
	r.pass(blur|cut, c.world, c.blurs[0])
	for i := 1; i < len(c.blurs); i++ {
		r.pass(blur, c.blurs[i-1], c.blurs[i])
	}
	blend()
	for i := len(c.blurs) - 1; i > 0; i-- {
		r.pass(blur, c.blurs[i], c.blurs[i-1])
	}
	gl.Disable(gl.BLEND)
	bind(reliefUnit, c.blurs[0].texture)
	r.pass(fine, c.world, out)
}

func (r *Renderer) pass(f features, from, to target) {
	to.enter()
	reach := float32(1)
	if to.size.Y > from.size.Y {
		reach = 0.7
	}
	gl.Uniform4f(r.programs.use("post", f).extra, reach/float32(from.size.X), reach/float32(from.size.Y), 0, 0)
	bind(albedoUnit, from.texture)
	r.drawArrays(3)
}
