package gl

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/go-gl/mathgl/mgl32"
)

// These functions are documented in opengl.go.

const shaderHeader = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler3D;
`

func CreateBuffer() Buffer             { return Buffer(create("createBuffer")) }
func CreateVertexArray() VertexArray   { return VertexArray(create("createVertexArray")) }
func CreateTexture() Texture           { return Texture(create("createTexture")) }
func CreateFramebuffer() Framebuffer   { return Framebuffer(create("createFramebuffer")) }
func CreateRenderbuffer() Renderbuffer { return Renderbuffer(create("createRenderbuffer")) }
func CreateProgram() Program           { return Program(create("createProgram")) }

func DeleteFramebuffer(f Framebuffer)   { remove("deleteFramebuffer", uint32(f)) }
func DeleteRenderbuffer(r Renderbuffer) { remove("deleteRenderbuffer", uint32(r)) }

func DeleteBuffer(b Buffer) {
	remove("deleteBuffer", uint32(b))
	unbind(&current.arrayBuffer, b)
}

func DeleteVertexArray(a VertexArray) {
	remove("deleteVertexArray", uint32(a))
	unbind(&current.array, a)
}

func DeleteTexture(t Texture) {
	remove("deleteTexture", uint32(t))
	for unit := range current.textures {
		unbind(&current.textures[unit], t)
	}
}

// Finish does nothing, as the browser holds back animation frames until the GPU has caught up.
func Finish() {}

func GetError() uint32                     { return uint32(current.context.Call("getError").Int()) }
func BlendFunc(source, destination uint32) { current.blendFunc.Invoke(source, destination) }
func DepthFunc(test uint32)                { current.depthFunc.Invoke(test) }
func DepthMask(write bool)                 { current.depthMask.Invoke(write) }
func DepthRange(near, far float64)         { current.depthRange.Invoke(near, far) }
func ColorMask(r, g, b, a bool)            { current.colorMask.Invoke(r, g, b, a) }
func PolygonOffset(factor, units float32)  { current.polygonOffset.Invoke(factor, units) }
func Viewport(x, y, width, height int32)   { current.viewport.Invoke(x, y, width, height) }
func Scissor(x, y, width, height int32)    { current.scissor.Invoke(x, y, width, height) }
func ClearColor(r, g, b, a float32)        { current.clearColor.Invoke(r, g, b, a) }
func Clear(mask uint32)                    { current.clear.Invoke(mask) }

func Enable(capability uint32) {
	if capability != CULL_FACE || changes(&current.culling, true) {
		current.enable.Invoke(capability)
	}
}

func Disable(capability uint32) {
	if capability != CULL_FACE || changes(&current.culling, false) {
		current.disable.Invoke(capability)
	}
}

func BindBuffer(target uint32, b Buffer) {
	if target != ARRAY_BUFFER || changes(&current.arrayBuffer, b) {
		current.bindBuffer.Invoke(target, current.objects[b])
	}
}

func BindBufferBase(target, index uint32, b Buffer) {
	current.bindBufferBase.Invoke(target, index, current.objects[b])
}

func BindVertexArray(a VertexArray) {
	if changes(&current.array, a) {
		current.bindVertexArray.Invoke(current.objects[a])
	}
}

func EnableVertexAttribArray(index uint32) { current.context.Call("enableVertexAttribArray", index) }

func VertexAttribDivisor(index, divisor uint32) {
	current.context.Call("vertexAttribDivisor", index, divisor)
}

func BufferData(target uint32, data []byte, usage uint32) {
	if len(data) == 0 {
		current.bufferData.Invoke(target, 0, usage) // below, a length of 0 would mean all
		return
	}
	current.bufferData.Invoke(target, stage(data).bytes, usage, 0, len(data))
}

func VertexAttribPointer(index uint32, size int32, kind uint32, normalized bool, stride int32, offset int) {
	current.vertexAttribPointer.Invoke(index, size, kind, normalized, stride, offset)
}

func ActiveTexture(unit uint32) { current.unit = unit - TEXTURE0 }

// selectUnit makes the call that ActiveTexture put off, as most are followed by no change.
func selectUnit() {
	if changes(&current.selectedUnit, current.unit) {
		current.activeTexture.Invoke(TEXTURE0 + current.unit)
	}
}

func BindTexture(target uint32, t Texture) {
	if target != TEXTURE_2D || changes(&current.textures[current.unit], t) {
		selectUnit()
		current.bindTexture.Invoke(target, current.objects[t])
	}
}

func PixelStorei(name uint32, value int32) { current.context.Call("pixelStorei", name, value) }

func TexParameteri(target, name uint32, value int32) {
	selectUnit()
	current.context.Call("texParameteri", target, name, value)
}

func GenerateMipmap(target uint32) {
	selectUnit()
	current.context.Call("generateMipmap", target)
}

func TexImage2D(internalFormat uint32, width, height int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	source := js.Null()
	if texels != nil {
		source = stage(texels).view(kind)
	}
	selectUnit()
	current.context.Call("texImage2D", TEXTURE_2D, 0, internalFormat, width, height, 0, format, kind, source)
}

func TexSubImage2D(internalFormat uint32, y, width, height int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	selectUnit()
	current.texSubImage2D.Invoke(TEXTURE_2D, 0, 0, y, width, height, format, kind, stage(texels).view(kind))
}

func TexImage3D(internalFormat uint32, side int32, texels []byte) {
	format, kind := layoutOf(internalFormat)
	selectUnit()
	current.context.Call("texImage3D", TEXTURE_3D, 0, internalFormat, side, side, side, 0, format, kind, stage(texels).view(kind))
}

func BindFramebuffer(target uint32, f Framebuffer) {
	current.bindFramebuffer.Invoke(target, current.objects[f])
}

func BindRenderbuffer(r Renderbuffer) {
	current.context.Call("bindRenderbuffer", RENDERBUFFER, current.objects[r])
}

func RenderbufferStorageMultisample(samples int32, internalFormat uint32, width, height int32) {
	current.context.Call("renderbufferStorageMultisample", RENDERBUFFER, samples, internalFormat, width, height)
}

func FramebufferRenderbuffer(attachment uint32, r Renderbuffer) {
	current.context.Call("framebufferRenderbuffer", FRAMEBUFFER, attachment, RENDERBUFFER, current.objects[r])
}

func FramebufferTexture2D(attachment uint32, t Texture) {
	current.context.Call("framebufferTexture2D", FRAMEBUFFER, attachment, TEXTURE_2D, current.objects[t], 0)
}

func BlitFramebuffer(fromWidth, fromHeight, toWidth, toHeight int32, filter uint32) {
	current.blitFramebuffer.Invoke(0, 0, fromWidth, fromHeight, 0, 0, toWidth, toHeight, COLOR_BUFFER_BIT, filter)
}

func ReadPixels(width, height int32, pixels []byte) {
	read := js.Global().Get("Uint8Array").New(len(pixels))
	current.context.Call("readPixels", 0, 0, width, height, RGBA, UNSIGNED_BYTE, read)
	js.CopyBytesToGo(pixels, read)
}

func BuildProgram(p Program, vertex, fragment string, _ bool) error {
	context := current.context
	program := current.objects[p]
	var shaders []js.Value
	for kind, source := range map[string]string{"VERTEX_SHADER": vertex, "FRAGMENT_SHADER": fragment} {
		shader := context.Call("createShader", context.Get(kind))
		if shader.IsNull() || program.IsNull() {
			return errLost
		}
		defer context.Call("deleteShader", shader)
		context.Call("shaderSource", shader, shaderHeader+source)
		context.Call("compileShader", shader)
		context.Call("attachShader", program, shader)
		shaders = append(shaders, shader)
	}
	context.Call("linkProgram", program)
	if context.Call("getProgramParameter", program, context.Get("LINK_STATUS")).Truthy() {
		return nil
	}
	logs := ""
	for _, shader := range shaders {
		logs += context.Call("getShaderInfoLog", shader).String()
	}
	return errors.New(strings.TrimSpace(logs + context.Call("getProgramInfoLog", program).String()))
}

// ProgramBinary takes none, as a browser keeps its own.
func ProgramBinary(Program, uint32, []byte) bool { return false }

func GetProgramBinary(Program) (format uint32, binary []byte) { return 0, nil }

func GetUniformLocation(p Program, name string) Uniform {
	location := current.context.Call("getUniformLocation", current.objects[p], name)
	if location.IsNull() {
		return NoUniform
	}
	current.uniforms = append(current.uniforms, uniform{location: location})
	return Uniform(len(current.uniforms) - 1)
}

func (u Uniform) location() js.Value {
	if u == NoUniform {
		return js.Null()
	}
	return current.uniforms[u].location
}

func UseProgram(p Program) {
	if changes(&current.program, p) {
		current.useProgram.Invoke(current.objects[p])
	}
}

func Uniform1i(u Uniform, value int32)  { current.context.Call("uniform1i", u.location(), value) }
func Uniform3f(u Uniform, v mgl32.Vec3) { current.uniform3f.Invoke(u.location(), v[0], v[1], v[2]) }

func Uniform4f(u Uniform, x, y, z, w float32) {
	if u != NoUniform && changes(&current.uniforms[u].value, mgl32.Vec4{x, y, z, w}) {
		current.uniform4f.Invoke(u.location(), x, y, z, w)
	}
}

func Uniform3fv(u Uniform, v []mgl32.Vec3) {
	current.uniform3fv.Invoke(u.location(), stage(Bytes(v)).floats, 0, 3*len(v))
}

func UniformMatrix4fv(u Uniform, m *mgl32.Mat4) {
	current.uniformMatrix4fv.Invoke(u.location(), false, stage(BytesOf(m)).floats, 0, len(m))
}

func DrawArrays(first, count int32) { current.drawArrays.Invoke(TRIANGLES, first, count) }

func DrawElementsInstanced(count, instances int32) {
	current.drawElementsInstanced.Invoke(TRIANGLES, count, UNSIGNED_INT, 0, instances)
}

func MultiDrawElements(counts []int32, offsets []uintptr) {
	if len(counts) == 1 || current.multiDraw.IsUndefined() {
		for i, count := range counts {
			current.drawElements.Invoke(TRIANGLES, count, UNSIGNED_INT, offsets[i])
		}
		return
	}
	current.runs = append(current.runs[:0], counts...)
	for _, offset := range offsets {
		current.runs = append(current.runs, int32(offset))
	}
	runs := stage(Bytes(current.runs)).ints
	current.multiDraw.Invoke(TRIANGLES, runs, 0, UNSIGNED_INT, runs, len(counts), len(counts))
}
