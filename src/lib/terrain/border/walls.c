#include "lib/terrain/border/walls.h"

#include "lib/terrain/orient.h"
#include "lib/terrain/rings.h"

static void add_ring(sward_walls *walls, const sward_point *points, uint32_t count) {
    const uint32_t first = walls->count;
    for (uint32_t i = 0; i + walls->are_open < count; i++) {
        const sward_point to = points[i + 1 < count ? i + 1 : 0];
        const sward_point run = sward_sub(to, points[i]);
        const double length = sward_length(run);
        const uint32_t at = walls->count;
        if (length > 0)
            walls->items[walls->count++] =
                (sward_wall){points[i], to, sward_scale(run, 1 / length), length, at - 1, at + 1};
    }
    if (walls->count == first)
        return;
    walls->items[first].before = walls->are_open ? SWARD_NONE : walls->count - 1;
    walls->items[walls->count - 1].next = walls->are_open ? SWARD_NONE : first;
    walls->ends[walls->ring_count++] = walls->count;
}

static sward_segment segment_of(const void *walls, uint32_t item) {
    const sward_wall *wall = (const sward_wall *)walls + item;
    return (sward_segment){wall->from, wall->to};
}

bool sward_walls_build(const sward_rings *rings, bool are_open, sward_walls *walls) {
    *walls = (sward_walls){.items = sward_alloc_raw(rings->point_count, sizeof *walls->items),
                           .ends = sward_alloc(rings->ring_count, sizeof *walls->ends),
                           .are_open = are_open};
    if (!walls->items || !walls->ends)
        return false;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        if (are_open || sward_ring_area(rings, ring) != 0)
            add_ring(walls, rings->points + start, rings->ends[ring] - start);
    }
    return sward_box_tree_build(segment_of, walls->items, walls->count, &walls->tree);
}

void sward_walls_destroy(sward_walls *walls) {
    sward_free(walls->items);
    sward_free(walls->ends);
    sward_box_tree_destroy(&walls->tree);
    *walls = (sward_walls){0};
}

sward_corner sward_corner_between(const sward_wall *wall, const sward_wall *next) {
    const sward_point sum = sward_add(wall->direction, next->direction);
    const sward_point change = sward_sub(wall->direction, next->direction);
    sward_corner corner = {.cosine = sward_length(sum) / 2,
                           .sine = sward_length(change) / 2,
                           .side = sward_orient(wall->from, wall->to, next->to) < 0 ? 1 : -1};
    if (corner.cosine > corner.sine) { /* the longer vector has the surer direction */
        corner.forward = sward_scale(sum, 0.5 / corner.cosine);
        corner.middle = sward_scale(sward_left(corner.forward), corner.side);
    } else {
        corner.middle = sward_scale(change, 0.5 / corner.sine);
        corner.forward = sward_scale(sward_left(corner.middle), -corner.side);
    }
    return corner;
}
