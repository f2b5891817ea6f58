#include "lib/terrain/rings.h"

#include "lib/base/fail.h"
#include "lib/base/public.h"

/* Leaves room in 32 bits for the points that crossings add, and for ids made by doubling. */
#define MAX_POINTS (UINT32_C(1) << 28)

void sward_ring_add(sward_ring_builder *builder, sward_point point) {
    if (builder->points.count >= MAX_POINTS || !SWARD_PUSH(builder->points, point))
        builder->failed = true;
}

static void end_ring(sward_ring_builder *builder, size_t fewest) {
    const size_t start = builder->ends.count ? builder->ends.items[builder->ends.count - 1] : 0;
    if (builder->points.count < start + fewest)
        builder->points.count = start;
    else if (!SWARD_PUSH(builder->ends, (uint32_t)builder->points.count))
        builder->failed = true;
}

void sward_ring_close(sward_ring_builder *builder) {
    end_ring(builder, 3);
}

void sward_ring_end_path(sward_ring_builder *builder) {
    end_ring(builder, 2);
}

bool sward_ring_finish(sward_ring_builder *builder, sward_rings *rings) {
    sward_ring_close(builder);
    const bool built = !builder->failed;
    *rings = (sward_rings){builder->points.items, builder->ends.items, builder->points.count,
                           builder->ends.count};
    *builder = (sward_ring_builder){0};
    if (!built)
        sward_rings_destroy(rings);
    return built;
}

void sward_ring_discard(sward_ring_builder *builder) {
    sward_free(builder->points.items);
    sward_free(builder->ends.items);
    *builder = (sward_ring_builder){0};
}

SWARD_PUBLIC void sward_rings_destroy(sward_rings *rings) {
    sward_free(rings->points);
    sward_free(rings->ends);
    *rings = (sward_rings){0};
}

static bool check_ends(const sward_rings *rings, sward_error *error) {
    for (size_t ring = 1; ring < rings->ring_count; ring++)
        if (rings->ends[ring] < rings->ends[ring - 1])
            return SWARD_FAIL(error, "ring %zu ends before it starts", ring);
    const size_t last = sward_ring_start(rings, rings->ring_count);
    return last == rings->point_count ||
           SWARD_FAIL(error, "the rings end after %zu points, but there are %zu", last,
                      rings->point_count);
}

bool sward_rings_check(const sward_rings *rings, sward_error *error) {
    if (!check_ends(rings, error))
        return false;
    for (size_t i = 0; i < rings->point_count; i++)
        if (!sward_in_range(rings->points[i]))
            return SWARD_FAIL(error, "point %zu is not a number within %g of zero", i,
                              SWARD_COORDINATE_LIMIT);
    return true;
}

bool sward_rings_cut_long(const sward_rings *rings, double longest, sward_rings *cut) {
    sward_ring_builder builder = {0};
    builder.failed = !SWARD_RESERVE(builder.points, rings->point_count);
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        for (uint32_t i = start; i < rings->ends[ring]; i++) {
            const sward_segment edge = {rings->points[i],
                                        rings->points[i + 1 < rings->ends[ring] ? i + 1 : start]};
            const uint32_t pieces = sward_edge_pieces(edge, longest);
            sward_ring_add(&builder, edge.from);
            for (uint32_t piece = 0; piece + 1 < pieces; piece++)
                sward_ring_add(&builder, sward_edge_piece_end(edge, longest, piece));
        }
        sward_ring_close(&builder);
    }
    return sward_ring_finish(&builder, cut);
}

double sward_ring_area(const sward_rings *rings, size_t ring) {
    const uint32_t start = sward_ring_start(rings, ring);
    const sward_point *points = rings->points;
    double twice = 0;
    for (uint32_t i = start + 2; i < rings->ends[ring]; i++)
        twice += sward_cross(sward_sub(points[i - 1], points[start]),
                             sward_sub(points[i], points[start]));
    return twice / 2;
}

double sward_ring_length(const sward_rings *rings, size_t ring) {
    const uint32_t end = rings->ends[ring];
    double length = 0;
    for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++)
        length += sward_distance(rings->points[before], rings->points[i]);
    return length;
}

double sward_rings_length(const sward_rings *rings) {
    double length = 0;
    for (size_t ring = 0; ring < rings->ring_count; ring++)
        length += sward_ring_length(rings, ring);
    return length;
}

int32_t sward_rings_winding(const sward_rings *rings, sward_point point) {
    int32_t winding = 0;
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = sward_ring_start(rings, ring), before = end - 1; i < end; before = i++)
            winding += sward_segment_winding(
                (sward_segment){rings->points[before], rings->points[i]}, point);
    }
    return winding;
}
