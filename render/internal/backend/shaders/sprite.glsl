VARYING vec2 uv;
VARYING vec4 tone;

#ifdef VERTEX
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec2 inUV;
layout(location = 2) in vec4 inColor;

void main() {
	uv = inUV;
	tone = inColor * clarity(inPosition - eye);
#ifndef FINE
	tone.rgb = mix(vec3(luma(tone.rgb)), tone.rgb, grade.w) * sqrt(grade.rgb);
#endif
	gl_Position = viewProjection * vec4(inPosition, 1.0);
}
#else
uniform sampler2D albedo;

void main() {
#ifdef FINE
	vec4 t = texture(albedo, uv);
#else
	vec4 t = textureLod(albedo, uv, 0.0);
#endif
	result = vec4(mix(tone.rgb * t.r, vec3(max(tone.r, max(tone.g, tone.b))), t.g), tone.a) * t.a;
}
#endif
