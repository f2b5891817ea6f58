// Triplanar ground in one opaque pass. MATERIALS is 1, or 3 for triangles where materials meet.
// Low quality and separate textures are drawn by the first two includes instead.
#if defined(LAYERS)
#include "voxel/layers.glsl"
#elif defined(CURSOR)
#include "voxel/cursor.glsl"
#else

#include "lib/frame.glsl"
#include "voxel/tiles.glsl"
#include "voxel/view.glsl"

// These views show the finished surface; the others show the textures and the mesh as they are.
#if defined(VIEW_LIT) || defined(VIEW_NORMALS)
#define DRESSED
#endif

// A Pi 3 keeps every varying in a register, and has few to spare.
varying vec3 v_tiled;      // the position, in repeats of a tile
varying vec4 v_normal_sun; // w: how much of the sun is seen
varying vec4 v_to_eye_sky; // w: how much of the sky is seen
varying vec2 v_first;      // a material's tiles
#if MATERIALS > 1
varying vec2 v_second, v_third;
varying vec3 v_weights;
#endif
#if defined(VIEW_MATERIALS) || defined(VIEW_WIRE)
varying vec3 v_materials;
#else
varying vec2 v_patch; // the place in the broad tint
#endif

#ifdef VERTEX
#include "voxel/vertex.glsl"
#include "voxel/wander.glsl"

uniform vec4 u_tiling; // the anchor in repeats, and repeats to a voxel

const float PATCH_REPEAT = PATTERN_PERIOD / 4.0;

void main() {
    vec3 position = in_chunk() + u_offset;
    vec3 place = in_pattern(position);
    v_tiled = u_tiling.xyz + position * u_tiling.w;
#ifdef DRESSED
    v_tiled += wander(waves_at(place)) * u_tiling.w;
#endif
    v_normal_sun = vec4(normalize(a_normal.xyz), a_color.z);
    v_to_eye_sky = vec4(u_eye - position, a_color.w);
    v_first = tiles_of(a_data.x);
#if MATERIALS > 1
    v_second = tiles_of(a_data.y);
    v_third = tiles_of(a_data.z);
    v_weights = vertex_claims();
#endif
#if defined(VIEW_MATERIALS) || defined(VIEW_WIRE)
    v_materials = a_data.xyz;
#else
    v_patch = (place.xz + place.y) / PATCH_REPEAT;
#endif
    gl_Position = u_projection * vec4(over_horizon(position), 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/views.glsl"
#include "voxel/borders.glsl"
#include "voxel/brush.glsl"
#include "voxel/light.glsl"

// The strength of the normal maps. At 0 they are not read, which halves the texture fetches.
uniform float u_bumps; // range 0 2, default 1

struct Surface {
    vec4 texel;   // the height is in alpha
    vec3 weights; // of the three materials
};

#if MATERIALS > 1
#ifdef VIEW_LIT
// Each material gains and loses with the noise in a way of its own, which frays their border.
vec3 frayed(vec3 weights) {
    const float REPEATS = 20.0, STRENGTH = 22.0; // of the noise, in one of the broad tint
    vec3 tiles = vec3(v_first.x, v_second.x, v_third.x);
    vec2 noise = texture2D(u_ripples, v_patch * REPEATS).rg - 0.5;
    vec3 gains = noise.x * (fract(0.618 * tiles + 0.1) - 0.5) + noise.y * (fract(0.29 * tiles + 0.255) - 0.5);
    return weights * exp2(STRENGTH * u_interlock * gains);
}
#endif

Surface surface_at(Projections at) {
    vec3 weights = v_weights / (v_weights.x + v_weights.y + v_weights.z);
#ifdef VIEW_LIT
    weights = frayed(weights); // before the tiles are fetched, or a Pi 3 runs out of registers
#endif
    vec4 first = material_texel(at, v_first);
    vec4 second = material_texel(at, v_second);
    vec4 third = material_texel(at, v_third);
#ifdef DRESSED
    weights = interlock(weights, vec3(first.a, second.a, third.a));
#endif
    return Surface(weights.x * first + weights.y * second + weights.z * third, weights);
}

// The same numbers, in a way that the compiler cannot tell. It would otherwise keep the colours' 36
// atlas coordinates for the normal maps, and a Pi 3 has no registers for them.
vec2 afresh(vec2 tiles) {
    return floor(tiles + 0.5);
}

vec4 bump_at(Projections at, vec3 weights) {
    return weights.x * material_bump(at, afresh(v_first)) +
           weights.y * material_bump(at, afresh(v_second)) +
           weights.z * material_bump(at, afresh(v_third));
}
#else
Surface surface_at(Projections at) {
    return Surface(material_texel(at, v_first), vec3(1.0, 0.0, 0.0));
}

vec4 bump_at(Projections at, vec3 weights) {
    return material_bump(at, v_first);
}
#endif

vec3 mapped_normal(Projections at, vec3 weights) {
#ifdef DRESSED
    if (u_bumps > 0.0)
        return triplanar_normal(at.normal, bump_at(at, weights), u_bumps);
#endif
    return at.normal;
}

vec2 main_uv(vec3 normal) {
    vec3 size = abs(normal);
    if (size.y >= max(size.x, size.z))
        return triplanar_uv_y(v_tiled, normal);
    return size.x > size.z ? triplanar_uv_x(v_tiled, normal) : triplanar_uv_z(v_tiled, normal);
}

vec3 flat_color(vec3 weights) {
#if !defined(VIEW_MATERIALS) && !defined(VIEW_WIRE)
    return vec3(1.0);
#elif MATERIALS > 1
    return weights.x * material_color(v_materials.x) + weights.y * material_color(v_materials.y) +
           weights.z * material_color(v_materials.z);
#else
    return material_color(v_materials.x);
#endif
}

void main() {
    // Opposite normals across a thin sheet can cancel, and a zero vector has no direction.
    const vec3 NUDGE = vec3(0.0, 1e-4, 0.0);
    Projections at = project(v_tiled, normalize(v_normal_sun.xyz + NUDGE));
    Surface surface = surface_at(at);
    vec3 normal = mapped_normal(at, surface.weights);
#ifdef VIEW_LIT
    vec3 color = lit(patchy(surface.texel.rgb, v_patch), normal, v_to_eye_sky.xyz,
                     vec2(v_normal_sun.w, v_to_eye_sky.w));
    gl_FragColor = vec4(under_brush(color, v_to_eye_sky.xyz, at.normal), 1.0);
#else
    gl_FragColor =
        view_color(vec4(surface.texel.rgb, 1.0), main_uv(at.normal), normal, flat_color(surface.weights));
#endif
}
#endif

#endif
