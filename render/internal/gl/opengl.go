//go:build cgo

package gl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// ErrorInterval is how many frames should pass between calls of [GetError].
const ErrorInterval = 1

const shaderHeader = "#version 330 core\n"

// Init starts on a new context.
func Init(context Context) (Driver, error) {
	if err := gl.InitWithProcAddrFunc(context); err != nil {
		return Driver{}, fmt.Errorf("the OpenGL driver lacks %w", err)
	}
	d := Driver{
		Name:           gl.GoStr(gl.GetString(gl.RENDERER)),
		Version:        gl.GoStr(gl.GetString(gl.VERSION)),
		MaxTextureSize: int(integer(gl.MAX_TEXTURE_SIZE)),
		Anisotropic:    supports("GL_EXT_texture_filter_anisotropic"),
		FloatTargets:   true,
		MaxSamples:     integer(gl.MAX_SAMPLES),
	}
	if supports("GL_ARB_get_program_binary") {
		d.BinaryFormats = make([]int32, integer(gl.NUM_PROGRAM_BINARY_FORMATS))
	}
	if len(d.BinaryFormats) > 0 {
		gl.GetIntegerv(gl.PROGRAM_BINARY_FORMATS, &d.BinaryFormats[0])
	}
	return d, nil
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

func generate(gen func(int32, *uint32)) (id uint32) {
	gen(1, &id)
	return id
}

func discard(remove func(int32, *uint32), id uint32) { remove(1, &id) }

func CreateBuffer() Buffer             { return Buffer(generate(gl.GenBuffers)) }
func CreateVertexArray() VertexArray   { return VertexArray(generate(gl.GenVertexArrays)) }
func CreateTexture() Texture           { return Texture(generate(gl.GenTextures)) }
func CreateFramebuffer() Framebuffer   { return Framebuffer(generate(gl.GenFramebuffers)) }
func CreateRenderbuffer() Renderbuffer { return Renderbuffer(generate(gl.GenRenderbuffers)) }
func CreateProgram() Program           { return Program(gl.CreateProgram()) }

func DeleteBuffer(b Buffer)             { discard(gl.DeleteBuffers, uint32(b)) }
func DeleteVertexArray(a VertexArray)   { discard(gl.DeleteVertexArrays, uint32(a)) }
func DeleteTexture(t Texture)           { discard(gl.DeleteTextures, uint32(t)) }
func DeleteFramebuffer(f Framebuffer)   { discard(gl.DeleteFramebuffers, uint32(f)) }
func DeleteRenderbuffer(r Renderbuffer) { discard(gl.DeleteRenderbuffers, uint32(r)) }

func GetError() uint32                     { return gl.GetError() }
func Finish()                              { gl.Finish() }
func Enable(capability uint32)             { gl.Enable(capability) }
func Disable(capability uint32)            { gl.Disable(capability) }
func BlendFunc(source, destination uint32) { gl.BlendFunc(source, destination) }
func DepthFunc(test uint32)                { gl.DepthFunc(test) }
func DepthMask(write bool)                 { gl.DepthMask(write) }
func DepthRange(near, far float64)         { gl.DepthRange(near, far) }
func ColorMask(r, g, b, a bool)            { gl.ColorMask(r, g, b, a) }
func PolygonOffset(factor, units float32)  { gl.PolygonOffset(factor, units) }
func Viewport(x, y, width, height int32)   { gl.Viewport(x, y, width, height) }
func Scissor(x, y, width, height int32)    { gl.Scissor(x, y, width, height) }
func ClearColor(r, g, b, a float32)        { gl.ClearColor(r, g, b, a) }
func Clear(mask uint32)                    { gl.Clear(mask) }

func BindBuffer(target uint32, b Buffer)            { gl.BindBuffer(target, uint32(b)) }
func BindBufferBase(target, index uint32, b Buffer) { gl.BindBufferBase(target, index, uint32(b)) }
func BindVertexArray(a VertexArray)                 { gl.BindVertexArray(uint32(a)) }
func EnableVertexAttribArray(index uint32)          { gl.EnableVertexAttribArray(index) }
func VertexAttribDivisor(index, divisor uint32)     { gl.VertexAttribDivisor(index, divisor) }

func BufferData(target uint32, data []byte, usage uint32) {
	gl.BufferData(target, len(data), addressOf(data), usage)
}

func VertexAttribPointer(index uint32, size int32, kind uint32, normalized bool, stride int32, offset int) {
	gl.VertexAttribPointerWithOffset(index, size, kind, normalized, stride, uintptr(offset))
}

func ActiveTexture(unit uint32)                      { gl.ActiveTexture(unit) }
func BindTexture(target uint32, t Texture)           { gl.BindTexture(target, uint32(t)) }
func TexParameteri(target, name uint32, value int32) { gl.TexParameteri(target, name, value) }
func PixelStorei(name uint32, value int32)           { gl.PixelStorei(name, value) }
func GenerateMipmap(target uint32)                   { gl.GenerateMipmap(target) }

// TexImage2D takes nil for texels that will be given later.
func TexImage2D(internalFormat uint32, width, height int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	gl.TexImage2D(TEXTURE_2D, 0, int32(internalFormat), width, height, 0, format, kind, addressOf(texels))
}

// TexSubImage2D starts at the left of row y.
func TexSubImage2D(internalFormat uint32, y, width, height int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	gl.TexSubImage2D(TEXTURE_2D, 0, 0, y, width, height, format, kind, addressOf(texels))
}

// TexImage3D makes a cube.
func TexImage3D(internalFormat uint32, side int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	gl.TexImage3D(TEXTURE_3D, 0, int32(internalFormat), side, side, side, 0, format, kind, addressOf(texels))
}

func BindFramebuffer(target uint32, f Framebuffer) { gl.BindFramebuffer(target, uint32(f)) }
func BindRenderbuffer(r Renderbuffer)              { gl.BindRenderbuffer(RENDERBUFFER, uint32(r)) }

func RenderbufferStorageMultisample(samples int32, internalFormat uint32, width, height int32) {
	gl.RenderbufferStorageMultisample(RENDERBUFFER, samples, internalFormat, width, height)
}

func FramebufferRenderbuffer(attachment uint32, r Renderbuffer) {
	gl.FramebufferRenderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, uint32(r))
}

func FramebufferTexture2D(attachment uint32, t Texture) {
	gl.FramebufferTexture2D(FRAMEBUFFER, attachment, TEXTURE_2D, uint32(t), 0)
}

// BlitFramebuffer copies colours, from and to the bottom left corner.
func BlitFramebuffer(fromWidth, fromHeight, toWidth, toHeight int32, filter uint32) {
	gl.BlitFramebuffer(0, 0, fromWidth, fromHeight, 0, 0, toWidth, toHeight, COLOR_BUFFER_BIT, filter)
}

// ReadPixels gives four bytes for each, from the bottom left corner.
func ReadPixels(width, height int32, pixels []byte) {
	gl.ReadPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, addressOf(pixels))
}

// BuildProgram compiles and links two shaders, which have no #version. [GetProgramBinary] needs it to be retrievable.
func BuildProgram(p Program, vertex, fragment string, retrievable bool) error {
	log := make([]byte, 4096)
	logs := ""
	var length int32
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(shaderHeader + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.GetShaderInfoLog(shader, int32(len(log)), &length, &log[0])
		logs += string(log[:length])
		gl.AttachShader(uint32(p), shader)
		gl.DeleteShader(shader)
	}
	if retrievable {
		gl.ProgramParameteri(uint32(p), gl.PROGRAM_BINARY_RETRIEVABLE_HINT, gl.TRUE)
	}
	gl.LinkProgram(uint32(p))
	if programInt(p, gl.LINK_STATUS) == gl.TRUE {
		return nil
	}
	gl.GetProgramInfoLog(uint32(p), int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(logs + string(log[:length])))
}

func programInt(p Program, name uint32) (value int32) {
	gl.GetProgramiv(uint32(p), name, &value)
	return value
}

// ProgramBinary reports whether the driver took it.
func ProgramBinary(p Program, format uint32, binary []byte) bool {
	gl.ProgramBinary(uint32(p), format, addressOf(binary), int32(len(binary)))
	return programInt(p, gl.LINK_STATUS) == gl.TRUE
}

// GetProgramBinary may return an empty one.
func GetProgramBinary(p Program) (format uint32, binary []byte) {
	binary = make([]byte, programInt(p, gl.PROGRAM_BINARY_LENGTH))
	if len(binary) > 0 {
		gl.GetProgramBinary(uint32(p), int32(len(binary)), nil, &format, addressOf(binary))
	}
	return format, binary
}

func GetUniformLocation(p Program, name string) Uniform {
	return Uniform(gl.GetUniformLocation(uint32(p), gl.Str(name+"\x00")))
}

func UseProgram(p Program)                      { gl.UseProgram(uint32(p)) }
func Uniform1i(u Uniform, value int32)          { gl.Uniform1i(int32(u), value) }
func Uniform3f(u Uniform, v mgl32.Vec3)         { gl.Uniform3f(int32(u), v[0], v[1], v[2]) }
func Uniform4f(u Uniform, x, y, z, w float32)   { gl.Uniform4f(int32(u), x, y, z, w) }
func Uniform3fv(u Uniform, v []mgl32.Vec3)      { gl.Uniform3fv(int32(u), int32(len(v)), &v[0][0]) }
func UniformMatrix4fv(u Uniform, m *mgl32.Mat4) { gl.UniformMatrix4fv(int32(u), 1, false, &m[0]) }

// DrawArrays draws triangles, as the next two do.
func DrawArrays(first, count int32) { gl.DrawArrays(TRIANGLES, first, count) }

// DrawElementsInstanced takes indices of 32 bits from the start of their buffer.
func DrawElementsInstanced(count, instances int32) {
	gl.DrawElementsInstanced(TRIANGLES, count, UNSIGNED_INT, nil, instances)
}

// MultiDrawElements takes at least one run of indices of 32 bits. Offsets are in bytes.
func MultiDrawElements(counts []int32, offsets []uintptr) {
	gl.MultiDrawElements(TRIANGLES, &counts[0], UNSIGNED_INT, asPointers(offsets), int32(len(counts)))
}
