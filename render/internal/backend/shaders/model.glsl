// With FINE a model is shaded at each pixel, and without it at each vertex.
#ifdef FINE
#define SHADING VARYING
#define SHADING_FLAT flat VARYING
#else
#define SHADING
#define SHADING_FLAT
VARYING vec4 shaded;
#endif
SHADING vec3 position, normal, grain, surface;
SHADING vec4 finish; // gloss, metal, glow and mottle
SHADING_FLAT vec3 ambient;
SHADING_FLAT vec4 key, toward; // with burn, and opacity
#if defined(CUT) || defined(GHOST)
VARYING vec2 cut;
flat VARYING vec4 edge; // with how much of a ghost it is
#endif
#ifdef TEXTURED
VARYING vec2 uv;
#endif

#if defined(FINE) && defined(FRAGMENT) || !defined(FINE) && defined(VERTEX)
// shade returns light and opacity. Mottle and speck are noise.
vec4 shade(vec3 base, vec3 n, float mottle, float speck) {
	vec3 toEye = normalize(eye - position);
	base *= 1.0 + (mottle - 0.55) * (0.1 + 1.1 * finish.w);
	base *= base;
	float charred = ramp(0.0, 0.3, 1.1 * key.w - mottle) * min(4.0 * key.w, 1.0);
	base *= 1.0 - 0.9 * charred;
	float gloss = finish.x * (0.85 + 0.3 * speck) * (1.0 - charred), metal = finish.y;

	float facing = max(dot(n, toEye), 0.0), rim = (1.0 - facing) * (1.0 - facing);
	vec3 diffuse = ambient * (0.75 + 0.35 * n.z + 0.35 * facing) + key.rgb * clamp(0.2 + 0.8 * dot(n, toward.xyz), 0.0, 1.0);
	vec3 specular = key.rgb * 1.5 * highlight(n, toward.xyz, toEye, gloss);
	// Metal mirrors a room that is light above and dark below.
	float overhead = 2.0 * facing * n.z - toEye.z;
	specular += (ambient + 0.3 * key.rgb) * (metal * (0.25 + 0.9 * ramp(-0.2, 0.7, overhead)) + rim * rim * (0.4 + gloss));
	vec3 flashes = vec3(0.0), glints = vec3(0.0);
	addLights(position, n, toEye, gloss, flashes, glints);
	// A building holds its own light, which must not bleach it.
	float glare = 1.0 / (1.0 + 0.5 * luma(flashes));
	diffuse += flashes * glare;
	specular += glints * glare;
	vec3 light = base * diffuse * (1.0 - 0.55 * metal) + specular * mix(0.14 + 0.3 * base, 0.03 + base, metal);
	light += base * finish.z * (0.55 + 0.45 * facing);
	float ember = charred * ramp(0.36, 0.15, mottle) * ramp(0.45, 0.1, speck);
	light += vec3(3.0, 0.55, 0.06) * ember * key.w * (0.4 + 0.6 * abs(2.0 * fract(0.8 * time + 5.0 * speck) - 1.0));

	float cover = 1.0;
#ifdef GHOST
	float lines = 0.5 + 0.5 * abs(2.0 * fract(24.0 * grain.z - 0.8 * time) - 1.0);
	light = mix(light, surface * surface * (0.3 + 0.25 * n.z + 2.2 * rim) * lines * 1.5, edge.w);
	cover = toward.w * mix(1.0, 0.5 + 0.5 * rim, edge.w);
#endif
	return vec4(fogged(light, position), cover);
}
#endif

#ifdef VERTEX
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUV;
layout(location = 3) in vec4 inColor; // with noise
layout(location = 4) in vec4 inFinish;
layout(location = 5) in vec4 inBones;
layout(location = 6) in vec4 inWeights;
layout(location = 7) in vec4 inAmbient;
layout(location = 8) in vec4 inKey;
layout(location = 9) in vec4 inToward;
layout(location = 10) in vec4 inTint;
layout(location = 11) in vec4 inCut;
layout(location = 12) in vec4 inEdge;
layout(location = 13) in float inRagged;
uniform sampler2D bones;
uniform vec4 extra; // one over the model's size
invariant gl_Position;

mat4 bone(float index) {
	uint number = uint(inAmbient.w + index * 255.0 + 0.5), row = uint(BONES_IN_ROW);
	ivec2 at = ivec2(4u * (number % row), number / row), next = ivec2(1, 0);
	return mat4(texelFetch(bones, at, 0), texelFetch(bones, at + next, 0), texelFetch(bones, at + 2 * next, 0), texelFetch(bones, at + 3 * next, 0));
}

void main() {
	mat4 rows = bone(inBones.x);
#ifdef SKINNED
	rows = rows * inWeights.x + bone(inBones.y) * inWeights.y + bone(inBones.z) * inWeights.z + bone(inBones.w) * inWeights.w;
	rows /= dot(inWeights, vec4(1.0));
#endif
	position = (vec4(inPosition, 1.0) * rows).xyz;
	normal = (vec4(inNormal, 0.0) * rows).xyz;
	normal *= inversesqrt(dot(normal, normal) + 1e-30);
	grain = inPosition * extra.x;
	surface = mix(inColor.rgb, inTint.rgb, inTint.a);
	finish = inFinish * vec4(1.0, 1.0, MAX_GLOW, 1.0);
	// A lamp that is switched off is dark glass.
	surface *= mix(1.0, 0.35 + 0.65 * min(rows[3].x, 1.0), min(finish.z, 1.0));
	finish.z *= rows[3].x;
	ambient = inAmbient.rgb;
	key = inKey;
	toward = inToward;
#if defined(CUT) || defined(GHOST)
	cut = vec2(dot(inCut, vec4(position, 1.0)), inRagged);
	edge = inEdge;
#endif
#ifdef TEXTURED
	uv = inUV;
#endif
	vec4 projected = viewProjection * vec4(position, 1.0);
	gl_Position = projected;
#ifndef FINE
	shaded = shade(surface, normal, inColor.a, inColor.a);
	shaded.rgb = develop(shaded.rgb, clamp(0.5 * projected.xy / max(projected.w, 1e-9), -0.5, 0.5));
#ifdef CUT
	cut.x += (inColor.a - 0.5) * cut.y;
#endif
#endif
}
#else
uniform sampler2D albedo;
uniform sampler3D volume;

void main() {
	vec4 t = vec4(1.0);
#ifdef TEXTURED
	t = texture(albedo, uv);
#endif
#ifdef FINE
	float blotch = textureLod(volume, grain * 1.3, 0.0).r, speck = textureLod(volume, grain.yzx * 4.1, 0.0).r;
	// The noise is also a height, whose slope comes from neighbouring pixels.
	vec3 n = normal * inversesqrt(dot(normal, normal) + 1e-9), dx = dFdx(position), dy = dFdy(position), px = cross(dy, n), py = cross(n, dx);
	float height = blotch + 0.35 * speck, depth = finish.w * 0.012 * length(dx) / (length(dFdx(grain)) + 1e-9);
	vec3 slope = (dFdx(height) * px + dFdy(height) * py) * depth / max(abs(dot(dx, px)), 1e-15);
	float mottle = 0.65 * blotch + 0.35 * speck;
	vec4 c = shade(surface * t.rgb, normalize(n - 0.9 * slope / max(length(slope), 1.0) + 1e-6), mottle, speck);
	c.rgb = encode(c.rgb, vec2(0.0));
#else
	float mottle = 0.5;
	vec4 c = vec4(shaded.rgb * t.rgb, shaded.a);
#endif
#ifdef TEXTURED
	if (t.a < 0.3) discard;
#endif
#ifdef CUT
	float past = cut.x + (mottle - 0.5) * cut.y;
	if (past > 0.0) discard;
	c.rgb = gl_FrontFacing ? c.rgb + 2.2 * edge.rgb * ramp(-0.03, 0.0, past) : 0.7 * edge.rgb;
#endif
	result = vec4(c.rgb * c.a, c.a);
}
#endif
