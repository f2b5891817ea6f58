#include "lib/live/layer.h"

#define MOST_TILES 4 /* across a facet, so that half floats hold its UVs */

/* With more than this share of the edges changed, sorting out the rest is not worth its time. */
#define MOST_CHANGED 0.25

enum { FEW_EDGES = 256 }; /* which are worth sorting out, whatever their share */
enum { MOST_GROWTH = 4 }; /* of the shade's grid past its usual cells, as the ground moves on */

void sward_boxes_add(sward_boxes *boxes, sward_box box) {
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

/* Replacing it all */

/* The edges of a new outline that an old one has too. */
typedef struct twins {
    uint32_t *of_new; /* SWARD_NONE for one that differs */
    bool *is_kept;    /* by old edge */
    size_t differences;
} twins;

static bool leads_alike(const sward_outline *outlines[2], const uint32_t edges[2]) {
    const sward_border_edge *all[2] = {outlines[0]->edges.items, outlines[1]->edges.items};
    const uint32_t next[2] = {all[0][edges[0]].next, all[1][edges[1]].next};
    return outlines[0]->tags.items[edges[0]].slot == outlines[1]->tags.items[edges[1]].slot &&
           (next[0] == SWARD_NONE || next[1] == SWARD_NONE
                ? next[0] == next[1]
                : sward_same(all[0][next[0]].to, all[1][next[1]].to));
}

static bool find_twins(const sward_outline *old, const sward_outline *fresh, twins *t) {
    *t = (twins){sward_alloc_raw(fresh->edges.count, sizeof *t->of_new),
                 sward_alloc(old->edges.count, sizeof *t->is_kept),
                 old->tree.leaf_count + fresh->tree.leaf_count};
    uint32_t guess = 0;
    for (uint32_t i = 0; t->of_new && t->is_kept && i < fresh->edges.count; i++) {
        const uint32_t twin = sward_outline_find(old, sward_outline_segment(fresh, i), guess);
        const bool is_alike =
            twin != SWARD_NONE && !t->is_kept[twin] &&
            leads_alike((const sward_outline *[2]){old, fresh}, (uint32_t[2]){twin, i});
        t->of_new[i] = is_alike ? twin : SWARD_NONE;
        if (is_alike) {
            t->is_kept[twin] = true;
            t->differences -= 2;
            guess = twin + 1;
        }
    }
    return t->of_new && t->is_kept;
}

static void note_difference(sward_live_layer *layer, size_t which, sward_segment edge,
                            bool has_gone) {
    sward_boxes_add(&layer->disturbed, sward_segment_box(edge));
    if (which == SWARD_ROUND_GROUND && !layer->is_stale) {
        sward_boxes_add(&layer->changed, sward_segment_box(edge));
        log_edge(layer, edge, has_gone);
    }
}

static void note_differences(sward_live_layer *layer, size_t which, const sward_outline *fresh,
                             const twins *t) {
    const sward_outline *old = &layer->outlines[which];
    for (uint32_t i = 0; i < old->edges.count; i++)
        if (old->tags.items[i].leaf && !t->is_kept[i])
            note_difference(layer, which, sward_outline_segment(old, i), true);
    for (uint32_t i = 0; i < fresh->edges.count; i++)
        if (t->of_new[i] == SWARD_NONE)
            note_difference(layer, which, sward_outline_segment(fresh, i), false);
}

/* `moved` has room for each edge, in the bands that have any cells. */
static void move_cells(sward_live_layer *layer, sward_traced_edges *moved, const twins *t,
                       size_t count) {
    for (size_t band = 0; band < SWARD_MAX_STRIP_LAYERS; band++) {
        sward_traced_edges *old = &layer->traced[band];
        for (size_t i = 0; old->count && i < count; i++) {
            sward_traced_edge **cells =
                t->of_new[i] < old->count ? &old->items[t->of_new[i]] : NULL;
            moved[band].items[moved[band].count++] = cells ? *cells : NULL;
            if (cells)
                *cells = NULL;
        }
        SWARD_SWAP(*old, moved[band]);
    }
}

/* Takes the new outlines, and leaves the old in their place. */
static bool replace(sward_live_layer *layer, sward_outline fresh[2], uint32_t slots) {
    twins found[2] = {{0}};
    sward_traced_edges moved[SWARD_MAX_STRIP_LAYERS] = {{0}};
    bool has_room = find_twins(&layer->outlines[0], &fresh[0], &found[0]) &&
                    find_twins(&layer->outlines[1], &fresh[1], &found[1]);
    const bool is_stale =
        layer->is_stale || slots != layer->slots ||
        (double)found[0].differences > 2 * MOST_CHANGED * (double)fresh->edges.count;
    has_room = has_room && reserve_log(layer, is_stale ? 0 : found[0].differences) &&
               SWARD_RESERVE(layer->disturbed,
                             layer->disturbed.count + found[0].differences + found[1].differences);
    for (size_t band = 0; band < SWARD_MAX_STRIP_LAYERS; band++)
        has_room = has_room &&
                   SWARD_RESERVE(moved[band], layer->traced[band].count ? fresh->edges.count : 0);
    if (has_room) {
        layer->is_stale = is_stale;
        layer->slots = slots;
        layer->has_new_paths |= found[1].differences > 0;
        move_cells(layer, moved, found, fresh->edges.count);
        for (size_t which = 0; which < 2; which++) {
            note_differences(layer, which, &fresh[which], &found[which]);
            layer->is_edited[which] |= found[which].differences > 0;
            SWARD_SWAP(layer->outlines[which], fresh[which]);
        }
        layer->ends.items[layer->ends.count++] = (uint32_t)layer->log.count;
        check_scale(layer, true);
    }
    forget_all_cells(moved);
    for (size_t which = 0; which < 2; which++) {
        sward_free(found[which].of_new);
        sward_free(found[which].is_kept);
    }
    return has_room;
}

bool sward_layer_set(sward_live_layer *layer, const sward_rings *ground, const sward_rings *paths,
                     const sward_overrides *overrides) {
    const sward_box bounds = sward_box_round(ground->points, ground->point_count);
    const double longest = layer->params
                               ? sward_style_longest_edge(layer->params, sward_rings_length(ground),
                                                          ground->point_count, bounds)
                               : HUGE_VAL;
    sward_outline fresh[2] = {{.length = 0}};
    sward_rings cut;
    const bool is_set = sward_rings_cut_long(ground, longest, &cut) &&
                        sward_outline_build(&fresh[SWARD_ROUND_GROUND], &cut, false, overrides) &&
                        sward_outline_build(&fresh[SWARD_ALONG_PATHS], paths, true, overrides) &&
                        replace(layer, fresh, sward_overrides_slots(overrides));
    sward_rings_destroy(&cut);
    sward_outline_destroy(&fresh[0]);
    sward_outline_destroy(&fresh[1]);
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
