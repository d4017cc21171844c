VARYING vec3 position, normal;
VARYING vec4 uv, baked;
#ifdef DECAL
VARYING vec3 spot;
VARYING vec4 tone;
VARYING vec2 style;
#endif
uniform vec4 color;
uniform vec4 extra; // scroll, and glow

#ifdef VERTEX
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inUV;
layout(location = 3) in vec4 inLight;
#ifdef DECAL
layout(location = 4) in vec3 inSpot;
layout(location = 5) in vec4 inColor;
layout(location = 6) in vec2 inStyle;
#endif

void main() {
	position = inPosition;
	normal = inNormal;
	uv = inUV;
	baked = inLight;
#ifdef DECAL
	spot = inSpot;
	tone = inColor;
	style = inStyle;
#else
	uv.xy += fract(extra.xy * time);
#endif
	gl_Position = viewProjection * vec4(inPosition, 1.0);
}
#else
uniform sampler2D albedo, relief, lightmap, direction;

float hash(vec3 p) {
	p = fract(p * vec3(0.1031, 0.1130, 0.0973));
	p += dot(p, p.yzx + 19.19);
	return fract((p.x + p.y) * p.z);
}

vec3 sky(vec3 toward) {
	vec3 cell = floor(toward * 70.0);
	float chance = hash(cell);
	float star = smoothstep(0.2, 0.0, length(toward * 70.0 - cell - 0.5)) * chance * chance * chance;
	float band = 1.0 - abs(dot(toward, vec3(0.5, 0.7, 0.3)) + 0.1 * sin(7.0 * toward.x + 5.0 * toward.z));
	vec3 tint = color.rgb * color.rgb;
	return tint * (0.6 + 2.5 * band * band * band * band) + 5.0 * star * star * smoothstep(0.1, 0.0, luma(tint));
}

// lit shades a surface whose texture rises by slope along u and v.
vec3 lit(vec3 surface, vec2 slope, float gloss, vec3 toEye) {
	vec3 light = 2.0 * textureLod(lightmap, uv.zw, 0.0).rgb * baked.rgb;
	light *= light;
	vec3 n = normal, specular = vec3(0.0);
#ifdef FINE
	vec3 right = abs(n.z) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(-n.y, n.x, 0.0));
	n = normalize(n - slope.x * right + slope.y * cross(n, right));
	vec3 toLight = 2.0 * textureLod(direction, uv.zw, 0.0).xyz - 1.0;
	float focus = length(toLight) + 1e-4;
	specular = light * focus * highlight(n, toLight / focus, toEye, gloss);
	light *= max(1.0 + 1.3 * dot(n - normal, toLight), 0.0);
#endif
	addLights(position, n, toEye, gloss, light, specular);
	return surface * light + specular * (0.04 + 0.9 * surface);
}

void main() {
	vec3 toEye = eye - position;
	float range = length(toEye);
	toEye /= range;
#if defined(SKY)
	result = vec4(encode(sky(-toEye)), 1.0);
#elif defined(DECAL)
	vec4 t = texture(albedo, uv.xy);
	float r = length(spot), cover, glow = style.y;
	vec3 surface = tone.rgb;
	vec2 slope = vec2(0.0);
	float gloss = 0.0;
	if (style.x < 0.5) { // a blot
		cover = smoothstep(1.0, 0.55, r + 0.9 * t.a * min(2.0 * r, 1.0) - 0.1) * step(r, 1.0);
	} else if (style.x < 1.5) { // creep
		float depth = 1.0 - r - 0.6 * (0.72 - t.a);
		cover = smoothstep(0.0, 0.06, depth) * smoothstep(1.0, 0.94, r);
		surface *= t.r * (0.55 + 0.75 * smoothstep(0.0, 0.25, depth));
		glow *= 6.0 * t.g * (0.6 + 0.4 * sin(2.0 * time + 12.0 * t.a));
		gloss = 0.75;
#ifdef FINE
		slope = 3.0 * (vec2(texture(albedo, uv.xy + vec2(0.004, 0.0)).b, texture(albedo, uv.xy + vec2(0.0, 0.004)).b) - t.b);
#endif
	} else if (style.x < 2.5) { // a ring
		cover = smoothstep(1.0, 0.99, r) * (0.25 * smoothstep(0.8, 1.0, r) + 0.75 * smoothstep(0.965, 0.975, r));
	} else {
		cover = smoothstep(1.0, 0.25, r);
	}
	surface *= surface;
	cover *= tone.a;
	result = vec4(fogged(lit(surface, slope, gloss, toEye) + surface * glow, range) * cover, cover);
#else
	vec4 t = texture(albedo, uv.xy) * color;
#ifdef CUT
	if (t.a < 0.5) discard;
#endif
	vec3 surface = t.rgb * t.rgb;
#if defined(MULTIPLY)
	result = vec4(t.rgb, 1.0);
#elif defined(ADD)
	result = vec4(t.rgb * clarity(range), 0.0);
#else
	vec3 shape = vec3(0.5, 0.5, 0.0);
#ifdef FINE
	shape = texture(relief, uv.xy).xyz;
#endif
	float cover = extra.w > 0.0 ? t.a * baked.a : 1.0;
	result = vec4(fogged(lit(surface, 2.0 * shape.xy - 1.0, shape.z, toEye) + surface * extra.z, range) * cover, cover);
#endif
#endif
}
#endif
