package gl

import "syscall/js"

// methods is those that each frame calls, bound to their context. A call by name would decode that name each time.
type methods struct {
	activeTexture         js.Value
	bindBuffer            js.Value
	bindBufferBase        js.Value
	bindFramebuffer       js.Value
	bindTexture           js.Value
	bindVertexArray       js.Value
	blendFunc             js.Value
	blitFramebuffer       js.Value
	bufferData            js.Value
	clear                 js.Value
	clearColor            js.Value
	colorMask             js.Value
	depthFunc             js.Value
	depthMask             js.Value
	depthRange            js.Value
	disable               js.Value
	drawArrays            js.Value
	drawElements          js.Value
	drawElementsInstanced js.Value
	enable                js.Value
	polygonOffset         js.Value
	scissor               js.Value
	texSubImage2D         js.Value
	uniform3f             js.Value
	uniform3fv            js.Value
	uniform4f             js.Value
	uniformMatrix4fv      js.Value
	useProgram            js.Value
	vertexAttribPointer   js.Value
	viewport              js.Value
}

func bind(object js.Value, method string) js.Value { return object.Get(method).Call("bind", object) }

func bindMethods(context js.Value) methods {
	return methods{
		activeTexture:         bind(context, "activeTexture"),
		bindBuffer:            bind(context, "bindBuffer"),
		bindBufferBase:        bind(context, "bindBufferBase"),
		bindFramebuffer:       bind(context, "bindFramebuffer"),
		bindTexture:           bind(context, "bindTexture"),
		bindVertexArray:       bind(context, "bindVertexArray"),
		blendFunc:             bind(context, "blendFunc"),
		blitFramebuffer:       bind(context, "blitFramebuffer"),
		bufferData:            bind(context, "bufferData"),
		clear:                 bind(context, "clear"),
		clearColor:            bind(context, "clearColor"),
		colorMask:             bind(context, "colorMask"),
		depthFunc:             bind(context, "depthFunc"),
		depthMask:             bind(context, "depthMask"),
		depthRange:            bind(context, "depthRange"),
		disable:               bind(context, "disable"),
		drawArrays:            bind(context, "drawArrays"),
		drawElements:          bind(context, "drawElements"),
		drawElementsInstanced: bind(context, "drawElementsInstanced"),
		enable:                bind(context, "enable"),
		polygonOffset:         bind(context, "polygonOffset"),
		scissor:               bind(context, "scissor"),
		texSubImage2D:         bind(context, "texSubImage2D"),
		uniform3f:             bind(context, "uniform3f"),
		uniform3fv:            bind(context, "uniform3fv"),
		uniform4f:             bind(context, "uniform4f"),
		uniformMatrix4fv:      bind(context, "uniformMatrix4fv"),
		useProgram:            bind(context, "useProgram"),
		vertexAttribPointer:   bind(context, "vertexAttribPointer"),
		viewport:              bind(context, "viewport"),
	}
}
