/* What the tests of sward/terrain.h share: plain art, rough ground, and a copy of
 * what updates have given out, kept as a game would. */
#ifndef TESTS_TERRAIN_RIG_H
#define TESTS_TERRAIN_RIG_H

#include "lib/terrain/plane.h"
#include "support.h"
#include "sward/terrain.h"

/* Two styles, 16 wide. The first has one of everything. Each image has its number as its red. */
static inline sward_art *plain_art(sward_art_corners corners) {
    static uint8_t pixels[10][64 * 64 * 4];
    static const int32_t sizes[10][2] = {{64, 64}, {64, 16}, {64, 16}, {64, 20}, {48, 12},
                                         {8, 16},  {20, 20}, {32, 8},  {30, 50}, {8, 24}};
    sward_image images[10];
    for (size_t i = 0; i < 10; i++) {
        for (size_t k = 0; k < sizeof pixels[i]; k++)
            pixels[i][k] = k % 4 == 3 ? UINT8_MAX : k % 4 ? (uint8_t)(k / 4) : (uint8_t)i;
        images[i] = (sward_image){.pixels = pixels[i], .width = sizes[i][0], .height = sizes[i][1]};
    }
    const sward_art_strip moss = {images[7], .slopes = {20, 100}, .facing = -1, .layer = 1};
    const sward_art_decoration plants[] = {{"tree", images[8], .spacing = 4},
                                           {"vine", images[9], .pose = SWARD_HANGS, .spacing = 2}};
    const sward_art_theme themes[] = {{.fill = images[0],
                                       .grass = {images[1], &images[2], 1, .cap = images[5]},
                                       .rock = {images[3], .inner = images[6]},
                                       .roots = {images[4]},
                                       .strips = &moss,
                                       .strip_count = 1,
                                       .decorations = plants,
                                       .decoration_count = 2},
                                      {"bedrock", .fill = images[0], .grass = {images[3]}}};
    sward_art_options options = sward_art_defaults();
    options.width = 16;
    options.outset = 0.4;
    options.depth = 54;
    options.corners = corners;
    return sward_art_create(themes, 2, &options, NULL);
}

static inline double random_between(uint32_t *seed, double low, double high) {
    return low + (high - low) * random_share(seed);
}

/* A rough hill whose top runs from x = 0, about y = 0, with points 6 apart. Made with no sines. */
static inline sward_terrain *rough_hill(uint32_t count, const sward_terrain_options *options) {
    sward_point *points = calloc(count, sizeof *points);
    CHECK(points);
    uint32_t seed = count;
    double slope = 0;
    for (uint32_t i = 1; i + 2 < count; i++) {
        slope = 0.95 * slope - 0.01 * points[i - 1].y + random_between(&seed, -1.5, 1.5);
        points[i] = (sward_point){6.0 * i, points[i - 1].y + slope + random_between(&seed, -2, 2)};
    }
    points[count - 2] = (sward_point){points[count - 3].x, 400};
    points[count - 1] = (sward_point){0, 400};
    sward_terrain *terrain = sward_terrain_create(
        &(sward_shape){{points, &count, count, 1}, SWARD_NONZERO}, 1, options, NULL);
    free(points);
    return terrain;
}

/* A circle, a capsule, a triangle, or a box on a grid, so that some meet the last ones exactly. */
static inline void random_edit(sward_terrain *terrain, uint32_t *seed, double length) {
    const double x = random_between(seed, -30, length + 30);
    const sward_point at = {x, random_between(seed, -90, 440)};
    sward_point corners[4];
    for (size_t i = 0; i < 4; i++) {
        corners[i].x = at.x + random_between(seed, -60, 60);
        corners[i].y = at.y + random_between(seed, -60, 60);
    }
    const double kind = random_share(seed);
    const double radius = random_between(seed, 2, 45);
    for (size_t i = 0; kind > 0.75 && i < 4; i++)
        corners[i] = (sward_point){20 * (floor(at.x / 20) + (i == 1 || i == 2) * ceil(radius / 10)),
                                   20 * (floor(at.y / 20) + (i > 1))};
    const sward_terrain_brush brush = kind < 0.4 ? sward_terrain_circle(at, radius)
                                      : kind < 0.55
                                          ? sward_terrain_capsule(at, corners[0], radius / 2)
                                          : sward_terrain_polygon(corners, 4);
    sward_error error;
    if (!(random_share(seed) < 0.4 ? sward_terrain_add : sward_terrain_carve)(terrain, &brush,
                                                                              &error))
        check_failed(error.cause, __FILE__, __LINE__);
}

enum { MOST_IDS = 1 << 12 };

typedef struct mirror {
    const sward_terrain_chunk *chunks[MOST_IDS];
    const sward_terrain_collider *colliders[MOST_IDS];
    double loose_area;
} mirror;

static inline void apply_changes(mirror *m, const sward_terrain_changes *changes) {
    for (size_t i = 0; i < changes->removed_chunk_count; i++) {
        CHECK(m->chunks[changes->removed_chunks[i]]);
        m->chunks[changes->removed_chunks[i]] = NULL;
    }
    for (size_t i = 0; i < changes->removed_collider_count; i++) {
        CHECK(m->colliders[changes->removed_colliders[i]]);
        m->colliders[changes->removed_colliders[i]] = NULL;
    }
    for (size_t i = 0; i < changes->chunk_count; i++) {
        CHECK(changes->chunks[i]->id < MOST_IDS && !m->chunks[changes->chunks[i]->id]);
        m->chunks[changes->chunks[i]->id] = changes->chunks[i];
    }
    for (size_t i = 0; i < changes->collider_count; i++) {
        CHECK(changes->colliders[i]->id < MOST_IDS && !m->colliders[changes->colliders[i]->id]);
        m->colliders[changes->colliders[i]->id] = changes->colliders[i];
    }
    for (size_t i = 0; i < changes->fragment_count; i++)
        m->loose_area += changes->fragments[i].area;
}

static inline sward_terrain_changes follow(mirror *m, sward_terrain *terrain) {
    sward_terrain_changes changes;
    CHECK(sward_terrain_update(terrain, &changes, NULL));
    apply_changes(m, &changes);
    return changes;
}

#endif
