#include "lib/export/charts.h"

#include "lib/base/scalar.h"
#include "lib/base/sort.h"
#include "lib/export/scanline.h"

#define LEAST_FACING 0.42F /* the cosine to its chart's axis, which limits a triangle's stretch */
#define OTHER_LAYER 4.5F   /* voxels along the axis, past which two in one cell overlap */

/* How deep the latest chart that came to a cell of its projection is there. */
typedef struct cover {
    uint32_t chart;
    float depth;
} cover;

typedef struct charter {
    const sward_region *region;
    const uint32_t *indices;
    size_t count;                   /* triangles */
    uint32_t *first_use, *next_use; /* by vertex and by corner: lists of the corners at a vertex */
    bool *is_taken;
    uint32_t *order; /* the triangles that are taken, which is also the queue */
    size_t taken;
    cover *covers;
    int32_t side; /* of those, by u and v from minus half of it */
    sward_charts *charts;
} charter;

static sward_vec3 facing_of(const charter *c, size_t triangle) {
    return sward_region_facing(c->region, c->indices + 3 * triangle);
}

static bool visit(charter *c, float u, float v, float depth, bool marks) {
    const int32_t half = c->side / 2;
    cover *at = &c->covers[(sward_clampi((int32_t)lrintf(v), -half, half) + half) * c->side +
                           sward_clampi((int32_t)lrintf(u), -half, half) + half];
    const bool is_free = at->chart != c->charts->count || fabsf(at->depth - depth) < OTHER_LAYER;
    if (marks)
        *at = (cover){(uint32_t)c->charts->count, depth};
    return is_free;
}

/* Whether the latest chart has nothing over or under it; and with `marks`, takes its cells. */
static bool covers(charter *c, size_t triangle, bool marks) {
    sward_chart *chart = &c->charts->items[c->charts->count - 1];
    float u[3], v[3], depths[3];
    bool is_free = true;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t vertex = c->indices[3 * triangle + i];
        float uv[2];
        sward_chart_uv(chart->axis, chart->sign, sward_region_place(c->region, vertex), uv);
        u[i] = uv[0];
        v[i] = uv[1];
        depths[i] = c->region->vertices.items[vertex].position[chart->axis];
        is_free &= visit(c, u[i], v[i], depths[i], marks);
        for (size_t k = 0; marks && k < 2; k++) {
            chart->low[k] = fminf(chart->low[k], uv[k]);
            chart->high[k] = fmaxf(chart->high[k], uv[k]);
        }
    }
    const sward_scanline lines = sward_scanline_of(u, v, 0);
    for (int32_t row = lines.first_row, span[2]; row < lines.end_row; row++) {
        for (sward_scanline_span(&lines, row, span); span[0] < span[1]; span[0]++) {
            float depth = 0;
            for (size_t i = 0; i < 3; i++)
                depth += depths[i] * sward_scanline_weight(&lines, i, (float)span[0], (float)row);
            is_free &= visit(c, (float)span[0], (float)row, depth, marks);
        }
    }
    return is_free;
}

static void take(charter *c, size_t triangle) {
    covers(c, triangle, true);
    c->is_taken[triangle] = true;
    c->order[c->taken++] = (uint32_t)triangle;
}

static void take_neighbours(charter *c, const sward_chart *chart, size_t triangle) {
    for (size_t i = 0; i < 3; i++) {
        const uint32_t from = c->indices[3 * triangle + i];
        for (uint32_t use = c->first_use[c->indices[3 * triangle + (i + 1) % 3]]; use;
             use = c->next_use[use - 1]) {
            const size_t other = (use - 1) / 3;
            float normal[3];
            if (c->is_taken[other] || c->indices[3 * other + use % 3] != from)
                continue;
            sward_vec3_store(sward_vec3_unit(facing_of(c, other)), normal);
            if (normal[chart->axis] * chart->sign > LEAST_FACING && covers(c, other, false))
                take(c, other);
        }
    }
}

static bool grow_chart(charter *c, size_t seed) {
    float normal[3];
    sward_vec3_store(facing_of(c, seed), normal);
    size_t axis = fabsf(normal[0]) > fabsf(normal[1]) ? 0 : 1;
    axis = fabsf(normal[2]) > fabsf(normal[axis]) ? 2 : axis;
    const size_t first = c->taken;
    if (!SWARD_PUSH(*c->charts, (sward_chart){axis,
                                              normal[axis] < 0 ? -1 : 1,
                                              3 * first,
                                              0,
                                              {HUGE_VALF, HUGE_VALF},
                                              {-HUGE_VALF, -HUGE_VALF},
                                              normal[1] < 0 && normal[0] == 0 && normal[2] == 0}))
        return false;
    sward_chart *chart = &c->charts->items[c->charts->count - 1];
    take(c, seed);
    for (size_t next = first; next < c->taken; next++)
        take_neighbours(c, chart, c->order[next]);
    chart->count = 3 * (c->taken - first);
    chart->is_underside &= chart->high[0] - chart->low[0] > SWARD_CHUNK ||
                           chart->high[1] - chart->low[1] > SWARD_CHUNK;
    return true;
}

/* Those that face most squarely along an axis are the first seeds. */
static bool grow_charts(charter *c) {
    sward_keyed *seeds = sward_alloc_raw(c->count, sizeof *seeds);
    for (uint32_t i = 0; seeds && i < c->count; i++) {
        const sward_vec3 n = sward_vec3_unit(facing_of(c, i));
        seeds[i] = (sward_keyed){
            (uint32_t)(UINT8_MAX *
                       sward_clampf(1 - fmaxf(fabsf(n.y), 0.9F * fmaxf(fabsf(n.x), fabsf(n.z))), 0,
                                    1)),
            i};
        for (uint32_t corner = 3 * i; corner < 3 * i + 3; corner++) {
            c->next_use[corner] = c->first_use[c->indices[corner]];
            c->first_use[c->indices[corner]] = corner + 1;
        }
    }
    bool grown = seeds && sward_sort_keyed(seeds, c->count, 8);
    for (size_t i = 0; grown && i < c->count; i++)
        grown = c->is_taken[seeds[i].id] || grow_chart(c, seeds[i].id);
    sward_free(seeds);
    return grown;
}

bool sward_charts_make(const sward_region *region, sward_indices *indices, sward_charts *charts) {
    const size_t count = indices->count / 3;
    const int32_t side =
        2 * (int32_t)sward_max(sward_max(region->size[0], region->size[1]), region->size[2]) + 1;
    uint32_t *before = sward_alloc_copy(indices->items, indices->count, sizeof *before);
    charter c = {.region = region,
                 .indices = before,
                 .count = count,
                 .first_use = sward_alloc(region->vertices.count, sizeof *c.first_use),
                 .next_use = sward_alloc_raw(indices->count, sizeof *c.next_use),
                 .is_taken = sward_alloc(count, sizeof *c.is_taken),
                 .order = sward_alloc(count, sizeof *c.order),
                 .covers = sward_alloc((size_t)side * (size_t)side, sizeof *c.covers),
                 .side = side,
                 .charts = charts};
    const bool made =
        before && c.first_use && c.next_use && c.is_taken && c.order && c.covers && grow_charts(&c);
    for (size_t i = 0; made && i < indices->count; i++)
        indices->items[i] = before[3 * (size_t)c.order[i / 3] + i % 3];
    sward_free(before);
    sward_free(c.first_use);
    sward_free(c.next_use);
    sward_free(c.is_taken);
    sward_free(c.order);
    sward_free(c.covers);
    return made;
}
