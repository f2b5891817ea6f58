// One material, projected along three axes from its top and side tiles.
#ifndef VOXEL_TILES
#define VOXEL_TILES

#include "lib/atlas.glsl"
#include "lib/triplanar.glsl"

#ifdef VERTEX
uniform vec3 u_materials; // how many there are, the first with a side tile, and how many have one

// A number past the last material counts round again.
float tile_of(float number, bool is_top) {
    float material = number - u_materials.x * floor((number + 0.5) / u_materials.x);
    float side = material - u_materials.y;
    bool wears_side = !is_top && side >= 0.0 && side < u_materials.z;
    return wears_side ? u_materials.x + side : material;
}

// The numbers of the top tile and the side.
vec2 tiles_of(float number) {
    return vec2(tile_of(number, true), tile_of(number, false));
}
#endif

#ifdef FRAGMENT
#ifdef ES3
uniform sampler2DArray u_normal_atlas;
#else
uniform FINE sampler2D u_normal_atlas;
#endif

struct Projections {
    AtlasPoint x, y, z;
    vec3 normal, weights;
};

// `tiled` is a position in repeats of a tile.
Projections project(vec3 tiled, vec3 normal) {
    return Projections(atlas_point(triplanar_uv_x(tiled, normal)),
                       atlas_point(triplanar_uv_y(tiled, normal)),
                       atlas_point(triplanar_uv_z(tiled, normal)), normal,
                       triplanar_weights(normal));
}

// Ceilings wear the side tile, so that grass does not grow on them.
vec2 level_tile(Projections at, vec2 tiles) {
    return atlas_tile(at.normal.y > 0.0 ? tiles.x : tiles.y);
}

// Leaves out the fetches for a projection that has no weight anywhere on the triangle.
#ifdef ONLY_LEVEL
#define ON_WALLS(fetch, nothing) nothing
#else
#define ON_WALLS(fetch, nothing) fetch
#endif
#ifdef ONLY_WALLS
#define ON_LEVEL(fetch, nothing) nothing
#else
#define ON_LEVEL(fetch, nothing) fetch
#endif

// The colour, with the height in alpha.
vec4 material_texel(Projections at, vec2 tiles) {
    vec2 side = atlas_tile(tiles.y);
    return at.weights.x * ON_WALLS(atlas_sample(at.x, side), vec4(0.0)) +
           at.weights.y * ON_LEVEL(atlas_sample(at.y, level_tile(at, tiles)), vec4(0.0)) +
           at.weights.z * ON_WALLS(atlas_sample(at.z, side), vec4(0.0));
}

// Not of unit length, which triplanar_normal() does not need.
vec3 tile_normal(AtlasPoint at, vec2 tile) {
    const float ZERO = 128.0 / 255.0;
    return atlas_sample_from(u_normal_atlas, at, tile).rgb - ZERO;
}

vec4 material_bump(Projections at, vec2 tiles) {
    vec2 side = atlas_tile(tiles.y);
    return triplanar_bump(ON_WALLS(tile_normal(at.x, side), vec3(0.0)),
                          ON_LEVEL(tile_normal(at.y, level_tile(at, tiles)), vec3(0.0)),
                          ON_WALLS(tile_normal(at.z, side), vec3(0.0)), at.normal, at.weights);
}
#endif

#endif
