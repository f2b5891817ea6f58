#include "scenes/voxel/sky.h"

#include <math.h>

enum { SPOKES = 40, RINGS = 26, ROW = SPOKES + 1 }; /* the last spoke lies on the first */

enum { DOUBLINGS = 13 }; /* of the sea's radius from ring to ring, as in shaders/voxel/sea.glsl */
enum { DISC_RING = 6 * SPOKES, FRAME_RING = 6 * 4 }; /* indices */

static const gfx_layout layout = {2 * sizeof(float), {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};

static bool load_frames(gfx_mesh *mesh, problem *why) {
    static const float corners[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint16_t quad[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    float vertices[4 * (DOUBLINGS + 1)][2];
    uint16_t indices[FRAME_RING * DOUBLINGS];
    for (size_t i = 0; i < SWARD_COUNT(vertices); i++)
        for (size_t axis = 0; axis < 2; axis++)
            vertices[i][axis] =
                i < 4 ? 0 : ldexpf(corners[i % 4][axis], (int32_t)(i / 4) - DOUBLINGS);
    for (size_t i = 0; i < SWARD_COUNT(indices); i++)
        indices[i] =
            (uint16_t)(4 * (i / FRAME_RING + quad[i % 6][0]) + (i / 6 + quad[i % 6][1]) % 4);
    return gfx_mesh_load(mesh,
                         &(gfx_geometry){&layout, GFX_TRIANGLES, vertices, indices,
                                         SWARD_COUNT(vertices), SWARD_COUNT(indices), false},
                         why);
}

const gfx_mesh *voxel_sea_mesh(const voxel_sky *sky, bool is_low) {
    return is_low ? &sky->disc : &sky->frames;
}

int32_t voxel_sea_indices_within(bool is_low, float share) {
    const float doublings = log2f(fmaxf(ldexpf(fminf(share, 1), DOUBLINGS) + (float)is_low, 1));
    return is_low ? (int32_t)(doublings * RINGS / DOUBLINGS) * DISC_RING
                  : (int32_t)doublings * FRAME_RING;
}

static bool load_disc(gfx_mesh *mesh, problem *why) {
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

static bool stage_asset(workspace *ws, const char *name, texture_kind kind, texture_style style,
                        gfx_texture *texture, problem *why) {
    const path file = path_join(ws->assets.text, name);
    sward_image image;
    const bool staged = workspace_read_image(ws, file.text, &image, why) &&
                        texture_stage(&image, kind, style, texture, why);
    sward_image_destroy(&image);
    return staged;
}

bool voxel_sky_stage(voxel_sky *sky, workspace *ws, texture_style style, problem *why) {
    const char *clouds = settings_are_low(&ws->settings) ? "clouds-small.png" : "clouds.png";
    return stage_asset(ws, clouds, TEXTURE_STRIP, style, &sky->clouds, why) &&
           stage_asset(ws, "ripples.png", TEXTURE_TILE, style, &sky->ripples, why);
}

bool voxel_sky_upload(voxel_sky *sky, problem *why) {
    gfx_texture_upload(&sky->clouds);
    gfx_texture_upload(&sky->ripples);
    return gfx_mesh_load_square(&sky->square, why) && load_disc(&sky->disc, why) &&
           load_frames(&sky->frames, why);
}

void voxel_sky_destroy(voxel_sky *sky) {
    gfx_texture_destroy(&sky->clouds);
    gfx_texture_destroy(&sky->ripples);
    gfx_mesh_destroy(&sky->square);
    gfx_mesh_destroy(&sky->disc);
    gfx_mesh_destroy(&sky->frames);
}
