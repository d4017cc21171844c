// Without FINE, all is written for a renderer that runs on the processor: it
// pays for both sides of a branch, and dearly for a loop or a texture.
layout(std140) uniform Frame {
	mat4 viewProjection;
	vec3 eye; float time;
	vec4 fog;
	vec4 grade;
	float contrast, vignette, bloom, lightCount;
	vec4 pixel; // one over the size of the target
	vec4 lights[2 * MAX_LIGHTS];
};

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
layout(location = 0) out vec4 result;
#endif

float luma(vec3 c) { return dot(c, vec3(0.25, 0.6, 0.15)); }

// ramp is smoothstep for edges in either order, which GLSL leaves undefined.
float ramp(float from, float to, float x) {
	float t = clamp((x - from) / (to - from), 0.0, 1.0);
	return t * t * (3.0 - 2.0 * t);
}

// clarity is how much the fog lets through of a thing that lies some way from the eye.
float clarity(vec3 away) { return 1.0 / (1.0 + dot(away, away) * fog.w * fog.w); }

// develop turns light into a screen colour, at a place from -0.5 to 0.5 in the
// picture. What is very bright goes toward white.
vec3 develop(vec3 light, vec2 place) {
	vec3 c = max(mix(vec3(luma(light)), light, grade.w), 0.0) * grade.rgb;
	c += 0.08 * max(max(c.r, max(c.g, c.b)) - 1.0, 0.0);
#ifdef FINE
	c = sqrt(c * inversesqrt(1.0 + c * c));
#else
	c = min(c, 2.2);
	c = sqrt(c) * (1.0 - 0.15 * c);
#endif
	c = mix(c, c * c * (3.0 - 2.0 * c), contrast);
	return c * max(1.0 - 2.0 * vignette * dot(place, place), 0.0);
}

// encode gives what the target holds. That is the root of the light with or
// without a later pass, so things blend alike at each quality.
vec3 encode(vec3 light, vec2 place) {
#ifdef FINE
	return sqrt(clamp(light, 0.0, 64.0));
#else
	return develop(light, place);
#endif
}

#ifdef FRAGMENT
vec2 here() { return gl_FragCoord.xy * pixel.xy - 0.5; }
#endif

vec3 fogged(vec3 light, vec3 position) { return mix(fog.rgb, light, clarity(position - eye)); }

float highlight(vec3 normal, vec3 toLight, vec3 toEye, float gloss) {
	float power = 6.0 + 70.0 * gloss * gloss;
	vec3 between = toLight + toEye;
	float x = max(dot(normal, between) * inversesqrt(dot(between, between) + 1e-9), 0.0);
	return exp2(1.44 * power * (x - 1.0)) * gloss * (0.3 + gloss);
}

// shine returns a dynamic light's light on a surface, and the direction to it.
vec3 shine(vec4 place, vec4 color, vec3 position, vec3 normal, out vec3 to) {
	to = place.xyz - position;
	float squared = dot(to, to) + 1e-12;
	float reach = max(1.0 - squared * place.w, 0.0);
	to *= inversesqrt(squared);
	return color.rgb * (reach * reach * reach * max(0.4 + 1.6 * dot(normal, to), 0.0));
}

void addLights(vec3 position, vec3 normal, vec3 toEye, float gloss, inout vec3 diffuse, inout vec3 specular) {
	vec3 to;
#ifdef FINE
	for (int i = 0; i < int(lightCount); i++) {
		vec3 light = shine(lights[2 * i], lights[2 * i + 1], position, normal, to);
		diffuse += light;
		specular += light * highlight(normal, to, toEye, gloss);
	}
#else
	diffuse += shine(lights[0], lights[1], position, normal, to);
	diffuse += shine(lights[2], lights[3], position, normal, to);
	diffuse += shine(lights[4], lights[5], position, normal, to);
#endif
}
