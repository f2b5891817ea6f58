#include "lib/live/squares.h"

#include <stdlib.h>

#include "lib/base/batches.h"
#include "lib/terrain/convex.h"
#include "lib/terrain/dice.h"

enum { BLOCK = 16 };                              /* facets across a root of the fill */
enum { FILL_POINTS = 256, COLLIDER_POINTS = 64 }; /* the most in a leaf */

#define WIDEST_SOLID 8 /* tiles, so that half floats hold its UVs */

/* The quadtrees */

typedef struct quadtree {
    sward_packer *packer;
    const sward_outline *outline;
    uint32_t kind, most_points;
    void (*make)(struct quadtree *q, sward_box box);
    sward_box changed;

    sward_segments region;
    sward_batcher batch;
} quadtree;

/* Every root is a whole number of these from the origin, so that neighbours have the same sides. */
typedef struct square {
    sward_point size, at;
} square;

static sward_box box_of(square s) {
    return (sward_box){sward_times(s.at, s.size),
                       sward_times(sward_add(s.at, (sward_point){1, 1}), s.size)};
}

static sward_segment place_of(square s) {
    return (sward_segment){s.size, s.at};
}

static square quarter_of(square s, uint32_t which) {
    return (square){sward_scale(s.size, 0.5),
                    {2 * s.at.x + (which & 1), 2 * s.at.y + (which >> 1)}};
}

/* Each point is in one square. */
static bool owns(sward_box box, sward_point point) {
    return point.x >= box.min.x && point.x < box.max.x && point.y >= box.min.y &&
           point.y < box.max.y;
}

static bool is_crowded(const quadtree *q, square s) {
    const sward_box box = box_of(s);
    uint32_t count = 0;
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &q->outline->tree);
    for (uint32_t i;
         count <= q->most_points && (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;)
        count += owns(box, q->outline->edges.items[i].from);
    return count > q->most_points && sward_max(fabs(s.at.x), fabs(s.at.y)) < 0x1p40 &&
           sward_min(s.size.x, s.size.y) > 1e-30;
}

static sward_record *record_of(const quadtree *q, square s) {
    return sward_store_find(q->packer->store, sward_packer_key(q->packer, q->kind, place_of(s)));
}

static bool drop_quarters(const quadtree *q, square s) {
    for (uint32_t i = 0; i < 4; i++) {
        const sward_record *old = record_of(q, quarter_of(s, i));
        if (old && ((old->content.is_branch && !drop_quarters(q, quarter_of(s, i))) ||
                    !sward_store_drop(q->packer->store, old->key)))
            return false;
    }
    return true;
}

static bool visit(quadtree *q, square s, bool is_new) {
    sward_packer *p = q->packer;
    if (!is_new && !sward_box_overlaps(box_of(s), q->changed))
        return true;
    const sward_record *old = record_of(q, s);
    const bool was_branch = old && old->content.is_branch;
    if (sward_store_has_seen(p->store, old))
        return true;
    if (!is_crowded(q, s)) {
        q->make(q, box_of(s));
        return (!was_branch || drop_quarters(q, s)) && sward_packer_put(p, q->kind, place_of(s));
    }
    is_new |= !was_branch;
    p->content.is_branch = is_new;
    bool is_done = !is_new || sward_packer_put(p, q->kind, place_of(s));
    for (uint32_t i = 0; is_done && i < 4; i++)
        is_done = visit(q, quarter_of(s, i), is_new);
    return is_done;
}

static bool visit_roots(quadtree *q, sward_point size, const sward_box *boxes, size_t count) {
    for (size_t i = 0; size.x > 0 && i < count; i++) {
        q->changed = boxes[i];
        const sward_point first = sward_floor(sward_over(boxes[i].min, size));
        const sward_point last = sward_floor(sward_over(boxes[i].max, size));
        for (int64_t y = (int64_t)first.y - 1; y <= (int64_t)last.y + 1; y++)
            for (int64_t x = (int64_t)first.x - 1; x <= (int64_t)last.x + 1; x++) {
                const square root = {size, {(double)x, (double)y}};
                if (sward_box_overlaps(box_of(root), q->changed) &&
                    !visit(q, root, q->packer->layer->is_stale))
                    return false;
            }
    }
    return true;
}

static bool update(quadtree *q, sward_point size, const sward_boxes *also) {
    const sward_live_layer *layer = q->packer->layer;
    const sward_box bounds = sward_layer_bounds(layer, SWARD_ROUND_GROUND);
    const bool is_done = layer->is_stale
                             ? visit_roots(q, size, &bounds, bounds.min.x < bounds.max.x)
                             : visit_roots(q, size, layer->changed.items, layer->changed.count) &&
                                   visit_roots(q, size, also->items, also->count);
    sward_free(q->region.items);
    sward_batcher_destroy(&q->batch);
    return is_done;
}

static sward_region clip(quadtree *q, sward_box box) {
    q->region.count = 0;
    q->packer->failed |= !sward_outline_clip(q->outline, box, &q->region);
    return (sward_region){q->region.items, q->packer->failed ? 0 : q->region.count};
}

/* The fill is diced into facets, so that its vertices can carry the shade, and so that whole
 * repeats can come off each one's UVs. */

static bool start_piece(sward_packer *p, sward_box box, size_t vertex_count, size_t index_count,
                        sward_point *whole) {
    const sward_live_layer *layer = p->layer;
    const sward_packing how = {
        0, 0, layer->params->tile,
        sward_max(SWARD_ORIGIN_SPACING * layer->params->width,
                  BLOCK * sward_max(layer->scale.facet.x, layer->scale.facet.y))};
    *whole = sward_floor(sward_add(sward_over(sward_between(box.min, box.max, 0.5), how.repeat),
                                   (sward_point){0.5, 0.5}));
    return sward_packer_make_room(p, &how, box.min, vertex_count, index_count);
}

static void add_vertex(sward_packer *p, sward_point position, sward_point whole) {
    const sward_point uv = sward_sub(sward_over(position, p->chunk.repeat), whole);
    sward_terrain_vertex *v = sward_packer_add(p, position);
    v->uv[0] = (float)uv.x;
    v->uv[1] = (float)uv.y;
    v->data[0] = sward_depth_at(&p->layer->depths, position);
}

static void add_solid(sward_packer *p, sward_box box) {
    const sward_point facet = p->layer->scale.facet;
    const sward_point first = {round(box.min.x / facet.x), round(box.min.y / facet.y)};
    const size_t columns = (size_t)(round(box.max.x / facet.x) - first.x) + 1;
    const size_t rows = (size_t)(round(box.max.y / facet.y) - first.y) + 1;
    sward_point whole;
    if (!start_piece(p, box, columns * rows, 6 * columns * rows, &whole))
        return;
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const size_t at = p->vertices.count;
            add_vertex(p, sward_times(sward_add(first, (sward_point){(double)x, (double)y}), facet),
                       whole);
            if (x && y)
                sward_packer_add_quad(p, at - columns - 1, at - 1, at - columns, at);
        }
    }
}

static void add_batch(sward_packer *p, const sward_fill *fill, const sward_batcher *batch,
                      sward_box box) {
    sward_point whole;
    if (!start_piece(p, box, batch->vertices.count, batch->indices.count, &whole))
        return;
    const size_t base = p->vertices.count;
    for (size_t i = 0; i < batch->vertices.count; i++)
        add_vertex(p, fill->points[batch->vertices.items[i]], whole);
    for (size_t i = batch->indices.count; i-- > 0;) /* backwards, to face as the strips do */
        p->indices.items[p->indices.count++] = (uint16_t)(base + batch->indices.items[i]);
}

static bool take_facets(void *user, sward_region piece, sward_box box) {
    quadtree *q = user;
    sward_packer *p = q->packer;
    sward_fill fill = {0};
    if (piece.count)
        p->failed |= !sward_region_fill(piece, &fill, NULL);
    else
        add_solid(p, box);
    box = sward_box_round(fill.points, fill.point_count);
    for (size_t at = 0; !p->failed && at < fill.index_count; at += q->batch.indices.count) {
        p->failed = !sward_batch_take(&q->batch, fill.indices + at, fill.index_count - at,
                                      SWARD_CHUNK_VERTICES);
        if (!p->failed)
            add_batch(p, &fill, &q->batch, box);
    }
    sward_fill_destroy(&fill);
    return !p->failed;
}

static void make_fill(quadtree *q, sward_box box) {
    const sward_live_layer *layer = q->packer->layer;
    const sward_point facet = layer->scale.facet;
    const sward_region region = clip(q, box);
    if (region.count &&
        !sward_dice_region(region, facet,
                           sward_max((WIDEST_SOLID - 1) * layer->params->tile.x / facet.x, 1),
                           take_facets, q))
        q->packer->failed = true;
}

bool sward_update_fill(sward_packer *p) {
    quadtree q = {p, p->layer->outlines, SWARD_FILL_RECORD, FILL_POINTS, .make = make_fill};
    return update(&q, sward_scale(p->layer->scale.facet, BLOCK), &p->layer->reshaded);
}

/* Colliders. An edge is in the chains of the square that it starts in, and is not cut. */

typedef struct chain_start {
    sward_segment ends;
    uint32_t edge;
} chain_start;

static int compare_starts(const void *first, const void *second) {
    return sward_segment_compare(((const chain_start *)first)->ends,
                                 ((const chain_start *)second)->ends);
}

/* A ring that is wholly in the square starts at the least of its edges. */
static bool starts_chain(const sward_outline *outline, sward_box box, uint32_t edge) {
    const sward_border_edge *edges = outline->edges.items;
    uint32_t i = edges[edge].before;
    if (!owns(box, edges[i].from))
        return true;
    while (owns(box, edges[i].from) &&
           sward_segment_compare(sward_outline_segment(outline, i),
                                 sward_outline_segment(outline, edge)) > 0)
        i = edges[i].before;
    return i == edge;
}

static void add_chain(const sward_border_edge *edges, sward_box box, uint32_t first,
                      sward_ring_builder *chains) {
    uint32_t i = first;
    sward_ring_add(chains, edges[edges[first].before].from);
    do {
        sward_ring_add(chains, edges[i].from);
        i = edges[i].next;
    } while (i != first && owns(box, edges[i].from));
    sward_ring_add(chains, edges[i].from);
    sward_ring_add(chains, edges[i].to);
    sward_ring_close(chains);
}

static bool make_chains(const sward_outline *outline, sward_box box, sward_rings *chains) {
    SWARD_ARRAY(chain_start) starts = {0};
    sward_ring_builder builder = {0};
    sward_dynamic_search search;
    sward_dynamic_search_start(&search, &outline->tree);
    for (uint32_t i; (i = sward_dynamic_search_box(&search, &box)) != SWARD_NONE;)
        if (owns(box, outline->edges.items[i].from) && starts_chain(outline, box, i))
            builder.failed |=
                !SWARD_PUSH(starts, (chain_start){sward_outline_segment(outline, i), i});
    if (starts.count)
        qsort(starts.items, starts.count, sizeof *starts.items, compare_starts);
    for (size_t i = 0; i < starts.count; i++)
        add_chain(outline->edges.items, box, starts.items[i].edge, &builder);
    sward_free(starts.items);
    return sward_ring_finish(&builder, chains);
}

static bool make_pieces(quadtree *q, sward_box box, sward_rings *pieces) {
    const sward_region region = clip(q, box);
    sward_fill fill = {0};
    const bool is_made = !region.count || (sward_region_fill(region, &fill, NULL) &&
                                           sward_convex_decompose(fill.points, fill.indices,
                                                                  fill.index_count, pieces));
    sward_fill_destroy(&fill);
    return is_made;
}

static void make_collider(quadtree *q, sward_box box) {
    sward_rings chains = {0};
    sward_rings pieces = {0};
    if (q->packer->layer->options->collision == SWARD_TERRAIN_CONVEX
            ? !make_pieces(q, box, &pieces)
            : !make_chains(q->outline, box, &chains))
        q->packer->failed = true;
    sward_packer_add_collider(q->packer, &chains, &pieces, false);
}

/* A chain also holds a point of each edge next to it, which may be in another square. */
static bool list_neighbours(const sward_live_layer *layer, sward_boxes *boxes) {
    const sward_outline *outline = layer->outlines;
    const sward_border_edge *edges = outline->edges.items;
    for (size_t i = 0; !layer->is_stale && i < layer->changed.count; i++) {
        const sward_box *box = &layer->changed.items[i];
        sward_dynamic_search search;
        sward_dynamic_search_start(&search, &outline->tree);
        for (uint32_t k; (k = sward_dynamic_search_box(&search, box)) != SWARD_NONE;) {
            if (sward_box_has(*box, edges[k].from))
                continue;
            if (!SWARD_PUSH(*boxes, (sward_box){edges[k].from, edges[k].from}))
                return false;
        }
    }
    return true;
}

bool sward_update_colliders(sward_packer *p) {
    const sward_live_layer *layer = p->layer;
    quadtree q = {p, layer->outlines, SWARD_COLLIDER_RECORD, COLLIDER_POINTS,
                  .make = make_collider};
    sward_boxes neighbours = {0};
    const bool is_done =
        (layer->options->collision != SWARD_TERRAIN_CHAINS ||
         list_neighbours(layer, &neighbours)) &&
        update(&q, (sward_point){layer->scale.square, layer->scale.square}, &neighbours);
    sward_free(neighbours.items);
    return is_done;
}
