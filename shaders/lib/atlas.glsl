// Repeating, mipmapped tiles from one texture: an array on ES3, a flat pyramid on ES2.
//
//     vertex:    v_tile = atlas_tile(number);
//     fragment:  AtlasPoint at = atlas_point(uv);        // outside any branch
//                vec4 color = atlas_sample(at, v_tile);
//
// The flat pyramid holds every mip level of each tile, inside a wrapped border of one texel, in a
// plain GL_LINEAR texture. ES2 may have no derivatives, so the level of detail comes from a probe:
// a tile-sized texture in which each level is one grey.
#ifndef LIB_ATLAS
#define LIB_ATLAS

#if defined(VERTEX) && defined(ES3)

vec2 atlas_tile(float number) {
    return vec2(number, 0.0);
}

#elif defined(VERTEX)

uniform vec3 u_atlas_cells; // width and height of a tile's cell in texels, and cells to a row

vec2 atlas_tile(float number) {
    float row = floor((number + 0.5) / u_atlas_cells.z);
    return vec2(number - row * u_atlas_cells.z, row) * u_atlas_cells.xy;
}

#elif defined(ES3)

uniform sampler2DArray u_atlas;

struct AtlasPoint {
    vec2 uv;
};

AtlasPoint atlas_point(vec2 uv) {
    return AtlasPoint(uv);
}

vec4 atlas_sample(AtlasPoint at, vec2 tile) {
    return texture(u_atlas, vec3(at.uv, tile.x));
}

#else

uniform FINE sampler2D u_atlas;
uniform FINE sampler2D u_atlas_probe;
uniform vec2 u_atlas_texel; // 1 over the atlas's size
uniform vec3 u_atlas_tile;  // a tile's size, its last level, and the level that white would be

struct AtlasPoint {
    vec2 fine, coarse; // texels from the corner of a cell, in the two nearest levels
    float blend;
};

// Level 0 is on the left of the cell, and the others are stacked to its right.
vec2 atlas_in_level(vec2 wrapped, float level, float size) {
    const float BORDER = 1.0;
    float above = u_atlas_tile.x - 2.0 * size + 2.0 * BORDER * (level - 1.0);
    vec2 corner = min(level, 1.0) * vec2(u_atlas_tile.x + 2.0 * BORDER, above);
    return corner + BORDER + wrapped * size;
}

AtlasPoint atlas_point(vec2 uv) {
    float detail = texture2D(u_atlas_probe, uv).r * u_atlas_tile.z;
    float level = min(floor(detail), u_atlas_tile.y - 1.0);
    float size = floor(u_atlas_tile.x * exp2(-level) + 0.5);
    vec2 wrapped = fract(uv);
    return AtlasPoint(atlas_in_level(wrapped, level, size),
                      atlas_in_level(wrapped, level + 1.0, 0.5 * size), detail - level);
}

vec4 atlas_sample(AtlasPoint at, vec2 tile) {
    return mix(texture2D(u_atlas, (tile + at.fine) * u_atlas_texel),
               texture2D(u_atlas, (tile + at.coarse) * u_atlas_texel), at.blend);
}

#endif
#endif
