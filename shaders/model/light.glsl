// The lights and the sky on a model, in linear light. For fragment shaders.
#ifndef MODEL_LIGHT
#define MODEL_LIGHT

#include "lib/blinn_phong.glsl"
#include "lib/texgen.glsl"
#include "model/lamps.glsl"
#include "model/material.glsl"
#include "model/view.glsl"

uniform samplerCube u_sky, u_blurred_sky;
uniform sampler2D u_sphere_map;
#ifdef NO_SPHERE_MAP
const bool u_sphere_mapped = false;
#else
uniform bool u_sphere_mapped;
#endif

struct Surface {
    vec3 matt, gloss; // the shares of light that it scatters, and that it mirrors head on
    float roughness;
    vec3 normal, to_eye;
};

vec3 direct_light(Surface s, vec3 to_light) {
    const float SMOOTHEST = 0.2;
    float spread = max(s.roughness, SMOOTHEST);
    float shininess = 2.0 / (spread * spread * spread * spread) - 1.0;
    vec3 normal = s.normal; // some GPUs keep a struct in half floats, and a highlight shows that
    vec2 terms = blinn_phong(normalize(normal), to_light, s.to_eye, shininess);
    return s.matt * terms.x + s.gloss * terms.y * (shininess + 2.0) / 8.0;
}

vec3 lamp_light(Surface s, vec3 position) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < MOST_LIGHTS; i++) {
        if (i >= u_light_count)
            break;
        vec4 beam = lamp_beam(u_light_places[i], u_light_cones[i], position);
        sum += u_light_colors[i].rgb * beam.w * direct_light(s, beam.xyz);
    }
    return sum;
}

vec3 reflection(Surface s) {
    const float HALF_ROUGH = 0.45;
    vec3 ray = reflect(-s.to_eye, s.normal);
    vec3 seen = textureCube(u_blurred_sky, cube_direction(ray)).rgb;
#ifndef ONLY_BLURRED
    vec3 sharp;
    if (u_sphere_mapped) {
        vec2 st = texgen_sphere(to_eye_space(-s.to_eye), to_eye_space(s.normal));
        sharp = texture2D(u_sphere_map, vec2(st.x, 1.0 - st.y)).rgb;
    } else {
        sharp = textureCube(u_sky, cube_direction(ray)).rgb;
    }
    seen = mix(sharp, seen, smoothstep(0.1, HALF_ROUGH, s.roughness));
#endif
    return mix(to_linear(seen), ambient(ray), smoothstep(HALF_ROUGH, 1.0, s.roughness));
}

// Any surface mirrors more at a glance: C. Schlick's approximation, 1994.
vec3 fresnel(Surface s) {
    float glance = 1.0 - clamp(dot(s.normal, s.to_eye), 0.0, 1.0);
    float polish = (1.0 - s.roughness) * (1.0 - s.roughness);
    return s.gloss + max(polish - s.gloss, 0.0) * (glance * glance * glance * glance * glance);
}

// Eases what is too bright into white.
vec3 roll_off(vec3 light) {
    const float KNEE = 0.8, HEADROOM = 0.24;
    vec3 over = max(light - KNEE, 0.0);
    return light - over * over / (over + HEADROOM);
}

// `position` is in sizes of the model, and `open` is how much of the sky is seen.
vec3 lit(Surface s, vec3 position, float open) {
    vec3 direct = u_light_count > 0 ? lamp_light(s, position)
                                    : u_sun_color * u_sun_color * direct_light(s, u_sun);
    vec3 sky = u_ambient * s.matt * ambient(s.normal) + fresnel(s) * reflection(s);
    return u_direct * direct + open * sky;
}

#endif
