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
out vec4 result;
#endif

float luma(vec3 c) { return dot(c, vec3(0.25, 0.6, 0.15)); }

// clarity is how much of a thing the fog lets through.
float clarity(float range) { return exp2(-range * fog.w); }

#ifdef FRAGMENT
// develop turns light into a screen colour. What is very bright goes toward white.
vec3 develop(vec3 light) {
	vec3 c = max(mix(vec3(luma(light)), light, grade.w), 0.0) * grade.rgb;
	c += 0.08 * max(max(c.r, max(c.g, c.b)) - 1.0, 0.0);
	c = sqrt(c * inversesqrt(1.0 + c * c));
	c = mix(c, c * c * (3.0 - 2.0 * c), contrast);
	vec2 off = gl_FragCoord.xy * pixel.xy - 0.5;
	return c * max(1.0 - 2.0 * vignette * dot(off, off), 0.0);
}

// encode gives what the target holds. That is the root of the light with or
// without a later pass, so things blend alike at each quality.
vec3 encode(vec3 light) {
#ifdef POST
	return sqrt(clamp(light, 0.0, 64.0));
#else
	return develop(light);
#endif
}

vec3 fogged(vec3 light, float range) { return encode(mix(fog.rgb, light, clarity(range))); }

float highlight(vec3 normal, vec3 toLight, vec3 toEye, float gloss) {
	float power = 6.0 + 70.0 * gloss * gloss;
	float x = max(dot(normal, normalize(toLight + toEye)), 0.0);
	return exp2(1.44 * power * (x - 1.0)) * gloss * (0.3 + gloss);
}

void addLights(vec3 position, vec3 normal, vec3 toEye, float gloss, inout vec3 diffuse, inout vec3 specular) {
#ifdef LIGHTS
	for (int i = 0; i < int(lightCount); i++) {
		vec3 to = lights[2 * i].xyz - position;
		float squared = dot(to, to) + 1e-12;
		float reach = max(1.0 - squared * lights[2 * i].w, 0.0);
		to *= inversesqrt(squared);
		vec3 light = lights[2 * i + 1].rgb * (2.0 * reach * reach * reach * clamp(0.2 + 0.8 * dot(normal, to), 0.0, 1.0));
		diffuse += light;
#ifdef FINE
		specular += light * highlight(normal, to, toEye, gloss);
#endif
	}
#endif
}
#endif
