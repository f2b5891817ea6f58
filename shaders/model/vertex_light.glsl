// A model's light at low quality: found for each vertex, and handed on in sRGB.
#ifndef MODEL_VERTEX_LIGHT
#define MODEL_VERTEX_LIGHT

#include "model/view.glsl"

// The fourth numbers are the emission's red, green and blue, as varyings are few.
varying vec4 v_front_light, v_back_light;
varying vec4 v_ray; // into the cube maps

#ifdef VERTEX
#include "model/lamps.glsl"

uniform FINE vec4 u_base_color;
uniform FINE vec3 u_emission;

// Near to sRGB, but a product of these is the encoding of the product.
vec3 encoded(vec3 light) {
    const float GAMMA = 2.2, TINY = 1e-9;
    return pow(max(light, TINY), vec3(1.0 / GAMMA));
}

// `position` is in sizes of the model.
void light_vertex(vec3 position, vec3 normal) {
    float facing = dot(normal, u_sun);
    vec3 sun = u_light_count > 0 ? vec3(0.0) : u_sun_color * u_sun_color;
    vec3 front = sun * max(facing, 0.0), back = sun * max(-facing, 0.0);
    for (int i = 0; i < MOST_LIGHTS; i++) {
        if (i >= u_light_count)
            break;
        vec4 beam = lamp_beam(u_light_places[i], u_light_cones[i], position);
        facing = dot(normal, beam.xyz) * beam.w;
        front += u_light_colors[i].rgb * max(facing, 0.0);
        back += u_light_colors[i].rgb * max(-facing, 0.0);
    }
    vec3 glow = encoded(u_emission);
    vec3 from_eye = u_spread.y > 0.0 ? normalize(position) : -u_camera[2];
    v_front_light = vec4(encoded(u_direct * front + u_ambient * ambient(normal)), glow.r);
    v_back_light = vec4(encoded(u_direct * back + u_ambient * ambient(-normal)), glow.g);
    v_ray = vec4(cube_direction(reflect(from_eye, normal)), glow.b);
}
#endif

#ifdef FRAGMENT
uniform samplerCube u_sky, u_blurred_sky;

// Near to the sum of two lights that are in sRGB.
vec3 added(vec3 a, vec3 b) {
    const float WEAKER_SHARE = 0.2;
    return max(a, b) + WEAKER_SHARE * min(a, b);
}

vec3 glow() {
    return vec3(v_front_light.w, v_back_light.w, v_ray.w);
}

vec3 scattered_light() {
    return gl_FrontFacing ? v_front_light.rgb : v_back_light.rgb;
}

// The rougher a metal, the more it blurs the sky, until it scatters like any other surface.
vec3 mirrored_light(float roughness) {
    vec3 sharp = textureCube(u_sky, v_ray.xyz).rgb;
    vec3 blurred = textureCube(u_blurred_sky, v_ray.xyz).rgb;
    vec3 seen = mix(sharp, blurred, min(2.0 * roughness, 1.0));
    return mix(seen, scattered_light(), max(2.0 * roughness - 1.0, 0.0));
}
#endif

#endif
