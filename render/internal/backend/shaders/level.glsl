// A level's surfaces, or with DECAL what is painted on them.
VARYING vec3 position, normal, baked;
VARYING vec2 uv, lightmapUV;
#ifdef DECAL
VARYING vec3 spot;
flat VARYING vec4 tone;
flat VARYING float glow;
#endif
uniform vec4 color;
uniform vec4 extra; // scroll, and glow
#ifdef MOVER
uniform mat4 place;
uniform vec3 sides[6], toward;
#endif

#ifdef VERTEX
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inUV;
layout(location = 3) in vec4 inLight;
#ifdef DECAL
layout(location = 4) in vec3 inSpot;
layout(location = 5) in vec4 inColor;
layout(location = 6) in float inGlow;
#endif
invariant gl_Position;

void main() {
	position = inPosition;
	normal = inNormal;
	uv = inUV.xy;
	lightmapUV = inUV.zw;
	baked = 2.0 * inLight.rgb;
#ifdef MOVER
	position = (place * vec4(inPosition, 1.0)).xyz;
	normal = mat3(place) * inNormal;
	vec3 ahead = max(inNormal, 0.0), behind = min(inNormal, 0.0);
	baked *= mat3(sides[0], sides[2], sides[4]) * (behind * behind) + mat3(sides[1], sides[3], sides[5]) * (ahead * ahead);
#endif
#ifdef DECAL
	spot = inSpot;
	tone = inColor;
	glow = inGlow;
#else
	uv += fract(extra.xy * time);
#endif
	gl_Position = viewProjection * vec4(position, 1.0);
}
#else
uniform sampler2D albedo, relief, lightmap, direction;

float hash(vec3 p) {
	p = fract(p * vec3(0.1031, 0.1130, 0.0973));
	p += dot(p, p.yzx + 19.19);
	return fract((p.x + p.y) * p.z);
}

// sky has a band of haze, and stars if it is dark.
vec3 sky(vec3 toward) {
	vec3 cell = floor(toward * 70.0);
	float chance = hash(cell);
	float star = ramp(0.2, 0.0, length(toward * 70.0 - cell - 0.5)) * chance * chance * chance;
	float band = 1.0 - abs(dot(toward, vec3(0.5, 0.7, 0.3)) + 0.4 * toward.x * toward.z);
	vec3 tint = color.rgb * color.rgb;
	return tint * (0.7 + 1.5 * band * band * band * band) + 5.0 * star * star * ramp(0.04, 0.0, luma(tint));
}

// lit returns the target's colour for a surface whose texture rises by slope along u and v.
vec3 lit(vec3 surface, vec2 slope, float gloss, float glow) {
	vec3 light = textureLod(lightmap, lightmapUV, 0.0).rgb * baked;
	light *= light;
	surface *= surface;
	vec3 n = normal, specular = vec3(0.0), toEye = vec3(0.0);
#ifdef FINE
	toEye = normalize(eye - position);
	vec3 right = abs(n.z) > 0.9999 ? vec3(1.0, 0.0, 0.0) : normalize(vec3(-n.y, n.x, 0.0) + vec3(1e-9, 0.0, 0.0));
	n = normalize(n - slope.x * right + slope.y * cross(n, right));
#ifdef MOVER
	vec3 toLight = toward;
#else
	vec3 toLight = 2.0 * textureLod(direction, lightmapUV, 0.0).xyz - 1.0;
#endif
	float focus = length(toLight) + 1e-4;
	specular = light * focus * highlight(n, toLight / focus, toEye, gloss);
	light *= max(1.0 + 1.3 * dot(n - normal, toLight), 0.0);
#endif
	addLights(position, n, toEye, gloss, light, specular);
	return encode(fogged(surface * (light + glow) + specular * (0.04 + 0.9 * surface), position), here());
}

#ifdef DECAL
void main() {
	float r = length(spot);
#if defined(BLOT)
	float cover = tone.a * ramp(1.0, 0.55, r + 0.9 * texture(albedo, uv).a * min(2.0 * r, 1.0) - 0.1) * step(r, 1.0);
#elif defined(CREEP)
	vec4 t = texture(albedo, uv);
	float depth = 1.0 - r - 0.6 * (0.72 - t.a);
	float cover = tone.a * ramp(0.0, 0.06, depth) * ramp(1.0, 0.94, r);
	float pulse = abs(2.0 * fract(0.3 * time + 2.0 * t.a) - 1.0);
	vec2 slope = vec2(0.0);
#ifdef FINE
	slope = 3.0 * (vec2(texture(albedo, uv + vec2(0.004, 0.0)).b, texture(albedo, uv + vec2(0.0, 0.004)).b) - t.b);
#else
	if (cover < 0.4) discard;
	cover = 1.0;
#endif
	result = vec4(lit(tone.rgb * t.r * (0.55 + 0.5 * ramp(0.0, 0.25, depth)), slope, 0.75, 8.0 * glow * t.g * (0.2 + pulse)) * cover, cover);
#elif defined(RING)
	float cover = tone.a * ramp(1.0, 0.99, r) * (0.25 * ramp(0.8, 1.0, r) + 0.75 * ramp(0.965, 0.975, r));
#else
	float cover = tone.a * ramp(1.0, 0.25, r);
#endif
#if defined(SHADOW)
	result = vec4(0.0, 0.0, 0.0, cover * clarity(position - eye));
#elif !defined(CREEP)
	result = vec4(lit(tone.rgb, vec2(0.0), 0.0, glow) * cover, cover);
#endif
}
#elif defined(DEPTH)
void main() { result = vec4(0.0); }
#elif defined(SKY)
void main() { result = vec4(encode(sky(normalize(position - eye)), here()), 1.0); }
#else
void main() {
	vec4 t = texture(albedo, uv) * color;
	vec3 shape = vec3(0.5, 0.5, 0.0);
#ifdef FINE
	shape = texture(relief, uv).xyz;
#endif
#ifdef CUT
	if (t.a < 0.5) discard;
#endif
#if defined(MULTIPLY)
	result = vec4(t.rgb, 1.0);
#elif defined(ADD)
	result = vec4(t.rgb * t.a * clarity(position - eye), 0.0);
#elif defined(GHOST)
	result = vec4(lit(t.rgb, 2.0 * shape.xy - 1.0, shape.z, extra.z) * t.a, t.a);
#else
	result = vec4(lit(t.rgb, 2.0 * shape.xy - 1.0, shape.z, extra.z), 1.0);
#endif
}
#endif
#endif
