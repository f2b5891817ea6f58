// Ground for small GPUs, lit at its vertices. A layer is one material projected on one side. Each
// vertex shows just one, so a triangle mixes 1, 2 or 3, as LAYERS says.
//
// With SEPARATE_TILES each layer's tile is a texture of its own, fetched straight from a varying.
// Nothing else in that fragment shader needs more than a half float.
#include "voxel/view.glsl"

#ifdef SEPARATE_TILES
#ifdef FRAGMENT
precision mediump float;
#endif
#else
#include "voxel/tiles.glsl"
#endif

#if defined(SEPARATE_TILES)
#define Layer FINE vec2 // its uv
#else
#define Layer vec4 // its uv, and its tile
#endif

varying Layer v_first;
#if LAYERS > 1
varying Layer v_second;
varying vec3 v_claims;
#endif
#if LAYERS > 2
varying Layer v_third;
#endif
varying vec4 v_light; // a: the haze

#ifdef VERTEX
#include "voxel/light.glsl"
#include "voxel/vertex.glsl"
#include "voxel/wander.glsl"

uniform vec4 u_tiling; // the chunk's corner in repeats, less whole ones, and repeats to a voxel

invariant gl_Position; // for voxel/cursor.glsl

// Each layer's side: 0.5 for x, 1.5 for y and 2.5 for z, with the sign of the way that it faces.
vec3 layer_sides() {
    const float BIAS = 128.0, SIDES = 6.0;
    vec3 rest = floor((a_normal.w + BIAS + 0.5) / vec3(1.0, SIDES, SIDES * SIDES));
    return rest - SIDES * vec3(rest.yz, 0.0) - 2.5;
}

// The uv is that of lib/triplanar.glsl.
Layer layer_of(vec3 tiled, float material, float side) {
    bool is_level = abs(side) == 1.5;
    float across = abs(side) < 1.0 ? -tiled.z : tiled.x;
    vec2 uv = vec2(side < 0.0 ? -across : across, is_level ? tiled.z : -tiled.y);
#ifdef SEPARATE_TILES
    return uv;
#else
    return vec4(uv, atlas_tile(tile_of(material, side == 1.5)));
#endif
}

void main() {
    const vec3 PATCHES = vec3(0.13);
    vec3 position = in_chunk() + u_offset;
    vec3 tiled = u_tiling.xyz + in_chunk() * u_tiling.w;
#ifdef VIEW_LIT
    Waves waves = waves_at(in_pattern(position));
    tiled += wander(waves) * u_tiling.w;
    vec3 light = matte_light(vertex_normal(), a_color.zw) * patch_tint(dot(waves.quick, PATCHES));
    float distant = haze(distance(u_eye, position));
    v_light = vec4(light * (1.0 - distant), distant);
#else
    v_light = vec4(1.0, 1.0, 1.0, 0.0);
#endif
    vec3 sides = layer_sides();
    v_first = layer_of(tiled, a_data.x, sides.x);
#if LAYERS > 1
    v_second = layer_of(tiled, a_data.y, sides.y);
    v_claims = vertex_claims();
#endif
#if LAYERS > 2
    v_third = layer_of(tiled, a_data.z, sides.z);
#endif
    gl_Position = u_projection * vec4(over_horizon(position), 1.0);
}
#endif

#ifdef FRAGMENT
#include "voxel/borders.glsl"

#ifdef SEPARATE_TILES
uniform sampler2D u_first, u_second, u_third;

#define LAYER_COLOR(tile, layer) texture2D(tile, layer)
#else
#define LAYER_COLOR(tile, layer) atlas_sample_cheaply(layer.xy, layer.zw)
#endif

#if LAYERS > 1
vec3 shares_of(vec3 claims, vec3 heights) {
#ifdef VIEW_LIT
    vec3 steep = 4.0 * heights * heights; // in place of the noise that frays them at high quality
    return interlock(claims, steep * steep * steep);
#else
    return claims / (claims.x + claims.y + claims.z);
#endif
}
#endif

void main() {
    vec4 first = LAYER_COLOR(u_first, v_first);
#if LAYERS == 1
    vec3 color = first.rgb;
#elif LAYERS == 2
    vec4 second = LAYER_COLOR(u_second, v_second);
    vec3 color = mix(first.rgb, second.rgb, shares_of(vec3(v_claims.xy, 0.0), vec3(first.a, second.a, 0.0)).y);
#else
    vec4 second = LAYER_COLOR(u_second, v_second), third = LAYER_COLOR(u_third, v_third);
    vec3 color = mat3(first.rgb, second.rgb, third.rgb) * shares_of(v_claims, vec3(first.a, second.a, third.a));
#endif
    gl_FragColor = vec4(color * v_light.rgb + u_horizon * v_light.a, 1.0);
}
#endif
