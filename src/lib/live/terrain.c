/* Making a live level, editing it, and updating it. */
#include "lib/live/terrain.h"

#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/level/art.h"
#include "lib/live/fragments.h"
#include "lib/live/scatter.h"
#include "lib/live/squares.h"
#include "lib/live/strips.h"
#include "sward/fill.h"

enum { USUAL_SIDES = 28, MOST_SIDES = 1024 };
enum { FEWEST_SHADE_CELLS = 16, USUAL_SHADE_CELLS = 1 << 18, MOST_SHADE_CELLS = 1 << 24 };

/* Layers */

static bool is_in_range(sward_terrain_layer name) {
    return name.style < SWARD_MAX_STYLES && name.order >= -SWARD_MAX_ORDER &&
           name.order <= SWARD_MAX_ORDER;
}

/* Of the first that is not drawn before the group. */
static size_t place_of(const sward_terrain *terrain, uint32_t group) {
    size_t at = 0;
    while (at < terrain->layers.count && terrain->layers.items[at]->group < group)
        at++;
    return at;
}

static sward_live_layer *layer_at(const sward_terrain *terrain, uint32_t group) {
    const size_t at = place_of(terrain, group);
    return at < terrain->layers.count && terrain->layers.items[at]->group == group
               ? terrain->layers.items[at]
               : NULL;
}

const sward_live_layer *sward_terrain_find(const sward_terrain *terrain, sward_terrain_layer name) {
    return is_in_range(name) ? layer_at(terrain, sward_group_of(name.style, name.order)) : NULL;
}

static bool check_name(sward_terrain_layer name, sward_error *error) {
    return is_in_range(name) ||
           SWARD_FAIL(error, "a layer's style must be under %d, and its order from -%d to %d",
                      SWARD_MAX_STYLES, SWARD_MAX_ORDER, SWARD_MAX_ORDER);
}

/* It is added, empty, if it is new. Null on failure. */
static sward_live_layer *need_layer(sward_terrain *terrain, uint32_t group, sward_error *error) {
    const sward_style_params *params =
        sward_art_params(terrain->options.art, sward_group_style(group));
    sward_live_layer *layer = layer_at(terrain, group);
    if (layer)
        return layer;
    if (terrain->options.art && !params) {
        sward_error_set(error, "the art has no style %d", (int)sward_group_style(group));
        return NULL;
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
    if (!SWARD_RESERVE(terrain->layers, terrain->layers.count + 1) ||
        !(layer = sward_alloc(1, sizeof *layer))) {
        (void)SWARD_FAIL_MEMORY(error);
        return NULL;
    }
    *layer = (sward_live_layer){group, &terrain->options, params, .is_stale = true};
    const size_t at = place_of(terrain, group);
    for (size_t i = terrain->layers.count++; i > at; i--)
        terrain->layers.items[i] = terrain->layers.items[i - 1];
    return terrain->layers.items[at] = layer;
}

bool sward_terrain_set_group(sward_terrain *terrain, uint32_t group, const sward_style_mesh *shape,
                             sward_error *error) {
    if (!shape->outline.point_count && !shape->paths.point_count && !layer_at(terrain, group))
        return true;
    sward_live_layer *layer = need_layer(terrain, group, error);
    return layer && (sward_layer_set(layer, &shape->outline, &shape->paths, &shape->overrides) ||
                     SWARD_FAIL_MEMORY(error));
}

static bool read_edges(const sward_terrain_content *content, sward_overrides *overrides,
                       sward_error *error) {
    for (size_t i = 0; i < content->edge_count; i++) {
        const sward_terrain_edge *edge = &content->edges[i];
        if (!sward_in_range(edge->from) || !sward_in_range(edge->to) ||
            (uint32_t)edge->strip > SWARD_TERRAIN_PLATFORM)
            return SWARD_FAIL(error, "edge %zu has no such strip, or is not within %g of zero", i,
                              SWARD_COORDINATE_LIMIT);
        if (!SWARD_PUSH(*overrides,
                        (sward_override){{edge->from, edge->to}, (sward_texture_slot)edge->strip}))
            return SWARD_FAIL_MEMORY(error);
    }
    return true;
}

SWARD_PUBLIC bool sward_terrain_set(sward_terrain *terrain, sward_terrain_layer layer,
                                    const sward_terrain_content *content, sward_error *error) {
    sward_style_mesh shape = {.paths = content->paths};
    sward_fill fill = {0};
    bool is_set =
        check_name(layer, error) && sward_rings_check(&content->paths, error) &&
        read_edges(content, &shape.overrides, error) &&
        (content->outline ? sward_rings_check(content->outline, error)
                          : sward_fill_build(content->shapes, content->shape_count, &fill, error));
    shape.outline = content->outline ? *content->outline : fill.outline;
    is_set = is_set && sward_terrain_set_group(terrain, sward_group_of(layer.style, layer.order),
                                               &shape, error);
    sward_fill_destroy(&fill);
    sward_free(shape.overrides.items);
    return is_set;
}

/* Making */

SWARD_PUBLIC sward_terrain_options sward_terrain_defaults(void) {
    return (sward_terrain_options){.collision = SWARD_TERRAIN_CHAINS,
                                   .shade_cells = USUAL_SHADE_CELLS};
}

static bool check_options(const sward_terrain_options *options, sward_error *error) {
    if ((uint32_t)options->collision > SWARD_TERRAIN_CONVEX)
        return SWARD_FAIL(error, "there is no such kind of collision");
    if (!(options->loose_size >= 0))
        return SWARD_FAIL(error, "loose_size must not be negative");
    return (options->shade_cells >= FEWEST_SHADE_CELLS &&
            options->shade_cells <= MOST_SHADE_CELLS) ||
           SWARD_FAIL(error,
                      "shade_cells must be from %d to %d; start from sward_terrain_defaults()",
                      FEWEST_SHADE_CELLS, MOST_SHADE_CELLS);
}

SWARD_PUBLIC sward_terrain *sward_terrain_create(const sward_shape *shapes, size_t shape_count,
                                                 const sward_terrain_options *options,
                                                 sward_error *error) {
    if (options && !check_options(options, error))
        return NULL;
    sward_terrain *terrain = sward_alloc(1, sizeof *terrain);
    if (!terrain) {
        (void)SWARD_FAIL_MEMORY(error);
        return NULL;
    }
    terrain->options = options ? *options : sward_terrain_defaults();
    terrain->store.update = 1;
    const sward_terrain_content content = {shapes, .shape_count = shape_count};
    if (sward_terrain_set(terrain, (sward_terrain_layer){0}, &content, error))
        return terrain;
    sward_terrain_destroy(terrain);
    return NULL;
}

SWARD_PUBLIC void sward_terrain_destroy(sward_terrain *terrain) {
    if (!terrain)
        return;
    for (size_t i = 0; i < terrain->layers.count; i++) {
        sward_layer_destroy(terrain->layers.items[i]);
        sward_free(terrain->layers.items[i]);
    }
    sward_fragments_truncate(&terrain->loose, 0);
    sward_fragments_truncate(&terrain->given, 0);
    sward_store_destroy(&terrain->store);
    sward_document_destroy(&terrain->source);
    sward_free((void *)terrain->layers.items);
    sward_free(terrain->placements.items);
    sward_free(terrain->replanted.items);
    sward_free(terrain->loose.items);
    sward_free(terrain->given.items);
    sward_free(terrain);
}

/* Placements */

static bool are_alike(const sward_placement *a, const sward_placement *b) {
    return sward_same(a->at, b->at) && a->scale == b->scale && a->is_flipped == b->is_flipped &&
           a->is_removal == b->is_removal && !strcmp(a->name, b->name);
}

SWARD_PUBLIC bool sward_terrain_place(sward_terrain *terrain,
                                      const sward_terrain_placement *placements, size_t count,
                                      sward_error *error) {
    if (count > SWARD_MAX_PLACED)
        return SWARD_FAIL(error, "a level may have at most %d placements", SWARD_MAX_PLACED);
    double largest = terrain->largest;
    for (size_t i = 0; i < count; i++) {
        if (!sward_placement_is_sound(&placements[i]))
            return SWARD_FAIL(
                error,
                "placement %zu needs an end to its name, a place within %g of zero, and a "
                "scale from 1/16 to 16",
                i, SWARD_COORDINATE_LIMIT);
        largest = sward_max(largest, placements[i].scale);
    }
    sward_placements *old = &terrain->placements;
    sward_placement *copy = sward_alloc_copy(placements, count, sizeof *copy);
    if (!copy ||
        !SWARD_RESERVE(terrain->replanted, terrain->replanted.count + old->count + count)) {
        sward_free(copy);
        return SWARD_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count || i < old->count; i++) {
        if (i < count && i < old->count && are_alike(&copy[i], &old->items[i]))
            continue;
        if (i < count)
            sward_boxes_add(&terrain->replanted, (sward_box){copy[i].at, copy[i].at});
        if (i < old->count)
            sward_boxes_add(&terrain->replanted, (sward_box){old->items[i].at, old->items[i].at});
    }
    sward_free(old->items);
    *old = (sward_placements){copy, count, count};
    terrain->largest = largest;
    return true;
}

/* Brushes */

SWARD_PUBLIC sward_terrain_brush sward_terrain_capsule(sward_point from, sward_point to,
                                                       double radius) {
    return (sward_terrain_brush){from, to, radius, .sides = USUAL_SIDES};
}

SWARD_PUBLIC sward_terrain_brush sward_terrain_circle(sward_point centre, double radius) {
    return sward_terrain_capsule(centre, centre, radius);
}

SWARD_PUBLIC sward_terrain_brush sward_terrain_polygon(const sward_point *points, size_t count) {
    return (sward_terrain_brush){.sides = USUAL_SIDES, .points = points, .point_count = count};
}

/* The caller owns `fill`, which has the brush's clean outline. */
static bool fill_brush(const sward_terrain_brush *brush, sward_fill *fill, sward_error *error) {
    *fill = (sward_fill){0};
    if (brush->point_count > SWARD_MAX_POINTS)
        return SWARD_FAIL(error, "a brush may have at most %d points", SWARD_MAX_POINTS);
    if (!brush->point_count && (brush->sides < 4 || brush->sides > MOST_SIDES))
        return SWARD_FAIL(error, "a brush must have from 4 to %d sides", MOST_SIDES);
    const sward_box bounds =
        sward_box_grow(sward_segment_box((sward_segment){brush->from, brush->to}), brush->radius);
    if (!brush->point_count &&
        !(brush->radius >= 0 && sward_in_range(brush->from) && sward_in_range(brush->to) &&
          sward_box_furthest(bounds) <= SWARD_COORDINATE_LIMIT))
        return SWARD_FAIL(error, "the brush's radius is negative, or it is not within %g of zero",
                          SWARD_COORDINATE_LIMIT);
    uint32_t count = (uint32_t)brush->point_count;
    sward_point *points = count ? sward_alloc_copy(brush->points, count, sizeof *points)
                                : sward_alloc_raw(brush->sides + 5, sizeof *points);
    if (!points)
        return SWARD_FAIL_MEMORY(error);
    if (!count)
        count = sward_capsule_ring((sward_capsule){brush->from, brush->to, brush->radius},
                                   (brush->sides + 3) / 4 * 4, points);
    const bool is_filled =
        sward_fill_build(&(sward_shape){{points, &count, count, 1}, SWARD_NONZERO}, 1, fill, error);
    sward_free(points);
    return is_filled;
}

/* An edit begins in every layer before it is kept in any. */
typedef struct pending {
    sward_splice splice;
    sward_box box;
} pending;

static bool begin(sward_terrain *terrain, sward_live_layer *layer, const sward_rings *brush,
                  bool adds, pending *p, sward_error *error) {
    sward_outline *outline = &layer->outlines[SWARD_ROUND_GROUND];
    const double size = adds ? 0 : terrain->options.loose_size;
    sward_rings islands = {0};
    p->box = sward_box_round(brush->points, brush->point_count);
    const bool has_begun = (size == 0 || sward_islands_find(outline, p->box, size, &islands) ||
                            SWARD_FAIL_MEMORY(error)) &&
                           sward_splice_begin(&p->splice, outline, brush, adds,
                                              sward_layer_longest_edge(layer, brush), error) &&
                           (((size == 0 || sward_fragments_find(layer, &p->splice, &islands,
                                                                &terrain->loose, &p->box)) &&
                             sward_layer_reserve(layer, &p->splice)) ||
                            SWARD_FAIL_MEMORY(error));
    sward_rings_destroy(&islands);
    return has_begun;
}

/* With `target` it adds to that, and with null it carves. */
static bool edit(sward_terrain *terrain, const sward_rings *brush, const sward_live_layer *target,
                 uint64_t spared, sward_error *error) {
    const size_t loose = terrain->loose.count;
    pending *all = sward_alloc(terrain->layers.count, sizeof *all);
    if (!all)
        return SWARD_FAIL_MEMORY(error);
    bool is_done = true;
    for (size_t i = 0; is_done && i < terrain->layers.count; i++) {
        sward_live_layer *layer = terrain->layers.items[i];
        if (target ? layer == target : !(spared >> sward_group_style(layer->group) & 1))
            is_done = begin(terrain, layer, brush, target != NULL, &all[i], error);
    }
    for (size_t i = 0; i < terrain->layers.count; i++) {
        sward_live_layer *layer = terrain->layers.items[i];
        if (is_done && all[i].splice.added.count + all[i].splice.removed.count)
            sward_layer_keep(layer, &all[i].splice, all[i].box);
        else
            sward_splice_undo(&all[i].splice, &layer->outlines[SWARD_ROUND_GROUND]);
    }
    if (!is_done)
        sward_fragments_truncate(&terrain->loose, loose);
    sward_free(all);
    return is_done;
}

SWARD_PUBLIC bool sward_terrain_carve(sward_terrain *terrain, const sward_terrain_brush *brush,
                                      sward_error *error) {
    sward_fill fill;
    const bool is_carved =
        fill_brush(brush, &fill, error) && edit(terrain, &fill.outline, NULL, brush->spared, error);
    sward_fill_destroy(&fill);
    return is_carved;
}

SWARD_PUBLIC bool sward_terrain_add(sward_terrain *terrain, const sward_terrain_brush *brush,
                                    sward_error *error) {
    sward_fill fill = {0};
    const sward_live_layer *layer =
        check_name(brush->layer, error) && fill_brush(brush, &fill, error)
            ? need_layer(terrain, sward_group_of(brush->layer.style, brush->layer.order), error)
            : NULL;
    const bool is_added = layer && edit(terrain, &fill.outline, layer, 0, error);
    sward_fill_destroy(&fill);
    return is_added;
}

/* Updating */

static bool stage_layer(sward_terrain *terrain, uint32_t nth) {
    sward_live_layer *layer = terrain->layers.items[nth];
    const bool has_changed = layer->is_stale || layer->changed.count;
    sward_packer p = {&terrain->store, .layer = layer};
    bool is_staged = !has_changed || !terrain->options.collision || sward_update_colliders(&p);
    if (layer->params && has_changed) {
        is_staged = is_staged && sward_update_fill(&p);
        for (uint32_t band = 0; band < SWARD_MAX_STRIP_LAYERS; band++)
            is_staged = is_staged && sward_update_spans(&p, layer, band);
    }
    is_staged = is_staged && (!layer->params || sward_update_decorations(&p, terrain, nth)) &&
                (!(layer->is_stale || layer->has_new_paths) || sward_update_paths(&p)) &&
                (!layer->is_stale || sward_store_sweep(&terrain->store, layer->group, UINT32_MAX));
    sward_packer_destroy(&p);
    return is_staged;
}

SWARD_PUBLIC bool sward_terrain_update(sward_terrain *terrain, sward_terrain_changes *changes,
                                       sward_error *error) {
    *changes = (sward_terrain_changes){0};
    bool is_staged = true;
    for (size_t i = 0; is_staged && i < terrain->layers.count; i++)
        is_staged = sward_layer_prepare(terrain->layers.items[i]);
    for (uint32_t i = 0; is_staged && i < terrain->layers.count; i++)
        is_staged = stage_layer(terrain, i);
    if (!is_staged || !sward_store_publish(&terrain->store, changes)) {
        sward_store_take_back(&terrain->store);
        return SWARD_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < terrain->layers.count; i++)
        sward_layer_settle(terrain->layers.items[i]);
    terrain->replanted.count = 0;
    sward_fragments_truncate(&terrain->given, 0);
    SWARD_SWAP(terrain->given, terrain->loose);
    changes->fragments = terrain->given.items;
    changes->fragment_count = terrain->given.count;
    return true;
}
