#include "lib/live/layer.h"

#include <assert.h>

#define MOST_TILES 4 /* across a facet, so that half floats hold its UVs */

/* With more than this share of the edges changed, sorting out the rest is not worth its time. */
#define MOST_CHANGED 0.25

enum { FEW_EDGES = 256 }; /* which are worth sorting out, whatever their share */
enum { MOST_GROWTH = 4 }; /* of the shade's grid past its usual cells, as the ground moves on */

void sward_boxes_add(sward_boxes *boxes, sward_box box) {
    assert(boxes->items && boxes->count < boxes->capacity);
    sward_box *last = boxes->count ? &boxes->items[boxes->count - 1] : NULL;
    if (last &&
        sward_box_overlaps(
            sward_box_grow(*last, sward_box_size(box) / 4 + sward_box_size(*last) / 4), box))
        *last = sward_box_join(*last, box);
    else
        boxes->items[boxes->count++] = box;
}

/* Scale */

static sward_point choose_facet(const sward_live_layer *layer, sward_point cell, sward_box bounds) {
    const sward_box span = sward_box_in_cells(bounds, cell);
    const double cells = (span.max.x - span.min.x) * (span.max.y - span.min.y);
    double parts = 1;
    while (cell.x / parts > MOST_TILES * layer->params->tile.x &&
           sward_box_furthest(span) * parts < 0x1p39 &&
           4 * parts * parts * cells <= layer->options->shade_cells)
        parts *= 2;
    return sward_scale(cell, 1 / parts);
}

static sward_layer_scale measure(const sward_live_layer *layer) {
    const sward_style_params *params = layer->params;
    const sward_box bounds = sward_layer_bounds(layer, SWARD_ROUND_GROUND);
    sward_layer_scale scale = {.square = 0};
    if (layer->options->collision && bounds.min.x < bounds.max.x)
        scale.square = ldexp(
            2, ilogb(sward_max(sward_box_size(bounds), 0x1p-40 * sward_box_furthest(bounds))));
    if (params && bounds.min.x < bounds.max.x) {
        scale.cell =
            sward_depth_cell(bounds, params->tile, params->depth, layer->options->shade_cells);
        scale.facet = choose_facet(layer, scale.cell, bounds);
    }
    for (uint32_t border = 0; params && border < SWARD_BORDERS; border++) {
        const sward_outline *outline = &layer->outlines[border % 2];
        const sward_edge_layer strips = sward_style_layer(params, border / 2);
        scale.rules[border] =
            sward_span_rules_of(&strips, outline->length, outline->tree.leaf_count);
        if (border <= SWARD_ALONG_PATHS)
            scale.kinds[border] =
                sward_decoration_kinds(params, outline->length, sward_layer_bounds(layer, border));
    }
    return scale;
}

/* Whether any of `a` is coarser than `b`. */
static bool is_coarser(const sward_layer_scale *a, const sward_layer_scale *b) {
    bool is = a->cell.x > b->cell.x || a->facet.x > b->facet.x || a->square > b->square ||
              b->kinds[0] & ~a->kinds[0] || b->kinds[1] & ~a->kinds[1];
    for (size_t i = 0; i < SWARD_BORDERS; i++)
        is |= a->rules[i].period > b->rules[i].period ||
              a->rules[i].has_variety < b->rules[i].has_variety;
    return is;
}

static bool has_outgrown_shade(const sward_live_layer *layer) {
    const sward_depth_map *map = &layer->depths;
    if (!map->values)
        return false;
    const sward_box span = sward_box_join(
        sward_box_in_cells(sward_layer_bounds(layer, SWARD_ROUND_GROUND), map->cell),
        (sward_box){map->origin, sward_add(map->origin, (sward_point){map->width, map->height})});
    const double cells = (span.max.x - span.min.x) * (span.max.y - span.min.y);
    return cells > (double)map->width * map->height &&
           cells > (double)MOST_GROWTH * layer->options->shade_cells;
}

/* A brush never makes the scale finer, so edits at its limit do not change it to and fro. */
static void check_scale(sward_live_layer *layer, bool may_refine) {
    const sward_layer_scale fresh = measure(layer);
    layer->is_stale |= is_coarser(&fresh, &layer->scale) || has_outgrown_shade(layer) ||
                       (may_refine && is_coarser(&layer->scale, &fresh));
}

double sward_layer_longest_edge(const sward_live_layer *layer, const sward_rings *brush) {
    const sward_box bounds = sward_box_join(sward_layer_bounds(layer, SWARD_ROUND_GROUND),
                                            sward_box_round(brush->points, brush->point_count));
    const double length = layer->outlines[SWARD_ROUND_GROUND].length + sward_rings_length(brush);
    return layer->params ? sward_style_longest_edge(layer->params, length,
                                                    layer->outlines->tree.leaf_count, bounds)
                         : HUGE_VAL;
}

/* The log */

static bool reserve_log(sward_live_layer *layer, size_t edges) {
    return layer->log.count + edges < UINT32_MAX &&
           SWARD_RESERVE(layer->log, layer->log.count + edges) &&
           SWARD_RESERVE(layer->ends, layer->ends.count + 1) &&
           SWARD_RESERVE(layer->changed, layer->changed.count + 2 * edges + 1) &&
           SWARD_RESERVE(layer->disturbed, layer->disturbed.count + 1);
}

static void log_edge(sward_live_layer *layer, sward_segment edge, bool has_gone) {
    layer->log.items[layer->log.count++] = has_gone ? (sward_segment){edge.to, edge.from} : edge;
}

static void forget_cells(sward_live_layer *layer, uint32_t edge) {
    for (sward_traced_edges *all = layer->traced; all < layer->traced + SWARD_MAX_STRIP_LAYERS;
         all++) {
        if (edge < all->count) {
            sward_free(all->items[edge]);
            all->items[edge] = NULL;
        }
    }
}

static void forget_all_cells(sward_traced_edges traced[SWARD_MAX_STRIP_LAYERS]) {
    for (sward_traced_edges *all = traced; all < traced + SWARD_MAX_STRIP_LAYERS; all++) {
        while (all->count)
            sward_free(all->items[--all->count]);
        sward_free((void *)all->items);
        *all = (sward_traced_edges){0};
    }
}

bool sward_layer_reserve(sward_live_layer *layer, const sward_splice *splice) {
    return reserve_log(layer, splice->added.count + splice->removed.count);
}

void sward_layer_keep(sward_live_layer *layer, sward_splice *splice, sward_box box) {
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    const size_t first = layer->log.count;
    layer->is_stale |= splice->removed.count > FEW_EDGES + outline->tree.leaf_count / 2;
    for (size_t i = 0; i < splice->added.count; i++)
        log_edge(layer, sward_outline_segment(outline, splice->added.items[i]), false);
    for (size_t i = 0; i < splice->removed.count; i++) {
        log_edge(layer, sward_outline_segment(outline, splice->removed.items[i]), true);
        forget_cells(layer, splice->removed.items[i]);
    }
    layer->ends.items[layer->ends.count++] = (uint32_t)layer->log.count;
    sward_splice_keep(splice, outline);

    sward_box all = sward_box_empty();
    for (size_t i = first; i < layer->log.count; i++)
        all = sward_box_with(all, layer->log.items[i].from);
    box = sward_box_meet(box, all);
    const sward_box near = sward_box_grow(box, sward_box_size(box) / 2);
    for (size_t i = first; i < layer->log.count; i++) {
        const sward_point at = layer->log.items[i].from;
        if (sward_box_has(near, at))
            box = sward_box_with(box, at);
        else
            sward_boxes_add(&layer->changed, (sward_box){at, at});
    }
    sward_boxes_add(&layer->changed, box);
    sward_boxes_add(&layer->disturbed, box);
    layer->is_edited[SWARD_ROUND_GROUND] = true;
    check_scale(layer, false);
}

/* Replacing it all. The edges that a new outline shares with the old one stay as they are. */

typedef struct replacer {
    sward_live_layer *layer;
    const sward_rings *rings;
    uint32_t *edges; /* by point: the one that leaves it, or SWARD_NONE while that is new */
    uint32_t kept;   /* a stamp */
    size_t added, removed;
} replacer;

static sward_segment segment_from(const sward_rings *rings, size_t ring, uint32_t point) {
    const uint32_t next = point + 1 < rings->ends[ring] ? point + 1 : sward_ring_start(rings, ring);
    return (sward_segment){rings->points[point], rings->points[next]};
}

static void find_kept(replacer *r) {
    sward_outline *outline = &r->layer->outlines[SWARD_ROUND_GROUND];
    r->kept = sward_outline_stamps(outline, 1);
    uint32_t guess = 0;
    for (size_t ring = 0; ring < r->rings->ring_count; ring++) {
        const uint32_t end = sward_ring_area(r->rings, ring) != 0 ? r->rings->ends[ring] : 0;
        for (uint32_t i = sward_ring_start(r->rings, ring); i < end; i++) {
            const uint32_t edge = r->edges[i] =
                sward_outline_find(outline, segment_from(r->rings, ring, i), guess);
            r->added += edge == SWARD_NONE;
            if (edge == SWARD_NONE)
                continue;
            outline->tags.items[edge].stamp = r->kept;
            guess = outline->edges.items[edge].next;
            r->removed--;
        }
    }
}

static void note_change(sward_live_layer *layer, sward_box box) {
    sward_boxes_add(&layer->changed, box);
    sward_boxes_add(&layer->disturbed, box);
    layer->is_edited[SWARD_ROUND_GROUND] = true;
}

static void patch_ring(const replacer *r, size_t ring) {
    sward_outline *outline = &r->layer->outlines[SWARD_ROUND_GROUND];
    sward_border_edge *edges = outline->edges.items;
    const uint32_t start = sward_ring_start(r->rings, ring);
    const uint32_t end = r->rings->ends[ring];
    for (uint32_t i = start; i < end; i++) {
        if (r->edges[i] != SWARD_NONE)
            continue;
        const sward_segment segment = segment_from(r->rings, ring, i);
        sward_outline_show(outline,
                           r->edges[i] = sward_outline_add(outline, segment, SWARD_NO_SLOT));
        log_edge(r->layer, segment, false);
        note_change(r->layer, sward_segment_box(segment));
    }
    for (uint32_t i = start, before = end - 1; i < end; before = i++) {
        if (edges[r->edges[before]].next != r->edges[i])
            note_change(r->layer, (sward_box){r->rings->points[i], r->rings->points[i]});
        edges[r->edges[before]].next = r->edges[i];
        edges[r->edges[i]].before = r->edges[before];
    }
}

static void patch_slots(sward_live_layer *layer, const sward_overrides *overrides) {
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    sward_edge_tag *tags = outline->tags.items;
    for (size_t i = 0; i < outline->tags.count; i++) {
        tags[i].place = tags[i].slot;
        tags[i].slot = SWARD_NO_SLOT;
    }
    sward_outline_give_slots(outline, overrides);
    for (size_t i = 0; i < outline->tags.count; i++)
        if (tags[i].leaf && tags[i].place != tags[i].slot)
            note_change(layer, sward_border_edge_box(&outline->edges.items[i]));
}

static bool patch(const replacer *r, const sward_overrides *overrides) {
    sward_live_layer *layer = r->layer;
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    const size_t most = r->added + r->removed + 2 * r->rings->point_count;
    if (!sward_outline_reserve(outline, r->added) || !reserve_log(layer, r->added + r->removed) ||
        !SWARD_RESERVE(layer->changed, layer->changed.count + most) ||
        !SWARD_RESERVE(layer->disturbed, layer->disturbed.count + most + 1))
        return false;
    for (uint32_t i = 0; r->removed && i < outline->edges.count; i++) {
        if (!outline->tags.items[i].leaf || outline->tags.items[i].stamp == r->kept)
            continue;
        log_edge(layer, sward_outline_segment(outline, i), true);
        note_change(layer, sward_border_edge_box(&outline->edges.items[i]));
        forget_cells(layer, i);
        sward_outline_remove(outline, i);
    }
    for (size_t ring = 0; ring < r->rings->ring_count; ring++)
        if (sward_ring_area(r->rings, ring) != 0)
            patch_ring(r, ring);
    if (layer->slots || overrides->count)
        patch_slots(layer, overrides);
    layer->ends.items[layer->ends.count++] = (uint32_t)layer->log.count;
    return true;
}

static bool rebuild(sward_live_layer *layer, const sward_rings *rings,
                    const sward_overrides *overrides) {
    sward_outline fresh;
    const bool is_built = sward_outline_build(&fresh, rings, false, overrides) &&
                          SWARD_RESERVE(layer->disturbed, layer->disturbed.count + 2);
    if (is_built) {
        SWARD_SWAP(layer->outlines[SWARD_ROUND_GROUND], fresh);
        forget_all_cells(layer->traced);
        const sward_box both = sward_box_join(sward_dynamic_tree_bounds(&fresh.tree),
                                              sward_layer_bounds(layer, SWARD_ROUND_GROUND));
        if (both.min.x < both.max.x)
            sward_boxes_add(&layer->disturbed, both);
        layer->is_stale = layer->is_edited[SWARD_ROUND_GROUND] = true;
    }
    sward_outline_destroy(&fresh);
    return is_built;
}

/* It leaves room for one more box to be disturbed. */
static bool set_ground(sward_live_layer *layer, const sward_rings *rings,
                       const sward_overrides *overrides) {
    const size_t count = layer->outlines[SWARD_ROUND_GROUND].tree.leaf_count;
    replacer r = {layer, rings, sward_alloc_raw(rings->point_count, sizeof *r.edges),
                  .removed = count};
    if (!r.edges)
        return false;
    find_kept(&r);
    const bool is_set =
        (double)(r.added + r.removed) > MOST_CHANGED * (double)(count + rings->point_count)
            ? rebuild(layer, rings, overrides)
            : patch(&r, overrides);
    sward_free(r.edges);
    return is_set;
}

/* Grows a box to hold the edges of some paths that others lack. */
static sward_box with_differences(sward_box box, const sward_outline *some,
                                  const sward_outline *others) {
    uint32_t twin = SWARD_NONE;
    for (uint32_t i = 0; i < some->edges.count; i++) {
        twin = sward_outline_find(others, sward_outline_segment(some, i), twin + 1);
        if (twin == SWARD_NONE || some->tags.items[i].slot != others->tags.items[twin].slot ||
            (some->edges.items[i].next == SWARD_NONE) !=
                (others->edges.items[twin].next == SWARD_NONE))
            box = sward_box_join(box, sward_border_edge_box(&some->edges.items[i]));
    }
    return box;
}

static void take_paths(sward_live_layer *layer, sward_outline *fresh) {
    sward_outline *old = &layer->outlines[SWARD_ALONG_PATHS];
    const sward_box box =
        with_differences(with_differences(sward_box_empty(), old, fresh), fresh, old);
    if (box.min.x <= box.max.x) {
        sward_boxes_add(&layer->disturbed, box);
        layer->has_new_paths = layer->is_edited[SWARD_ALONG_PATHS] = true;
    }
    SWARD_SWAP(*old, *fresh);
}

bool sward_layer_set(sward_live_layer *layer, const sward_rings *ground, const sward_rings *paths,
                     const sward_overrides *overrides) {
    const sward_box bounds = sward_box_round(ground->points, ground->point_count);
    const double longest = layer->params
                               ? sward_style_longest_edge(layer->params, sward_rings_length(ground),
                                                          ground->point_count, bounds)
                               : HUGE_VAL;
    sward_outline fresh;
    sward_rings cut = {0};
    const bool is_set = sward_outline_build(&fresh, paths, true, overrides) &&
                        sward_rings_cut_long(ground, longest, &cut) &&
                        set_ground(layer, &cut, overrides);
    if (is_set) {
        const uint32_t slots = sward_overrides_slots(overrides);
        take_paths(layer, &fresh);
        layer->is_stale |= slots != layer->slots && paths->ring_count; /* which sets their depth */
        layer->slots = slots;
        check_scale(layer, true);
    }
    sward_rings_destroy(&cut);
    sward_outline_destroy(&fresh);
    return is_set;
}

/* Updating */

static bool shade_afresh(sward_live_layer *layer) {
    const sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    sward_segment *edges = sward_alloc_raw(outline->tree.leaf_count, sizeof *edges);
    size_t count = 0;
    for (uint32_t i = 0; edges && i < outline->edges.count; i++)
        if (outline->tags.items[i].leaf)
            edges[count++] = sward_outline_segment(outline, i);
    sward_depth_map_destroy(&layer->depths);
    layer->depths.cell = layer->scale.cell;
    layer->depths.depth = layer->params->depth;
    sward_box changed;
    const bool is_shaded = edges && sward_depth_map_add(&layer->depths, edges, count, &changed);
    sward_free(edges);
    return is_shaded;
}

bool sward_layer_prepare(sward_live_layer *layer) {
    if (layer->is_stale) {
        layer->scale = measure(layer);
        forget_all_cells(layer->traced);
        return !layer->params || shade_afresh(layer);
    }
    for (; layer->params && layer->shaded < layer->ends.count; layer->shaded++) {
        const size_t first = layer->shaded ? layer->ends.items[layer->shaded - 1] : 0;
        const size_t count = layer->ends.items[layer->shaded] - first;
        sward_box box = sward_box_empty();
        if (!SWARD_RESERVE(layer->reshaded, layer->reshaded.count + 1) ||
            (count && !sward_depth_map_add(&layer->depths, layer->log.items + first, count, &box)))
            return false;
        if (box.min.x < box.max.x)
            sward_boxes_add(&layer->reshaded, box);
    }
    return true;
}

void sward_layer_settle(sward_live_layer *layer) {
    sward_free(layer->log.items);
    sward_free(layer->changed.items);
    sward_free(layer->disturbed.items);
    layer->log = (sward_segments){0};
    layer->changed = layer->disturbed = (sward_boxes){0};
    layer->ends.count = layer->shaded = layer->reshaded.count = 0;
    layer->is_stale = layer->has_new_paths = false;
}

void sward_layer_destroy(sward_live_layer *layer) {
    sward_layer_settle(layer);
    sward_outline_destroy(&layer->outlines[0]);
    sward_outline_destroy(&layer->outlines[1]);
    sward_depth_map_destroy(&layer->depths);
    forget_all_cells(layer->traced);
    sward_free(layer->ends.items);
    sward_free(layer->reshaded.items);
}
