// The ground's tiles, projected as sward does. For both stages of GLSL ES 1.00 or 3.00, in highp.
@atlas.glsl@
@triplanar.glsl@
// How many materials there are, the first with a side tile, and how many have one.
const vec3 GROUND_MATERIALS = vec3(@materials@);
const bool GROUND_IS_PIXEL_ART = @is_pixel_art@;
const bool GROUND_SNAPS_LEVEL = @snaps_level@;

// The numbers of a material's top tile and its side. One past the last counts round again.
vec2 ground_tiles(float id) {
    float material = id - GROUND_MATERIALS.x * floor((id + 0.5) / GROUND_MATERIALS.x);
    float side = material - GROUND_MATERIALS.y;
    bool has_side = side >= 0.0 && side < GROUND_MATERIALS.z;
    return vec2(material, has_side ? GROUND_MATERIALS.x + side : material);
}

AtlasPoint ground_point(vec2 uv) {
    AtlasPoint at = atlas_point(uv);
    if (GROUND_IS_PIXEL_ART)
        at = atlas_point_at(floor(atlas_places(at)) + 0.5, at.blend);
    if (GROUND_SNAPS_LEVEL)
        at.blend = step(0.5, at.blend);
    return at;
}

// Ceilings wear the side tile.
vec3 ground_material(AtlasPoint x, AtlasPoint y, AtlasPoint z, vec3 normal, float id) {
    vec2 tiles = ground_tiles(floor(id + 0.5));
    vec2 side = atlas_tile(tiles.y);
    vec3 weights = triplanar_weights(normal);
    return weights.x * atlas_sample(x, side).rgb +
           weights.y * atlas_sample(y, normal.y > 0.0 ? atlas_tile(tiles.x) : side).rgb +
           weights.z * atlas_sample(z, side).rgb;
}

// The colour, in sRGB. `tiled` is the position in repeats of a tile. Call it outside any branch.
vec3 ground_color(vec3 tiled, vec3 normal, vec3 ids, vec3 weights) {
    normal = normalize(normal + vec3(0.0, 1e-4, 0.0));
    AtlasPoint x = ground_point(triplanar_uv_x(tiled, normal));
    AtlasPoint y = ground_point(triplanar_uv_y(tiled, normal));
    AtlasPoint z = ground_point(triplanar_uv_z(tiled, normal));
    vec3 color = weights.x * ground_material(x, y, z, normal, ids.x);
    if (weights.y > 0.0)
        color += weights.y * ground_material(x, y, z, normal, ids.y);
    if (weights.z > 0.0)
        color += weights.z * ground_material(x, y, z, normal, ids.z);
    return color / (weights.x + weights.y + weights.z);
}
