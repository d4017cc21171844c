//go:build cgo || js

package backend

import (
	"image"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/gl"
)

func fill[T any](target uint32, buffer gl.Buffer, data []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, gl.Bytes(data), usage)
}

// layout lists a vertex's attributes: each is that many floats, or fourBytes.
type layout []int32

const fourBytes = 0

var (
	levelLayout    = layout{3, 3, 4, fourBytes}
	decalLayout    = layout{3, 3, 4, fourBytes, 3, fourBytes, 1}
	modelLayout    = layout{3, 3, 2, fourBytes, fourBytes, fourBytes, fourBytes}
	instanceLayout = layout{4, 4, 4, 4, 4, 4, 1}
	spriteLayout   = layout{3, 2, 4}
	flatLayout     = layout{4, fourBytes}
)

// enable turns on the bound array's attributes, from a location on.
func (l layout) enable(location int, divisor uint32) {
	for i := range l {
		gl.EnableVertexAttribArray(uint32(location + i))
		gl.VertexAttribDivisor(uint32(location+i), divisor)
	}
}

// point aims attributes, from a location on, at an element of the bound buffer.
func (l layout) point(location, element int) {
	var stride int32
	for _, floats := range l {
		stride += 4 * max(floats, 1)
	}
	offset := element * int(stride)
	for i, floats := range l {
		index := uint32(location + i)
		if floats == fourBytes {
			gl.VertexAttribPointer(index, 4, gl.UNSIGNED_BYTE, true, stride, offset)
		} else {
			gl.VertexAttribPointer(index, floats, gl.FLOAT, false, stride, offset)
		}
		offset += 4 * int(max(floats, 1))
	}
}

// geometry is vertices on the GPU, with or without indices.
type geometry struct {
	array             gl.VertexArray
	vertices, indices gl.Buffer
}

func newGeometry(l layout) geometry {
	g := geometry{gl.CreateVertexArray(), gl.CreateBuffer(), gl.CreateBuffer()}
	gl.BindVertexArray(g.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, g.vertices)
	l.enable(0, 0)
	l.point(0, 0)
	return g
}

func newLevel(l *draw.Level) geometry {
	g := newGeometry(levelLayout)
	fill(gl.ARRAY_BUFFER, g.vertices, l.Vertices, gl.STATIC_DRAW)
	fill(gl.ELEMENT_ARRAY_BUFFER, g.indices, l.Indices, gl.STATIC_DRAW)
	return g
}

// sectioned is a model's mesh. Each section has its own buffer of indices, as
// the call that draws it takes an offset only as a pointer, which Go would check.
type sectioned struct {
	geometry
	sections []gl.Buffer
}

func newSectioned(mesh *draw.Mesh) sectioned {
	g := sectioned{geometry: newGeometry(modelLayout)}
	instanceLayout.enable(len(modelLayout), 1)
	fill(gl.ARRAY_BUFFER, g.vertices, mesh.Vertices, gl.STATIC_DRAW)
	for i, s := range mesh.Sections {
		g.sections = append(g.sections, gl.CreateBuffer())
		fill(gl.ELEMENT_ARRAY_BUFFER, g.sections[i], mesh.Indices[s.First:][:s.Count], gl.STATIC_DRAW)
	}
	return g
}

func (g sectioned) free() {
	g.geometry.free()
	for _, indices := range g.sections {
		gl.DeleteBuffer(indices)
	}
}

// stream binds a geometry, and gives it this frame's vertices.
func stream[V any](g geometry, vertices []V) {
	gl.BindVertexArray(g.array)
	fill(gl.ARRAY_BUFFER, g.vertices, vertices, gl.STREAM_DRAW)
}

func (g geometry) free() {
	gl.DeleteVertexArray(g.array)
	gl.DeleteBuffer(g.vertices)
	gl.DeleteBuffer(g.indices)
}

func bind(unit uint32, texture gl.Texture) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, texture)
}

// newTexture returns a smooth texture with no mipmaps, bound to the active unit.
func newTexture(target uint32, wrap int32) gl.Texture {
	id := gl.CreateTexture()
	gl.BindTexture(target, id)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, wrap)
	return id
}

// keepSharp turns off the filtering of the bound texture.
func keepSharp() {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
}

// resident keeps what was made of each key until it has long been unused.
type resident[K comparable, V any] map[K]*lease[V]

type lease[V any] struct {
	value V
	used  int // the number of a frame
}

func (r resident[K, V]) get(key K, frame int, create func() V) V {
	l := r[key]
	if l == nil {
		l = &lease[V]{value: create()}
		r[key] = l
	}
	l.used = frame
	return l.value
}

func (r resident[K, V]) evict(before int, free func(V)) {
	for key, l := range r {
		if l.used < before {
			free(l.value)
			delete(r, key)
		}
	}
}

// use binds a picture to a unit, and uploads it if it is new.
func (r *Renderer) use(unit uint32, picture *image.NRGBA, wrap int32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, r.textures.get(picture, r.frame, func() gl.Texture {
		id, size := newTexture(gl.TEXTURE_2D, wrap), picture.Rect.Size()
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
		gl.TexImage2D(gl.RGBA8, int32(size.X), int32(size.Y), picture.Pix)
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
		if unit == lightmapUnit || unit == directionUnit {
			return id
		}
		gl.GenerateMipmap(gl.TEXTURE_2D)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
		if r.settings.Fine {
			gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
		}
		if r.settings.Fine && r.anisotropic {
			gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, 8)
		}
		return id
	}))
}

// target is something to draw into. The zero framebuffer is the window's.
type target struct {
	framebuffer gl.Framebuffer
	texture     gl.Texture
	buffers     [2]gl.Renderbuffer
	size        image.Point
}

// newTarget makes one with a texture, or with samples instead if they are not zero.
func newTarget(size image.Point, format uint32, samples int32, deep bool) target {
	t := target{framebuffer: gl.CreateFramebuffer(), size: size}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	attach := func(slot int, attachment, format uint32) {
		t.buffers[slot] = gl.CreateRenderbuffer()
		gl.BindRenderbuffer(t.buffers[slot])
		gl.RenderbufferStorageMultisample(samples, format, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(attachment, t.buffers[slot])
	}
	if samples > 0 {
		attach(0, gl.COLOR_ATTACHMENT0, format)
	} else {
		gl.ActiveTexture(gl.TEXTURE0 + albedoUnit) // which is bound afresh for each use
		t.texture = newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE)
		gl.TexImage2D(format, int32(size.X), int32(size.Y), nil)
		gl.FramebufferTexture2D(gl.COLOR_ATTACHMENT0, t.texture)
	}
	if deep {
		attach(1, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24)
	}
	return t
}

func (t target) enter() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, int32(t.size.X), int32(t.size.Y))
}

func (t target) copyTo(other target, filter uint32) {
	other.enter()
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BlitFramebuffer(int32(t.size.X), int32(t.size.Y), int32(other.size.X), int32(other.size.Y), filter)
}

func (t target) free() {
	gl.DeleteFramebuffer(t.framebuffer)
	gl.DeleteTexture(t.texture)
	gl.DeleteRenderbuffer(t.buffers[0])
	gl.DeleteRenderbuffer(t.buffers[1])
}
