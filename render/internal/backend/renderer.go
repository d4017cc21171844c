//go:build cgo

// Package backend draws lists with OpenGL 3.3. Every call needs the context
// that was current for [New], and deleting that context frees everything.
package backend

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/pattern"
)

// idleFrames is how long a mesh or texture stays on the GPU unused.
const idleFrames = 4096

// Settings is what a quality asks of the back end.
type Settings struct {
	Fine    bool  // relief, highlights, smooth mipmaps and bloom
	Samples int32 // for each pixel; needs Fine
	Rows    int   // if not zero, the world is drawn at a whole fraction of the size, with at most this many
}

// Counts is the work of the last frame, and the programs made so far.
type Counts struct{ Calls, Triangles, Compiled, Loaded int }

// Renderer holds all that is on the GPU.
type Renderer struct {
	Driver   string
	Software bool
	MaxSide  int

	settings    Settings
	anisotropic bool
	frame       int
	counts      Counts
	programs    programs
	meshes      resident[*draw.Mesh, sectioned]
	levels      resident[*draw.Level, geometry]
	textures    resident[*image.NRGBA, uint32]
	chain       chain

	block                          *frameBlock // apart, as cgo takes only memory that holds no pointers
	common                         features    // of this frame
	uniforms, instances, bones     uint32
	sprites, decals, flats, bare   geometry
	spriteSheet, creep, even, none *image.NRGBA
	glyphs                         uint32
	atlas                          *image.Alpha // that glyphs holds
	revision                       int
}

// frameBlock is the shaders' uniform block.
type frameBlock struct {
	draw.View
	pixel  mgl32.Vec4
	lights [draw.MaxLights]draw.Light
}

func integer(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

func supports(extension string) bool {
	for i := range integer(gl.NUM_EXTENSIONS) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) == extension {
			return true
		}
	}
	return false
}

func oneTexel(rgba ...uint8) *image.NRGBA {
	return &image.NRGBA{Pix: rgba, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// New makes a renderer. It keeps program binaries in the folder cache, unless that is empty.
func New(locate Locator, cache string) (*Renderer, error) {
	if err := gl.InitWithProcAddrFunc(locate); err != nil {
		return nil, fmt.Errorf("the OpenGL driver lacks %w", err)
	}
	r := &Renderer{
		Driver: gl.GoStr(gl.GetString(gl.RENDERER)), MaxSide: min(int(integer(gl.MAX_TEXTURE_SIZE)), 8192),
		meshes: resident[*draw.Mesh, sectioned]{}, levels: resident[*draw.Level, geometry]{}, textures: resident[*image.NRGBA, uint32]{},
		block: &frameBlock{}, uniforms: generate(gl.GenBuffers), instances: generate(gl.GenBuffers), bones: generate(gl.GenBuffers),
		sprites: newGeometry(spriteLayout), decals: newGeometry(decalLayout), flats: newGeometry(flatLayout), bare: newGeometry(nil),
		spriteSheet: pattern.Sprites(), creep: pattern.Creep(), even: oneTexel(128, 128, 50, 255), none: oneTexel(128, 128, 128, 255),
	}
	r.Software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "Software"}, func(word string) bool { return strings.Contains(r.Driver, word) })
	r.anisotropic = !r.Software && supports("GL_EXT_texture_filter_anisotropic")
	r.programs = newPrograms(cache, r.Driver+gl.GoStr(gl.GetString(gl.VERSION)))

	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	r.glyphs = newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)

	const side = pattern.VolumeSide
	gl.ActiveTexture(gl.TEXTURE0 + volumeUnit)
	newTexture(gl.TEXTURE_3D, gl.REPEAT)
	gl.TexImage3D(gl.TEXTURE_3D, 0, gl.R8, side, side, side, 0, gl.RED, gl.UNSIGNED_BYTE, addressOf(pattern.Volume()))

	fill(gl.TEXTURE_BUFFER, r.bones, make([]draw.Bone, 1), gl.STREAM_DRAW)
	gl.ActiveTexture(gl.TEXTURE0 + bonesUnit)
	gl.BindTexture(gl.TEXTURE_BUFFER, generate(gl.GenTextures))
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, r.bones)
	return r, r.check()
}

// Set changes the settings from the next frame on.
func (r *Renderer) Set(s Settings) {
	if s != r.settings {
		r.settings = s
		r.textures.evict(r.frame+1, freeTexture) // for their filters
		r.chain.free()
	}
}

func freeTexture(id uint32) { discard(gl.DeleteTextures, id) }

// Counts returns the work done.
func (r *Renderer) Counts() Counts {
	r.counts.Compiled, r.counts.Loaded = r.programs.compiled, r.programs.loaded
	return r.counts
}

func (r *Renderer) count(indices int) {
	r.counts.Calls++
	r.counts.Triangles += indices / 3
}

func (r *Renderer) check() error {
	code := gl.GetError()
	if r.programs.err == nil && code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return r.programs.err
}

// Draw draws a world and an overlay, either of which may be nil, into the window.
func (r *Renderer) Draw(size image.Point, list *draw.List, overlay *draw.Overlay) error {
	return r.drawInto(target{size: size}, list, overlay)
}

// Capture is like Draw, but returns the picture.
func (r *Renderer) Capture(size image.Point, list *draw.List, overlay *draw.Overlay) (*image.NRGBA, error) {
	out := newTarget(size, gl.RGBA8, 0, true)
	defer out.free()
	if err := r.drawInto(out, list, overlay); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	upsideDown := make([]uint8, len(picture.Pix))
	out.enter()
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, addressOf(upsideDown))
	for y := range size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(size.Y-1-y)*picture.Stride:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture, r.check()
}

// Finish waits until all is drawn.
func (r *Renderer) Finish() { gl.Finish() }

func (r *Renderer) drawInto(out target, list *draw.List, overlay *draw.Overlay) error {
	r.counts = Counts{}
	if r.frame++; r.frame%idleFrames == 0 {
		r.meshes.evict(r.frame-idleFrames, sectioned.free)
		r.levels.evict(r.frame-idleFrames, geometry.free)
		r.textures.evict(r.frame-idleFrames, freeTexture)
	}
	if list != nil {
		r.drawWorld(out, list)
	} else {
		out.enter()
		gl.ClearColor(0, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		r.setBlock(out.size)
	}
	if overlay != nil && len(overlay.Vertices) > 0 {
		r.drawOverlay(out.size, overlay)
	}
	return r.check()
}

func (r *Renderer) setBlock(size image.Point) {
	r.block.pixel = mgl32.Vec4{1 / float32(size.X), 1 / float32(size.Y)}
	fill(gl.UNIFORM_BUFFER, r.uniforms, sliceOf(r.block), gl.STREAM_DRAW)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, r.uniforms)
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// blend turns on the blending of colours that are multiplied by their opacity.
func blend() {
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

func (r *Renderer) drawOverlay(size image.Point, o *draw.Overlay) {
	if o.Atlas != r.atlas || o.Revision != r.revision {
		bind(albedoUnit, r.glyphs)
		side := int32(o.Atlas.Stride)
		if o.Atlas != r.atlas {
			gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, side, side, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
		}
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, min(int32(o.UsedRows), side), gl.RED, gl.UNSIGNED_BYTE, addressOf(o.Atlas.Pix))
		r.atlas, r.revision = o.Atlas, o.Revision
	}
	blend()
	gl.Enable(gl.SCISSOR_TEST)
	stream(r.flats, o.Vertices)
	for _, b := range o.Batches {
		p := r.programs.use("flat", textured.when(b.Image != nil))
		gl.Uniform4f(p.extra, 1/float32(o.Size.X), 1/float32(o.Size.Y), 0, 0)
		if b.Image != nil {
			r.use(albedoUnit, b.Image, gl.CLAMP_TO_EDGE)
		} else {
			bind(albedoUnit, r.glyphs)
		}
		x, y := func(x int) int32 { return int32(x * size.X / o.Size.X) }, func(y int) int32 { return int32(y * size.Y / o.Size.Y) }
		gl.Scissor(x(b.Clip.Min.X), y(o.Size.Y-b.Clip.Max.Y), x(b.Clip.Dx()), y(b.Clip.Dy()))
		gl.DrawArrays(gl.TRIANGLES, int32(b.First), int32(b.Count))
		r.count(b.Count)
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.BLEND)
}
