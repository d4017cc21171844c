//go:build cgo || js

// Package gl is what OpenGL 3.3 and WebGL2 have in common, as far as the back end needs it.
// Functions and constants are named as in OpenGL, and act on the context that [Init] was last given.
package gl

// The names of objects. Zero is none, or for a framebuffer the window's.
type (
	Buffer       uint32
	VertexArray  uint32
	Texture      uint32
	Framebuffer  uint32
	Renderbuffer uint32
	Program      uint32
)

// Uniform is a variable's location in a program.
type Uniform int32

// NoUniform is the location of one that a program lacks. Setting it does nothing.
const NoUniform Uniform = -1

// Driver describes a context.
type Driver struct {
	Name, Version  string
	MaxTextureSize int
	Anisotropic    bool // it takes TEXTURE_MAX_ANISOTROPY
	FloatTargets   bool // it can draw into RGBA16F
	// MaxSamples is for RGBA16F if it can draw into that, and otherwise for RGBA8.
	MaxSamples int32
	// BinaryFormats is those that [ProgramBinary] takes, if any.
	BinaryFormats []int32
}

// Both standards give these the same values.
const (
	ZERO = 0
	ONE  = 1

	ONE_MINUS_SRC_ALPHA = 0x0303
	DST_COLOR           = 0x0306
	LEQUAL              = 0x0203

	DEPTH_BUFFER_BIT = 0x0100
	COLOR_BUFFER_BIT = 0x4000

	CULL_FACE           = 0x0B44
	DEPTH_TEST          = 0x0B71
	BLEND               = 0x0BE2
	SCISSOR_TEST        = 0x0C11
	POLYGON_OFFSET_FILL = 0x8037

	ARRAY_BUFFER         = 0x8892
	ELEMENT_ARRAY_BUFFER = 0x8893
	UNIFORM_BUFFER       = 0x8A11
	STREAM_DRAW          = 0x88E0
	STATIC_DRAW          = 0x88E4

	UNSIGNED_BYTE = 0x1401
	UNSIGNED_INT  = 0x1405
	FLOAT         = 0x1406
	HALF_FLOAT    = 0x140B

	RED               = 0x1903
	RGBA              = 0x1908
	R8                = 0x8229
	RGBA8             = 0x8058
	RGBA16F           = 0x881A
	RGBA32F           = 0x8814
	DEPTH_COMPONENT24 = 0x81A6

	TEXTURE_2D             = 0x0DE1
	TEXTURE_3D             = 0x806F
	TEXTURE0               = 0x84C0
	TEXTURE_MAG_FILTER     = 0x2800
	TEXTURE_MIN_FILTER     = 0x2801
	TEXTURE_WRAP_S         = 0x2802
	TEXTURE_WRAP_T         = 0x2803
	TEXTURE_MAX_ANISOTROPY = 0x84FE
	NEAREST                = 0x2600
	LINEAR                 = 0x2601
	LINEAR_MIPMAP_NEAREST  = 0x2701
	LINEAR_MIPMAP_LINEAR   = 0x2703
	REPEAT                 = 0x2901
	CLAMP_TO_EDGE          = 0x812F
	UNPACK_ROW_LENGTH      = 0x0CF2
	UNPACK_ALIGNMENT       = 0x0CF5

	FRAMEBUFFER       = 0x8D40
	READ_FRAMEBUFFER  = 0x8CA8
	RENDERBUFFER      = 0x8D41
	COLOR_ATTACHMENT0 = 0x8CE0
	DEPTH_ATTACHMENT  = 0x8D00

	TRIANGLES = 4
)

// layoutOf returns the format and type in which a texture's texels are given.
func layoutOf(internalFormat uint32) (format, kind uint32) {
	switch internalFormat {
	case R8:
		return RED, UNSIGNED_BYTE
	case RGBA16F:
		return RGBA, HALF_FLOAT
	case RGBA32F:
		return RGBA, FLOAT
	}
	return RGBA, UNSIGNED_BYTE
}
