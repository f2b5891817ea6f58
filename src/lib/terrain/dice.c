#include "lib/terrain/dice.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/fail.h"
#include "lib/terrain/rings.h"
#include "lib/terrain/sweep.h"

/* An end of a segment on the cut: 1 if it arrives there, and -1 if it leaves. */
typedef struct loose_end {
    double along;
    int32_t arrivals;
} loose_end;

typedef struct dicer {
    sward_point cell;
    double most_solid;
    sward_piece_taker *take;
    void *user;
    SWARD_ARRAY(sward_segment) stack; /* the region in hand is on top */
    SWARD_ARRAY(loose_end) ends;
} dicer;

/* What lies on one side of the line x = place, or y = place. */
typedef struct half_plane {
    bool is_y;
    double place, side;
} half_plane;

static double height_in(half_plane half, sward_point point) {
    return ((half.is_y ? point.y : point.x) - half.place) * half.side;
}

static double along_cut(half_plane half, sward_point point) {
    return half.is_y ? point.x : point.y;
}

static sward_point on_cut(half_plane half, double along) {
    return half.is_y ? (sward_point){along, half.place} : (sward_point){half.place, along};
}

static int compare_ends(const void *first, const void *second) {
    const double a = ((const loose_end *)first)->along;
    const double b = ((const loose_end *)second)->along;
    return (a > b) - (a < b);
}

/* Joins the loose ends along the cut, so that the boundary is closed again. */
static bool close_cut(dicer *d, half_plane half) {
    loose_end *ends = d->ends.items;
    if (d->ends.count > 2) {
        qsort(ends, d->ends.count, sizeof *ends, compare_ends);
    } else if (d->ends.count == 2 && ends[0].along > ends[1].along) {
        const loose_end first = ends[0];
        ends[0] = ends[1];
        ends[1] = first;
    }
    int32_t flow = 0;
    for (size_t i = 0; i + 1 < d->ends.count; i++) {
        const sward_point low = on_cut(half, d->ends.items[i].along);
        const sward_point high = on_cut(half, d->ends.items[i + 1].along);
        flow += d->ends.items[i].arrivals;
        for (int32_t k = 0; k < abs(flow) && !sward_same(low, high); k++)
            if (!SWARD_PUSH(d->stack,
                            flow > 0 ? (sward_segment){low, high} : (sward_segment){high, low}))
                return false;
    }
    return true;
}

/* Pushes the part of the region from `first` up that lies in the half. */
static bool push_half(dicer *d, size_t first, half_plane half) {
    const size_t end = d->stack.count;
    if (!SWARD_RESERVE(d->stack, 2 * end - first))
        return false;
    d->ends.count = 0;
    sward_segment *all = d->stack.items;
    size_t top = end;
    for (size_t i = first; i < end; i++) {
        const double from = height_in(half, all[i].from);
        const double to = height_in(half, all[i].to);
        if (from <= 0 && to <= 0)
            continue;
        sward_segment *kept = &all[top++];
        *kept = all[i];
        if (from > 0 && to > 0)
            continue;
        const double along =
            along_cut(half, sward_between(kept->from, kept->to, from / (from - to)));
        *(to > 0 ? &kept->from : &kept->to) = on_cut(half, along);
        if (!SWARD_PUSH(d->ends, (loose_end){along, to > 0 ? -1 : 1}))
            return false;
    }
    d->stack.count = top;
    return close_cut(d, half);
}

static bool is_corner(sward_box box, sward_point point) {
    return (point.x == box.min.x || point.x == box.max.x) &&
           (point.y == box.min.y || point.y == box.max.y);
}

static bool is_solid(const sward_segment *segments, size_t count, sward_box box) {
    double area = 0;
    for (size_t i = 0; count == 4 && i < count; i++) {
        if (!is_corner(box, segments[i].from))
            return false;
        area +=
            sward_cross(sward_sub(segments[i].from, box.min), sward_sub(segments[i].to, box.min));
    }
    return area > 1.5 * (box.max.x - box.min.x) * (box.max.y - box.min.y);
}

/* `span` counts cells. */
static bool dice(dicer *d, size_t first, sward_box span) {
    const size_t end = d->stack.count;
    const sward_point size = sward_sub(span.max, span.min);
    if (first == end)
        return true;
    const sward_box box = {sward_times(span.min, d->cell), sward_times(span.max, d->cell)};
    if (sward_box_size(span) <= d->most_solid && is_solid(d->stack.items + first, end - first, box))
        return d->take(d->user, (sward_region){0}, box);
    if (size.x <= 1 && size.y <= 1)
        return d->take(d->user, (sward_region){d->stack.items + first, end - first}, box);
    const bool is_y = size.y > size.x;
    const double line = is_y ? span.min.y + floor(size.y / 2) : span.min.x + floor(size.x / 2);
    for (int32_t side = -1; side <= 1; side += 2) {
        sward_box part = span;
        sward_point *corner = side < 0 ? &part.max : &part.min;
        *(is_y ? &corner->y : &corner->x) = line;
        const half_plane half = {is_y, line * (is_y ? d->cell.y : d->cell.x), side};
        if (!push_half(d, first, half) || !dice(d, end, part))
            return false;
        d->stack.count = end;
    }
    return true;
}

static bool dice_stack(dicer *d) {
    sward_box box = sward_box_empty();
    for (size_t i = 0; i < d->stack.count; i++)
        box = sward_box_with(box, d->stack.items[i].from);
    sward_box span = sward_box_in_cells(box, d->cell);
    /* A side that is on a line may have been rounded to just past it. */
    span.min.x += (span.min.x + 1) * d->cell.x <= box.min.x;
    span.min.y += (span.min.y + 1) * d->cell.y <= box.min.y;
    span.max.x -= (span.max.x - 1) * d->cell.x >= box.max.x;
    span.max.y -= (span.max.y - 1) * d->cell.y >= box.max.y;
    const bool diced = dice(d, 0, span);
    sward_free(d->stack.items);
    sward_free(d->ends.items);
    return diced;
}

bool sward_dice_region(sward_region region, sward_point cell, double most_solid,
                       sward_piece_taker *take, void *user) {
    dicer d = {.cell = cell, .most_solid = most_solid, .take = take, .user = user};
    if (!sward_grow(&d.stack.items, &d.stack.capacity, 4 * region.count + 1, sizeof(sward_segment)))
        return false;
    while (d.stack.count < region.count)
        d.stack.items[d.stack.count++] = *region.segments++;
    return dice_stack(&d);
}

bool sward_dice_outline(const sward_rings *outline, sward_point cell, sward_piece_taker *take,
                        void *user) {
    dicer d = {.cell = cell, .take = take, .user = user};
    if (!sward_grow(&d.stack.items, &d.stack.capacity, 3 * outline->point_count + 1,
                    sizeof(sward_segment)))
        return false;
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const uint32_t end = outline->ends[ring];
        for (uint32_t i = sward_ring_start(outline, ring), before = end - 1; i < end; before = i++)
            d.stack.items[d.stack.count++] =
                (sward_segment){outline->points[before], outline->points[i]};
    }
    return dice_stack(&d);
}

bool sward_region_fill(sward_region region, sward_fill *fill, sward_error *error) {
    *fill = (sward_fill){0};
    sward_graph graph = {.rule = SWARD_NONZERO};
    const bool filled = sward_graph_add_segments(&graph, region.segments, region.count, 1)
                            ? sward_fill_graph(&graph, fill, error)
                            : SWARD_FAIL_MEMORY(error);
    sward_graph_destroy(&graph);
    return filled;
}
