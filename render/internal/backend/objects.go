//go:build cgo

package backend

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/chitin-ecs/chitin/render/internal/draw"
)

func generate(gen func(int32, *uint32)) (id uint32) {
	gen(1, &id)
	return id
}

func discard(remove func(int32, *uint32), ids ...uint32) { remove(int32(len(ids)), &ids[0]) }

func fill[T any](target, buffer uint32, data []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, bytesIn(data), addressOf(data), usage)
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

// point aims attributes, from a location on, at an element of the bound buffer.
func (l layout) point(location, element int, divisor uint32) {
	var stride int32
	for _, floats := range l {
		stride += 4 * max(floats, 1)
	}
	offset := uintptr(element) * uintptr(stride)
	for i, floats := range l {
		index := uint32(location + i)
		if floats == fourBytes {
			gl.VertexAttribPointerWithOffset(index, 4, gl.UNSIGNED_BYTE, true, stride, offset)
		} else {
			gl.VertexAttribPointerWithOffset(index, floats, gl.FLOAT, false, stride, offset)
		}
		gl.EnableVertexAttribArray(index)
		gl.VertexAttribDivisor(index, divisor)
		offset += 4 * uintptr(max(floats, 1))
	}
}

// geometry is vertices on the GPU, with or without indices.
type geometry struct{ array, vertices, indices uint32 }

func newGeometry(l layout) geometry {
	g := geometry{generate(gl.GenVertexArrays), generate(gl.GenBuffers), generate(gl.GenBuffers)}
	gl.BindVertexArray(g.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, g.vertices)
	l.point(0, 0, 0)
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
	sections []uint32
}

func newSectioned(mesh *draw.Mesh) sectioned {
	g := sectioned{geometry: newGeometry(modelLayout)}
	fill(gl.ARRAY_BUFFER, g.vertices, mesh.Vertices, gl.STATIC_DRAW)
	for i, s := range mesh.Sections {
		g.sections = append(g.sections, generate(gl.GenBuffers))
		fill(gl.ELEMENT_ARRAY_BUFFER, g.sections[i], mesh.Indices[s.First:][:s.Count], gl.STATIC_DRAW)
	}
	return g
}

func (g sectioned) free() {
	g.geometry.free()
	discard(gl.DeleteBuffers, g.sections...)
}

// stream binds a geometry, and gives it this frame's vertices.
func stream[V any](g geometry, vertices []V) {
	gl.BindVertexArray(g.array)
	fill(gl.ARRAY_BUFFER, g.vertices, vertices, gl.STREAM_DRAW)
}

func (g geometry) free() {
	discard(gl.DeleteVertexArrays, g.array)
	discard(gl.DeleteBuffers, g.vertices, g.indices)
}

func bind(unit, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(gl.TEXTURE_2D, texture)
}

// newTexture returns a smooth texture with no mipmaps, bound to the active unit.
func newTexture(target uint32, wrap int32) uint32 {
	id := generate(gl.GenTextures)
	gl.BindTexture(target, id)
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, wrap)
	return id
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
	gl.BindTexture(gl.TEXTURE_2D, r.textures.get(picture, r.frame, func() uint32 {
		id, size := newTexture(gl.TEXTURE_2D, wrap), picture.Rect.Size()
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, addressOf(picture.Pix))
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
			gl.TexParameterf(gl.TEXTURE_2D, gl.TEXTURE_MAX_ANISOTROPY, 8)
		}
		return id
	}))
}

// target is something to draw into. The zero framebuffer is the window's.
type target struct {
	framebuffer, texture uint32
	buffers              [2]uint32
	size                 image.Point
}

// newTarget makes one with a texture, or with samples instead if they are not zero.
func newTarget(size image.Point, format uint32, samples int32, deep bool) target {
	t := target{framebuffer: generate(gl.GenFramebuffers), size: size}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	attach := func(slot int, attachment, format uint32) {
		t.buffers[slot] = generate(gl.GenRenderbuffers)
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.buffers[slot])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, int32(size.X), int32(size.Y))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, t.buffers[slot])
	}
	if samples > 0 {
		attach(0, gl.COLOR_ATTACHMENT0, format)
	} else {
		t.texture = newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE)
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format), int32(size.X), int32(size.Y), 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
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
	gl.BlitFramebuffer(0, 0, int32(t.size.X), int32(t.size.Y), 0, 0, int32(other.size.X), int32(other.size.Y), gl.COLOR_BUFFER_BIT, filter)
}

func (t target) free() {
	discard(gl.DeleteFramebuffers, t.framebuffer)
	discard(gl.DeleteTextures, t.texture)
	discard(gl.DeleteRenderbuffers, t.buffers[0], t.buffers[1])
}
