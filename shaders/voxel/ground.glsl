// Triplanar ground in one opaque pass. MATERIALS is 1, or 3 for triangles where materials meet.
#include "lib/atlas.glsl"
#include "lib/frame.glsl"
#include "voxel/view.glsl"

varying vec3 v_tiled;      // the position, in repeats of a tile
varying vec4 v_normal_sun; // w: how much of the sun is seen
varying vec4 v_to_eye_sky; // w: how much of the sky is seen
varying vec4 v_tile_patch; // the first material's tile, and the place in the broad tint
#if MATERIALS > 1
varying vec4 v_other_tiles;
varying vec3 v_weights;
#endif
#if defined(VIEW_MATERIALS) || defined(VIEW_WIRE)
varying vec3 v_materials;
#endif

#ifdef VERTEX
uniform vec3 u_offset; // the chunk's corner
uniform vec4 u_tiling; // the anchor in repeats, and repeats to a voxel

attribute vec3 a_position;
attribute vec3 a_normal;
attribute vec4 a_color; // z: sun, w: sky
attribute vec4 a_data;  // three materials, and which of them this vertex is

const float STEPS_PER_VOXEL = 1024.0;
const float PATCH_REPEAT = 190.0; // voxels

void main() {
    vec3 position = a_position / STEPS_PER_VOXEL + u_offset;
    vec3 world = position + u_anchor;
    v_tiled = u_tiling.xyz + position * u_tiling.w;
    v_normal_sun = vec4(normalize(a_normal), a_color.z);
    v_to_eye_sky = vec4(u_eye - position, a_color.w);
    v_tile_patch = vec4(atlas_tile(a_data.x), (world.xz + world.y) / PATCH_REPEAT);
#if MATERIALS > 1
    v_other_tiles = vec4(atlas_tile(a_data.y), atlas_tile(a_data.z));
    v_weights = vec3(equal(a_data.www, vec3(0.0, 1.0, 2.0)));
#endif
#if defined(VIEW_MATERIALS) || defined(VIEW_WIRE)
    v_materials = a_data.xyz;
#endif
    gl_Position = u_projection * vec4(position, 1.0);
}
#endif

#ifdef FRAGMENT
#include "lib/blinn_phong.glsl"
#include "lib/triplanar.glsl"
#include "lib/views.glsl"
#include "voxel/brush.glsl"

uniform sampler2D u_ripples; // b: broad patches

// How strongly materials meet along the heights in their tiles.
uniform float u_interlock; // range 0 1, default 0.55
// The strength of the broad tint that hides the tiling.
uniform float u_patchiness; // range 0 1, default 0.5
// The strength of the highlight.
uniform float u_specular; // range 0 1, default 0.12
// The tightness of the highlight.
uniform float u_shininess; // range 1 128, default 20
// Whether the ground casts shadows.
uniform bool u_shadows; // toggle, default true

struct Projections {
    AtlasPoint x, y, z;
    vec3 weights;
};

Projections project(vec3 normal) {
    return Projections(atlas_point(triplanar_uv_x(v_tiled, normal)),
                       atlas_point(triplanar_uv_y(v_tiled, normal)),
                       atlas_point(triplanar_uv_z(v_tiled, normal)), triplanar_weights(normal));
}

// The colour of one material, with its height in alpha.
vec4 material(Projections at, vec2 tile) {
    return at.weights.x * atlas_sample(at.x, tile) + at.weights.y * atlas_sample(at.y, tile) +
           at.weights.z * atlas_sample(at.z, tile);
}

#if MATERIALS > 1
// Lets the higher material show through first. A weight of 0 stays 0, so there is no seam.
vec3 interlock(vec3 weights, vec3 heights) {
    const float SOFTEST = 1.0, HARDEST = 0.2;
    vec3 claims = weights * (1.0 + 2.0 * u_interlock * heights);
    float best = max(claims.x, max(claims.y, claims.z));
    vec3 kept = max(claims - best * (1.0 - mix(SOFTEST, HARDEST, u_interlock)), 0.0);
    return kept / (kept.x + kept.y + kept.z);
}
#endif

vec3 albedo(vec3 normal) {
    Projections at = project(normal);
    vec4 first = material(at, v_tile_patch.xy);
#if MATERIALS > 1
    vec4 second = material(at, v_other_tiles.xy);
    vec4 third = material(at, v_other_tiles.zw);
    vec3 weights = v_weights;
#ifdef VIEW_LIT
    weights = interlock(weights, vec3(first.a, second.a, third.a));
#endif
    return weights.x * first.rgb + weights.y * second.rgb + weights.z * third.rgb;
#else
    return first.rgb;
#endif
}

vec3 lit(vec3 color, vec3 normal) {
    const vec3 PATCH_TINT = vec3(0.9, 0.6, 0.2), BOUNCE = vec3(0.42, 0.36, 0.28);
    const float SUN_STRENGTH = 0.98, SKY_STRENGTH = 0.76, CAVE_LIGHT = 0.18;

    float patches = texture2D(u_ripples, v_tile_patch.zw).b - 0.5;
    color *= 1.0 + u_patchiness * patches * PATCH_TINT;

    // Multisampling can ask for a place just outside the triangle.
    vec2 seen = clamp(vec2(u_shadows ? v_normal_sun.w : 1.0, v_to_eye_sky.w), 0.0, 1.0);
    float range = length(v_to_eye_sky.xyz);
    vec2 direct = blinn_phong(normal, u_sun, v_to_eye_sky.xyz / range, u_shininess);
    vec3 sun = SUN_STRENGTH * seen.x * u_sunlight;
    vec3 sky = mix(BOUNCE, u_skylight, 0.6 + 0.4 * normal.y);
    sky *= mix(CAVE_LIGHT, SKY_STRENGTH, seen.y);
    color = color * (sky + sun * direct.x) + u_specular * sun * direct.y;
    return mix(color, u_horizon, haze(range));
}

vec2 main_uv(vec3 normal) {
    vec3 size = abs(normal);
    if (size.y >= max(size.x, size.z))
        return triplanar_uv_y(v_tiled, normal);
    return size.x > size.z ? triplanar_uv_x(v_tiled, normal) : triplanar_uv_z(v_tiled, normal);
}

vec3 flat_color() {
#if !defined(VIEW_MATERIALS) && !defined(VIEW_WIRE)
    return vec3(1.0);
#elif MATERIALS > 1
    return v_weights.x * material_color(v_materials.x) +
           v_weights.y * material_color(v_materials.y) +
           v_weights.z * material_color(v_materials.z);
#else
    return material_color(v_materials.x);
#endif
}

void main() {
    // Opposite normals across a thin sheet can cancel, and a zero vector has no direction.
    const vec3 NUDGE = vec3(0.0, 1e-4, 0.0);
    vec3 normal = normalize(v_normal_sun.xyz + NUDGE);
#ifdef VIEW_LIT
    gl_FragColor = vec4(under_brush(lit(albedo(normal), normal), v_to_eye_sky.xyz, normal), 1.0);
#else
    gl_FragColor = view_color(vec4(albedo(normal), 1.0), main_uv(normal), normal, flat_color());
#endif
}
#endif
