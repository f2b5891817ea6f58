// A model's surface. CUTOUT drops texels under the cutoff, and TRIPLANAR blends three projections.
// The other defines say what a material does without. If you give one more than its file does, such
// as metal, #undef the one that denies it.
#include "lib/frame.glsl"
#include "model/view.glsl"

// A Pi 3 has eight varyings.
varying vec4 v_position_q; // in sizes of the model; w divides every UV
varying vec3 v_normal;
varying vec4 v_color;
#ifdef TRIPLANAR
varying vec3 v_tiled;
#elif defined(LOW_QUALITY)
varying vec4 v_color_normal_uv, v_emission_surface_uv;
#else
varying vec4 v_tangent;
varying vec4 v_color_normal_uv, v_emission_surface_uv;
varying vec2 v_occlusion_uv;
#endif

uniform FINE mat3 u_color_place;

#ifdef LOW_QUALITY
#include "model/vertex_light.glsl"
#endif

#ifdef VERTEX
#include "model/coordinates.glsl"

uniform mat4 u_model;
uniform mat3 u_model_normals;
uniform float u_handedness; // -1 if u_model mirrors
uniform float u_model_size;
uniform vec4 u_tiling; // the eye in triplanar repeats, and repeats to a unit
uniform mat3 u_normal_place, u_emission_place, u_surface_place, u_occlusion_place;

attribute vec3 a_position;
attribute vec3 a_normal;
attribute vec4 a_uv, a_more_uv; // two sets each
attribute vec4 a_color; // linear
attribute vec4 a_data;  // the tangent

// A mesh may have no tangents, and a flattened one no normals.
vec3 unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// A map may take a set after the second.
vec2 placed_among(mat3 place, vec3 first, vec3 second) {
    vec2 later = place[2].x > 2.5 ? a_more_uv.zw : a_more_uv.xy;
    return placed(place, first, place[2].x > 1.5 && u_texgen == 0 ? vec3(later, 1.0) : second);
}

void main() {
    vec3 position = (u_model * vec4(a_position, 1.0)).xyz;
    v_normal = unit(u_model_normals * a_normal);
    v_color = a_color;
    vec3 first = coordinates(a_uv.xy, position, v_normal);
    vec3 second = u_texgen == 0 ? vec3(a_uv.zw, 1.0) : first;
    v_position_q = vec4(position / u_model_size, first.z);
#ifdef TRIPLANAR
    v_tiled = u_tiling.xyz + position * u_tiling.w;
#else
    v_color_normal_uv = placed(u_color_place, first, second).xyxy;
#ifndef LOW_QUALITY
    v_color_normal_uv.zw = placed_among(u_normal_place, first, second);
#endif
    v_emission_surface_uv = vec4(placed_among(u_emission_place, first, second),
                                 placed_among(u_surface_place, first, second));
#endif
#if defined(LOW_QUALITY)
    light_vertex(v_position_q.xyz, v_normal);
    v_color = vec4(encoded(u_base_color.rgb * a_color.rgb), u_base_color.a * a_color.a);
#elif !defined(TRIPLANAR)
    v_tangent = vec4(unit((u_model * vec4(a_data.xyz, 0.0)).xyz), a_data.w * u_handedness);
    v_occlusion_uv = placed_among(u_occlusion_place, first, second);
#endif
    gl_Position = u_projection * vec4(to_eye_space(position), 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/triplanar.glsl"
#include "lib/views.glsl"
#include "model/material.glsl"
#ifndef LOW_QUALITY
#ifdef ROUGH_FINISH
#define ONLY_BLURRED
#endif
#include "model/light.glsl"
#endif

uniform float u_material; // its number

// The colour and emission maps are then read as linear light, and otherwise as sRGB.
#if defined(FILTERS_LIGHT) && defined(LIGHT_TEXELS) && !defined(TRIPLANAR)
#define READS_LIGHT
#endif

// What the maps hold at this pixel. No UV is among them, as some GPUs keep a struct in half floats.
struct Texels {
    vec4 color;
    vec3 normal, emission;
    vec2 finish; // roughness and metal
    float open;
};

#ifdef TRIPLANAR
Texels read_maps(vec3 normal, out vec2 uv) {
    vec2 x = (vec3(triplanar_uv_x(v_tiled, normal), 1.0) * u_color_place).xy;
    vec2 y = (vec3(triplanar_uv_y(v_tiled, normal), 1.0) * u_color_place).xy;
    vec2 z = (vec3(triplanar_uv_z(v_tiled, normal), 1.0) * u_color_place).xy;
    vec3 weights = triplanar_weights(normal);
    uv = weights.y >= max(weights.x, weights.z) ? y : weights.x > weights.z ? x : z;
    vec4 color = weights.x * color_texel(x) + weights.y * color_texel(y) + weights.z * color_texel(z);
    return Texels(color, normal, vec3(1.0), vec2(1.0), 1.0);
}
#else
uniform sampler2D u_emission_light; // as u_color_light is
uniform bool u_has_emission_light;

vec3 emission_texel(vec2 uv) {
#if defined(READS_LIGHT)
    return texture2D(u_emission_light, uv).rgb;
#else
#if defined(FILTERS_LIGHT) && !defined(NO_LIGHT_TEXELS)
    if (u_has_emission_light)
        return to_srgb(texture2D(u_emission_light, uv).rgb);
#endif
    return texture2D(u_emission_map, uv).rgb;
#endif
}

Texels read_maps(vec3 normal, out vec2 uv) {
    const float LEAST_Q = 1e-6; // behind a projector
#ifdef NO_TEXGEN
    const float over_q = 1.0;
#else
    float over_q = 1.0 / max(v_position_q.w, LEAST_Q);
#endif
    vec4 first = v_color_normal_uv * over_q, second = v_emission_surface_uv * over_q;
    Texels maps = Texels(vec4(1.0), normal, vec3(1.0), vec2(1.0), 1.0);
    uv = first.xy;
#ifdef READS_LIGHT
    maps.color = light_texel(uv);
#else
    maps.color = color_texel(uv);
#endif
#ifndef NO_EMISSION_MAP
    maps.emission = emission_texel(second.xy);
#endif
#ifndef NO_SURFACE_MAP
    maps.finish = texture2D(u_surface_map, second.zw).gb;
#endif
#ifndef LOW_QUALITY
    maps.normal = bumped(normal, v_tangent, first.zw);
#endif
#if !defined(NO_OCCLUSION_MAP) && !defined(LOW_QUALITY)
    maps.open = texture2D(u_occlusion_map, v_occlusion_uv * over_q).r;
#endif
    return maps;
}
#endif

// Roughness and metal.
vec2 finish_of(Texels maps) {
    vec2 finish = mix(u_finish.xy * maps.finish, vec2(0.0, 1.0), u_chrome);
#ifdef MATTE_FINISH
    finish.x = 1.0;
#endif
#ifdef NO_METAL
    finish.y = 0.0;
#endif
    return finish;
}

#ifdef LOW_QUALITY
// All in sRGB, which spares every power.
vec3 shade(Texels maps, vec3 color) {
    const vec3 CHROME = vec3(0.96);
    vec3 light = color * scattered_light();
#ifndef NO_METAL
    vec2 finish = finish_of(maps);
    light = mix(light, mix(color, CHROME, u_chrome) * mirrored_light(finish.x), finish.y);
#endif
#ifndef NO_EMISSION
    light = added(light, glow() * maps.emission);
#endif
    return light;
}
#else
vec3 light_of(vec3 texel) {
#ifdef READS_LIGHT
    return texel;
#else
    return to_linear(texel);
#endif
}

vec3 shade(Texels maps, vec3 color) {
    const vec3 DIELECTRIC = vec3(0.04), CHROME = vec3(0.92);
    vec2 finish = finish_of(maps);
    vec3 to_eye = u_spread.y > 0.0 ? -normalize(v_position_q.xyz) : u_camera[2];
    Surface surface =
        Surface(color * (1.0 - finish.y), mix(DIELECTRIC, mix(color, CHROME, u_chrome), finish.y),
                finish.x, maps.normal, to_eye);
    vec3 light = roll_off(lit(surface, v_position_q.xyz, mix(1.0, maps.open, u_finish.z)));
#ifndef NO_EMISSION
    light += u_emission * light_of(maps.emission);
#endif
    return light;
}
#endif

void main() {
    const vec3 NUDGE = vec3(0.0, 1e-6, 0.0); // a zero vector has no direction
    vec2 uv;
    Texels maps = read_maps(normalize(v_normal + NUDGE), uv);
    maps.normal *= gl_FrontFacing ? 1.0 : -1.0;
#ifdef LOW_QUALITY
    vec4 tint = v_color;
#else
    // Multisampling can ask for a place just outside the triangle.
    vec4 tint = u_base_color * max(v_color, 0.0);
#endif
    float cover = min(tint.a * maps.color.a, 1.0);
    float alpha = u_blended ? cover : 1.0;
#if defined(LOW_QUALITY)
    vec3 color = tint.rgb * maps.color.rgb;
    vec3 shaded = min(shade(maps, color), 1.0); // vc4 is slower if it fetches within a branch
    gl_FragColor = vec4(u_unlit ? color : shaded, 1.0) * alpha;
#elif defined(VIEW_LIT)
    vec3 color = tint.rgb * light_of(maps.color.rgb);
    gl_FragColor = vec4(to_srgb(u_unlit ? color : shade(maps, color)), 1.0) * alpha;
#else
#ifndef VIEW_ALBEDO
    alpha = 1.0;
#endif
    vec4 texel = vec4(u_textured ? maps.color.rgb : to_srgb(tint.rgb), 1.0) * alpha;
    gl_FragColor = view_color(texel, uv, maps.normal, material_color(u_material));
#endif
    // Last, since a texture that is read after it has no derivatives.
#if defined(CUTOUT) && !defined(VIEW_WIRE)
    if (cover < u_cutoff)
        discard;
#endif
}
#endif
