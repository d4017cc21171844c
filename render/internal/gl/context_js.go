package gl

import (
	"errors"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"
)

// ErrorInterval is how many frames should pass between calls of [GetError], which waits for another process.
const ErrorInterval = 512

// Context is a WebGL2RenderingContext.
type Context = js.Value

var errLost = errors.New("the WebGL2 context is lost")

// current is the context that the package's functions act on.
var current state

// state is a context, and what has been set in it. A call into JavaScript costs far more
// than a comparison, so those that would change nothing are left out.
type state struct {
	context js.Value
	methods
	multiDraw js.Value // undefined if the browser lacks it

	objects  []js.Value // by name
	free     []uint32   // names to use again
	uniforms []uniform  // by location

	program      Program
	array        VertexArray
	arrayBuffer  Buffer
	unit         uint32                // as ActiveTexture was told
	selectedUnit uint32                // as WebGL was told
	textures     [textureUnits]Texture // bound to TEXTURE_2D
	culling      bool

	staging staging
	runs    []int32 // the counts and then the offsets of a MultiDrawElements
}

// textureUnits is the fewest that WebGL2 allows.
const textureUnits = 32

type uniform struct {
	location js.Value
	value    mgl32.Vec4 // if it is a vec4
}

// Init starts on a context that is new, or has been restored.
func Init(context Context) (Driver, error) {
	current = state{context: context, methods: bindMethods(context), objects: []js.Value{js.Null()}}
	current.staging.grow(leastStaging)
	if multiDraw := extension("WEBGL_multi_draw"); multiDraw.Truthy() {
		current.multiDraw = bind(multiDraw, "multiDrawElementsWEBGL")
	}
	// A browser offers this where the other convention is slow. Our flat values are the same at each corner.
	if provoking := extension("WEBGL_provoking_vertex"); provoking.Truthy() {
		provoking.Call("provokingVertexWEBGL", provoking.Get("FIRST_VERTEX_CONVENTION_WEBGL"))
	}

	d := Driver{
		Name:         parameter(context, "RENDERER").String(),
		Version:      parameter(context, "VERSION").String(),
		Anisotropic:  extension("EXT_texture_filter_anisotropic").Truthy(),
		FloatTargets: extension("EXT_color_buffer_float").Truthy() || extension("EXT_color_buffer_half_float").Truthy(),
	}
	if info := extension("WEBGL_debug_renderer_info"); info.Truthy() {
		d.Name = parameter(info, "UNMASKED_RENDERER_WEBGL").String()
	}
	format := RGBA8
	if d.FloatTargets {
		format = RGBA16F
	}
	samples := context.Call("getInternalformatParameter", RENDERBUFFER, format, context.Get("SAMPLES"))
	side := parameter(context, "MAX_TEXTURE_SIZE")
	if samples.IsNull() || side.IsNull() {
		return Driver{}, errLost
	}
	d.MaxTextureSize = side.Int()
	if samples.Length() > 0 {
		d.MaxSamples = int32(samples.Index(0).Int()) // the most come first
	}
	return d, nil
}

// extension turns one on and returns it, or returns null.
func extension(name string) js.Value { return current.context.Call("getExtension", name) }

// parameter takes the name of one of owner's constants.
func parameter(owner js.Value, name string) js.Value {
	return current.context.Call("getParameter", owner.Get(name))
}

// create returns the name of a new object.
func create(method string) uint32 {
	object := current.context.Call(method)
	last := len(current.free) - 1
	if last < 0 {
		current.objects = append(current.objects, object)
		return uint32(len(current.objects) - 1)
	}
	name := current.free[last]
	current.free = current.free[:last]
	current.objects[name] = object
	return name
}

func remove(method string, name uint32) {
	if name == 0 {
		return
	}
	current.context.Call(method, current.objects[name])
	current.objects[name] = js.Null()
	current.free = append(current.free, name)
}

// unbind follows WebGL, which unbinds an object as it is deleted.
func unbind[Name comparable](bound *Name, deleted Name) {
	if *bound == deleted {
		var none Name
		*bound = none
	}
}

// changes stores a value, and reports whether it is new.
func changes[T comparable](last *T, value T) bool {
	changed := *last != value
	*last = value
	return changed
}

// staging is memory on JavaScript's side, which all data passes through.
type staging struct {
	size                int
	bytes, floats, ints js.Value // views of it
}

const leastStaging = 1 << 20

func (s *staging) grow(size int) {
	if size <= s.size {
		return
	}
	s.size = (size + leastStaging - 1) / leastStaging * leastStaging
	memory := js.Global().Get("ArrayBuffer").New(s.size)
	s.bytes = js.Global().Get("Uint8Array").New(memory)
	s.floats = js.Global().Get("Float32Array").New(memory)
	s.ints = js.Global().Get("Int32Array").New(memory)
}

// stage copies data to the start of the staging memory.
func stage(data []byte) *staging {
	s := &current.staging
	s.grow(len(data))
	js.CopyBytesToJS(s.bytes, data)
	return s
}

// view returns the one that WebGL demands for a type of texel.
func (s *staging) view(kind uint32) js.Value {
	if kind == FLOAT {
		return s.floats
	}
	return s.bytes
}
