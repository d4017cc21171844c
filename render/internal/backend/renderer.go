//go:build cgo || js

// Package backend draws lists with OpenGL 3.3 or WebGL2. Every call needs the
// context that [New] was given, and deleting that context frees everything.
package backend

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/chitin-ecs/chitin/render/internal/draw"
	"github.com/chitin-ecs/chitin/render/internal/gl"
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
	maxSamples  int32
	frame       int
	counts      Counts
	programs    programs
	meshes      resident[*draw.Mesh, sectioned]
	levels      resident[*draw.Level, geometry]
	textures    resident[*image.NRGBA, gl.Texture]
	chain       chain

	block                          *frameBlock // apart, as cgo takes only memory that holds no pointers
	common                         features    // of this frame
	uniforms, instances            gl.Buffer
	bones                          boneTexture
	sprites, decals, flats, bare   geometry
	spriteSheet, creep, even, none *image.NRGBA
	glyphs                         gl.Texture
	atlas                          *image.Alpha // that glyphs holds
	revision                       int
}

// frameBlock is the shaders' uniform block.
type frameBlock struct {
	draw.View
	pixel  mgl32.Vec4
	lights [draw.MaxLights]draw.Light
}

func oneTexel(rgba ...uint8) *image.NRGBA {
	return &image.NRGBA{Pix: rgba, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// New makes a renderer. It keeps program binaries in the folder cache, unless that is empty.
func New(context gl.Context, cache string) (*Renderer, error) {
	driver, err := gl.Init(context)
	if err != nil {
		return nil, err
	}
	r := &Renderer{
		Driver: driver.Name, MaxSide: min(driver.MaxTextureSize, 8192), maxSamples: driver.MaxSamples,
		meshes: resident[*draw.Mesh, sectioned]{}, levels: resident[*draw.Level, geometry]{}, textures: resident[*image.NRGBA, gl.Texture]{},
		block: &frameBlock{}, uniforms: gl.CreateBuffer(), instances: gl.CreateBuffer(), bones: newBoneTexture(),
		sprites: newGeometry(spriteLayout), decals: newGeometry(decalLayout), flats: newGeometry(flatLayout), bare: newGeometry(nil),
		spriteSheet: pattern.Sprites(), creep: pattern.Creep(), even: oneTexel(128, 128, 50, 255), none: oneTexel(128, 128, 128, 255),
	}
	r.Software = slices.ContainsFunc([]string{"llvmpipe", "softpipe", "Software", "SwiftShader", "Basic Render"}, func(word string) bool { return strings.Contains(r.Driver, word) })
	r.anisotropic = !r.Software && driver.Anisotropic
	r.programs = newPrograms(cache, driver)
	r.chain.format = gl.RGBA8
	if driver.FloatTargets {
		r.chain.format = gl.RGBA16F
	}

	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.ActiveTexture(gl.TEXTURE0 + albedoUnit)
	r.glyphs = newTexture(gl.TEXTURE_2D, gl.CLAMP_TO_EDGE)
	keepSharp()

	gl.ActiveTexture(gl.TEXTURE0 + volumeUnit)
	newTexture(gl.TEXTURE_3D, gl.REPEAT)
	gl.TexImage3D(gl.R8, pattern.VolumeSide, pattern.Volume())
	return r, r.check()
}

// Set changes the settings from the next frame on.
func (r *Renderer) Set(s Settings) {
	s.Samples = min(s.Samples, r.maxSamples)
	if s != r.settings {
		r.settings = s
		r.textures.evict(r.frame+1, gl.DeleteTexture) // for their filters
		r.chain.free()
	}
}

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
	if r.programs.err == nil && code != 0 {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return r.programs.err
}

// Draw draws a world and an overlay, either of which may be nil, into the window.
func (r *Renderer) Draw(size image.Point, list *draw.List, overlay *draw.Overlay) error {
	r.drawInto(target{size: size}, list, overlay)
	if r.frame%gl.ErrorInterval != 0 {
		return r.programs.err
	}
	return r.check()
}

// Capture is like Draw, but returns the picture.
func (r *Renderer) Capture(size image.Point, list *draw.List, overlay *draw.Overlay) (*image.NRGBA, error) {
	out := newTarget(size, gl.RGBA8, 0, true)
	defer out.free()
	r.drawInto(out, list, overlay)
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	upsideDown := make([]uint8, len(picture.Pix))
	out.enter()
	gl.ReadPixels(int32(size.X), int32(size.Y), upsideDown)
	if err := r.check(); err != nil {
		return nil, err
	}
	for y := range size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], upsideDown[(size.Y-1-y)*picture.Stride:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture, nil
}

// Finish waits until all is drawn.
func (r *Renderer) Finish() { gl.Finish() }

func (r *Renderer) drawInto(out target, list *draw.List, overlay *draw.Overlay) {
	r.counts = Counts{}
	if r.frame++; r.frame%idleFrames == 0 {
		r.meshes.evict(r.frame-idleFrames, sectioned.free)
		r.levels.evict(r.frame-idleFrames, geometry.free)
		r.textures.evict(r.frame-idleFrames, gl.DeleteTexture)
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
}

func (r *Renderer) setBlock(size image.Point) {
	r.block.pixel = mgl32.Vec4{1 / float32(size.X), 1 / float32(size.Y)}
	fill(gl.UNIFORM_BUFFER, r.uniforms, gl.BytesOf(r.block), gl.STREAM_DRAW)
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
			gl.TexImage2D(gl.R8, side, side, nil)
		}
		rows := min(int32(o.UsedRows), side)
		gl.TexSubImage2D(gl.R8, 0, side, rows, o.Atlas.Pix[:rows*side])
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
		gl.DrawArrays(int32(b.First), int32(b.Count))
		r.count(b.Count)
	}
	gl.Disable(gl.SCISSOR_TEST)
	gl.Disable(gl.BLEND)
}
