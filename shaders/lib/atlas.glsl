// Repeating, mipmapped tiles from one texture, for either stage of GLSL ES 1.00 or 3.00.
//
//     vertex:    v_tile = atlas_tile(number);            // a highp varying, as uv must be
//     fragment:  AtlasPoint at = atlas_point(uv);        // outside any branch
//                vec4 color = atlas_sample(at, v_tile);
//
// u_atlas is a flat pyramid, as `sward atlas` writes: every mip level of each tile, inside a
// wrapped border of one texel, in a plain GL_LINEAR texture. ES2 may have no derivatives, so the
// level of detail comes from a probe: a tile-sized texture in which each level is one grey.
//
// With ATLAS_ARRAY defined, u_atlas is a texture array instead, and is the only uniform.
// atlas_sample_from() reads a second atlas of the same layout, such as one of normal maps.
// atlas_sample_cheaply(uv, v_tile) needs no point, and from a flat pyramid reads only the nearest
// level, in about half the instructions. It too must be outside any branch.
#ifndef LIB_ATLAS
#define LIB_ATLAS

// A half float cannot address an atlas, so nothing here takes the shader's default precision.
#if defined(GL_FRAGMENT_PRECISION_HIGH) || __VERSION__ >= 300
#define ATLAS_FINE highp
#else
#define ATLAS_FINE mediump
#endif

// Some Adreno drivers keep a struct's members in half floats, even highp ones. So an AtlasPoint also
// holds what its place lost on the way in. On other GPUs that is 0, and the compiler drops it.
#ifdef ATLAS_ARRAY

uniform mediump sampler2DArray u_atlas;

struct AtlasPoint {
    highp vec2 uv, lost;
};

highp vec2 atlas_tile(highp float number) {
    return vec2(number, 0.0);
}

AtlasPoint atlas_point(highp vec2 uv) {
    highp vec2 kept = AtlasPoint(uv, uv).uv;
    return AtlasPoint(uv, uv - kept);
}

mediump vec4 atlas_sample_from(mediump sampler2DArray atlas, AtlasPoint at, highp vec2 tile) {
    highp vec2 kept = at.uv;
    return texture(atlas, vec3(kept + at.lost, tile.x));
}

mediump vec4 atlas_sample(AtlasPoint at, highp vec2 tile) {
    return atlas_sample_from(u_atlas, at, tile);
}

mediump vec4 atlas_sample_cheaply(highp vec2 uv, highp vec2 tile) {
    return atlas_sample(atlas_point(uv), tile);
}

#else

#if __VERSION__ >= 300
#define ATLAS_FETCH texture
#else
#define ATLAS_FETCH texture2D
#endif

uniform ATLAS_FINE sampler2D u_atlas;
uniform ATLAS_FINE sampler2D u_atlas_probe;
uniform ATLAS_FINE vec3 u_atlas_cells; // a cell's width and height in texels, and cells to a row
uniform ATLAS_FINE vec2 u_atlas_texel; // 1 over the atlas's size
uniform ATLAS_FINE vec3 u_atlas_tile;  // a tile's size, its last level, and the level of white

struct AtlasPoint {
    ATLAS_FINE vec4 places, lost; // texels from the corner of a cell, in the two nearest levels
    ATLAS_FINE float blend;
};

AtlasPoint atlas_point_at(ATLAS_FINE vec4 places, ATLAS_FINE float blend) {
    ATLAS_FINE vec4 kept = AtlasPoint(places, places, blend).places;
    return AtlasPoint(places, places - kept, blend);
}

ATLAS_FINE vec4 atlas_places(AtlasPoint at) {
    ATLAS_FINE vec4 kept = at.places;
    return kept + at.lost;
}

// The corner of a tile's cell, in texels.
ATLAS_FINE vec2 atlas_tile(ATLAS_FINE float number) {
    ATLAS_FINE float row = floor((number + 0.5) / u_atlas_cells.z);
    return vec2(number - row * u_atlas_cells.z, row) * u_atlas_cells.xy;
}

// Level 0 is on the left of the cell, and the others are stacked to its right.
ATLAS_FINE vec2 atlas_in_level(ATLAS_FINE vec2 wrapped, ATLAS_FINE float level,
                               ATLAS_FINE float size) {
    const ATLAS_FINE float BORDER = 1.0;
    ATLAS_FINE float above = u_atlas_tile.x - 2.0 * size + 2.0 * BORDER * (level - 1.0);
    ATLAS_FINE vec2 corner = min(level, 1.0) * vec2(u_atlas_tile.x + 2.0 * BORDER, above);
    return corner + BORDER + wrapped * size;
}

AtlasPoint atlas_point(ATLAS_FINE vec2 uv) {
    ATLAS_FINE float detail = ATLAS_FETCH(u_atlas_probe, uv).r * u_atlas_tile.z;
    ATLAS_FINE float level = min(floor(detail), u_atlas_tile.y - 1.0);
    ATLAS_FINE float size = floor(u_atlas_tile.x * exp2(-level) + 0.5);
    ATLAS_FINE vec2 wrapped = fract(uv);
    return atlas_point_at(vec4(atlas_in_level(wrapped, level, size),
                               atlas_in_level(wrapped, level + 1.0, 0.5 * size)), detail - level);
}

ATLAS_FINE vec4 atlas_sample_from(ATLAS_FINE sampler2D atlas, AtlasPoint at, ATLAS_FINE vec2 tile) {
    ATLAS_FINE vec4 places = atlas_places(at);
    return mix(ATLAS_FETCH(atlas, (tile + places.xy) * u_atlas_texel),
               ATLAS_FETCH(atlas, (tile + places.zw) * u_atlas_texel), at.blend);
}

ATLAS_FINE vec4 atlas_sample(AtlasPoint at, ATLAS_FINE vec2 tile) {
    return atlas_sample_from(u_atlas, at, tile);
}

ATLAS_FINE vec4 atlas_sample_cheaply(ATLAS_FINE vec2 uv, ATLAS_FINE vec2 tile) {
    ATLAS_FINE float level = float(int(ATLAS_FETCH(u_atlas_probe, uv).r * u_atlas_tile.z + 0.5));
    ATLAS_FINE vec2 place = atlas_in_level(fract(uv), level, u_atlas_tile.x * exp2(-level));
    return ATLAS_FETCH(u_atlas, (tile + place) * u_atlas_texel);
}

#endif
#endif
