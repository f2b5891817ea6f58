/* A live level, whose brushes are shapes on a grid. A nonzero one adds, and an even-odd one carves.
 */
#include <string.h>

#include "ground.h"
#include "lib/terrain/rings.h"
#include "sward/terrain.h"

enum { MOST_EDITS = 12, SAMPLES = 24, MOST_CHUNKS = 4096 };

static sward_art *make_art(grid g, const uint8_t *options) {
    static uint8_t pixels[16 * 4 * 4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    const sward_image image = {.width = 4 + options[REPEAT] % 13, .height = 4, .pixels = pixels};
    const sward_art_decoration bush = {"bush", .image = image};
    const sward_art_theme theme = {.fill = image,
                                   .grass = {image, .cap = image},
                                   .rock = {image, .outer = image},
                                   .decorations = &bush,
                                   .decoration_count = 1};
    sward_art_options look = sward_art_defaults();
    look.width = ldexp(g.step, options[WIDTH] % 6) * 1.5;
    look.outset = fmin(options[OUTSET] / 128.0, 1);
    look.corners = (sward_art_corners)(options[WIDTH] / 64);
    sward_art *art = sward_art_create(&theme, 1, &look, NULL);
    REQUIRE(art);
    return art;
}

static double fill_area(const sward_terrain *terrain) {
    static const sward_terrain_chunk *chunks[MOST_CHUNKS];
    const size_t count = sward_terrain_visible(terrain, NULL, chunks, MOST_CHUNKS);
    double area = 0;
    REQUIRE(count <= MOST_CHUNKS);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < chunks[i]->index_count; k += 3) {
            sward_point at[3];
            for (size_t corner = 0; corner < 3; corner++) {
                const sward_terrain_vertex *v =
                    &chunks[i]->vertices[chunks[i]->indices[k + corner]];
                REQUIRE(
                    isfinite(v->position[0] + v->position[1] + v->uv[0] + v->uv[1] + v->data[0]));
                at[corner] = (sward_point){v->position[0], v->position[1]};
            }
            area -= chunks[i]->part
                        ? 0
                        : sward_cross(sward_sub(at[1], at[0]), sward_sub(at[2], at[0])) / 2;
        }
    }
    return area;
}

/* The last brush that has the point decides. */
static void require_as_edited(const sward_terrain *terrain, const sward_shape *brushes,
                              size_t count, sward_point p, double blur) {
    bool is_ground = false;
    for (const sward_shape *brush = brushes; brush < brushes + count; brush++) {
        if (distance_to(&brush->rings, p) < blur)
            return;
        is_ground = winding_round(&brush->rings, p) ? brush->rule == SWARD_NONZERO : is_ground;
    }
    REQUIRE(sward_terrain_contains(terrain, p, NULL) == is_ground);
}

static void edit(sward_terrain *terrain, sward_shape *shape) {
    sward_rings *rings = &shape->rings;
    if (rings->ring_count)
        rings->ends[0] = (uint32_t)rings->point_count;
    rings->ring_count = rings->ring_count > 0;
    const sward_terrain_brush brush = sward_terrain_polygon(rings->points, rings->point_count);
    sward_error error = {0};
    sward_terrain_changes changes;
    SUCCEEDS((shape->rule == SWARD_NONZERO ? sward_terrain_add
                                           : sward_terrain_carve)(terrain, &brush, &error),
             &error);
    SUCCEEDS(sward_terrain_update(terrain, &changes, &error), &error);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    const uint8_t *options = sward_cursor_bytes(&input, OPTIONS);
    if (input.overran)
        return;
    const grid g = grid_of(options);
    sward_art *art = make_art(g, options);
    const bool breaks = options[STEP] & 64;
    const sward_terrain_options how = {
        art, options[STEP] & 128 ? SWARD_TERRAIN_CONVEX : SWARD_TERRAIN_CHAINS,
        breaks ? 50 * g.step : 0, .shade_cells = 256};
    sward_terrain *terrain = sward_terrain_create(NULL, 0, &how, NULL);
    REQUIRE(terrain);
    sward_shape brushes[MOST_EDITS];
    size_t count = 0;
    while (count < MOST_EDITS && sward_cursor_left(&input) >= 3) {
        take_shape(&input, g, &brushes[count]);
        edit(terrain, &brushes[count++]);
    }
    const double blur = (fabs(g.origin) + GRID * g.step) * 1e-6;
    for (size_t i = OPTIONS; !breaks && i + 6 <= size && i < OPTIONS + 3 * SAMPLES; i += 3)
        require_as_edited(terrain, brushes, count,
                          point_on(g, (data[i + 1] + data[i + 4]) / 2.0 + 0.137,
                                   (data[i + 2] + data[i + 5]) / 2.0 - 0.291),
                          blur);
    sward_rings outline;
    REQUIRE(sward_terrain_outline(terrain, (sward_terrain_layer){0}, &outline, NULL));
    double area = fill_area(terrain);
    for (size_t ring = 0; ring < outline.ring_count; ring++)
        area -= sward_ring_area(&outline, ring);
    REQUIRE(fabs(area) <= 0.01 * g.step * (g.step + sward_rings_length(&outline)));
    sward_rings_destroy(&outline);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
    for (size_t i = 0; i < count; i++)
        sward_rings_destroy(&brushes[i].rings);
}
