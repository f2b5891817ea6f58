// The ground's tiles, projected as sward does, for Godot 3 on GLES2 or GLES3.
// COLOR has a triangle's three material ids, and UV the first two weights.
shader_type spatial;
render_mode specular_disabled;

// Every mip level of each tile, in a wrapped border of one texel; and a texture in which each level
// is one grey, so that a fetch tells which to read.
uniform sampler2D atlas;
uniform sampler2D probe;

const vec3 CELLS = vec3(@atlas_cells@); // a cell's width and height in texels, and cells to a row
const vec2 TEXEL = vec2(@atlas_texel@);
const vec3 TILE = vec3(@atlas_tile@); // its size, its last level, and the probe's level of white
const vec3 MATERIALS = vec3(@materials@); // how many, the first with a side, and how many have one
const bool IS_PIXEL_ART = @is_pixel_art@;
const bool SNAPS_LEVEL = @snaps_level@;
const float REPEATS_PER_VOXEL = @repeats_per_voxel@;
const vec3 ORIGIN = vec3(@origin@); // of the vertices, in repeats

varying vec3 tiled;
varying vec3 facing;
varying vec3 tops;
varying vec3 sides;

void vertex() {
    tiled = ORIGIN + VERTEX * REPEATS_PER_VOXEL;
    facing = NORMAL;
    vec3 ids = floor(COLOR.rgb * 255.0 + 0.5);
    vec3 top = ids - MATERIALS.x * floor((ids + 0.5) / MATERIALS.x);
    vec3 side = top - MATERIALS.y;
    vec3 has_side = step(vec3(-0.5), side) * step(side, vec3(MATERIALS.z - 0.5));
    tops = top;
    sides = mix(top, MATERIALS.x + side, has_side);
}

vec2 cell_of(float tile) {
    float number = floor(tile + 0.5);
    float row = floor((number + 0.5) / CELLS.z);
    return vec2(number - row * CELLS.z, row) * CELLS.xy;
}

// Level 0 is on the left of a cell, and the others are stacked to its right.
vec2 in_level(vec2 uv, float level) {
    float size = floor(TILE.x * exp2(-level) + 0.5);
    vec2 corner = min(level, 1.0) * vec2(TILE.x + 2.0, TILE.x - 2.0 * size + 2.0 * (level - 1.0));
    vec2 at = corner + 1.0 + fract(uv) * size;
    return IS_PIXEL_ART ? floor(at) + 0.5 : at;
}

vec3 tile_color(sampler2D tiles, vec4 at, float blend, float tile) {
    vec2 cell = cell_of(tile);
    return mix(texture(tiles, (cell + at.xy) * TEXEL).rgb,
               texture(tiles, (cell + at.zw) * TEXEL).rgb, blend);
}

vec3 projected(sampler2D tiles, sampler2D greys, vec2 uv, vec3 numbers, vec3 weights) {
    float detail = texture(greys, uv).r * TILE.z;
    float level = min(floor(detail), TILE.y - 1.0);
    float blend = SNAPS_LEVEL ? step(0.5, detail - level) : detail - level;
    vec4 at = vec4(in_level(uv, level), in_level(uv, level + 1.0));
    return weights.x * tile_color(tiles, at, blend, numbers.x) +
           weights.y * tile_color(tiles, at, blend, numbers.y) +
           weights.z * tile_color(tiles, at, blend, numbers.z);
}

void fragment() {
    vec3 normal = normalize(facing + vec3(0.0, 0.0001, 0.0));
    vec3 shown = max(abs(normal) - 0.45, vec3(0.0));
    shown = shown * shown / dot(shown, shown);
    vec3 side = 2.0 * step(vec3(0.0), normal) - 1.0;
    vec3 weights = vec3(UV, 1.0 - UV.x - UV.y);
    vec3 level = normal.y > 0.0 ? tops : sides;
    vec3 srgb =
        shown.x * projected(atlas, probe, vec2(-side.x * tiled.z, -tiled.y), sides, weights) +
        shown.y * projected(atlas, probe, vec2(side.y * tiled.x, tiled.z), level, weights) +
        shown.z * projected(atlas, probe, vec2(side.z * tiled.x, -tiled.y), sides, weights);
    vec3 light = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(vec3(0.04045), srgb));
    ALBEDO = OUTPUT_IS_SRGB ? srgb : light;
    ROUGHNESS = 1.0;
    SPECULAR = 0.0;
}
