// The sun, the sky and the air on the ground.
#ifndef VOXEL_LIGHT
#define VOXEL_LIGHT

#include "lib/blinn_phong.glsl"
#include "voxel/view.glsl"

// The strength of the broad tint that hides the tiling.
uniform float u_patchiness; // range 0 1, default 0.5
// The strength of the highlight.
uniform float u_specular; // range 0 1, default 0.12
// The tightness of the highlight.
uniform float u_shininess; // range 1 128, default 20
// Whether the ground casts shadows.
uniform bool u_shadows; // toggle, default true

// `share` is from -0.5 to 0.5.
vec3 patch_tint(float share) {
    const vec3 TINT = vec3(0.9, 0.6, 0.2);
    return 1.0 + u_patchiness * share * TINT;
}

#ifdef FRAGMENT
uniform sampler2D u_ripples; // b: broad patches

vec3 patchy(vec3 color, vec2 place) {
    return color * patch_tint(texture2D(u_ripples, place).b - 0.5);
}
#endif

// From the sky above and the ground below. `open` is how much of the sky is seen.
vec3 ambient(vec3 normal, float open) {
    const vec3 BOUNCE = vec3(0.42, 0.36, 0.28);
    const float SKY_STRENGTH = 0.76, CAVE_LIGHT = 0.18;
    const float SKY_ON_WALLS = 0.6;
    vec3 light = mix(BOUNCE, u_skylight, mix(SKY_ON_WALLS, 1.0, normal.y));
    return light * mix(CAVE_LIGHT, SKY_STRENGTH, open);
}

// Eases what is too bright into white, so that sunlit snow keeps its relief.
vec3 roll_off(vec3 color) {
    const float KNEE = 0.8, HEADROOM = 0.26;
    vec3 over = max(color - KNEE, 0.0);
    return color - over * over / (over + HEADROOM);
}

const float SUN_STRENGTH = 0.98;

// `baked` is how much of the sun and of the sky is seen.
vec2 light_seen(vec2 baked) {
    // Multisampling can ask for a place just outside the triangle.
    return clamp(vec2(u_shadows ? baked.x : 1.0, baked.y), 0.0, 1.0);
}

// `to_eye` is the whole way to the eye.
vec3 lit(vec3 color, vec3 normal, vec3 to_eye, vec2 baked) {
    vec2 seen = light_seen(baked);
    float range = length(to_eye);
    vec2 direct = blinn_phong(normal, u_sun, to_eye / range, u_shininess);
    vec3 sun = SUN_STRENGTH * seen.x * u_sunlight;
    color = color * (ambient(normal, seen.y) + sun * direct.x) + u_specular * sun * direct.y;
    return mix(roll_off(color), u_horizon, haze(range));
}

// The same light with no highlight or haze, for a colour to be multiplied by.
vec3 matte_light(vec3 normal, vec2 baked) {
    const float PALE = 0.8; // the colour is not known, so this one is kept from burning out
    vec2 seen = light_seen(baked);
    vec3 sun = SUN_STRENGTH * seen.x * u_sunlight;
    return roll_off(PALE * (ambient(normal, seen.y) + sun * max(dot(normal, u_sun), 0.0))) / PALE;
}

#endif
