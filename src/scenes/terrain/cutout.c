#include "scenes/terrain/cutout.h"

#include "lib/base/scalar.h"

#define FAR_BELOW 16.0F /* heights of the picture */

enum { MARGIN = 2 }; /* texels that filtering can spread over */
enum { COLUMNS = 64, CORNERS = 4, QUAD_INDICES = 6 };

/* Rows of the picture. Nothing shows above `first` or from `end`, and all is opaque from `solid`.
 */
typedef struct column {
    int32_t first, solid, end;
} column;

/* A rectangle for each column of each repeat at most. */
typedef struct slats {
    float corners[CUTOUT_REPEATS * COLUMNS][CORNERS][2];
    uint16_t indices[CUTOUT_REPEATS * COLUMNS][QUAD_INDICES];
    size_t count;
} slats;

static column measure_column(const sward_image *picture, int32_t index) {
    const int32_t width = picture->width;
    const int32_t left = index * width / COLUMNS - MARGIN;
    const int32_t start = (left % width + width) % width;
    const int32_t count = (width + COLUMNS - 1) / COLUMNS + 2 * MARGIN;
    column c = {.first = picture->height};
    for (int32_t y = 0; y < picture->height; y++) {
        const uint8_t *alphas = sward_image_at(picture, 0, y) + 3;
        uint8_t any = 0;
        uint8_t all = UINT8_MAX;
        for (int32_t i = 0, x = start; i < count; i++, x = x + 1 < width ? x + 1 : 0) {
            any |= alphas[(size_t)x * 4];
            all &= alphas[(size_t)x * 4];
        }
        c.first = any && y < c.first ? y : c.first;
        c.end = any ? y + 1 : c.end;
        c.solid = all < UINT8_MAX ? y + 1 : c.solid;
    }
    return c;
}

static void add_slat(slats *s, int32_t index, float top, float bottom) {
    static const uint16_t order[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};
    if (top >= bottom)
        return;
    for (int32_t i = 0; i < CORNERS; i++) {
        const int32_t side = index + i % 2;
        s->corners[s->count][i][0] = (float)side / COLUMNS;
        s->corners[s->count][i][1] = i < 2 ? top : bottom;
    }
    for (size_t i = 0; i < QUAD_INDICES; i++)
        s->indices[s->count][i] = (uint16_t)(s->count * CORNERS + order[i]);
    s->count++;
}

static bool load_slats(gfx_mesh *mesh, const slats *s, problem *why) {
    static const gfx_layout layout = {2 * sizeof(float), {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};
    return gfx_mesh_stage(mesh,
                          &(gfx_geometry){&layout, GFX_TRIANGLES, s->corners, s->indices[0],
                                          s->count * CORNERS, s->count * QUAD_INDICES, false},
                          why);
}

/* The v that is a margin below a row. */
static float below(const sward_image *picture, int32_t row) {
    return row < picture->height ? (float)(row + MARGIN) / (float)picture->height : FAR_BELOW;
}

bool cutout_stage(cutout *shape, const sward_image *picture, problem *why) {
    slats solid = {0};
    slats fringe = {0};
    shape->solid_from = 0;
    for (int32_t i = 0; i < COLUMNS; i++) {
        const column c = measure_column(picture, i);
        const float top =
            (float)sward_clampi(c.first - MARGIN, 0, c.first) / (float)picture->height;
        const float solid_from = below(picture, c.solid);
        shape->has_top |= c.first == 0;
        for (int32_t index = i - COLUMNS; index <= i; index += COLUMNS) {
            if (c.end)
                add_slat(&fringe, index, top, fminf(solid_from, below(picture, c.end)));
            add_slat(&solid, index, solid_from, FAR_BELOW);
        }
        shape->solid_from = fmaxf(shape->solid_from, solid_from);
    }
    return load_slats(&shape->solid, &solid, why) && load_slats(&shape->fringe, &fringe, why);
}

void cutout_destroy(cutout *shape) {
    gfx_mesh_destroy(&shape->solid);
    gfx_mesh_destroy(&shape->fringe);
}
