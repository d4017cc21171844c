VARYING vec2 uv;
VARYING vec4 tone;

#ifdef VERTEX
layout(location = 0) in vec4 inCorner;
layout(location = 1) in vec4 inColor;
uniform vec4 extra; // one over the canvas's size

void main() {
	uv = inCorner.zw;
	tone = inColor;
	gl_Position = vec4((2.0 * inCorner.xy * extra.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
uniform sampler2D albedo;

void main() {
#ifdef TEXTURED
	vec4 c = tone * texture(albedo, uv);
#else
	vec4 c = vec4(tone.rgb, tone.a * textureLod(albedo, uv, 0.0).r);
#endif
	result = vec4(c.rgb * c.a, c.a);
}
#endif
