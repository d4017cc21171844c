//go:build cgo || js

package backend

import (
	"cmp"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/gl"
)

// heldDepth is the share of the depth range that is kept for the first person,
// so that a weapon never sinks into a wall.
const heldDepth = 0.05

func (r *Renderer) drawWorld(out target, list *draw.List) {
	into := r.chain.prepare(out, r.settings)
	into.enter()
	r.block.View = list.View
	r.block.LightCount = float32(copy(r.block.lights[:], list.Lights))
	clear(r.block.lights[len(list.Lights):])
	r.setBlock(into.size)
	r.common = fine.when(r.settings.Fine)
	if len(list.Instances) > 0 {
		fill(gl.ARRAY_BUFFER, r.instances, list.Instances, gl.STREAM_DRAW)
		r.bones.upload(list.Bones)
	}
	gl.ClearColor(list.Background[0], list.Background[1], list.Background[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)

	gl.DepthRange(0, heldDepth)
	r.drawModels(list, draw.FirstPerson)
	gl.DepthRange(heldDepth, 1)
	r.drawModels(list, draw.Opaque)
	r.drawDepth(list)
	blended := draw.Creep
	if !r.settings.Fine {
		// Creep is cut out and goes first, so that the floor under it is not shaded.
		gl.Enable(gl.POLYGON_OFFSET_FILL)
		gl.PolygonOffset(-1, -4)
		r.drawDecals(list, draw.Creep)
		gl.Disable(gl.POLYGON_OFFSET_FILL)
		blended++
	}
	r.drawSurfaces(list, draw.Solid, draw.Sky)

	gl.DepthMask(false)
	gl.Enable(gl.POLYGON_OFFSET_FILL)
	gl.PolygonOffset(-2, -8)
	blend()
	for paint := blended; paint < draw.Paints; paint++ {
		r.drawDecals(list, paint)
	}
	gl.BlendFunc(gl.DST_COLOR, gl.ZERO)
	r.drawSurfaces(list, draw.Multiply, draw.Multiply)
	blend()
	r.drawSurfaces(list, draw.Cover, draw.Add)
	gl.Disable(gl.POLYGON_OFFSET_FILL)
	r.drawSprites(list)

	// Depth goes first, so that only the nearest skin of a ghost shows.
	gl.DepthMask(true)
	gl.ColorMask(false, false, false, false)
	r.drawModels(list, draw.Translucent)
	gl.ColorMask(true, true, true, true)
	r.drawModels(list, draw.Translucent)

	gl.Disable(gl.BLEND)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.CULL_FACE)
	r.resolve(out)
}

func (r *Renderer) drawModels(list *draw.List, pass draw.Pass) {
	for _, b := range list.Batches {
		if b.Pass != pass {
			continue
		}
		g := r.meshes.get(b.Mesh, r.frame, func() sectioned { return newSectioned(b.Mesh) })
		gl.BindVertexArray(g.array)
		gl.BindBuffer(gl.ARRAY_BUFFER, r.instances)
		instanceLayout.point(len(modelLayout), b.First)
		enable(gl.CULL_FACE, !b.Cut)
		for i, s := range b.Mesh.Sections {
			gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, g.sections[i])
			p := r.programs.use("model", r.common|cut.when(b.Cut)|ghost.when(pass == draw.Translucent)|skinned.when(b.Mesh.Skinned)|textured.when(s.Texture != nil))
			gl.Uniform4f(p.extra, 1/b.Mesh.Size, 0, 0, 0)
			if s.Texture != nil {
				r.use(albedoUnit, s.Texture, gl.REPEAT)
			}
			gl.DrawElementsInstanced(int32(s.Count), int32(b.Count))
			r.count(s.Count * b.Count)
		}
	}
}

func (r *Renderer) useLevel(l *draw.Level) {
	gl.BindVertexArray(r.levels.get(l, r.frame, func() geometry { return newLevel(l) }).array)
	r.use(lightmapUnit, l.Lightmap, gl.CLAMP_TO_EDGE)
	r.use(directionUnit, cmp.Or(l.Direction, r.none), gl.CLAMP_TO_EDGE)
}

func (r *Renderer) useLevelProgram(f features, m *draw.Mover) *program {
	p := r.programs.use("level", f|mover.when(m != nil))
	if m != nil {
		gl.UniformMatrix4fv(p.place, &m.Place)
		gl.Uniform3fv(p.sides, m.Light[:])
		gl.Uniform3f(p.toward, m.Toward)
	}
	return p
}

// blendFeatures is what each way to blend adds to the level's shader.
var blendFeatures = [...]features{draw.Masked: cut, draw.Sky: sky, draw.Multiply: multiply, draw.Cover: ghost, draw.Add: add}

func (r *Renderer) drawSurfaces(list *draw.List, first, last draw.Blend) {
	l := list.Level
	if len(list.Surfaces) == 0 {
		return
	}
	r.useLevel(l)
	for _, runs := range list.Surfaces {
		m := &l.Materials[runs.Material]
		if m.Blend < first || m.Blend > last {
			continue
		}
		p := r.useLevelProgram(r.common|blendFeatures[m.Blend], runs.Mover)
		gl.Uniform4f(p.color, m.Color[0], m.Color[1], m.Color[2], m.Color[3])
		gl.Uniform4f(p.extra, m.Scroll[0], m.Scroll[1], m.Glow, 0)
		r.use(albedoUnit, m.Albedo, gl.REPEAT)
		if r.settings.Fine {
			r.use(reliefUnit, cmp.Or(m.Relief, r.even), gl.REPEAT)
		}
		r.drawRuns(m, runs)
	}
}

// drawDepth lays down the depth of the opaque surfaces, so that only what shows of them is shaded.
func (r *Renderer) drawDepth(list *draw.List) {
	if len(list.Surfaces) == 0 {
		return
	}
	r.useLevel(list.Level)
	r.useLevelProgram(depth, nil)
	var last *draw.Mover
	gl.ColorMask(false, false, false, false)
	for _, runs := range list.Surfaces {
		if m := &list.Level.Materials[runs.Material]; m.Blend == draw.Solid {
			if runs.Mover != last {
				r.useLevelProgram(depth, runs.Mover)
				last = runs.Mover
			}
			r.drawRuns(m, runs)
		}
	}
	gl.ColorMask(true, true, true, true)
}

func (r *Renderer) drawRuns(m *draw.Material, runs draw.Runs) {
	enable(gl.CULL_FACE, !m.TwoSided)
	gl.MultiDrawElements(runs.Counts, runs.Offsets)
	indices := 0
	for _, n := range runs.Counts {
		indices += int(n)
	}
	r.count(indices)
}

var paintFeatures = [draw.Paints]features{draw.Creep: creep, draw.Blot: blot, draw.Scorch: blot | shadow, draw.Shadow: shadow, draw.Circle: ring}

func (r *Renderer) drawDecals(list *draw.List, paint draw.Paint) {
	if vertices := list.Decals[paint]; len(vertices) > 0 {
		r.programs.use("level", r.common|decal|paintFeatures[paint])
		r.use(albedoUnit, r.creep, gl.REPEAT)
		stream(r.decals, vertices)
		r.drawArrays(len(vertices))
	}
}

func (r *Renderer) drawSprites(list *draw.List) {
	if len(list.Sprites) > 0 {
		r.programs.use("sprite", r.common)
		r.use(albedoUnit, r.spriteSheet, gl.CLAMP_TO_EDGE)
		gl.Disable(gl.CULL_FACE)
		stream(r.sprites, list.Sprites)
		r.drawArrays(len(list.Sprites))
	}
}

func (r *Renderer) drawArrays(vertices int) {
	gl.DrawArrays(0, int32(vertices))
	r.count(vertices)
}
