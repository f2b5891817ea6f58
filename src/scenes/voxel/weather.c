#include "scenes/voxel/weather.h"

#include "scenes/skin.h"

enum { SPOKES = 40, RINGS = 26, ROW = SPOKES + 1 }; /* the last spoke lies on the first */

static bool load_disc(gfx_mesh *mesh, problem *why) {
    static const gfx_layout layout = {2 * sizeof(float), {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};
    static const uint16_t corners[] = {0, 1, ROW, ROW, 1, ROW + 1};
    float vertices[ROW * (RINGS + 1)][2];
    uint16_t indices[SWARD_COUNT(corners) * SPOKES * RINGS];
    size_t count = 0;
    for (size_t ring = 0; ring <= RINGS; ring++) {
        for (size_t spoke = 0; spoke <= SPOKES; spoke++) {
            const size_t at = ring * ROW + spoke;
            vertices[at][0] = (float)spoke / SPOKES;
            vertices[at][1] = (float)ring / RINGS;
            for (size_t i = 0; ring < RINGS && spoke < SPOKES && i < SWARD_COUNT(corners); i++)
                indices[count++] = (uint16_t)(at + corners[i]);
        }
    }
    const gfx_geometry geometry = {&layout, GFX_TRIANGLES, vertices, indices, SWARD_COUNT(vertices),
                                   count,   false};
    return gfx_mesh_load(mesh, &geometry, why);
}

bool weather_load(weather *w, stage *s, problem *why) {
    w->is_low = stage_is_low(s);
    const char *clouds = w->is_low ? "clouds-small.png" : "clouds.png";
    return skin_load_asset(s, PART_WEATHER, clouds, SKIN_STRIP, &w->clouds, why) &&
           skin_load_asset(s, PART_WEATHER, "ripples.png", SKIN_TILE, &w->ripples, why) &&
           gfx_mesh_load_square(&w->square, why) && load_disc(&w->disc, why);
}

void weather_destroy(weather *w) {
    gfx_texture_destroy(&w->clouds);
    gfx_texture_destroy(&w->ripples);
    gfx_mesh_destroy(&w->square);
    gfx_mesh_destroy(&w->disc);
}
