// With BLUR, a pass that blurs: CUT keeps what is bright. Without, the last pass.
VARYING vec2 uv;

#ifdef VERTEX
void main() {
	uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
	gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D albedo, relief;
uniform vec4 extra; // how far apart the taps are

vec3 tap(vec2 offset) {
	vec3 c = textureLod(albedo, uv + offset * extra.xy, 0.0).rgb;
#ifdef CUT
	c = min(c * c, 8.0);
	c *= smoothstep(0.35, 1.6, max(c.r, max(c.g, c.b)));
#endif
	return c;
}

void main() {
#ifdef BLUR
	result = vec4(0.25 * (tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, 1.0))), 0.0);
#else
	vec3 c = tap(vec2(0.0));
	float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
	result = vec4(develop(c * c + 0.09 * bloom * textureLod(relief, uv, 0.0).rgb, here()) + dither / 255.0, 1.0);
#endif
}
#endif
